"""Scripts, drawings, the head and their like go unread."""

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.census import PLAYERS
from fetchwell.convert.html.elements.embeds import note_source
from fetchwell.convert.html.tree import Classes, comments, remove_all, select_each

_NEVER_SHOWN = (
    "noscript",
    "template",
    "noembed",
    "noframes",
    "datalist",
    "rp",
    "style",
    "input[type=hidden]",
    'script:not([type^="math/"])',
)
_NOTHING_TO_READ = ("head", "svg:not(mjx-container *)", "select:not(td > *)", "iframe", "title")


def empty_unread(draft: Draft) -> None:
    document = draft.document
    unseen, unread = select_each(document, *_NEVER_SHOWN), select_each(document, *_NOTHING_TO_READ)
    players, draft.text_areas = select_each(document, *PLAYERS), document.select("textarea")
    for player in players:
        note_source(player)
    for element in (*unseen, *unread, *players):
        element.clear()
    draft.emptied += unseen


def index_classes(draft: Draft) -> None:
    draft.classes = Classes(draft.document)


def remove_emptied(draft: Draft) -> None:
    remove_all(draft.emptied)
    remove_all(comments(draft.document))
