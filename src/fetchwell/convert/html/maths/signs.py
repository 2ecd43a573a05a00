"""The markup by which a formula is known."""

MATHML = r"math,mml\:math,m\:math"
TYPESET = f'{MATHML},mjx-container,math-renderer,d-math,script[type^="math/"],[data-latex],[data-tex],[data-math]'
TEX_ATTRIBUTES = ("data-latex", "data-tex", "data-math")
EDITOR_CLASSES = ("ql-formula", "latex-rendered")
SOURCE_CLASSES = (
    "math",
    "arithmatex",
    "math-container",
    "math-tex",
    "math-inline",
    "math-display",
    "katex-eq",
    "wp-katex-eq",
)
IMAGE_CLASSES = (
    *("latex", "tex", "math", "ql-img-inline-formula", "ql-img-displayed-equation", "equation_image"),
    *("mwe-math-fallback-image-inline", "mwe-math-fallback-image-display"),
)
