"""Which of the rarer tags the content has. One search of it spares a dozen passes theirs."""

from fetchwell.convert.html.draft import Draft

PLAYERS = ("video", "audio")
FRAMES = ("iframe", "object", "embed")
EMBEDS = (*PLAYERS, *FRAMES, "lite-youtube", "amp-youtube", "lite-vimeo")
NOT_TEXT = (*PLAYERS, *FRAMES, "svg", "canvas", "select", "textarea", "map", "input")
PLAIN_BOXES = ("center", "legend", "fieldset", "form", "dialog", "hgroup", "marquee", "search", "menu", "dir")
IMAGES = ("img", "amp-img", "amp-anim")
TABLE_PARTS = ("table", "tr", "td", "th")
LABELS = ("button", "label", "cite", "figcaption")
_COUNTED = frozenset((*EMBEDS, *NOT_TEXT, *PLAIN_BOXES, *IMAGES, *TABLE_PARTS, *LABELS, "i", "pre", "hr"))


def count_tags(draft: Draft) -> None:
    """No later pass may add one of these to content that has none of its kind."""
    draft.tags = {element.tag for element in draft.root.iter_elements(_COUNTED)}
