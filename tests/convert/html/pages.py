import json

from fetchwell import extract

HEAD = "| A | B |\n| --- | --- |\n"
SITE = "https://example.com"
URL = f"{SITE}/guide/page"
PROSE = (
    "<p>The harbour gauge is read twice a day, and each reading goes into the log with the time and the weather. "
    "Most of the errors that we find there come from a wet pencil and not from the gauge itself.</p>"
)


def convert(html, **options):
    """The whole page, so that these tests do not depend on what the content model selects."""
    return extract(html, URL, "text/html", **{"full_page": True} | options)


def markdown(html, **options):
    return convert(html, **options).markdown


def inside_article(html):
    text = extract(f"<article><h1>Log</h1>{PROSE}{html}{PROSE}</article>", URL).markdown
    return text.split(PROSE[3:-4])[1].strip()


def table(*rows):
    return "\n".join(
        (f"| {rows[0]} |", "|" + " --- |" * (rows[0].count(" | ") + 1), *(f"| {row} |" for row in rows[1:]))
    )


def linked_data(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'.replace("</p>", "<\\/p>")


def inside_sentence(html):
    text = inside_article(f"<p>The gauge read {html} on that day.</p>")
    assert text.startswith("The gauge read ")
    assert text.endswith(" on that day.")
    return text.removeprefix("The gauge read ").removesuffix(" on that day.")
