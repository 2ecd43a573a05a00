"""A player, a chart or a document that is embedded in the content becomes a link to it.

Most frames are adverts, trackers and widgets, so a frame gives a link only if its address is known to be content, or
if it is large or the site's own.
"""

import re
from html import unescape
from urllib.parse import parse_qs

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.census import EMBEDS, PLAYERS
from fetchwell.convert.html.tree import make, names_of, replace, whole_number
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

_STAND_INS = (
    *("rll-youtube-player", "perfmatters-lazy-youtube", "flying-press-youtube", "youtube-video-place"),
    *("elementor-widget-video", "sqs-video-wrapper"),
)
"""Classes of a box in which a script makes the frame."""
_IN_SETTINGS = lazy_pattern(r'(?:"youtube_url":|<iframe[^<>]{0,200} src=)"([^"]++)"')
_SOURCE = lazy_pattern(r"(?:(?:data|nitro)-[a-z-]*)?src(?:-cmplz)?|data(?:-yt-url)?")
_SOURCE_PARAMS = "param:is([name=src i],[name=url i],[name=filename i],[name=file i],[name=data i],[name=movie i])"
_ACROBAT = '[type*=pdf],[classid*="CA8A9780" i]'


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
# The two long patterns are compiled on first use.
_KIND = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())
_OWN_PLAYER = lazy_pattern(r"[^?#]*(?:videos?\b[^?#]{0,40}/embed\b|/embed/videos?\b|\.(?:mp4|webm)(?:[?#]|$))")
_NOT_CONTENT = lazy_pattern(r"subscribe_embed|live_chat|/follow/|[?&]background=(?:1|true)|&controls=0.{0,200}&loop=1")
_YOUTUBE = lazy_pattern(
    r"https?://(?:www\.)?(?:youtube(?:-nocookie)?\.com/(?:embed/|v/|watch\?v=)|youtu\.be/)"
    r"(?!videoseries|live_stream)([\w-]{11})(?![\w-])(?:.*[?&]start=([1-9]\d*))?"
)
_SAYS_NOTHING = frozenset(
    ("youtube", "vimeo", "wistia", "videopress", "embed", "embedded", "video", "audio", "player", "iframe", "content")
)
_LONGEST_TITLE = 120
_SMALLEST = 10
_WIDGET = (
    r"(?i)(?<![a-z])(?:ads?|adv|advert\w*|banner|sponsor\w*|promo\w*|widgets?|plugins?|like|share|comments?|chat"
    r"|log-?in|sign-?up|pixel|track\w*|sync|forms?|player|maps?|swf"
    r"|svg)(?![a-z])|doubleclick|googlesyndication|googletag|adsystem|safeframe"
    r"|captcha|challenge|consent|cookie|newsletter|subscri|disqus|facebook|twitter|instagram|linkedin|donat|blank"
    r"|hsforms"
    r"|aside|side-?bar|jotform|typeform|calendly|trustpilot|survey"
)
_HEIGHT = lazy_pattern(r"(?<![\w-])(?:min-)?height\s*:\s*(?:calc\()?(\d[\w%]*)")
_LOW, _TALL = 100, 400
_PAGE_ADDRESS = r"(?:[^?#]*/)?[^/.?#]*(?:\.(?:[sx]?html?|php|aspx?|jsp))?(?:[?#]|$)"
_FILLS = "body > *,main > :only-child,[id*=main i],[id*=content i],.h-full,.h-screen"


def note_source(player: Element) -> None:
    """A player is about to be emptied of its `<source>` elements, with its plea for a newer browser."""
    if not player.attr("src") and (source := player.select_one("source[src],source[data-src]")):
        player.attrs["src"] = source.attr("data-src") or source.attr("src") or ""


def link_embeds(draft: Draft) -> None:
    stand_ins = [
        box for name in draft.classes.among(_STAND_INS) for box in draft.root.select(f".{name}") if not box.text.strip()
    ]
    embeds = () if draft.tags.isdisjoint(EMBEDS) else draft.root.iter_elements(EMBEDS)
    linked: set[str] = set()
    for element in (*embeds, *stand_ins):
        address = _address(element, draft.metadata.base)
        kind = _kind(element, address, draft.metadata.base) if address else None
        if address is None or kind is None or address in linked:
            continue
        linked.add(address)
        title = _title(element)
        if title or draft.style.links:
            link = make("a", f"{kind}: {title}" if title else kind, href=address)
            replace(element, make("span", " ", link, " ") if element.closest("p,li") else make("p", link))


def frame_address(frame: Element, base: str | None, is_alone: bool) -> str | None:
    """Where a frame leads, if that seems to be a page or a document, and no player, advert or widget."""
    address = _address(frame, base)
    return address if address and _kind(frame, address, base, is_alone) in ("Document", "Frame") else None


def _address(element: Element, base: str | None) -> str | None:
    if video := element.attr("videoid") or element.attr("data-videoid"):
        site = "https://vimeo.com/" if element.tag == "lite-vimeo" else "https://www.youtube.com/watch?v="
        return absolute(site + video, None) if element.tag.startswith(("lite-", "amp-")) else None
    # Where a script sets `src` on consent or on scrolling, it holds a blank page until then.
    values = [element.attr(name) for name in sorted(filter(_SOURCE.fullmatch, element.attrs), key="src".__eq__)]
    if element.tag == "object":
        values += [param.attr("value") for param in element.select(_SOURCE_PARAMS)]
    if found := _IN_SETTINGS.search(element.attr("data-settings") or element.attr("data-html") or ""):
        values.append(unescape(found[1].replace("\\/", "/")))
    for value in values:
        if value and (address := absolute(value, base)) and not _NOT_CONTENT.search(address):
            if watch := _YOUTUBE.match(address):
                return f"https://www.youtube.com/watch?v={watch[1]}" + (f"&t={watch[2]}" if watch[2] else "")
            return behind_viewer(address)
    return None


def behind_viewer(address: str) -> str:
    """PDF.js and the viewers of Google and Microsoft get the document's address as a parameter, ViewerJS after `#`."""
    page, _, fragment = address.partition("#")
    path, _, query = page.partition("?")
    if not (query or fragment) or not re.search(r"viewer|pdf\.?js|gview|/op/(?:embed|view)", path, re.IGNORECASE):
        return address
    given = parse_qs(f"{query}&{fragment}")
    document = next((given[name][0] for name in ("file", "url", "src") if name in given), None)
    if document is None and "viewerjs" in path.lower():
        document = fragment
    behind = absolute(document, address) if document else None
    return behind or address


def _kind(element: Element, address: str, base: str | None, is_alone: bool = False) -> str | None:
    sizes = (whole_number(element.attr("width")), whole_number(element.attr("height")))
    if any(size is not None and size < _SMALLEST for size in sizes) or element.closest("a[href],pre"):
        return None
    if element.tag in PLAYERS:
        is_decoration = element.matches(":is([autoplay],[loop],[aria-hidden=true]):not([controls])")
        return None if is_decoration else element.tag.capitalize()
    if known := re.match(_KIND, address):
        return known.lastgroup
    if _OWN_PLAYER.match(address[:500]):
        return "Video"
    if element.matches(_ACROBAT):
        return "Document"
    return "Frame" if _holds_page(element, address, base or "", is_alone) else None


def _holds_page(frame: Element, address: str, base: str, is_alone: bool) -> bool:
    """`is_alone`: the page has no text of its own, so a low frame is one that its script would stretch."""
    is_page = frame.attr("type") == "text/html" or (not frame.attr("type") and re.match(_PAGE_ADDRESS, address))
    if not (frame.tag == "iframe" or is_page) or address.partition("#")[0] == base:
        return False
    if not re.match("https?:|[^:]*$", address) or re.search(_WIDGET, f"{address.partition('?')[0]} {names_of(frame)}"):
        return False
    styled = _HEIGHT.search(frame.attr("style") or "")
    height = styled[1] if styled else frame.attr("height") or ""
    is_own = address.split("/")[2:3] == base.split("/")[2:3] or "//" not in address
    if (number := whole_number(height)) is None:
        return is_own or frame.matches(_FILLS)
    width = frame.attr("width") or "%"
    is_wide = "%" in width or (whole_number(width) or _TALL) >= _TALL  # the tall adverts are narrow
    return is_wide and number >= (50 if height.endswith(("%", "vh", "em")) else _LOW if is_alone and is_own else _TALL)


def _title(element: Element) -> str:
    from textwrap import shorten  # few pages need it

    titles = (element.attr(name) for name in ("title", "aria-label", "playlabel", "data-alt"))
    title = shorten(single_line(next(filter(None, titles), "")[:400]), _LONGEST_TITLE, placeholder="…")
    return "" if _SAYS_NOTHING.issuperset(re.findall(r"\w+", title.lower())) else title
