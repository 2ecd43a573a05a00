"""Panels whose names say nothing are known by what stands beside them."""

import pytest

from tests.convert.html.pages import markdown

PANEL = "<div class=x1 style=display:none>The gauge is read twice a day, at high and at low water, and logged.</div>"


@pytest.mark.parametrize(
    ("html", "count"),
    [
        (f"<div><div><div role=button><h4>Tides</h4></div></div>{PANEL}</div>", 1),
        (f"<div><h3><button>Tides</button></h3>{PANEL}</div>", 1),
        (f"<h3>When? <svg></svg>{' ' * 300}</h3>{PANEL}<p>Next", 1),
        (f"<div><div>When is it read?</div>{PANEL}</div>" * 3, 3),
        (f"<h3>潮汐</h3>{PANEL}" * 3, 3),
        (f"<button>View Product Details</button>{PANEL}", 1),
        (f"{PANEL}<a href='#'>Read more</a>", 1),
        (f"<div><p>The gauge…</p>{PANEL}</div><span role=button>展开全文</span>", 1),
    ],
)
def test_a_panel_that_a_click_opens_stays(html, count):
    assert markdown(f"<p>a</p>{html}").count("The gauge is read") == count


@pytest.mark.parametrize(
    "html",
    [
        f"<div><h3>Tides</h3>{PANEL}</div>" * 2,
        f"<h3>Tides</h3>{PANEL}<p>What a visitor reads under it.</p>" * 3,
        f"<div><h3><a href=/other>Tides</a></h3>{PANEL}</div>" * 3,
        f"<div><p>Tides.</p>{PANEL}</div>" * 3,
        f"<button>Send</button>{PANEL}",
        f"{PANEL}<a href=/other>Read more</a>",
        f"{PANEL}<p>Read more</p>",
    ],
)
def test_hidden_text_with_no_control_of_its_own_goes(html):
    assert "gauge" not in markdown(f"<p>a</p>{html}")
