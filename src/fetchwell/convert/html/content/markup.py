"""What tags and names say about an element, as bits that its descendants inherit."""

from enum import IntFlag, auto

import numpy as np

from fetchwell.convert.html.content.arrays import Ints
from fetchwell.convert.html.content.tokens import SLOTS, name_tokens
from fetchwell.convert.html.marks import VERBATIM


class Mark(IntFlag):
    LINK = auto()
    LINK_OUT = auto()
    LINK_WITHIN = auto()
    CONTROL = auto()
    STRONG = auto()
    EMPHASIS = auto()
    CODE = auto()
    TIME = auto()
    H1 = auto()
    H2 = auto()
    MINOR_HEADING = auto()
    PARAGRAPH = auto()
    PRE = auto()
    ITEM = auto()
    LIST = auto()
    TABLE = auto()
    CELL = auto()
    HEADER_CELL = auto()
    QUOTE = auto()
    FIGURE = auto()
    CAPTION = auto()
    DETAILS = auto()
    FORM = auto()
    MAIN = auto()
    ARTICLE = auto()
    SECTION = auto()
    HEADER = auto()
    FOOTER = auto()
    NAV = auto()
    ASIDE = auto()
    DIALOG = auto()
    NAMED_MENU = auto()
    NAMED_FOOTER = auto()
    NAMED_SIDEBAR = auto()
    NAMED_COMMENT = auto()
    NAMED_RELATED = auto()
    NAMED_SHARING = auto()
    NAMED_PROMOTION = auto()
    NAMED_CONSENT = auto()
    NAMED_OVERLAY = auto()
    NAMED_BYLINE = auto()
    NAMED_PERSON = auto()
    NAMED_CAPTION = auto()
    NAMED_CONTENTS = auto()
    NAMED_FILTER = auto()
    NAMED_HIDDEN = auto()
    NAMED_CARD = auto()
    NAMED_REVIEW = auto()
    NAMED_PANEL = auto()
    NAMED_PROSE = auto()
    BLOCK = auto()


NAMED = Mark(Mark.BLOCK - Mark.NAMED_MENU)
HEADING = Mark.H1 | Mark.H2 | Mark.MINOR_HEADING

_TAGS = {
    Mark.LINK: "a",
    Mark.CONTROL: "button label select textarea",
    Mark.STRONG: "b strong",
    Mark.EMPHASIS: "i em small cite",
    Mark.CODE: f"code kbd samp tt {VERBATIM}",
    Mark.TIME: "time address",
    Mark.H1: "h1",
    Mark.H2: "h2",
    Mark.MINOR_HEADING: "h3 h4 h5 h6",
    Mark.PARAGRAPH: "p",
    Mark.PRE: "pre",
    Mark.ITEM: "li dt dd",
    Mark.LIST: "ul ol dl menu",
    Mark.TABLE: "table",
    Mark.CELL: "td th",
    Mark.HEADER_CELL: "th",
    Mark.QUOTE: "blockquote",
    Mark.FIGURE: "figure",
    Mark.CAPTION: "figcaption caption",
    Mark.DETAILS: "details",
    Mark.FORM: "form fieldset search",
    Mark.MAIN: "main",
    Mark.ARTICLE: "article",
    Mark.SECTION: "section",
    Mark.HEADER: "header",
    Mark.FOOTER: "footer",
    Mark.NAV: "nav",
    Mark.ASIDE: "aside",
    Mark.DIALOG: "dialog",
    Mark.BLOCK: """address article aside blockquote body button caption center dd details dialog div dl dt fieldset
        figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend li main menu nav noscript ol p pre search
        section summary table tbody td tfoot th thead tr ul""",
}
_ROLES = {
    Mark.CONTROL: "button tab menuitem option",
    Mark.FORM: "form search",
    Mark.MAIN: "main",
    Mark.ARTICLE: "article",
    Mark.HEADER: "banner",
    Mark.FOOTER: "contentinfo",
    Mark.NAV: "navigation menu menubar",
    Mark.ASIDE: "complementary",
    Mark.DIALOG: "dialog alertdialog",
}
_NAMES = {
    Mark.NAMED_MENU: "nav navbar navigation menu submenu megamenu breadcrumb crumbs pagination pager topbar skip",
    Mark.NAMED_FOOTER: "footer foot copyright colophon legal disclaimer",
    Mark.NAMED_SIDEBAR: "sidebar rail side",
    Mark.NAMED_COMMENT: "comment disqus respond reply replies kommentar",
    Mark.NAMED_RELATED: """related recommended similar popular trending recent latest teaser more next prev previous
        upsell upsells outbrain taboola suggested also recirculation""",
    Mark.NAMED_SHARING: "share sharing shariff sharedaddy social follow print",
    Mark.NAMED_PROMOTION: "ad ads advert promo promotion sponsor cta newsletter subscribe signup donate paywall optin",
    Mark.NAMED_CONSENT: "cookie consent gdpr onetrust cmplz cky",
    Mark.NAMED_OVERLAY: "modal popup dialog drawer popover tooltip offcanvas flyout login",
    Mark.NAMED_BYLINE: "byline bio date dateline meta metadata published posted timestamp tags signature",
    Mark.NAMED_PERSON: "author username user creator poster nickname",
    Mark.NAMED_CAPTION: "caption credit credits gallery",
    Mark.NAMED_CONTENTS: "toc",
    Mark.NAMED_FILTER: "filter facet facets sort refinement toolbar",
    Mark.NAMED_HIDDEN: "hidden hide sr visually mobile",
    Mark.NAMED_CARD: "card cards tile excerpt carousel slider swiper slide",
    Mark.NAMED_REVIEW: "review testimonial rating",
    Mark.NAMED_PANEL: "faq faqs accordion tab tabs tabpanel specs specification",
    Mark.NAMED_PROSE: "prose richtext rich rte wysiwyg markdown description entry story",
}


def _by_word(table: dict[Mark, str]) -> dict[str, int]:
    marks: dict[str, int] = {}
    for mark, words in table.items():
        for word in words.split():
            marks[word] = marks.get(word, 0) | mark.value
    return marks


def _by_slot(marks: dict[str, int]) -> Ints:
    table = np.zeros(SLOTS, np.int64)
    table[name_tokens(list(marks)).slot] = list(marks.values())
    return table


TAG_MARKS = _by_word(_TAGS)
ROLE_MARKS = _by_word(_ROLES)
NAME_MARKS = _by_slot(_by_word(_NAMES))
