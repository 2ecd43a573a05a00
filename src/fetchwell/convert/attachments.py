"""The files that a mail or a PDF carries: each under a numbered heading, and a notice for any that is not read."""

import time
from collections.abc import Callable

from fetchwell.convert.nested import convert_whole, inside
from fetchwell.convert.text.markup import escape_inline
from fetchwell.convert.text.titles import one_line
from fetchwell.core.errors import FetchError
from fetchwell.core.limits import MAX_ATTACHMENTS, MAX_TEXT_BYTES
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style
from fetchwell.core.ranges import format_ranges

_PAST_LIMITS = "Not read, since it is past the limits on attachments."


class Attachments:
    def __init__(self, carrier: Source, style: Style) -> None:
        self._carrier, self._style = carrier, style
        self._count, self._room = 0, MAX_TEXT_BYTES
        self._remarks: dict[tuple[str, str], list[int]] = {}
        """For each code and fact, the attachments that it is true of."""
        self.truncated = self.is_late = False

    @property
    def notices(self) -> list[Notice]:
        return [
            Notice(code, f"Attachment {format_ranges(numbers)}: {fact}")
            for (code, fact), numbers in self._remarks.items()
        ]

    def file(self, name: str, data: bytes | None, content_type: str | None, level: int = 2) -> str:
        """`data` is None for a file that was too large to unpack."""
        return self.part(name, None if data is None else lambda: self._converted(data, content_type), level)

    def part(self, name: str, read: Callable[[], str] | None, level: int) -> str:
        self._count += 1
        number, text = self._count, ""
        if read is None or number > MAX_ATTACHMENTS or self._room <= 0:
            self.truncated = True
            self._remark(number, "truncated", _PAST_LIMITS)
        elif time.monotonic() > self._carrier.need.deadline:
            self.truncated = self.is_late = True
            self._remark(number, "deadline", "Not read, since the deadline came first.")
        else:
            try:
                text = read()
            except FetchError as error:
                self._remark(number, "attachment_unread", f"Not read. {error.notice.fact}")
        return f"{'#' * min(level, 6)} Attachment {number}: {escape_inline(one_line(name))}\n\n{text}".rstrip("\n")

    def _converted(self, data: bytes, content_type: str | None) -> str:
        page = convert_whole(inside(self._carrier, data, content_type), self._style)
        self._room -= len(page.markdown)
        self.truncated |= page.truncated
        self.is_late |= page.is_late
        for notice in page.notices:
            self._remark(self._count, notice.code, notice.fact)
        return page.markdown

    def _remark(self, number: int, code: str, fact: str) -> None:
        self._remarks.setdefault((code, fact), []).append(number)
