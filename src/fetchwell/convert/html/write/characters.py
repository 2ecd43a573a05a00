"""The characters of the text itself: none is invisible, and none is escaped without need."""

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import UNDERSCORE
from fetchwell.convert.html.tree import TextSearch, parent_of, text_nodes
from fetchwell.convert.html.write.ideographs import join_wrapped_lines
from fetchwell.convert.text.characters import invisible_characters, unusual_characters, visible_text
from fetchwell.core.patterns import lazy_pattern

_INNER_UNDERSCORE = lazy_pattern(r"_(?<=[^\W_]_)(?=[^\W_])")
_WIDE_SPACE = lazy_pattern("[\xa0\u2000-\u200a\u202f\u205f\u3000]")


def clean_text(draft: Draft) -> None:
    """A character removed after the Markdown is written could turn escaped text into markup."""
    texts = draft.texts = TextSearch(draft.root)
    if not (unusual := "".join(set(unusual_characters(texts.text)))):
        return
    invisible, wide = set(invisible_characters(unusual)), _WIDE_SPACE.findall(unusual)
    for node in texts.nodes_with((*invisible, *wide)) if len(invisible) <= 8 else text_nodes(texts.root):
        text = visible_text(node.data) if invisible else node.data
        if (parent := parent_of(node)) is None or not parent.closest("pre"):
            for space in wide:  # at the edge of a block the writer would spell each as an entity
                text = text.replace(space, " ")
        node.data = text
    join_wrapped_lines(texts.root, unusual)


def protect_underscores(draft: Draft) -> None:
    for node in TextSearch(draft.root).nodes_with("_"):
        node.data = _INNER_UNDERSCORE.sub(UNDERSCORE, node.data)
