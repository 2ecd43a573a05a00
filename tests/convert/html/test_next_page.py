import pytest

from fetchwell import extract
from tests.convert.html.pages import PROSE, SITE, linked_data


def next_of(path, html):
    found = extract(f"<h1>Log</h1>{PROSE}{html}", SITE + path).next_url
    return found and found.removeprefix(SITE)


@pytest.mark.parametrize(
    ("path", "html", "expected"),
    [
        ("/log", "<link rel=next href=/log/2/>", "/log/2/"),
        ("/the-gauge-log/2/", "<link rel=next href=../3/>", "/the-gauge-log/3/"),
        ("/log/2/", "<p><a href=/log/>1</a> <b>2</b> <a href=/log/3/>3</a>", "/log/3/"),
        ("/log.html", "<p><b>1</b> <a href=log_2.html>2</a> <a href=log_3.html>3</a>", "/log_2.html"),
        ("/log.html", "<a href=log-2.html>Weiter »</a>", "/log-2.html"),
        ("/log_2.html", "<a href=log_3.html>下一页</a><a href=/other.html>下一篇</a>", "/log_3.html"),
        ("/log", "<ol><li>Post<li><ul><li><a href=?page=2>Next</a></ul></ol>", "/log?page=2"),
        ("/log", "<a href=/x7f>次のページへ</a>", "/x7f"),
        ("/log", "<nav><a href=?at=x7f aria-label='Next page'><svg></svg></a></nav>", "/log?at=x7f"),
        ("/log", "<a href=/log/2>Page suivante : les marées</a>", "/log/2"),
        ("/log", "<a rel=next href=/log-part-two>Continue to page 2</a>", "/log-part-two"),
        ("/log", "<a href=?page=2>Read the rest on page two</a>", "/log?page=2"),
        ("/log", "<a href=?seite=2><img src=/n.gif alt='Nächste Seite'></a>", "/log?seite=2"),
        ("/log", "<a href=/log/seite-2>Seite 2</a>", "/log/seite-2"),
        ("/log?page=2", "<a href=?page=1>1</a><a href=?page=3>3</a><a href=?page=9>»</a>", "/log?page=3"),
        ("/log", "<a href=?page=1>2</a><a href=?page=2>3</a>", "/log?page=1"),
        ("/log", "<a href=?page=1>1</a><a href=?page=2>2</a>", "/log?page=2"),
        ("/t?id=7&start=15", "<a href=?id=7&start=45>4</a><a href=?id=7&start=30>3</a>", "/t?id=7&start=30"),
        ("/t?id=7&p=2", "<a href=?id=7&p=1>1</a> <a href=?id=7&p=3>3</a>", "/t?id=7&p=3"),
        ("/thread-7-1-1.html", "<div><b>1</b><a href=thread-7-2-1.html>2</a></div>", "/thread-7-2-1.html"),
        ("/threads/log.7/", "<a href=page-2>Далее</a>", "/threads/log.7/page-2"),
        ("/t/7", "<link rel=canonical href=/t/log/7><a href=/t/log/7?page=2>Siguiente</a>", "/t/log/7?page=2"),
        ("/log.html", "<p>Pages: 1 <a href=log_part2.html>2</a>", "/log_part2.html"),
        ("/log.html", "<link rel=next href=log2.html>", "/log2.html"),
        ("/log", "<p>Page 1 of 3 <a href=/more>Next »</a>", "/more"),
        ("/log", "<a href=/log-part-2>Part 2</a>", "/log-part-2"),
        ("/log", "<a href=/log/part-2/>Part II: The tides</a>", "/log/part-2/"),
        ("/log/teil-2", "<a href=teil-1>Teil 1</a> <a href=teil-3>Teil 3</a>", "/log/teil-3"),
        ("/log-part-1", "<a href=/log-part-2>Next »</a>", "/log-part-2"),
        ("/log", "<a href=?part=2>Read part two</a>", "/log?part=2"),
        ("/log", "<a href=/x7f>Continue to Part 2</a>", "/x7f"),
        ("/log", "<a href=?pag=2>Pagina 2 di 3</a>", "/log?pag=2"),
        ("/log", "<a href=/log/2>Next: Part 2</a>", "/log/2"),
        ("/log.html", "<a href=log2.html>Part 2 →</a>", "/log2.html"),
        ("/log", "<a href=/log/2>Pagina 2 di 3</a>", "/log/2"),
        ("/log_2.html", "<a href=log.html>Page 1 of 3</a><a href=log_3.html>Page 3 of 3</a>", "/log_3.html"),
        ("/log", "<a href=/x7f>Continua a pagina 2</a>", "/x7f"),
        ("/x6", "<ul><li>Pagina <b>2</b> di 3<li><a href=/x7f>Successiva</a></ul>", "/x7f"),
        ("/new", "<a href=?after=t3_x>next ›</a>", "/new?after=t3_x"),
        ("/", "<a href=/page/2/>← Older posts</a>", "/page/2/"),
        ("/a", "<a href=/b>2</a><a href=/c>3</a><a href=/b>다음</a>", "/b"),
    ],
)  # fmt: skip
def test_the_next_page(path, html, expected):
    assert next_of(path, html) == expected


@pytest.mark.parametrize(
    ("path", "html"),
    [
        ("/log", "<link rel=next href=/otters><a rel=next href=/otters>Next story: Otters</a>"),
        ("/book/tides", "<a href=gauges.html aria-label='Next page'><i></i></a>"),
        ("/log", "<a href=/otters?page=3>Nächste Seite</a>"),
        ("/log", "<a href=/otters class=next>Next</a>"),
        ("/log", "<p>Page 3 of 3 <a href=/otters>Next »</a>"),
        ("/log", "<a href=/otters-part-2>Part 2</a><a href=/otters/2>Pagina 2 di 3</a>"),
        ("/log-part-3", "<a href=/log-part-2>Part 2</a>"),
        ("/news/4", "<a rel=next href=/news/42>Next</a>"),
        ("/news/41", "<a rel=next href=/news/42>Next</a>"),
        ("/news/41.html", "<link rel=next href=42.html><a href=42.html>下一篇：水獭</a>"),
        ("/?p=41", "<a rel=next href=/?p=42>»</a>"),
        ("/log", "<a rel=next href=/log-2>Next article</a>"),
        ("/log.html", "<link rel=next href=log_2.html><a href=log_2.html>Next story: more of the log</a>"),
        ("/docs/install", "<a href=/docs/usage><span>Next page</span> <span>Usage</span></a>"),
        ("/log?page=3", "<a href=?page=1>1</a><a href=?page=2>2</a><a href=?page=3>Next page</a>"),
        ("/log_2.html", "<a href=log.html>1</a> 2 <a href=log_2.html>下一页</a><a href=javascript:;>下一页</a>"),
        ("/log", "<li class=disabled><a href=?page=2>Next</a></li><a href=#>Next page</a>"),
        ("/log", "<a href=https://other.example/log?page=2>Next page</a>"),
        ("/forum", "<a href=/t/7?page=2>2</a><a href=/t/7?page=3>3</a>"),
        ("/log", "<a href=/log/comment-page-2/>Next page</a>"),
        ("/log", linked_data({"@type": "Article"}) + "<div id=comments><a href=?page=2>2</a></div>"),
        ("/log", "<a href='http://['>Next page</a><a href=?page=²>²</a><a href=?p=x>٢</a>"),
    ],
)
def test_what_is_no_next_page(path, html):
    assert next_of(path, html) is None
