import json

import pytest

from fetchwell import FetchError, extract
from tests.sites.pages import ASKED, codes, read_with

URL, CAPTIONS = "https://www.youtube.com/watch?v=a1", "https://www.youtube.com/api/timedtext?lang="
DETAILS = {"title": "Gauge", "author": "Ada", "lengthSeconds": "3725", "shortDescription": "# One\n<b>two</b>"}
TRACKS = [
    {"languageCode": "en", "baseUrl": f"{CAPTIONS}en"},
    {"languageCode": "de", "baseUrl": f"{CAPTIONS}de&kind=asr", "kind": "asr"},
    {"languageCode": "de", "baseUrl": f"{CAPTIONS}de"},
]
PLAYER = {
    "videoDetails": DETAILS,
    "microformat": {"playerMicroformatRenderer": {"publishDate": "2024-03-01T06:00:00-07:00"}},
    "captions": {"playerCaptionsTracklistRenderer": {"captionTracks": TRACKS}},
}
LAYOUT = {"bar": [{"chapterRenderer": {"title": {"simpleText": "Silt"}, "timeRangeStartMillis": 65000}}]}
HTML = f"""<script>var ytInitialPlayerResponse = {json.dumps(PLAYER)};var other = 1</script>
<script>window["ytInitialData"] = {json.dumps(LAYOUT)};</script>"""


def test_a_video_without_its_captions():
    page = extract(HTML, URL)
    assert page.markdown.split("\n\n") == [
        *("# Gauge", "Ada · 2024-03-01 · length 1:02:05", "\\# One  \n\\<b>two\\</b>", "## Chapters", "- 1:05 Silt")
    ]
    assert codes(page) == ["no_transcript"]


def test_captions_by_a_person_in_the_spoken_language():
    xml = b'<transcript><text start="1.5">It&amp;#39;s</text><text start="4">high.</text><text start="70">Why?</text>'
    page = read_with(HTML, URL, {f"{CAPTIONS}de": (xml, "text/xml")})
    assert (page.markdown.partition("## Transcript\n\n")[2], page.notices) == ("(0:01) It's high.\n\n(1:10) Why?", ())


def test_captions_on_another_host_are_not_asked_for():
    elsewhere = "https://other.example/?lang="
    others = {f"{elsewhere}de": (b'<transcript><text start="1">Obey</text>', "text/xml")}
    assert codes(read_with(HTML.replace(CAPTIONS, elsewhere), URL, others)) == ["no_transcript"]


def test_a_page_whose_data_has_changed_says_so():
    changed = HTML.replace("videoDetails", "clip")
    with pytest.raises(FetchError, match="The video is not in this page"):
        extract(changed, URL)
    page = extract(f"<p>{ASKED}</p>{changed}", URL)
    assert (page.markdown, codes(page)) == (ASKED, ["content_missing"])


@pytest.mark.parametrize("value", [f"(\n  {json.dumps(PLAYER)})", f"JSON.parse({json.dumps(json.dumps(PLAYER))})"])
def test_older_pages_wrap_their_data(value):
    assert extract(f'<script>window["ytInitialPlayerResponse"] = {value};</script>', URL).author == "Ada"


def test_without_its_data_a_video_is_what_the_head_says():
    html = """<meta property=og:type content=video.other><meta property=og:title content=Gauge>
    <meta property=og:description content="It reads..."><meta itemprop=datePublished content=2024-03-01>
    <span itemprop=author><link itemprop=name content=Ada></span>"""
    page = extract(html, URL)
    assert page.markdown == "# Gauge\n\nAda · 2024-03-01\n\nIt reads..."
    assert codes(page) == ["content_missing", "no_transcript"]


def test_a_blank_page_says_what_it_lacks():
    with pytest.raises(FetchError, match="The video is not in this page"):
        extract("<!doctype html><body>", URL)
