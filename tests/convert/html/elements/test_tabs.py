import pytest

from tests.convert.html.pages import inside_article, markdown


@pytest.mark.parametrize(
    "html",
    [
        "<div class=sd-tab-set><label class=sd-tab-label>Go</label><div class=sd-tab-content><pre>a</pre></div>"
        "<label class=sd-tab-label>C</label><div class=sd-tab-content><pre>b</pre></div></div>",
        "<div><button>Go</button><button>C</button><div class=tabcontent><pre>a</pre></div>"
        "<div class=tabcontent hidden><pre>b</pre></div></div>",
        "<ul class=tabs><li>Go<li>C</ul><div><div class=tab-panel><pre>a</pre></div>"
        "<div class=tab-panel hidden><pre>b</pre></div></div>",
    ],
)
def test_tabs_without_roles_keep_their_labels(html):
    assert inside_article(html) == "**Go**\n\n```\na\n```\n\n**C**\n\n```\nb\n```"


TABS = {
    "aria": '<div role="tablist"><button role="tab" aria-controls="a">pip</button><button role="tab" aria-controls="b">'
    'uv</button></div><div role="tabpanel" id="a">{}</div><div role="tabpanel" id="b" style="display:none">{}</div>',
    "docusaurus": '<ul role="tablist"><li role="tab">pip<li role="tab">uv</ul>'
    '<div><div role="tabpanel">{}</div><div role="tabpanel" hidden>{}</div></div>',
    "mkdocs": '<div class="tabbed-set"><input type="radio" checked><div class="tabbed-labels"><label>pip</label>'
    '<label>uv</label></div><div><div class="tabbed-block">{}</div><div class="tabbed-block">{}</div></div></div>',
    "bootstrap": "<style>.tab-pane{{display:none}}</style>"
    '<ul class="nav-tabs"><li><a href="#a">pip</a><li><a href="#b">'
    'uv</a></ul><div class="tab-pane" id="a">{}</div><div class="tab-pane" id="b">{}</div>',
}


PANELS = "<pre>pip x</pre>", "<pre>uv x</pre>"


@pytest.mark.parametrize("name", TABS)
def test_every_tab_is_written_under_its_label(name):
    assert markdown(TABS[name].format(*PANELS)) == "**pip**\n\n```\npip x\n```\n\n**uv**\n\n```\nuv x\n```"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            "<div id=tabs><ul><li><a href=#a>Linux</a><li><a href=#b>Mac</a></ul>"
            "<div id=a>Use apt.</div><div id=b>Use brew.</div></div>",
            "**Linux**\n\nUse apt.\n\n**Mac**\n\nUse brew.",
        ),
    ],
)
def test_tabs_in_an_article(html, expected):
    assert inside_article(html) == expected
