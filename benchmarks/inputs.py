"""Seeded, made-up inputs of any size. Nothing in the product was tuned on them."""

import io
import json
import random
from functools import cache

KB, MB = 2**10, 2**20
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_COMMON = ["the", "of", "and", "to", "in", "is", "that", "for", "with", "as", "on", "by"]
_RARE = [
    a + b + c for a in "bdfgklmnprstv" for b in ("a", "ei", "o", "ur", "en") for c in ("d", "ling", "ter", "s", "ny")
]
_CODE = '<span class="k">if</span> ready:\n    start()\n'


def sentence(rng: random.Random) -> str:
    return " ".join(rng.choice(rng.choice((_COMMON, _RARE))) for _ in range(rng.randint(8, 22))).capitalize() + "."


def html(size: int) -> bytes:
    """A manual: a menu, then sections of prose, links, lists, code and tables, then a footer."""
    rng = random.Random(size)
    menu = "".join(f'<li class="item"><a href="/{word}">{word}</a></li>' for word in _RARE[: min(size // 500, 100)])
    parts = [f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Manual</title><nav><ul>{menu}</ul></nav>']
    parts.append("<main><h1>Manual</h1>")
    written = sum(map(len, parts))
    while written < size - 500:
        number = len(parts)
        prose = "".join(
            f'<p>{sentence(rng)} <a href="/ref/{number}">{rng.choice(_RARE)}</a> {sentence(rng)} {sentence(rng)}</p>'
            for _ in range(2)
        )
        extra = [
            "<ul>" + "".join(f"<li>{sentence(rng)}</li>" for _ in range(3)) + "</ul>",
            f'<pre><code class="language-python">{_CODE * 3}</code></pre>',
            "<table><tr><th>Name<th>Size" + f"<tr><td>{rng.choice(_RARE)}<td>{number}" * 4 + "</table>",
        ][number % 3]
        parts.append(f'<section id="s{number}"><h2>Part {number}: {rng.choice(_RARE)}</h2>{prose}{extra}</section>')
        written += len(parts[-1])
    return "".join([*parts, '</main><footer><a href="/legal">Legal</a> All rights reserved.</footer>']).encode()


def pdf(pages: int) -> bytes:
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

    rng, styles, story, file = random.Random(pages), getSampleStyleSheet(), [], io.BytesIO()
    for number in range(pages):
        story.append(Paragraph(f"Part {number}", styles["Heading1"]))
        story += [Paragraph(" ".join(sentence(rng) for _ in range(6)), styles["BodyText"]) for _ in range(5)]
        rows = [[rng.choice(_RARE), rng.randrange(999), rng.randrange(999)] for _ in range(6)]
        story += [Table(rows, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")], spaceBefore=12), PageBreak()]
    SimpleDocTemplate(file).build(story)
    return file.getvalue()


def book(pages: int) -> bytes:
    """A long PDF, made quickly by repeating a short one."""
    return repeated(pdf(100), pages // 100)


def repeated(document: bytes, times: int) -> bytes:
    from pypdfium2 import PdfDocument

    whole, file = PdfDocument.new(), io.BytesIO()
    for _ in range(times):
        whole.import_pages(PdfDocument(document))
    whole.save(file)
    return file.getvalue()


def thread(posts: int) -> bytes:
    """A forum's page that marks its posts with microdata."""
    rng = random.Random(posts)
    comments = "".join(
        f"<div itemscope itemtype=https://schema.org/Comment><time itemprop=dateCreated datetime=2024-03-01></time>"
        f"<b itemprop=author itemscope><a itemprop=name href=/u/{number}>{rng.choice(_RARE)}</a></b>"
        f"<div itemprop=text><p>{sentence(rng)} {sentence(rng)}</p><p>{sentence(rng)}</p></div></div>"
        for number in range(posts)
    )
    return f"<body itemscope itemtype=https://schema.org/DiscussionForumPosting><h1>Gauges</h1>{comments}".encode()


def sitemap(urls: int) -> bytes:
    rng = random.Random(urls)
    paths = (f"/{rng.choice(_RARE)}/{rng.choice(_RARE)}-{number}" for number in range(urls))
    entries = "".join(f"<url><loc>{path}</loc><lastmod>2024-03-01</lastmod></url>" for path in paths)
    return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'.encode()


def api_reply(size: int) -> bytes:
    rng = random.Random(size)
    items = [
        {"id": n, "name": rng.choice(_RARE), "tags": ["a", "b"], "note": sentence(rng)} for n in range(size // 140)
    ]
    return json.dumps({"items": items}).encode()


def workbook(rows: int) -> bytes:
    from openpyxl import Workbook

    rng, book, file = random.Random(rows), Workbook(), io.BytesIO()
    book.active.append(["Name", "Note", *(f"Week {week}" for week in range(6))])
    for _ in range(rows):
        book.active.append([rng.choice(_RARE), sentence(rng), *(rng.randrange(9999) for _ in range(6))])
    book.save(file)
    return file.getvalue()


@cache
def documents() -> dict[str, tuple[str, bytes]]:
    """Each input's name, with its content type and bytes."""
    return {
        "HTML, 2 KB": ("text/html", html(2 * KB)),
        "HTML, 100 KB": ("text/html", html(100 * KB)),
        "HTML, 5 MB": ("text/html", html(5 * MB)),
        "PDF, 1 page": ("application/pdf", pdf(1)),
        "PDF, 100 pages": ("application/pdf", pdf(100)),
        "Workbook, 2,000 rows": (XLSX, workbook(2000)),
    }
