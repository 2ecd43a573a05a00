"""The PDFium calls that are made for each glyph, object or point, taking addresses as integers.

The checks of pypdfium2's own bindings, and releasing the GIL, cost several times more than these calls do.
"""

from ctypes import PYFUNCTYPE, c_double, c_int, c_uint, c_void_p, cast, create_string_buffer
from typing import Any

import pypdfium2.raw as pdfium


def address(handle: Any) -> int:
    return cast(handle, c_void_p).value or 0


def _unchecked(function: Any, result: Any, *arguments: Any) -> Any:
    return PYFUNCTYPE(result, *arguments)(address(function))


_P = c_void_p

unicode = _unchecked(pdfium.FPDFText_GetUnicode, c_uint, _P, c_int)
has_no_map = _unchecked(pdfium.FPDFText_HasUnicodeMapError, c_int, _P, c_int)
origin = _unchecked(pdfium.FPDFText_GetCharOrigin, c_int, _P, c_int, _P, _P)
loose_box = _unchecked(pdfium.FPDFText_GetLooseCharBox, c_int, _P, c_int, _P)
text_object = _unchecked(pdfium.FPDFText_GetTextObject, _P, _P, c_int)
text_matrix = _unchecked(pdfium.FPDFText_GetMatrix, c_int, _P, c_int, _P)
font_size = _unchecked(pdfium.FPDFText_GetFontSize, c_double, _P, c_int)
font = _unchecked(pdfium.FPDFTextObj_GetFont, _P, _P)
render_mode = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode, c_int, _P)

page_object = _unchecked(pdfium.FPDFPage_GetObject, _P, _P, c_int)
form_size = _unchecked(pdfium.FPDFFormObj_CountObjects, c_int, _P)
form_object = _unchecked(pdfium.FPDFFormObj_GetObject, _P, _P, c_int)
object_type = _unchecked(pdfium.FPDFPageObj_GetType, c_int, _P)
object_matrix = _unchecked(pdfium.FPDFPageObj_GetMatrix, c_int, _P, _P)
bounds = _unchecked(pdfium.FPDFPageObj_GetBounds, c_int, _P, _P, _P, _P, _P)
fill_colour = _unchecked(pdfium.FPDFPageObj_GetFillColor, c_int, _P, _P, _P, _P, _P)
content_id = _unchecked(pdfium.FPDFPageObj_GetMarkedContentID, c_int, _P)

draw_mode = _unchecked(pdfium.FPDFPath_GetDrawMode, c_int, _P, _P, _P)
path_size = _unchecked(pdfium.FPDFPath_CountSegments, c_int, _P)
path_segment = _unchecked(pdfium.FPDFPath_GetPathSegment, _P, _P, c_int)
segment_point = _unchecked(pdfium.FPDFPathSegment_GetPoint, c_int, _P, _P, _P)
segment_type = _unchecked(pdfium.FPDFPathSegment_GetType, c_int, _P)


def slots(buffer: Any) -> range:
    """The address of each item of an array, for a call to write to."""
    start, length = buffer.buffer_info()
    return range(start, start + length * buffer.itemsize, buffer.itemsize)


def wide_text(function: Any, *arguments: Any) -> str:
    """Call a function whose last two arguments are a buffer for UTF-16 and its size in bytes."""
    size = function(*arguments, None, 0)
    if size <= 2:
        return ""
    buffer = create_string_buffer(size)
    function(*arguments, cast(buffer, function.argtypes[-2]), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
