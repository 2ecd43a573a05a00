"""MIME messages, decoded as our other text is: mail mislabels its charsets as often as pages do."""

import codecs
import re
from email import message_from_string
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from fetchwell.convert.sniffing import content_type_for
from fetchwell.convert.text.characters import single_line
from fetchwell.convert.text.decoding import decoded_text
from fetchwell.core.errors import TooLarge
from fetchwell.core.models import Source

_WORD = r"=\?[\w*.:-]++\?[bqBQ]\?[ ->@-~]*+\?="
_ENCODED_WORDS = re.compile(rf"{_WORD}(?: *+{_WORD})*+")
_MAILBOX_LINE = re.compile(r"^From \S++ .*\d\d:\d\d.*+\n(?=[\w-]++:)", re.MULTILINE)
_LONGEST_HEADER, _LONGEST_WITH_PARAMETERS = 20_000, 4000


class _ShortHeaders(Compat32):
    """The standard library takes quadratic time over a header's parameters, and does not know "base64 " for base64."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        longest = _LONGEST_WITH_PARAMETERS if name.lower().startswith("content-") else _LONGEST_HEADER
        return name, value[:longest].strip(" \t\r\n")


class _Part(Message):
    def get_content_maintype(self) -> str:
        """Some programs encode a forwarded message, against the standard. It is then a file, not to be parsed yet."""
        kind = super().get_content_maintype()
        is_encoded = self.get("content-transfer-encoding", "").lower() in ("base64", "quoted-printable")
        return "application" if kind == "message" and is_encoded else kind


def parse_messages(source: Source) -> list[Message]:
    """One message, or those of a mailbox. Each byte is parsed as one character, so that none is lost."""
    data = source.data
    if isinstance(data, str) or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decoded_text(source).encode(errors="replace")
    text = data.removeprefix(codecs.BOM_UTF8).lstrip().decode("latin-1")
    text = text if "\n" in text else text.replace("\r", "\n")
    if text.startswith("--") and source.content_type:  # the boundary came in the HTTP header
        text = f"Content-Type: {source.content_type}\n\n{text}"
    texts = _MAILBOX_LINE.split(text)[1:] if _MAILBOX_LINE.match(text) else [text]
    try:
        return [message_from_string(each, _Part, policy=_ShortHeaders()) for each in texts]
    except RecursionError:
        raise TooLarge("The parts of the message are nested too deeply.") from None


def header(message: Message, name: str) -> str:
    return _worded(", ".join(message.get_all(name, [])), message)


def file_name(part: Message) -> str:
    name = part.get_param("filename", header="content-disposition") or part.get_param("name") or ""
    if isinstance(name, tuple):
        return single_line(_decoded(name[2].encode("latin-1", "replace"), name[0]))
    return _worded(name, part)


def subparts(part: Message) -> list[Message]:
    payload = part.get_payload()
    return [each for each in payload if isinstance(each, Message)] if isinstance(payload, list) else []


def content(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def content_type(part: Message) -> str:
    """Mail programs give a general type to any file that they do not know."""
    kind, charset = part.get_content_type(), part.get_content_charset()
    name = file_name(part).lower()
    if kind in ("application/octet-stream", "text/plain", "application/vnd.ms-excel") or name.endswith(".gz"):
        kind = content_type_for(name.removesuffix(".gz")) or kind
    return f"{kind}; charset={charset}" if charset else kind


def text_of(part: Message) -> str:
    text = _decoded(content(part), part.get_content_charset()).replace("\r\n", "\n")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?<!^--) \n(?=[^>\n])", joint, re.sub(r"(?m)^ ", "", text), flags=re.MULTILINE)


def _worded(value: str, message: Message) -> str:
    raw = value.encode("latin-1", "replace")
    return single_line(_ENCODED_WORDS.sub(_decoded_words, single_line(_decoded(raw, message.get_content_charset()))))


def _decoded_words(words: re.Match[str]) -> str:
    try:
        return "".join(_decoded(data, charset) for data, charset in decode_header(words[0]))
    except HeaderParseError:
        return words[0]


def _decoded(data: bytes | str, charset: str | None) -> str:
    # A few Chinese characters may pass for UTF-8 by chance. If they really were, they would take three bytes each.
    if isinstance(data, bytes) and (charset or "").lower().startswith("gb") and max(data, default=0) < 0xE0:
        return data.decode("gb18030", "replace")
    return decoded_text(Source(data=data, content_type=f"text/plain; charset={charset or ''}"))
