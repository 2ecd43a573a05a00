"""Pages that only point to others."""

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import body_of
from fetchwell.convert.text.addresses import absolute
from fetchwell.core.errors import MetaRefresh, NoContent, quoted
from fetchwell.core.notices import Notice

_IMMEDIATE_SECS = 1
_MOST_FRAMES = 8


def refuse_redirect(draft: Draft) -> None:
    refresh = draft.document.select_one("meta[http-equiv*=refresh i]") and draft.document.meta_refresh(
        draft.metadata.base or ""
    )
    if not refresh or refresh[0] > _IMMEDIATE_SECS:
        return
    target = absolute(refresh[1], None) and refresh[1]
    if target and target.partition("#")[0] not in ("", (draft.source.url or "").partition("#")[0], draft.metadata.base):
        message = f"The page only redirects to {quoted(target)}. Read that address."
        raise MetaRefresh(Notice("meta_refresh", message), target=target)


def refuse_frameset(draft: Draft) -> None:
    frames = [] if body_of(draft.document) else draft.document.select("frame[src]")
    addresses = [
        address
        for frame in frames[:_MOST_FRAMES]
        if (address := absolute(frame.attr("src") or "", draft.metadata.base))
    ]
    if addresses:
        message = f"The page only holds frames. Read their addresses: {', '.join(map(quoted, addresses))}."
        raise NoContent(Notice("frameset", message))
