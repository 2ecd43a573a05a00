"""Every pass from a parsed page to its Markdown, in order, each with the reason for its place.

To add one, write a function of a `Draft` and give it a line here. What it leaves for later passes goes in `Draft`,
or in `marks` if it is left in the tree.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from turbohtml import Document

from fetchwell.convert.html import next_page, selection
from fetchwell.convert.html.code import blocks
from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements import (
    callouts,
    census,
    duplicates,
    embeds,
    fields,
    footnotes,
    forums,
    headings,
    images,
    inline,
    inline_notes,
    links,
    lists,
    non_text,
    roles,
    standfirsts,
    tables,
    tabs,
    typed_lists,
)
from fetchwell.convert.html.maths import formulas
from fetchwell.convert.html.metadata import Metadata
from fetchwell.convert.html.obstacles import consent, frames, logins, own_text, paywalls, shells, stubs, walls
from fetchwell.convert.html.parsing import ParsedPage
from fetchwell.convert.html.tree import body_of
from fetchwell.convert.html.visibility import boilerplate, deferred, dialogs, hidden, platforms, styles, unread
from fetchwell.convert.html.write import anchors, characters, emphasis, markdown
from fetchwell.core.models import Source
from fetchwell.core.options import Style

Step = Callable[[Draft], None]


class Pass(NamedTuple):
    run: Step
    reason: str
    when: Callable[[Draft], object] | None = None
    """What the page or the options must have for the pass to be needed."""


_OBSTACLE = attrgetter("may_be_obstacle")
_MAIN_CONTENT = attrgetter("wants_main_content")


def _numbers_images(draft: Draft) -> bool:
    return draft.style.images == "numbered"


def _show_body(draft: Draft) -> None:
    if draft.watch and (body := body_of(draft.document)):
        draft.watch(body)


def _keep_content(draft: Draft) -> None:
    from fetchwell.convert.html.write.content_html import write_content  # the sanitiser is slow to import

    draft.kept_content = write_content(draft.root, draft.metadata.base)


def _describes_images(draft: Draft) -> bool:
    return draft.style.images == "text"


PASSES = (
    Pass(stubs.refuse_redirect, "A stub needs no other work, and its <meta> is about to go.", _OBSTACLE),
    # What the server sent is put in place.
    Pass(formulas.note_scripts, "Fallback content may bring scripts, which never run."),
    Pass(deferred.place_streamed_blocks, "They arrive hidden, and their placeholders are templates."),
    Pass(deferred.place_reordered_blocks, "They arrive hidden too."),
    Pass(frames.open_srcdocs, "They become shadow roots."),
    Pass(deferred.open_shadow_roots, "They are templates, with style sheets of their own."),
    Pass(deferred.open_noscripts, "Streamed blocks and shadow roots may hold some."),
    Pass(next_page.find_next_page, "Its signs are in the head and in menus, which are about to go."),
    # What no visitor sees goes. The cheap removals come first, to speed the rest.
    Pass(images.name_icons_in_cells, "An icon's name is inside its SVG, which is about to be emptied."),
    Pass(styles.read_style_elements, "All sheets are in place, and none has been emptied."),
    Pass(unread.empty_unread, "Scripts, drawings and the head are most of a page."),
    Pass(roles.index_roles, "Boilerplate is known by its role."),
    Pass(dialogs.find_content_dialogs, "All other dialogs are boilerplate.", _MAIN_CONTENT),
    Pass(boilerplate.empty_boilerplate, "Menus and footers are a third of what is left.", _MAIN_CONTENT),
    Pass(unread.index_classes, "The tree is as small as it gets cheaply, and all later passes look classes up."),
    Pass(styles.find_concealed, "Selectors such as `nav + p` need every element in its place."),
    Pass(unread.remove_emptied, "Style rules have been matched, and later passes look at neighbours."),
    Pass(fields.show_code_fields, "It compares a field with its neighbours, and makes blocks of code."),
    Pass(formulas.normalise_formulas, "A formula's TeX is usually the copy that is hidden."),
    Pass(deferred.decode_addresses, "An address may stand in code, whose markup goes."),
    Pass(platforms.apply_stock_sheets, "Selection might keep the hidden state of a price and drop the one shown."),
    Pass(hidden.show_fraction_signs, "They are hidden from the eye."),
    Pass(duplicates.merge_spoken_prices, "The copy with the decimal point is hidden from the eye."),
    Pass(inline_notes.find_inline_notes, "A pop-up note is hidden until its mark is clicked."),
    Pass(hidden.remove_hidden, "No later pass may copy hidden text or be swayed by it."),
    Pass(dialogs.open_content_dialog, "Only one that is still there is open.", _MAIN_CONTENT),
    # Elements get the tags by which selection judges them.
    Pass(tabs.note_tab_labels, "Selection takes the row of labels for a menu."),
    Pass(blocks.normalise_code, "It clears the toolbars beside a block, and spares selection every token's span."),
    Pass(roles.apply_roles, "Selection judges an element by its tag."),
    Pass(fields.write_fields_in_cells, "Hidden fields have gone, and boxes with a cell's role have become cells."),
    # A page that is not the page asked for is refused.
    Pass(own_text.measure_own_text, "Only visible text counts.", _OBSTACLE),
    Pass(walls.refuse_bot_wall, "A challenge is often a script shell too, but no browser should be sent.", _OBSTACLE),
    Pass(stubs.refuse_stub, "A challenge may redirect by script too, once it is passed.", _OBSTACLE),
    Pass(logins.refuse_login_wall, "The form may be a script shell, and a browser would only draw it.", _OBSTACLE),
    Pass(consent.remove_consent_panels, "A request for consent may be all the text that a shell has.", _OBSTACLE),
    Pass(frames.find_content_frame, "A page around a frame looks like a shell.", _OBSTACLE),
    Pass(shells.refuse_shell, "Selection would return a shell's few words as its content.", _OBSTACLE),
    Pass(consent.refuse_consent_wall, "A browser may find content behind a shell's panel.", _OBSTACLE),
    # The content is selected.
    Pass(selection.remove_excluded, "Obstacles are judged on the whole page. No heading or note may bring it back."),
    Pass(_show_body, "It holds what a visitor sees, and none of that has been pruned.", attrgetter("watch")),
    Pass(headings.find_page_heading, "Selection may prune it with the banner that it stands in."),
    Pass(standfirsts.find_standfirst, "It is known by its place under the heading.", _MAIN_CONTENT),
    Pass(footnotes.find_footnotes, "Selection may prune the notes."),
    Pass(inline_notes.take_inline_notes, "They join the other notes, some of which they repeat."),
    Pass(paywalls.note_visible_text, "Selection prunes the plea to subscribe."),
    Pass(selection.select_content, "All later passes work on the content alone."),
    Pass(consent.drop_consent_panels, "Selection may have kept one.", _MAIN_CONTENT),
    Pass(headings.put_heading_first, "Selection has settled what else is first.", _MAIN_CONTENT),
    Pass(standfirsts.restore_standfirst, "The heading is in its place.", _MAIN_CONTENT),
    Pass(paywalls.note_paywall, "The length of the content is known.", _MAIN_CONTENT),
    Pass(headings.choose_title, "The first line may stand in for it, and has no marks in it yet."),
    Pass(_keep_content, "The content is selected, and is still the page's own HTML.", attrgetter("style.keep_content")),
    Pass(roles.apply_heading_roles, "Selection drops a heading whose section it has dropped, so it would lose more."),
    Pass(footnotes.write_footnotes, "The notes that it brings in need all later passes. Their marks are links."),
    # The content is made plain enough for turbohtml to write.
    Pass(census.count_tags, "The content is complete."),
    Pass(anchors.note_anchors, "An id is often on a permalink mark, which goes with the links."),
    Pass(platforms.finish_counters, "Copies of a counter are compared by their text."),
    Pass(embeds.link_embeds, "Players and frames are about to go."),
    Pass(non_text.remove_non_text, "Icons give their labels before anything is judged to be blank."),
    Pass(duplicates.drop_duplicates, "Icons have gone, so copies have the same text."),
    Pass(forums.normalise_posts, "It knows a label's controls by links that are about to be unwrapped."),
    Pass(tabs.write_tab_labels, "Labels are page text, which is cleaned next."),
    Pass(characters.clean_text, "Marks are put in the text from here on, and a page's own must have gone."),
    Pass(formulas.mark_raw_formulas, "TeX may span line breaks, which become paragraphs."),
    Pass(images.normalise_images, "A link is kept only if an image or text is left in it."),
    Pass(images.keep_alt_text, "Trackers and placeholders have gone.", _describes_images),
    Pass(links.normalise_links, "A card's link moves to its title before cells are flattened."),
    Pass(links.unlink_repeats, "Addresses are absolute, so they can be compared.", attrgetter("style.short_links")),
    Pass(callouts.mark_callouts, "They become quotations, whose depth is limited with that of lists."),
    Pass(inline.normalise_inline, "It reads the styles of cells, which are about to lose their attributes."),
    Pass(tables.normalise_tables, "It copies and flattens cells, which must be finished but for lists and emphasis."),
    Pass(typed_lists.rebuild_typed_lists, "Paragraphs in cells are lines by now. Its lists are joined next."),
    Pass(lists.normalise_lists, "Lists in cells have been flattened. It puts terms in bold."),
    Pass(emphasis.simplify_emphasis, "No later pass adds emphasis."),
    Pass(images.number_images, "No later pass removes an image.", _numbers_images),
    Pass(characters.protect_underscores, "No later pass reads the text."),
    Pass(anchors.mark_anchors, "Its marks would make a blank heading seem to have text."),
    Pass(markdown.write_markdown, "The tree is finished."),
    Pass(anchors.take_anchors, "Offsets hold only once the text no longer changes."),
)


def run_passes(draft: Draft, *, after: Step | None = None, before: Step | None = None) -> Draft:
    start = [each.run for each in PASSES].index(after) + 1 if after else 0
    for run, _, when in PASSES[start:]:
        if run is before:
            break
        if when is None or when(draft):
            run(draft)
    return draft


def make_visible(document: Document, *, keep_boilerplate: bool = True) -> Draft:
    """Run only the passes that lead to the tree which content selection sees."""
    page = ParsedPage(Source(data=""), document, Metadata(document, None))
    draft = Draft(page, Style(full_page=keep_boilerplate), may_be_obstacle=False)
    return run_passes(draft, before=own_text.measure_own_text)
