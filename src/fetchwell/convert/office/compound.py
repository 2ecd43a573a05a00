"""Compound files: the container of Office 97 documents, and of the controls in newer ones."""

import io
import struct

from olefile import OleFileIO

READING_ERRORS = (OSError, ValueError, LookupError, struct.error, RecursionError)


def open_compound(data: bytes) -> OleFileIO:
    # olefile believes the header's counts of the sectors that list all the others.
    if max(struct.unpack_from("<I24xI", data, 0x2C)) > 2 + len(data) // 2**15:
        raise ValueError("more allocation tables than the file needs")
    return OleFileIO(io.BytesIO(data))
