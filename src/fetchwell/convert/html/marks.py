"""What passes leave in the tree, or in its text, for later passes. A page must not be able to forge any of it.

Tags and attributes hold a secret. Characters are Unicode's noncharacters, which `visible_text` removes from a page.
"""

import os

_SECRET = int.from_bytes(os.urandom(8))  # in digits, which the content model does not read

VERBATIM = f"verbatim-{_SECRET}"
"""The tag of an element whose text is finished Markdown."""

# Attributes
TAB_LABEL = f"data-tab-{_SECRET}"
"""On a panel: the text of its tab."""
TAB_CONTROL = f"data-tab-control-{_SECRET}"
"""On a tab whose text has been given to its panel."""
ANCHOR_NAMES = f"data-anchors-{_SECRET}"
"""On a heading: the fragments that name it."""
SHADOW_SCOPE = f"data-sheet-{_SECRET}"
"""With a number after it, on the host of a shadow root: which of the roots' sheets apply inside."""
NOSCRIPT_SOURCE = "data-noscript-src"
"""On a lazy image: the address of its copy in `<noscript>`. It needs no secret, being one more lazy source."""

# Characters that pass through turbohtml's writer, and are spelt out afterwards
ANCHOR_START, ANCHOR_END = "\ufdd0", "\ufdd1"
"""Around the number of a named heading, by which its offset is found."""
UNDERSCORE = "\ufdd2"
"""`_` inside a word: it needs no escape there, but the writer adds one."""
CODE_LINE_END = "\ufdd3"
"""Ends each line of code while the prose around it is tidied."""
KEPT_SPACE = "\ufdd4"
"""A space in a table cell, where the writer collapses them."""
EMPHASIS = "\ufdd5"
"""Comes before each of the next four, since one character is found many times faster than any of four."""
STRONG_START, EM_START, DEL_START, EMPHASIS_END = "\ufdd6", "\ufdd7", "\ufdd8", "\ufdda"
PIPE = "\ufdd9"
"""`|` in a table cell, which the writer would escape again for each element around it."""
NO_ADDRESS = "\ufddb"
"""The address of a picture of which only the alt text is wanted."""

# Characters that do not outlive their pass
LINE_BREAK = "\ufde0"
"""A `<br>` in text that is searched for formulas."""
LINE_START, LINE_END, EMPTY_LINE = "\ufde1", "\ufde2", "\ufde3"
"""The edges of a box that is one line of code."""
