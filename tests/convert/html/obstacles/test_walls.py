import pytest

from fetchwell import extract
from fetchwell.core.errors import NoContent
from tests.convert.html.pages import (
    PROSE,
    URL,
    markdown,
)


def test_a_challenge_in_another_language():
    with pytest.raises(NoContent, match="bot wall"):
        extract("<h1>example.com</h1><p>Einen Augenblick, bitte.</p><script>window._cf_chl_opt={}</script>", URL)


def test_a_challenge_that_blames_the_browser():
    text = "A required part of this site couldn’t load. " + "Check your connection or try another browser. " * 3
    with pytest.raises(NoContent, match="bot wall"):
        extract(f"<title>Client Challenge</title><div>{text}</div>", URL)


SCRIPT = '<script src="/app.js"></script>'


WIDGET = '<div class="g-recaptcha" data-sitekey="k"></div>'


MENU = "<nav>" + "<a href=/a>Tides</a>" * 5 + "</nav>"


RECAPTCHA = '<script src="https://captcha.example/recaptcha/api.js"></script>'


@pytest.mark.parametrize(
    "html",
    [
        f"<title>Just a moment...</title>{SCRIPT}<noscript>Enable JavaScript and cookies to continue</noscript>",
        "<title>Access Denied</title><h1>Access Denied</h1>You don't have permission to access this. Reference #18.2",
        '<title>example.com</title><iframe src="https://geo.captcha-delivery.com/captcha/"></iframe>',
        f"<h1>One more step</h1><p>Please verify you are a human.</p>{WIDGET}",
        '<title>Shop</title><p>Press &amp; Hold to confirm you are a human (and not a bot).</p><div id="px-captcha">',
        "<title>example.com</title><h1>example.com</h1><p>Bitte bestätigen Sie, dass Sie ein Mensch sind.",
        "<h1>Vérification</h1><p>Veuillez confirmer que vous n’êtes pas un robot.",
        "<title>Verifica que eres humano</title><h1>Verifica que eres humano</h1><button>Continuar</button>",
        "<title>Ой!</title><p>Подтвердите, что вы не робот.<form><img src=/captcha.png><input name=answer></form>",
        "<p>请拖动滑块完成验证",
        "<title>Are you a robot?</title><h1>Are you a robot?</h1>",
        "<title>Are you a robot?</title><h1>Are you a robot?</h1><p>Please tick the box below so that we can go on.",
        f"<title>Are you a robot?</title><h1>Are you a robot?</h1><p>Sorry, we have to ask this of everyone.{WIDGET}",
        "<title>Are you a robot?</title><h1>Are you a robot?</h1><p>Slide the piece to show that you are human.",
        "<title>403 Forbidden</title><h1>403 Forbidden</h1><p>You are not allowed to view this from your country.",
        "<title>Robot check</title><h1>Robot check</h1><p>Type what you see in this image.",
        "<title>Just a moment...</title><h1>example.com</h1><p>This will only take a few seconds of your time.",
        "<title>Einen Moment</title><h1>Einen Moment</h1><p>Ihre Anfrage wird gerade von uns bearbeitet.",
        "<p>続行するには、ロボットではないことを確認してください。",
        "<p>계속하려면 로봇이 아님을 확인해 주세요.",
        f"{MENU}<p>يرجى تأكيد أنك لست روبوتًا{WIDGET}",
        # No list of phrases has these languages.
        f"<title>Tarkistus</title><h1>Tarkistus</h1><p>Vahvista, että olet ihminen.{WIDGET}{RECAPTCHA}",
        '<p>Thibitisha kuwa wewe ni binadamu.<div class="cf-turnstile"></div>',
        f"<p>Staðfestu að þú sért manneskja.<button id=verify>Áfram</button>{RECAPTCHA}",
    ],
)
def test_a_bot_wall_is_named(html):
    with pytest.raises(NoContent) as caught:
        markdown(html)
    assert caught.value.cause == "bot_wall"


@pytest.mark.parametrize(
    "html",
    [
        f"<title>Just a moment</title><article><p>It says: verify you are human. Checking your browser.</p>{PROSE}",
        f"<title>Contact</title>{PROSE}<form>{WIDGET}</form>",
        f"<p>Write to us.<form id=captcha-form><input type=email><textarea></textarea>{WIDGET}</form>{RECAPTCHA}",
        f"<p>请输入密码并完成验证<form><input type=password>{WIDGET}</form>{MENU}",
        f"<p>Closed until Monday.{RECAPTCHA}",
        "<p>The array id is in the spray idler's log.",
        "<p>To reset the gauge, press and hold its button.",
        "<p>Thank you. Your booking has reference #4471.",
        "<p>If you were blocked by ice, wait for the thaw.",
        "<title>Help</title><h2>Help</h2><p>Some sites ask you to verify you are human.",
        "<title>Week 3</title><div id=challenge-container><p>Row a mile in ten minutes.</div>",
        f"<title>Blocked</title><h1>Blocked</h1>{PROSE}",
        "<title>Are you a robot?</title><h1>Are you a robot?</h1><p>Our club builds them on Fridays, in room 12.",
        "<title>Quiz</title><h1>Are you a robot?</h1><p>Ten questions for readers of Asimov. Answers on Monday.",
        "<title>Just a moment</title><h1>Just a moment</h1><p>The tide turns, the gull lifts, and it is gone.",
        "<title>通知</title><h1>通知</h1><p>因环境异常，船闸今日关闭。",
    ],
)
def test_a_short_page_is_no_wall(html):
    assert markdown(html, full_page=False)
