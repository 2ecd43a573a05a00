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


ABOUT = "<h4>About us</h4><p>We have read the gauge since 1890, and print what it says every Friday.</p>"


@pytest.mark.parametrize(
    "body",
    [
        f"<div id=__nuxt></div><div class=Footer_root__x1>{ABOUT}</div>",
        f"<div id=root></div><section class=sc-a1>{ABOUT}</section>",
        "<h1>Tides</h1><p>By Ann Smith, 4 March 2024</p><div class=skeleton-line></div><div class=skeleton-line></div>",
        "<h1>Tides</h1><p>Fetching the latest heights, please wait…</p>",
        f"<app-root></app-root><div class=css-1x2y>{ABOUT}<p>© 2024 Harbour</p></div>",
        f"<div class=top-header><a href=/>Harbour</a> <a href=/a>Tides</a></div><div id=footer>{ABOUT}</div>",
        f"<div id=root><header>{ABOUT}</header><main></main></div>",
        f"<div class=header>{ABOUT}</div><div id=content></div>",
        "<h1>Tides</h1><button>Filter by harbour</button><div class='skeleton h-4'></div><div class=skeleton></div>",
        "<h1>Gezeiten</h1><select><option>Alle Häfen</select><p>Daten werden geladen …</p>",
        "<div class=crumbs><a href=/>首页</a> 通知公告</div><h1>通知</h1><div>数据加载中，请稍候...</div>",
        "<h1>Vuorovesi</h1><p>Ladataan…</p>",
        "<h1>Marées</h1><p>Veuillez patienter.</p>",
        "<h1>潮汐</h1><p>しばらくお待ちください</p>",
        "<h1>Mareas</h1><p>Necesitas habilitar JavaScript para ver esta página.</p>",
        "<h1>Tides</h1><p>Loading the latest heights for this harbour, please wait.</p>",
        "<h1>Tides</h1><progress></progress>",
        "<h1>Tides</h1><div hx-get=/heights hx-trigger=load><img src=/wheel.gif></div>",
        "<h1>Tides</h1><p>{{ article.body }}</p>",
        "<h1><%= title %></h1><p><%= body %></p>",
        "<h1>Приливы</h1><div role=status>Загрузка…</div>",
        "<h1>{{vm.title}}</h1><p>Posted by {{vm.author}} on {{vm.date | date}}</p><div ng-bind-html=vm.body></div>",
        "<h1>Tides</h1><table><tr><th>Harbour<th>Height<tr><td>{{ row.name }}<td>{{ row.height }}</table>",
        "<h1>Tides</h1><table><tr><th>Harbour<th>Height<tr><td colspan=2>Loading data...</table>",
        "<main><h1>Tides</h1><p>Heights for every harbour.</p><div id=list>Loading...</div></main>",
    ],
)
def test_a_frame_around_a_gap_is_a_shell(body):
    with pytest.raises(ScriptShell):
        convert(SCRIPT + body, full_page=False)


@pytest.mark.parametrize(
    "body",
    [
        f"<h1>Tides</h1>{PROSE}<div id=comments aria-busy=true>Loading...</div>",
        "<h1>Templates</h1><p>Write <code>{{ name }}</code> or <code>{{ date }}</code>.</p>",
        "<h1>Templates</h1><p>Write {{ name }} where the name belongs, and {{ date }} for the day of sending.</p>",
        f"<h1>Closed</h1><p>Back on Monday.</p><div class=footer>{ABOUT}</div>",
        "<div><p>High water is at six. © Harbour</p></div>",
        "<h1>Tides</h1><p>And so we waited for the water to rise…</p>",
        "<div class=has-header><p>High water is at six.</p></div>",
        "<h1>Harbours</h1><ul><li><a href=/a>Aldmouth</a><li><a href=/b>Brinkley Bay</a></ul><div class=spinner></div>",
    ],
)
def test_a_short_page_is_no_shell(body):
    assert markdown(SCRIPT + body, full_page=False)


def test_an_app_that_drew_nothing_is_a_shell_without_its_scripts_too():
    with pytest.raises(ScriptShell):
        convert(f"<div id=root></div><div class=footer>{ABOUT}</div>")
    assert "gauge" in markdown(f"<div id=root></div>{ABOUT}")


def test_a_blank_app_is_a_shell_after_other_empty_boxes_too():
    with pytest.raises(ScriptShell):
        markdown("<div id=cart></div><div id=root></div><footer><a href=/help>Help</a></footer>", full_page=False)


def test_content_that_waits_for_a_script_elsewhere_is_read():
    text = markdown(f"{SCRIPT}<h1>Log</h1><div id=content style=display:none>{PROSE * 3}</div>", full_page=False)
    assert "harbour gauge" in text
