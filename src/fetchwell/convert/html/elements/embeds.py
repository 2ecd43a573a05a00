"""A player, a chart or a document that is embedded in the content becomes a link to it.

Most frames are adverts, trackers and widgets, so a frame gives a link only if its address is known to be content.
"""

import re
from html import unescape
from textwrap import shorten

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import make, replace, whole_number
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line

PLAYERS = ("video", "audio")
_TAGS = (*PLAYERS, "iframe", "object", "embed", "lite-youtube", "amp-youtube", "lite-vimeo")
_STAND_INS = (
    *("rll-youtube-player", "perfmatters-lazy-youtube", "flying-press-youtube", "youtube-video-place"),
    *("elementor-widget-video", "sqs-video-wrapper"),
)
"""Classes of a box in which a script makes the frame."""
_IN_SETTINGS = re.compile(r'(?:"youtube_url":|<iframe[^<>]{0,200} src=)"([^"]++)"')
_SOURCE = re.compile(r"(?:(?:data|nitro)-[a-z-]*)?src(?:-cmplz)?|data(?:-yt-url)?")


def _on(hosts: str) -> str:
    return rf"https?://(?:[\w-]+\.)*(?:{'|'.join(map(re.escape, hosts.split()))})(?![^/?#])"


_KINDS = {
    "Video": _on(
        "youtube.com youtube-nocookie.com vimeo.com dailymotion.com wistia.net wistia.com loom.com videopress.com "
        "video.wordpress.com players.brightcove.net jwplayer.com jwplatform.com vidyard.com cloudflarestream.com "
        "mediadelivery.net player.twitch.tv clips.twitch.tv ted.com rumble.com streamable.com player.bilibili.com "
        "player.youku.com v.qq.com rutube.ru kaltura.com panopto.com tiktok.com facebook.com/plugins/video.php"
    ),
    "Audio": _on(
        "open.spotify.com podcasters.spotify.com creators.spotify.com soundcloud.com bandcamp.com podcasts.apple.com "
        "music.apple.com mixcloud.com anchor.fm libsyn.com buzzsprout.com simplecast.com megaphone.fm transistor.fm "
        "captivate.fm podbean.com acast.com omny.fm art19.com spreaker.com"
    ),
    "Chart": _on("datawrapper.dwcdn.net flo.uri.sh infogram.com public.tableau.com ourworldindata.org"),
    "Code": _on("codepen.io jsfiddle.net codesandbox.io stackblitz.com replit.com jsbin.com observablehq.com"),
    "Map": _on("google.com/maps maps.google.com openstreetmap.org"),
    "Document": _on("docs.google.com drive.google.com slideshare.net speakerdeck.com scribd.com issuu.com")
    + r"|[^?#]*\.pdf(?:[?#]|$)",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_OWN_PLAYER = re.compile(r"[^?#]*(?:videos?\b[^?#]{0,40}/embed\b|/embed/videos?\b|\.(?:mp4|webm)(?:[?#]|$))")
_NOT_CONTENT = re.compile(r"subscribe_embed|live_chat|/follow/|[?&]background=(?:1|true)|&controls=0.{0,200}&loop=1")
_YOUTUBE = re.compile(
    r"https?://(?:www\.)?(?:youtube(?:-nocookie)?\.com/(?:embed/|v/|watch\?v=)|youtu\.be/)"
    r"(?!videoseries|live_stream)([\w-]{11})(?![\w-])(?:.*[?&]start=([1-9]\d*))?"
)
_SAYS_NOTHING = frozenset(
    ("youtube", "vimeo", "wistia", "videopress", "embed", "embedded", "video", "audio", "player", "iframe", "content")
)
_LONGEST_TITLE = 120
_SMALLEST = 10


def note_source(player: Element) -> None:
    """A player is about to be emptied of its `<source>` elements, with its plea for a newer browser."""
    if not player.attr("src") and (source := player.select_one("source[src],source[data-src]")):
        player.attrs["src"] = source.attr("data-src") or source.attr("src") or ""


def link_embeds(draft: Draft) -> None:
    stand_ins = [
        box for name in draft.classes.among(_STAND_INS) for box in draft.root.select(f".{name}") if not box.text.strip()
    ]
    linked: set[str] = set()
    for element in (*draft.root.iter_elements(_TAGS), *stand_ins):
        address = _address(element, draft.metadata.base)
        kind = _kind(element, address) if address else None
        if address is None or kind is None or address in linked:
            continue
        linked.add(address)
        title = _title(element)
        if title or draft.style.links:
            link = make("a", f"{kind}: {title}" if title else kind, href=address)
            replace(element, make("span", " ", link, " ") if element.closest("p,li") else make("p", link))


def _address(element: Element, base: str | None) -> str | None:
    if video := element.attr("videoid") or element.attr("data-videoid"):
        site = "https://vimeo.com/" if element.tag == "lite-vimeo" else "https://www.youtube.com/watch?v="
        return absolute(site + video, None) if element.tag.startswith(("lite-", "amp-")) else None
    # Where a script sets `src` on consent or on scrolling, it holds a blank page until then.
    values = [element.attr(name) for name in sorted(filter(_SOURCE.fullmatch, element.attrs), key="src".__eq__)]
    if found := _IN_SETTINGS.search(element.attr("data-settings") or element.attr("data-html") or ""):
        values.append(unescape(found[1].replace("\\/", "/")))
    for value in values:
        if value and (address := absolute(value, base)) and not _NOT_CONTENT.search(address):
            if watch := _YOUTUBE.match(address):
                return f"https://www.youtube.com/watch?v={watch[1]}" + (f"&t={watch[2]}" if watch[2] else "")
            return address
    return None


def _kind(element: Element, address: str) -> str | None:
    sizes = (whole_number(element.attr("width")), whole_number(element.attr("height")))
    if any(size is not None and size < _SMALLEST for size in sizes) or element.closest("a[href],pre"):
        return None
    if element.tag in PLAYERS:
        is_decoration = element.matches(":is([autoplay],[loop],[aria-hidden=true]):not([controls])")
        return None if is_decoration else element.tag.capitalize()
    if known := _KIND.match(address):
        return known.lastgroup
    return "Video" if _OWN_PLAYER.match(address[:500]) else None


def _title(element: Element) -> str:
    titles = (element.attr(name) for name in ("title", "aria-label", "playlabel", "data-alt"))
    title = shorten(single_line(next(filter(None, titles), "")[:400]), _LONGEST_TITLE, placeholder="…")
    return "" if _SAYS_NOTHING.issuperset(re.findall(r"\w+", title.lower())) else title
