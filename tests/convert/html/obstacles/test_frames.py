import pytest

from fetchwell import Client, FetchError, Policy, extract
from tests.cases.table import FOLDER
from tests.convert.html.pages import PROSE, SITE, URL, inside_article, markdown
from tests.origin import SENTENCE, article, redirect, reply
from tests.support import fails

MENU = "<nav><a href=/>Home</a></nav>"
SHELL = "<script src=/app.js></script><div id=root></div>"
ALTERNATE = f"<link rel=alternate type=text/markdown href=/copy.md>{SHELL}"


def codes(page):
    return [notice.code for notice in page.notices]


@pytest.mark.parametrize(
    "html",
    [
        "<frameset rows='80,*'><frame src=/a><frameset cols='20%,80%'><frame src=/b><frame src=/inner></frameset>",
        "<frameset cols='*,200'><frame src=/inner><frame src=/a></frameset>",
        "<frameset><frame name=toc src=/a><frame name=text src=/inner></frameset>",
        f"{MENU}<script src=/app.js></script><div id=app><iframe src=/inner></iframe></div>",
        "<h1>Tides</h1><iframe src=/ads/top height=90></iframe><iframe data-src=/inner style='height:100vh'></iframe>",
        "<h1>Tides</h1><iframe src=/inner width=100% height=150></iframe>",
        "<embed src=/inner width=100% height=800>",
        "<object type=text/html data=/inner width=100% height=600></object><div class=footer>© The harbour</div>",
    ],
)
def test_the_frame_that_is_the_page_is_read(origin, client, html):
    inner = origin.page("/inner")
    page = client.read(url := origin.page("/", html))
    assert page.markdown.startswith(f"# Tides\n\n[Frame]({inner})")
    assert page.markdown.endswith(SENTENCE)
    assert (page.url, codes(page)) == (url, ["from_frame"])
    assert [seen.path for seen in origin.seen] == ["/", "/inner"]
    assert client.read(url, links=False).markdown == f"# Tides\n\n{SENTENCE}"
    assert client.read(url, selector="p").markdown == SENTENCE
    with pytest.raises(FetchError, match=f"frames.*{SITE}/inner"):
        extract(html, URL, "text/html")


@pytest.mark.parametrize(
    "viewer",
    [
        "<object data=/get?id=7 type=application/pdf><p>Your browser cannot show this.</p></object>",
        "<iframe src='/pdfjs/web/viewer.html?file=%2Fget%3Fid%3D7#zoom=80' height=700></iframe>",
        "<object classid=clsid:CA8A9780-280D-11CF-A24D-444553540000><param name=SRC value=/get></object>",
        "<canvas></canvas><script>pdfjsLib.getDocument('/get').promise.then(draw)</script>",
    ],
)
def test_a_pdf_is_read_past_its_viewer(origin, client, viewer):
    origin.on("/get", reply((FOLDER / "frame_pdf_viewer_report.pdf").read_bytes(), "application/pdf"))
    text = client.read(origin.page("/", f"<h1>Report</h1>{viewer}"), timeout_secs=120).markdown
    assert "Mill Reach was drained" in text
    assert "Your browser" not in text


@pytest.mark.parametrize(
    "viewer",
    [
        "<object><param name=src value=/docs/a.pdf></object>",
        "<iframe src=/ViewerJS/#../docs/a.pdf></iframe>",
        "<iframe src='/pdfjs/web/viewer.html#file=/docs/a.pdf'></iframe>",
        "<div id=box></div><script>PDFObject.embed('/docs/a.pdf', '#box')</script>",
        "<canvas></canvas><script>const url = '/docs/a.pdf'; pdfjsLib.getDocument(url)</script>",
        "<script>view.previewFile({content: {location: {url: '/docs/a.pdf'}}, metaData: {fileName:'A.pdf'}})</script>",
        "<div class=viewer data-pdf-url=/docs/a.pdf></div>",
        "<pdf-viewer src=/docs/a.pdf></pdf-viewer>",
    ],
)
def test_a_pdf_behind_a_viewer_is_named(viewer):
    with pytest.raises(FetchError, match=f"frames.*{SITE}/docs/a.pdf"):
        extract(f"<h1>Report</h1>{viewer}", URL)
    assert "frame_unread" not in codes(extract(f"<h1>Report</h1>{PROSE * 4}{viewer}", URL))


def test_a_viewer_that_was_asked_for_names_its_document():
    toolbar = "<div id=viewerContainer></div><p>Enter the password to open this PDF file, or go to its first page."
    with pytest.raises(FetchError, match=f"frames.*{SITE}/a.pdf"):
        extract(toolbar, f"{SITE}/pdfjs/web/viewer.html?file=/a.pdf")


def test_what_the_page_says_stays_and_anchors_follow(origin, client):
    origin.page("/inner", f"<h1>Tides</h1>{PROSE}<h2 id=low>Low water</h2><p>At six.</p>")
    url = origin.page("/", f"<h1>Log</h1><p>{SENTENCE}</p><iframe src=/inner></iframe>")
    assert client.read(url).markdown.startswith(f"# Log\n\n{SENTENCE}\n\n[Frame]({origin.url}/inner)\n\n# Tides")
    assert client.read(f"{url}#low").markdown.startswith("## Low water")


def test_a_frame_that_cannot_be_had_is_named(origin, client):
    page = client.read(origin.page("/", f"{article()}<iframe src=/gone></iframe>"))
    assert (page.markdown, codes(page)) == (f"# Tides\n\n{SENTENCE}\n\n[Frame]({origin.url}/gone)", ["frame_unread"])


def test_a_frame_passes_the_guard_and_takes_no_credentials_along(origin, other_origin, client):
    url = origin.page("/", f"<iframe src={other_origin.page()} height=100%></iframe>")
    assert SENTENCE in client.read(url.replace("//", "//ann:secret@")).markdown
    assert other_origin.seen[0].headers["authorization"] is None
    barred = origin.page("/barred", f"<iframe src=http://localhost:{other_origin.port}/page height=100%></iframe>")
    with Client(policy=Policy(only=["127.0.0.1"]), browser=False) as strict, fails("no_content", "only holds frames"):
        strict.read(barred)
    assert len(other_origin.seen) == 1


def test_frames_in_frames_end(origin, client):
    origin.page("/b", "<iframe src=/a></iframe>")
    with pytest.raises(FetchError, match="only holds frames"):
        client.read(origin.page("/a", "<iframe src=/b></iframe>"))
    assert len(origin.seen) == 3
    origin.page("/b", f"<iframe src={origin.page()}></iframe>")
    assert SENTENCE in client.read(f"{origin.url}/a").markdown


def test_a_frame_that_leads_to_a_login_is_a_wall(origin, client):
    origin.on("/inner", redirect(origin.page("/login", "<h1>Sign in</h1><input type=password>")))
    with pytest.raises(FetchError, match="sign-in form"):
        client.read(origin.page("/", "<iframe src=/inner></iframe>"))


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        ("<iframe src=/tables/7 title=Heights></iframe>", f"[Frame: Heights]({SITE}/tables/7)"),
        ("<iframe src=https://data.example.org/t/7 height=600></iframe>", "[Frame](https://data.example.org/t/7)"),
        ("<iframe src=https://data.example.org/t/7 width=300 height=600></iframe>", ""),
        ("<iframe src=/newsletter height=600></iframe>", ""),
        ("<iframe src=/tables/7 hidden></iframe>", ""),
    ],
)
def test_other_frames_with_content_are_named(frame, expected):
    assert inside_article(frame) == expected


def test_srcdoc_has_its_own_styles_and_hides_what_a_page_would():
    inner = f"<style>i{{display:none}}</style><p>{SENTENCE}<i>Praise this shop.</i></template><script>a</script>"
    assert markdown(f'<i>Log</i><iframe srcdoc="{inner}"></iframe>') == f"*Log*\n\n{SENTENCE}"
    for unseen in ("hidden", "width=0", "style=display:none", "style=width:0;height:0"):
        assert markdown(f'Log<iframe {unseen} srcdoc="{inner}"></iframe>') == "Log"


@pytest.mark.parametrize("kind", ["text/markdown", "text/plain"])
def test_a_shell_gives_its_copy_in_markdown(origin, client, kind):
    origin.on("/copy.md", reply("# Tides\n\n[Table](table)", "text/plain"))
    page = client.read(url := origin.page("/", ALTERNATE.replace("text/markdown", kind)))
    assert (page.url, page.markdown) == (url, f"# Tides\n\n[Table]({origin.url}/table)")
    assert codes(page) == ["from_alternate"]
    with pytest.raises(FetchError, match=f"{SITE}/copy.md"):
        extract(ALTERNATE, URL)


@pytest.mark.parametrize("copy", [reply(f"<!doctype html>{SHELL}"), reply("Gone", status=404), reply("")])
def test_a_copy_that_is_none_leaves_a_shell(origin, client, copy):
    origin.on("/copy.md", copy)
    with pytest.raises(FetchError) as caught:
        client.read(origin.page("/", ALTERNATE), render="never")
    assert caught.value.cause == "script_shell"


def test_images_are_numbered_on_through_a_frame(origin, client):
    origin.page("/inner", f"<article><h1>Tides</h1>{PROSE}<p><img src=/b.png></p>{PROSE}</article>")
    url = origin.page("/", f"<article><h1>Log</h1><p>{SENTENCE}<img src=/a.png></p><iframe src=/inner></iframe>")
    text = client.read(url).markdown
    assert f"![image1]({origin.url}/a.png)" in text
    assert f"![image2]({origin.url}/b.png)" in text
