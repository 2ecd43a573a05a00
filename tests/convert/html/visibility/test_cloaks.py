"""Content that only waits for a script, and content in an open dialog."""

import pytest

from fetchwell import extract
from tests.convert.html.pages import PROSE, URL

TOP = "<title>The gauge log | Harbour</title><script src=/app.js></script>"
LIST = "<h2>Latest</h2><p><a href=/a>Otters return</a> A camera has seen a mother and two cubs on most nights.</p>"


def text_of(html):
    return extract(TOP + html, URL).markdown


@pytest.mark.parametrize(
    "html",
    [
        f"<style>[x-cloak]{{display:none!important}}</style><div x-data x-cloak>{PROSE}</div>",
        f"<div ng-cloak class='ng-cloak hidden'>{PROSE}</div>",
        f"<div style=opacity:0>{PROSE * 3}</div>",
        f"<style>.entry-content{{display:none}}</style><div class=entry-content>{PROSE * 3}</div>",
        f"<div id=txt hidden>{PROSE * 2}</div><script>$('#txt').show()</script>",
    ],
)
def test_a_cloaked_body_is_kept(html):
    assert "harbour gauge" in text_of(f"<h1>Log</h1><p>By the clerk of the harbour, 4 March</p>{html}")


@pytest.mark.parametrize(
    "html",
    [
        f"<div hidden>{PROSE * 3}</div>",
        f"<div class='compare hidden'>{PROSE * 3}</div><script>menu.classList.add('hidden')</script>",
        f"<div style=opacity:0;position:absolute>{PROSE * 3}</div>",
        f"<div v-cloak v-if=failed hidden>{PROSE}</div>",
        f"<div x-cloak role=dialog hidden>{PROSE}</div>",
        f"{LIST * 9}<div id=txt hidden>{PROSE * 2}</div><script>$('#txt').show()</script>",
    ],
)
def test_other_hidden_text_is_not(html):
    assert "harbour gauge" not in text_of(f"<h1>Log</h1><p>By the clerk of the harbour, 4 March</p>{html}")


@pytest.mark.parametrize(
    "html",
    [
        f"<main>{LIST * 3}</main><dialog open><h1>The gauge log</h1>{PROSE * 2}</dialog>",
        f"{LIST * 3}<div class='modal show' role=dialog><div><h3>The gauge log</h3>{PROSE * 2}</div></div>",
        f"<div id=root inert>{LIST * 3}</div><div role=dialog data-state=open><h2>Wet pencils</h2>{PROSE * 3}</div>",
    ],
)
def test_an_open_dialog_is_the_content(html):
    text = text_of(html)
    assert "harbour gauge" in text
    assert "two cubs" not in text


@pytest.mark.parametrize(
    "dialog",
    [
        f"<div role=dialog aria-modal=true hidden><h2>The gauge log</h2>{PROSE * 3}</div>",
        f"<div role=dialog aria-modal=true><h2>Our newsletter</h2>{PROSE * 3}<input type=email></div>",
    ],
)
def test_other_dialogs_are_not(dialog):
    text = text_of(f"<main aria-hidden=true>{LIST * 3}</main>{dialog}")
    assert "harbour gauge" not in text
    assert "two cubs" in text
