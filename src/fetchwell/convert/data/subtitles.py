"""Subtitles as a transcript: the words once, in paragraphs that say when they start and who speaks."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from fetchwell.convert.data.text import convert_text
from fetchwell.convert.text.characters import single_line
from fetchwell.convert.text.decoding import readable_text
from fetchwell.convert.text.markup import escape_inline
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_TIME = r"((?:\d{1,4}:){1,2}\d\d?(?:[.,]\d{1,9})?)"
_TIMING = re.compile(rf"^[ \t]*+{_TIME}[ \t]*+-->[ \t]*+{_TIME}.*+", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?[ \t]++([^<>]++)>")
_TAG = re.compile(r"</?(?:[biucsv]|font|span|lang|ruby|rt)(?:[.\s][^<>]*+)?>|<[\d:.]++>|\{\\[^{}]*+\}", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|\\N")
_SENTENCE_ENDS = tuple(".?!…。？！")
_PARAGRAPH_SECS, _PAUSE_SECS, _BLINK_SECS = 30, 5, 0.1
_MOST_ROLLED_LINES = 4


class _Line(NamedTuple):
    speaker: str
    words: str


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[_Line]


def convert_subtitles(source: Source, style: Style) -> Page:
    text = readable_text(source)
    is_vtt = text.lstrip().startswith("WEBVTT")
    if not is_vtt and not _TIMING.search(text):
        return convert_text(source, style)
    markdown = "\n\n".join(_paragraphs(_said_once(_cues(text, is_vtt))))
    if not markdown:
        raise NoContent(Notice("blank", "The subtitles are blank: no cue holds any words."))
    return Page(url=source.url, title=choose_title(url=source.url, opening="Subtitles"), markdown=markdown)


def _cues(text: str, is_vtt: bool) -> Iterator[_Cue]:
    pieces = _TIMING.split(text)
    for index in range(1, len(pieces), 3):
        start, end, body = pieces[index : index + 3]
        above, _, last = body.rstrip().rpartition("\n")
        if is_vtt and "\n\n" in body:  # notes and the next cue's name may follow
            body = body.partition("\n\n")[0]
        elif last.strip().isdigit() and index + 3 < len(pieces):  # the next cue's number
            body = above
        if lines := list(_lines(body)):
            yield _Cue(_seconds(start), _seconds(end), lines)


def _lines(body: str) -> Iterator[_Line]:
    parts = ["", *_VOICE.split(_BREAK.sub("\n", body).replace("<rt>", "(").replace("</rt>", ")"))]
    for speaker, said in zip(parts[::2], parts[1::2], strict=True):
        for line in _TAG.sub("", said).split("\n"):
            if words := single_line(unescape(line)):
                yield _Line(single_line(unescape(speaker[:200])), words)


def _seconds(time: str) -> float:
    return float(sum(float(part) * 60**place for place, part in enumerate(time.replace(",", ".").split(":")[::-1])))


def _said_once(cues: Iterator[_Cue]) -> Iterator[_Cue]:
    """Rolling captions show a line again as it moves up, or as it grows by a word."""
    previous = _Cue(0, -1, [])
    for cue in cues:
        follows = cue.start <= previous.end + _BLINK_SECS
        yield cue._replace(lines=_new_lines(previous.lines, cue)) if follows else cue
        previous = cue


def _new_lines(shown: list[_Line], cue: _Cue) -> list[_Line]:
    lines = cue.lines
    if shown == lines and len(lines) == 1 and len(lines[0].words) < 15 and cue.end - cue.start > _BLINK_SECS:
        return lines  # "No." "No."
    for count in range(min(len(shown), len(lines), _MOST_ROLLED_LINES), 0, -1):
        last, again = shown[-1], lines[count - 1]
        if shown[-count:-1] == lines[: count - 1] and last.speaker == again.speaker:
            if last == again:
                return lines[count:]
            if again.words.startswith(f"{last.words} ") and not last.words.endswith(_SENTENCE_ENDS):
                return [again._replace(words=again.words[len(last.words) + 1 :]), *lines[count:]]
    return lines


def _paragraphs(cues: Iterator[_Cue]) -> Iterator[str]:
    words: list[str] = []
    speaker, start, end = "", 0.0, 0.0
    for cue in cues:
        for line in cue.lines:
            longest = _PARAGRAPH_SECS * (1 if words and words[-1].endswith(_SENTENCE_ENDS) else 2)
            if words and (line.speaker != speaker or cue.start - end > _PAUSE_SECS or cue.start - start > longest):
                yield _paragraph(start, speaker, words)
                words = []
            if not words:
                speaker, start = line.speaker, cue.start
            words.append(line.words)
            end = cue.end
        end = cue.end
    if words:
        yield _paragraph(start, speaker, words)


def _paragraph(start: float, speaker: str, words: list[str]) -> str:
    minutes, seconds = divmod(int(start), 60)
    clock = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"({clock}:{seconds:02}) {escape_inline(' '.join([f'{speaker}:', *words] if speaker else words))}"
