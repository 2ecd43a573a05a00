import pytest

from fetchwell import FetchError, extract
from tests.convert.html.pages import PROSE, URL
from tests.origin import redirect

REQUESTS = [
    "<p>We and our partners use cookies to count visits and to choose the adverts that you see.</p>"
    "<button>Accept all</button><button>Reject all</button>",
    "<p>Wir verwenden Cookies, um Inhalte anzupassen. Ihre Einwilligung können Sie jederzeit widerrufen.</p>"
    "<form><input type=submit value='Alle akzeptieren'></form>",
    "<p>Avec votre accord, nous utilisons des cookies pour mesurer l'audience et choisir les publicités.</p>"
    "<div><a href=/ok>J’accepte</a></div>",
    "<p>This video is hosted by a third party, which may set cookies and process personal data once it is shown.</p>"
    "<p><button>Allow and continue</button></p>",
    "<p>This content is provided by a third party that uses cookies, to which you have not agreed.</p>"
    "<a href=/settings>Manage preferences</a>",
    "<p>本网站使用 Cookie 来统计访问量并改善服务。详见隐私政策，您可以随时在设置中撤回。</p><button>全部接受</button>",
]


def cause_of(read, *arguments):
    with pytest.raises(FetchError) as caught:
        read(*arguments)
    return caught.value.cause


@pytest.mark.parametrize("asking", REQUESTS)
def test_a_panel_goes_and_a_wall_is_refused(asking):
    for html in (
        f"<div>{asking}</div><h1>Log</h1>{PROSE}",
        f"<article><h1>Log</h1>{PROSE}<div>{asking}</div></article>",
    ):
        assert extract(html, URL).markdown == f"# Log\n\n{PROSE[3:-4]}"
        assert "ookie" in extract(html, URL, full_page=True).markdown
    assert cause_of(extract, f"<div>{asking}</div>", URL) == "consent_wall"
    assert cause_of(extract, f"<main><h1>Your privacy</h1>{asking}</main>", URL) == "consent_wall"
    assert cause_of(extract, f"<script src=/a.js></script><div id=app></div><div>{asking}</div>", URL) == "script_shell"


@pytest.mark.parametrize("path", ["/consent", "/welcome"])
def test_a_wall_that_we_were_sent_to(origin, client, path):
    origin.page(path, f"<h1>Harbour Press</h1>{REQUESTS[0]}")
    assert cause_of(client.read, origin.on("/story", redirect(f"{path}?continue=/story"))) == "consent_wall"


def test_a_panel_in_a_long_article_goes():
    text = extract(f"<article><h1>Log</h1>{PROSE * 9}<div>{REQUESTS[3]}</div>{PROSE}</article>", URL).markdown
    assert "third party" not in text


def test_a_cookie_policy_that_was_asked_for_is_a_page():
    assert "partners" in extract(f"<h1>Cookies</h1>{REQUESTS[0]}", "https://example.com/cookie-policy").markdown


def test_a_link_to_the_settings_makes_no_wall(origin, client):
    url = origin.page("/new", f"<h1>Log</h1>{PROSE}<a href=/c>Manage cookies</a> <a href=/p>Privacy</a>")
    assert "harbour gauge" in client.read(origin.on("/old", redirect(url))).markdown


def test_a_button_does_not_make_a_request_for_consent():
    html = f"<h1>Invitation</h1><div>{PROSE}<button>Accept</button></div>"
    assert "harbour gauge" in extract(html, URL).markdown


def test_a_wall_is_known_by_its_button_to_refuse():
    request = (
        "<h1>Your privacy</h1><p>We and our partners use cookies to store and read personal data on your device.</p>"
    )
    with pytest.raises(FetchError, match="consent"):
        extract(f"{request}<button>Continue</button><button>Reject all</button>", URL, "text/html")
