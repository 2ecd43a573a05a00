from fetchwell import extract

URL = "https://example.com/guide/page"
PROSE = (
    "<p>The harbour gauge is read twice a day, and each reading goes into the log with the time and the weather. "
    "Most of the errors that we find there come from a wet pencil and not from the gauge itself.</p>"
)


def convert(html, **options):
    """The whole page, so that these tests do not depend on what the content model selects."""
    return extract(html, URL, "text/html", **{"full_page": True} | options)


def markdown(html, **options):
    return convert(html, **options).markdown
