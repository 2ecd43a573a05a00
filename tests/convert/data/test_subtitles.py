import pytest

from fetchwell import extract
from tests.support import fails


def vtt(*cues):
    blocks = (f"00:{start:06.3f} --> 00:{end:06.3f} align:start\n{words}" for start, end, words in cues)
    return extract("\n\n".join(["WEBVTT\nKind: captions", *blocks])).markdown


@pytest.mark.parametrize(("newline", "codec"), [("\n", "utf-8"), ("\r\n", "utf-16"), ("\r\r\n", "cp1252")])
def test_subrip(newline, codec):
    text = (
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>The café</i> opened in\n1984\n\n"
        '2\n00:00:02,000 --> 00:00:03,000\n<font color="red">if a < b</font>\n \n'
        "3\n01:02:03,000 --> 01:02:04,000\n42\n"
    )
    page = extract(text.replace("\n", newline).encode(codec))
    assert page.markdown == "(0:01) The café opened in 1984 if a < b\n\n(1:02:03) 42"


def test_speakers_get_paragraphs_and_notes_are_left_out():
    cues = (1, 2, "<v.loud Ann>Ebb &amp; *flood*</v>\n<v Bo>Yes\n\nNOTE check this\n\nname"), (2, 3, "<v Bo>indeed")
    assert vtt(*cues) == "(0:01) Ann: Ebb & \\*flood\\*\n\n(0:01) Bo: Yes indeed"


@pytest.mark.parametrize(
    "texts",
    [
        ["we drained", "we drained\nthe lock", "the lock\non Monday"],
        ["we", "we drained", "we drained\nthe", "we drained\nthe lock", "the lock\non Monday"],
        ["we drained the lock", "we drained the lock", "on Monday"],
    ],
)
def test_rolling_captions_say_their_words_once(texts):
    assert vtt(*((n, n + 1, text) for n, text in enumerate(texts))) == "(0:00) we drained the lock on Monday"


def test_captions_with_a_time_for_each_word():
    cues = (0, 2, " \nwe<00:00:01.000><c> drained</c>"), (2, 2.01, "we drained\n "), (2.01, 4, "we drained\nit")
    assert vtt(*cues) == "(0:00) we drained it"


def test_words_that_are_said_twice_stay():
    assert vtt((0, 1, "No."), (1, 2, "No."), (2, 3, "No. Never.")) == "(0:00) No. No. No. Never."


def test_files_without_cues():
    assert extract(b"Not found", "https://example.com/a.srt").markdown == "Not found"
    with fails("no_content", "blank"):
        vtt()


@pytest.mark.parametrize(
    "text",
    [
        "0:01:01.000,0:01:03.000\nEbb, then\nflood\n\n0:02:00.000,0:02:01.000\nSlack\n",
        "[Script Info]\n[Events]\nDialogue: 0,0:02:00.00,0:02:01.00,Main,,0,0,0,,Slack\n"
        "Comment: 0,0:01:00.00,0:01:01.00,Main,,0,0,0,,Check\n"
        "Dialogue: 0,0:01:00.00,0:01:01.00,Main,,0,0,0,,{\\p1}m 0 0\n"
        "Dialogue: 0,0:01:01.00,0:01:03.00,Main,,0,0,0,,{\\i1}Ebb,\\hthen\\Nflood\n",
        "<?xml version='1.0'?><tt xmlns='http://www.w3.org/ns/ttml'><head><styling><style xml:id='a'/></styling></head>"
        "<body><div><p begin='00:01:01.000' dur='2s'><span>Ebb,</span> then<br/>flood</p>"
        "<p begin='2m'>Slack</p></div></body></tt>",
        "<tt:tt xmlns:tt='http://www.w3.org/ns/ttml' ttp:tickRate='100'><tt:body>"
        "<tt:p begin='6100t' end='6300t'>Ebb, then<tt:br/>flood</tt:p>"
        "<tt:p begin='00:02:00:12'>Slack</tt:p></tt:body></tt:tt>",
    ],
    ids=["sbv", "ass", "ttml", "ebu-tt"],
)
def test_other_formats_read_alike(text):
    assert extract(text).markdown == "(1:01) Ebb, then flood\n\n(2:00) Slack"
