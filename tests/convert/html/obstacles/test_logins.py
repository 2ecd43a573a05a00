import pytest

from fetchwell import FetchError
from tests.convert.html.pages import PROSE
from tests.origin import redirect

PASSWORD = "<form><input name=user><input type=password><button>OK</button></form>"
FORMS = [
    f"<title>Sign in</title><h1>Sign in</h1>{PASSWORD}",
    f"<title>Portal</title><img src=/logo.png>{PASSWORD}",
    f"<title>Anmelden | Hafen</title><h2>Willkommen zurück</h2>{PROSE}{PASSWORD}",
    f"<meta charset=utf-8><title>用户登录_示例网</title><div>账号 密码 忘记密码</div>{PASSWORD}",
    "<title>Log in to Harbour</title><h1>Welcome</h1><form><input type=email><button>Continue</button></form>",
    "<meta charset=utf-8><title>Вход</title><h1>Вход</h1><a href=/g>Google</a> <a href=/a>Apple</a>",
    "<title>Sign in</title><script src=/app.js></script><div id=root>Sign in</div>",
]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_that_we_were_sent_to_is_refused(origin, client, form):
    url = origin.page("/gate", form)
    assert client.read(origin.on("/users/sign_in", redirect(url))).url == url
    assert client.read(url).url == url
    with pytest.raises(FetchError) as caught:
        client.read(origin.on("/reports/7", redirect(url)))
    assert (caught.value.type, caught.value.cause) == ("no_content", "login_wall")


def test_a_shell_at_a_login_address_is_not_rendered(origin, client):
    origin.page("/login", "<title>Harbour</title><script src=/app.js></script><div id=root></div>")
    with pytest.raises(FetchError) as caught:
        client.read(origin.on("/reports/7", redirect("/login?next=/reports/7")))
    assert caught.value.cause == "login_wall"


@pytest.mark.parametrize(
    "demand", ["You must log in to view this page.", "Connectez-vous pour accéder à cette page.", "请先登录后查看"]
)
def test_a_form_that_says_it_stands_before_the_page_needs_no_redirect(origin, client, demand):
    html = f"<meta charset=utf-8><title>Harbour</title><p>{demand}</p>{PASSWORD}"
    assert demand in client.read(origin.page("/login", html)).markdown
    with pytest.raises(FetchError) as caught:
        client.read(origin.page("/reports/7", html))
    assert caught.value.cause == "login_wall"


@pytest.mark.parametrize(
    ("path", "html"),
    [
        ("/tides", f"<title>Tides</title><h1>Tides</h1>{PROSE}<div>{PASSWORD}</div>"),
        ("/help/login", f"<title>How to log in</title><h1>How to log in</h1>{PROSE}"),
        ("/old/", f"<title>Sign in</title>{PROSE}{PASSWORD}"),
    ],
)
def test_a_redirect_to_a_page_is_no_wall(origin, client, path, html):
    assert "harbour gauge" in client.read(origin.on("/old", redirect(origin.page(path, html)))).markdown


def test_a_form_that_asks_for_the_name_first_is_known_by_its_way_back(origin, client):
    form = origin.page("/start", "<h1>Welcome back</h1><form><input type=email><button>Continue</button></form>")
    with pytest.raises(FetchError, match="sign-in form"):
        client.read(origin.on("/tides", redirect(f"{form}?next=%2Ftides")))
    assert "Welcome back" in client.read(origin.on("/letter", redirect(form))).markdown
