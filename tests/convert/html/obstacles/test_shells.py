import pytest

from fetchwell.core.errors import ScriptShell
from tests.convert.html.pages import PROSE, convert, linked_data, markdown

SCRIPT = '<script src="/app.js"></script>'


@pytest.mark.parametrize(
    "body",
    [
        '<div id="root"></div>',
        "<div>Loading…</div>",
        "<p>You need to enable JavaScript to run this app.</p>",
        "<p>We're sorry but Log doesn't work properly without JavaScript enabled. Please enable it to continue.</p>",
        '<nav><a href="/a">About the harbour</a></nav><app-root>Loading...</app-root><footer>All rights kept</footer>',
        '<h1>Log</h1><div id="app"><img src="/logo.png"></div>',
    ],
)
def test_a_script_shell_is_named(body):
    with pytest.raises(ScriptShell):
        convert(SCRIPT + body)


def test_a_shell_gives_its_article_from_json_ld():
    article = {"@type": "BlogPosting", "headline": "A <b>", "articleBody": "<p>One</p><p hidden>Two</p>"}
    assert markdown(f"{SCRIPT}{linked_data([article])}<div id=root></div>") == "# A \\<b>\n\nOne"
    with pytest.raises(ScriptShell):
        markdown(f"{SCRIPT}{linked_data(article)}<div id=root></div>", selector="table")


@pytest.mark.parametrize(
    "html",
    [
        f"{SCRIPT}<p>OK</p>",
        f"{SCRIPT}<h1>Loading a boat</h1><p>Put the heavy things low.</p>",
        f'{SCRIPT}<div id="root"><p>High water at six.</p></div><noscript>Please enable JavaScript.</noscript>',
        f'{SCRIPT}{PROSE}<div id="app"></div>',
        f"{SCRIPT}<h1>Help</h1><p>To enable JavaScript, open the settings. Then choose the second box.</p>",
    ],
)
def test_a_healthy_page_is_no_obstacle(html):
    assert markdown(html, full_page=False)
