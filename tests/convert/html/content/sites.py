"""Made-up pages with the boilerplate of a real site, in several languages."""

from typing import NamedTuple

import fetchwell


class Language(NamedTuple):
    headline: str
    sentences: tuple[str, str, str]
    link: str
    related: str
    teaser: str
    comment: str
    consent: str


LANGUAGES = {
    "en": Language(
        "The harbour wall will be raised by a metre",
        (
            "The council voted on Tuesday to raise the harbour wall, after two winters of floods in the lower town.",
            "Work begins in April and should last eighteen months, during which the east quay stays open to boats.",
            "Engineers expect the wall to hold back all but the worst storms, and the region shares the cost.",
        ),
        "Local sport",
        "Related stories",
        "The ferry timetable changes for the summer season",
        "I have lived on the quay for thirty years, and I do not believe that one metre will be nearly enough.",
        "We use cookies to measure visits and to show advertising. You can change your choice at any time.",
    ),
    "zh": Language(
        "港口防波堤将加高一米",
        (
            "在下城区连续两个冬天遭遇洪水之后，市议会于周二投票决定加高港口防波堤。",
            "工程将于四月开工，预计持续十八个月，其间东码头仍向船只开放。",
            "工程师预计新堤可以挡住除最强风暴以外的所有风浪，费用由市里和地区分担。",
        ),
        "本地体育",
        "相关报道",
        "渡轮夏季时刻表有所调整",
        "我在码头边住了三十年，我认为加高一米远远不够，真的解决不了问题。",
        "我们使用缓存文件统计访问量并展示广告。您可以随时更改您的选择。",
    ),
    "ja": Language(
        "港の防波堤を一メートルかさ上げへ",
        (
            "下町が二冬続けて浸水したことを受け、市議会は火曜日、防波堤のかさ上げを可決した。",
            "工事は四月に始まり十八か月かかる見込みで、その間も東岸壁は船が利用できる。",
            "技術者は新しい堤が最悪の嵐以外は防げるとみており、費用は県と分担する。",
        ),
        "地域スポーツ",
        "関連記事",
        "フェリーの時刻表が夏季向けに変わります",
        "岸壁のそばに三十年住んでいますが、一メートルではとても足りないと思います。",
        "当サイトは訪問の計測と広告のためにクッキーを使用します。設定はいつでも変更できます。",
    ),
    "ru": Language(
        "Стену гавани поднимут на метр",
        (
            "Во вторник совет проголосовал за подъём стены гавани, после двух зим с наводнениями в нижнем городе.",
            "Работы начнутся в апреле и продлятся полтора года, причём восточный причал останется открытым для судов.",
            "Инженеры ожидают, что новая стена выдержит почти любой шторм, а расходы город разделит с областью.",
        ),
        "Местный спорт",
        "Похожие материалы",
        "Расписание парома меняется на летний сезон",
        "Я тридцать лет живу у причала и не верю, что одного метра окажется хоть сколько-нибудь достаточно.",
        "Мы используем куки, чтобы считать посещения и показывать рекламу. Выбор можно изменить в любое время.",
    ),
    "ar": Language(
        "رفع جدار الميناء مترًا واحدًا",
        (
            "صوّت المجلس يوم الثلاثاء على رفع جدار الميناء، بعد شتاءين من الفيضانات في البلدة السفلى.",
            "يبدأ العمل في أبريل ويستمر ثمانية عشر شهرًا، ويبقى الرصيف الشرقي خلالها مفتوحًا للقوارب.",
            "يتوقع المهندسون أن يصد الجدار الجديد معظم العواصف، وتتقاسم البلدة التكلفة مع الإقليم.",
        ),
        "رياضة محلية",
        "أخبار ذات صلة",
        "تغيير مواعيد العبّارة في موسم الصيف",
        "أسكن عند الرصيف منذ ثلاثين عامًا، ولا أصدق أن مترًا واحدًا سيكون كافيًا على الإطلاق.",
        "نستخدم ملفات الارتباط لقياس الزيارات وعرض الإعلانات. يمكنك تغيير اختيارك في أي وقت.",
    ),
}
LETTERS = str.maketrans("0123456789", "abcdefghij")
ENGLISH = LANGUAGES["en"]


def paragraphs(count, language=ENGLISH, first=0):
    """Each has a word of its own, so as not to be a repeat, and ends in its number."""
    sentences = language.sentences
    return "".join(
        f"<p>{sentences[number % 3]} {sentences[(number + 1) % 3]} {str(number).translate(LETTERS)} ({number})</p>"
        for number in range(first, first + count)
    )


def site_page(content, language=ENGLISH):
    """`content` as an article among menus, teasers, comments and a cookie notice, none of them in a telling tag."""
    links = "".join(f'<li><a href="/section/{number}">{language.link} {number}</a></li>' for number in range(12))
    teasers = "".join(
        f'<div class="card"><a href="/story/{number}"><img src="/thumb{number}.jpg" alt="">'
        f"<h3>{language.teaser} {number}</h3></a></div>"
        for number in range(4)
    )
    comments = "".join(
        f'<li class="comment"><div class="comment-meta"><b>reader{number}</b> <time>09:1{number}</time></div>'
        f'<div class="comment-content"><p>{language.comment}</p></div></li>'
        for number in range(3)
    )
    return f"""<!doctype html><meta charset="utf-8"><title>{language.headline}</title>
        <meta property="og:type" content="article"><body>
        <div class="top"><a href="/"><img src="/logo.png" alt=""></a><ul class="menu">{links}</ul></div>
        <div class="page"><div class="column"><div class="post"><h1>{language.headline}</h1>
        <div class="entry-content">{content}</div></div>
        <div class="related"><h2>{language.related}</h2>{teasers}</div>
        <div id="comments"><ol class="comment-list">{comments}</ol></div></div>
        <div class="sidebar"><ul>{links}</ul></div></div>
        <div class="cookie-banner"><p>{language.consent}</p><button>OK</button></div>"""


def markdown_of(html, **options):
    return fetchwell.extract(html, url="https://example.com/news/2026/harbour-wall", **options).markdown


def in_template(html):
    """A page with next to no markup is kept whole, whatever the model says."""
    return "".join(f'<div id="layer{number}">' for number in range(16)) + html
