import pytest

from tests.convert.html.pages import inside_article, markdown

EMBED = "https://www.youtube.com/embed/abcdefghijk"


WATCH = "https://www.youtube.com/watch?v=abcdefghijk"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            f'<figure><iframe title="Tides [1]" src="{EMBED}?rel=0"></iframe></figure>',
            rf"[Video: Tides \[1\]]({WATCH})",
        ),
        (f'<iframe title="YouTube video player" src="{EMBED}?start=90"></iframe>', f"[Video]({WATCH}&t=90)"),
        (f'<iframe src="about:blank" data-lazy-src="{EMBED}"></iframe>', f"[Video]({WATCH})"),
        (f'<div class=rll-youtube-player data-src="{EMBED}" data-alt=Tides></div>', f"[Video: Tides]({WATCH})"),
        (
            r"""<div class=elementor-widget-video data-settings='{"youtube_url":"https:\/\/youtu.be\/abcdefghijk"}'>"""
            "</div>",
            f"[Video]({WATCH})",
        ),
        (f"""<div class=sqs-video-wrapper data-html='<iframe src="{EMBED}">'></div>""", f"[Video]({WATCH})"),
        ("<lite-youtube videoid=abcdefghijk playlabel=Tides></lite-youtube>", f"[Video: Tides]({WATCH})"),
        (f"<iframe src={EMBED}></iframe><iframe src={EMBED}></iframe>", f"[Video]({WATCH})"),
        ("<iframe src=//player.vimeo.com/video/1></iframe>", "[Video](https://player.vimeo.com/video/1)"),
        ("<video controls><source src=/a.mp4>Get a new browser.</video>", "[Video](https://example.com/a.mp4)"),
        ("<p>Hear<audio src=/a.mp3></audio>it.</p>", "Hear [Audio](https://example.com/a.mp3) it."),
        ("<iframe src=https://codepen.io/a/embed/b></iframe>", "[Code](https://codepen.io/a/embed/b)"),
        ("<object data=/a.pdf></object>", "[Document](https://example.com/a.pdf)"),
    ],
)
def test_embedded_content_gives_a_link(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    "html",
    [
        '<iframe title="3rd party ad content" src="https://ad.doubleclick.net/a"></iframe>',
        "<iframe src=https://www.facebook.com/plugins/like.php></iframe>",
        "<iframe src=https://www.youtube.com/subscribe_embed></iframe>",
        "<iframe src=https://youtube.com.example.org/embed/a></iframe>",
        "<iframe src=https://youtube.com@example.org/embed/a></iframe>",
        "<iframe src=javascript:a.pdf></iframe>",
        f"<iframe width=0 height=0 src={EMBED}></iframe>",
        f"<iframe style=display:none src={EMBED}></iframe>",
        f"<style>.a{{display:none}}</style><div class=a><iframe src={EMBED}></iframe></div>",
        "<video autoplay muted loop src=/backdrop.mp4></video>",
        "<video controls src=blob:https://example.com/1></video>",
    ],
)
def test_adverts_widgets_and_hidden_players_give_none(html):
    assert inside_article(html) == ""


def test_without_links_a_player_gives_only_its_title():
    assert (
        markdown(f"<iframe title=Tides src={EMBED}></iframe><audio src=a.mp3></audio>", links=False) == "Video: Tides"
    )
