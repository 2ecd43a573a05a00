"""Links in their briefest form."""

import random
import re

import pytest
from ada_url import join_url

from fetchwell import extract

SITE = "https://harbour.example"
URL = f"{SITE}/guide?v=2"


def short(markdown):
    return extract(markdown, URL, "text/markdown", short_links=True).markdown


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        (f"{SITE}/a/b?c=1#d", "/a/b?c=1#d"),
        (f"{URL}#tides", "#tides"),
        (f"{SITE}/guide#tides", "/guide#tides"),
        (URL, "/guide?v=2"),
        ("https://other.example/a?utm_source=x&id=4&fbclid=y", "https://other.example/a?id=4"),
        *((same, same) for same in (f"{SITE}//other.example/", f"{SITE}.evil/a", f"{SITE}:8443/a")),
        ("http://harbour.example/a", "http://harbour.example/a"),
    ],
)
def test_an_address(address, expected):
    assert short(f"[a]({address})") == f"[a]({expected})"


@pytest.mark.parametrize("code", ["`{}`", "``a ` {}``", "```\n{}\n```", "> ~~~~\n> ~~~\n> {}\n> ~~~~", "a\n\n    {}"])
def test_code_is_left_alone(code):
    link = f"[a]({SITE}/a)"
    assert short(f"{code.format(link)}\n\n{link}") == f"{code.format(link)}\n\n[a](/a)"


def test_every_link_still_leads_where_it_did():
    rng = random.Random(5)
    pieces = ["/", "//", "a", "guide", "?", "v=2", "#", "&", ":", "@", "."]
    addresses = [join_url(URL, f"{SITE}/{''.join(rng.choices(pieces, k=rng.randrange(6)))}") for _ in range(500)]
    written = re.findall(r"\]\((.*)\)", short("\n\n".join(f"[a]({address})" for address in addresses)))
    assert [join_url(URL, address) for address in written] == addresses


def test_a_fragment_still_finds_its_section(origin, client):
    links = "".join(f"<p><a href=/{number}>Page {number}</a> tells more of the harbour.</p>" for number in range(9))
    url = origin.page("/", f"<main><h1>Guide</h1>{links}<h2 id=x7>Tides</h2><p>See <a href=/tables>the tables</a>.")
    assert client.read(f"{url}#x7", short_links=True).markdown == "## Tides\n\nSee [the tables](/tables)."


def test_a_picture_beside_a_link_to_the_same_place_is_no_link():
    picture = "<a href=/ferry><img src=/a.png alt=Deck></a>"
    page = extract(f"<p>{picture}<p><a href=/ferry>Ferry</a><p>{picture}", URL, full_page=True, short_links=True)
    assert page.markdown == "![image1](/a.png)\n\n[Ferry](/ferry)\n\n![image2](/a.png)"
