"""Subtitles as a transcript: the words once, in paragraphs that say when they start and who speaks."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from turbohtml import Element, parse_fragment

from fetchwell.convert.data.text import convert_text
from fetchwell.convert.sniffing import root_tag
from fetchwell.convert.text.characters import single_line
from fetchwell.convert.text.decoding import readable_text
from fetchwell.convert.text.markup import escape_inline
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_TIME = r"((?:\d{1,4}:){1,2}\d\d?(?:[.,]\d{1,9})?)"
_TIMING = re.compile(rf"^[ \t]*+{_TIME}(?:[ \t]*+-->[ \t]*+|(?<=\.\d\d\d),(?=\d:)){_TIME}.*+", re.MULTILINE)
_DIALOGUE = re.compile(
    rf"^Dialogue:[^,\n]*+,{_TIME},{_TIME},[^,\n]*+,([^,\n]*+),(?:[^,\n]*+,){{4}}(?!.*\\p[1-9])(.*+)", re.MULTILINE
)
"""SubStation Alpha's start, end, speaker and words. With the tag `\\p1` they are a drawing."""
_CLOCK = re.compile(_TIME)
_OFFSET = re.compile(r"(\d{1,18}(?:\.\d{1,9})?)(h|ms|m|s|f|t)")
_UNIT_SECS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}
_RATE = re.compile(r"""\b(frame|tick)Rate=["']([1-9]\d{0,17})""")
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
    if root_tag(text) in ("tt", "tt:tt"):
        cues = _timed_text_cues(text)
    elif text.lstrip().startswith("[Script Info]"):
        cues = _substation_cues(text)
    elif is_vtt or _TIMING.search(text):
        cues = _cues(text, is_vtt)
    else:
        return convert_text(source, style)
    markdown = "\n\n".join(_paragraphs(_said_once(cues)))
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


def _substation_cues(text: str) -> Iterator[_Cue]:
    """The file may list them in any order."""
    for start, end, speaker, words in sorted(_DIALOGUE.findall(text), key=lambda found: _seconds(found[0])):
        if lines := [_Line(speaker.strip(), line.words) for line in _lines(re.sub(r"\\[hn]", " ", words))]:
            yield _Cue(_seconds(start), _seconds(end), lines)


def _timed_text_cues(text: str) -> Iterator[_Cue]:
    units = _UNIT_SECS | {"f": 1 / 30, "t": 1} | {name[0]: 1 / int(rate) for name, rate in _RATE.findall(text)}

    def seconds(cue: Element, name: str) -> float:
        if offset := _OFFSET.fullmatch(time := cue.attr(name) or ""):
            return float(offset[1]) * units[offset[2]]
        return _seconds(clock[0]) if (clock := _CLOCK.match(time)) else 0

    body = re.sub("(?<=[</])tt:", "", text).partition("<body")[2]  # to an HTML parser, the head's <style/> never ends
    for cue in parse_fragment(f"<div{_BREAK.sub(' ', body)}").select("p"):
        start = seconds(cue.closest("[begin]") or cue, "begin")
        if words := single_line(cue.text):
            yield _Cue(start, seconds(cue, "end") or start + seconds(cue, "dur"), [_Line("", words)])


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
