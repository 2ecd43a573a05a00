import json

from fetchwell import extract

BOATS = {
    "total": 300,
    "next page": None,
    "boats": [{"id": n, "name": f"Boat {n}", "tags": ["sail"] * (n % 3), "port": {"town": "Cork"}} for n in range(300)],
}
BOATS["boats"][217] |= {"note": "Sank in a storm.\nRaised in May."}


def read(data=BOATS, **options):
    text = data if isinstance(data, str) else json.dumps(data)
    return extract(text, content_type="application/json", workers=0, **options)


def inside(page):
    return page.markdown.partition("\n")[2].rpartition("\n")[0]


def value(page):
    return json.loads(inside(page))
