"""A video on YouTube. The page is drawn by scripts, from data that it carries."""

from html import unescape

from turbohtml import parse

from fetchwell.convert.html.tree import whole_number
from fetchwell.core.notices import Notice
from fetchwell.sites.embedded import Data, assigned
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Cue, Finding, Missing, Video
from fetchwell.sites.values import attribute, day, number

_NO_TRANSCRIPT = Notice("no_transcript", "There is no transcript: the page does not offer its captions openly.")
_NO_VIDEO = Notice(
    "content_missing",
    "The video is not in this page: it is gone or private, or the site asks for consent or a sign-in.",
)
_ONLY_START = Notice("content_missing", "The video's data is not in this page, so its description may be cut short.")
_MOST_CHAPTERS = 500


def read(page: SitePage) -> Finding:
    if not page.path.startswith(("/watch", "/shorts/", "/live/")) and page.host != "consent.youtube.com":
        return None
    player = assigned(page, "ytInitialPlayerResponse")
    player = player or Data.parse(assigned(page, "ytplayer.config")["args"]["player_response"].text)
    layout = assigned(page, "ytInitialData")
    details, about = player["videoDetails"], player["microformat"]["playerMicroformatRenderer"]
    above, below = layout.find("videoPrimaryInfoRenderer"), layout.find("videoSecondaryInfoRenderer")
    if not (title := details["title"].text or _text(about["title"]) or _text(above["title"])):
        return _from_head(page)
    captions, views = _captions(page, player), number(details["viewCount"].text)
    chapters = layout.find_all("chapterRenderer")[:_MOST_CHAPTERS]
    return Video(
        title=title,
        author=details["author"].text or _text(below["owner"]["videoOwnerRenderer"]["title"]),
        date=day(about["publishDate"].text or page.metadata.date or _text(above["dateText"])),
        details=[views and f"{views} views"],
        seconds=whole_number(details["lengthSeconds"].text) or 0,
        description=details["shortDescription"].text or _text(below["attributedDescription"] or below["description"]),
        chapters=sorted({Cue(part["timeRangeStartMillis"].count // 1000, _text(part["title"])) for part in chapters}),
        captions=captions,
        notices=[] if captions else [_NO_TRANSCRIPT],
    )


def _from_head(page: SitePage) -> Finding:
    """What the page tells search engines outlasts a change to its data."""
    tags = page.metadata.tags
    if not tags.get("og:type", "").startswith("video") or "og:title" not in tags:
        return Missing(_NO_VIDEO)
    return Video(
        title=tags["og:title"],
        author=attribute(page.one("[itemprop=author] [itemprop=name]"), "content"),
        date=day(page.metadata.date),
        description=tags.get("og:description", ""),
        notices=[_ONLY_START, _NO_TRANSCRIPT],
    )


def _text(label: Data) -> str:
    return label["simpleText"].text or label["content"].text or "".join(run["text"].text for run in label["runs"].each)


def _captions(page: SitePage, player: Data) -> list[Cue]:
    """In the language that is spoken, which is that of the automatic track. One by a person is better than that."""
    tracks = player["captions"].find("captionTracks").each
    spoken = next((track["languageCode"].text for track in tracks if track["kind"].text == "asr"), "en")
    tracks.sort(key=lambda track: (not track["languageCode"].text.startswith(spoken), bool(track["kind"])))
    if not tracks or not (track := page.fetch(tracks[0]["baseUrl"].text)) or track.truncated:
        return []
    xml = track.data if isinstance(track.data, str) else track.data.decode(errors="replace")
    cues = parse(xml).select("transcript > text[start]")
    return [Cue(whole_number(cue.attr("start")) or 0, unescape(cue.text)) for cue in cues if cue.text.strip()]
