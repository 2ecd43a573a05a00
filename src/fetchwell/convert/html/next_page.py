"""The next page of an article, a thread or a list.

"Next", an arrow and `rel=next` also lead to the next story or chapter. So a link counts only if it says "next page", if
its address is this page's with a higher page number, or if it stands in a row of page numbers.
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import has_more_text, lineage
from fetchwell.convert.text.addresses import absolute
from fetchwell.core.patterns import lazy_pattern


def _labels(text: str) -> frozenset[str]:
    return frozenset(text.split(","))


_NEXT_PAGE = _labels(
    "next page,go to next page,go to the next page,continue to next page,continued on next page,older posts,"
    "older entries,nächste seite,zur nächsten seite,page suivante,página siguiente,siguiente página,próxima página,"
    "página seguinte,pagina successiva,pagina seguente,volgende pagina,następna strona,další strana,další stránka,"
    "nästa sida,næste side,neste side,seuraava sivu,következő oldal,pagina următoare,sonraki sayfa,halaman berikutnya,"
    "halaman selanjutnya,trang sau,trang tiếp,следующая страница,наступна сторінка,επόμενη σελίδα,下一页,下一頁,下页,"
    "下頁,后页,次のページ,次のページへ,次ページ,次ページへ,다음 페이지,الصفحة التالية,صفحه بعد,העמוד הבא,หน้าถัดไป,"
    "अगला पेज"
)
_NEXT = _labels(
    "next,older,more,load more,show more,continue,continue reading,weiter,nächste,vor,vorwärts,suivant,suivante,"
    "siguiente,próxima,próximo,seguinte,successiva,successivo,avanti,continua,volgende,następna,następny,dalej,další,nästa,"
    "næste,"
    "neste,seuraava,következő,înainte,sonraki,ileri,berikutnya,selanjutnya,tiếp,sau,далее,дальше,вперёд,вперед,след,"
    "следующая,далі,наступна,επόμενη,επόμενο,次へ,次,다음,التالي,بعدی,הבא,ถัดไป,अगला"
)
_ARROWS = tuple("›»>→⟩❯▶►")
_AROUND = " \n\t\r\xa0«‹←<[]().…" + "".join(_ARROWS)
_OTHER_STORY = lazy_pattern(
    r"story|article|post\b|chapter|topic|thread|lesson|artikel|beitrag|thema|artículo|статья|тема|[篇章]|記事|글", re.I
)
_PAGES = r"page|paged|pg|pagina|seite|strona|sayfa|sida|side|stranica|halaman|trang"
_PARTS = r"part|parte|partie|teil|deel|część|часть"
_OF = r"of|von|sur|de|di|van|z|из|/"
_MAY_COUNT = lazy_pattern(r"[\d=]")
_PAGE_OF = rf"(?i)(?:{_PAGES}|página|страница) (\d{{1,4}}) ?(?:{_OF}) ?(\d{{1,4}})"
_KNOWN = _NEXT_PAGE | _NEXT
_PHRASE = lazy_pattern(
    rf"(?P<story>next\s+(?:story|article|post|chapter|topic|thread)\b|下一[篇章]|nächster (?:artikel|beitrag)"
    rf"|article suivant)"
    rf"|(?P<second>(?:continu|read|weiter|suite|sigue|segue)\w*\b.{{0,14}} (?:{_PAGES}|página) (?:2|two)\b"
    rf"|(?:continu|weiter|suite)\w*\b.{{0,8}} (?:{_PARTS}) (?:2|two|ii)\b)"
    rf"|(?:(?:go to |read )?(?:{_PAGES}|página|страница|{_PARTS})\s+|第)(?P<number>\d{{1,4}}|two|ii)"
    rf"(?:[页頁]?$| ?(?:{_OF}) ?\d| ?[:–—-] )"
    r"|next\b|nächste seite|page suivante|página siguiente|次のページ|下一[页頁]"
)
_OPENERS = (*_KNOWN, *f"{_PAGES}|{_PARTS}|страница|article|read|suite|sigue|segue|下一篇|下一章".split("|"))
_STARTS = frozenset(label[:3] for label in _OPENERS)
"""A link that opens with three other letters is none of these."""
_PAGE_KEY = lazy_pattern(
    rf"(?:[\w-]*[_-]|cur|current)?(?:{_PAGES})[_-]?(?:n[or]?|num|number|index)?|{_PARTS}|pn|pag|pagen_\d+",
    re.IGNORECASE,
)
_OFFSET_KEYS = frozenset(("start", "offset", "st", "skip", "from", "limitstart", "startindex", "first"))
_CURSOR_KEYS = frozenset(("cursor", "after", "before", "next", "pagetoken", "page_token", "updated-max", "max_id"))
_SUFFIX = r"(?:\.(?:[sx]?html?|php|aspx?|jsp))?/?$"
_NAMED_IN_PATH = lazy_pattern(rf"(?:[/_,.-](?:{_PAGES})[/_=-]?|/p)(\d{{1,5}})(?={_SUFFIX})", re.IGNORECASE)
_ARTICLE = lazy_pattern("(?:News)?Article|BlogPosting")
_BESIDE_ARTICLE = "[id*=comment i],[class*=comment i],[class*=related i],[class*=teaser i],[class*=sidebar i]"
_LONGEST_LABEL = 32
_LONGEST_ADDRESS = 2000
_MOST_CANDIDATES = 60


class _Place(NamedTuple):
    """An address, parted into what is paged and how far."""

    host: str
    stem: str
    query: dict[str, str]
    page: int | None
    offset: int | None
    cursor: str | None


def find_next_page(draft: Draft) -> None:
    said: dict[Element, str] = dict.fromkeys(
        (*draft.document.select("a[rel~=next i]"), *draft.document.select("link[rel~=next i]")), "next"
    )
    stories = set()
    for link in draft.document.select("a"):
        text = link.text.strip()
        if (start := text[:3].lower()) not in _STARTS and start.isalpha():
            continue
        label = text.strip(_AROUND)[:_LONGEST_LABEL].lower() or _label_of_icon(link)
        if label not in _KNOWN and not label.isdecimal():
            if (phrase := _PHRASE.match(label)) is None:
                continue
            if phrase["story"]:
                stories.add(link.attr("href"))
            label = "next page" if phrase["second"] else phrase["number"] or "next"
            label = "2" if label in ("two", "ii") else label
        said[link] = label if link not in said or label in _NEXT_PAGE else "next"
    numbered = {link.attr("href") for link, label in said.items() if label.isdecimal()}
    said = {link: label for link, label in said.items() if _may_lead_on(link.attr("href"), label, numbered, stories)}
    if said:
        draft.next_url = _choose(said, numbered, draft)


def _may_lead_on(target: str | None, label: str, numbered: set[str | None], stories: set[str | None]) -> bool:
    if not target or target[0] == "#" or target in stories or label in ("0", "1"):
        return False
    return label in _NEXT_PAGE or label == "next" or target in numbered or _MAY_COUNT.search(target) is not None


def _label_of_icon(link: Element) -> str:
    if label := link.attr("aria-label") or link.attr("title"):
        return label.strip(_AROUND).lower()
    if link.text.strip().endswith(_ARROWS) or "next" in (link.attr("class") or ""):
        return "next"
    picture = link.select_one("img[alt]") if "=" in (link.attr("href") or "") else None
    return (picture.attr("alt") or "").strip(_AROUND).lower() if picture else ""


def _choose(said: dict[Element, str], numbered: set[str | None], draft: Draft) -> str | None:
    if (here := _place(draft.source.url or draft.metadata.canonical_url or "")) is None:
        return None
    # A thread is often reached by a short address, and paged under its full one.
    canonical = _place(draft.metadata.canonical_url or "")
    if canonical and canonical.stem != here.stem:
        canonical = canonical._replace(page=here.page or canonical.page, offset=here.offset or canonical.offset)
    else:
        canonical = None
    numbers = [item for item in said.items() if item[1].isdecimal()][:_MOST_CANDIDATES]
    words = [item for item in said.items() if not item[1].isdecimal()][:_MOST_CANDIDATES]
    is_article = any(_ARTICLE.fullmatch(kind) for kind in draft.metadata.schema_types())
    found: list[tuple[int, bool, str]] = []
    for link, label in (*words, *numbers):
        target = link.attr("href") or ""
        address = absolute(target, draft.metadata.base)
        there = _place(address) if address else None
        if not address or not there or there.host not in (here.host, (canonical or here).host, "") or there == here:
            continue
        if "comment-page" in address or link.matches("[aria-disabled=true],.disabled,.disabled > *"):
            continue
        if (there.page or 0) > max(here.page or 1, (canonical or here).page or 1) + 1:
            continue  # it skips a page, or belongs to the teaser of another article
        if link.closest("aside") or (is_article and _pages_something_else(link, here, there, address)):
            continue
        step = _step(here, there, link, label) or (_step(canonical, there, link, label) if canonical else 0)
        if step > 0 and (step == 1 or there.page is None):
            found.append((step, label.isdecimal(), address))
        elif step == 0 and not label.isdecimal() and _says_so(link, label, is_numbered=target in numbered):
            found.append((2**31, False, address))
    return min(found, key=lambda candidate: candidate[:2])[2].partition("#")[0] if found else None


def _pages_something_else(link: Element, here: _Place, there: _Place, address: str) -> bool:
    """An article's comments, and the lists of other articles beside it, have pagers too."""
    names_list = re.search(r"[?&](?:[^=&]+_page=|\w+$)", address) or there.query.keys() - here.query.keys() - {"id"}
    box = link.closest(_BESIDE_ARTICLE)
    return bool(names_list) or (box is not None and box.select_one("h1") is None)


def _says_so(link: Element, label: str, *, is_numbered: bool) -> bool:
    """Where the address tells nothing. An arrow may lead to the last page, but a word does not."""
    text = link.text.strip(_AROUND).lower()
    if label in _NEXT_PAGE:
        # Online books give that name to the arrow that leads to their next chapter.
        is_plain = bool(text) or is_numbered or "=" in (link.attr("href") or "")
        return is_plain and not _OTHER_STORY.search(link.attr("class") or "")
    if text not in _NEXT and "next" not in (link.attr("rel") or ""):
        return False
    boxes = (box for box in lineage(link, 3) if not has_more_text(box, 80))
    count = next(filter(None, (re.search(_PAGE_OF, " ".join(" ".join(box.strings).split())) for box in boxes)), None)
    return is_numbered or (count is not None and int(count[1]) < int(count[2]))


def _step(here: _Place, there: _Place, link: Element, label: str) -> int:
    """By how many pages or items `there` is further on. It is 0 if the addresses do not tell, and negative if back."""
    if any(there.query.get(key, value) != value for key, value in here.query.items() if key not in ("sid", "s")):
        is_one_more = here.query.get("p") == str(int(label[:9]) - 1) if label.isdecimal() else False
        return int(is_one_more and there == here._replace(query=here.query | {"p": label}))
    if there.stem != here.stem:
        return int(_counts_on(here, there, link, label))
    if there.page is not None:
        # Drupal counts from 0, so its "2" leads to page=1.
        from_zero = here.page is None and there.page == 1 and (label == "2" or not label.isdecimal())
        is_second_of_those = here.page is None and label == "3"
        return (
            1 if from_zero else -1 if is_second_of_those else there.page - (1 if here.page is None else here.page) or -1
        )
    if there.offset is not None:
        return there.offset - (here.offset or 0) or -1
    if there.cursor is not None:
        return int(not label.isdecimal())
    if here.page or here.offset:
        return -1
    return int("p" not in here.query and there.query.get("p") == "2")  # otherwise `p` may be the number of a post


def _counts_on(here: _Place, there: _Place, link: Element, label: str) -> bool:
    """As from `story` to `story_2`, or from there to `story_3`. The second might also be the next story's number."""
    if _OTHER_STORY.search(link.text[:200]):
        return False
    if second := re.fullmatch(
        rf"(?:/index)?([/_,.-](?:(?:{_PARTS})[/_-]?)?|(?=2))([12])", there.stem.removeprefix(here.stem)
    ):
        if not second[1] and not here.stem[-1:].isalpha():
            return False
        if label.isdecimal():
            return label == "2" and _is_in_pager(link)
        return second[2] == "2" or second[1] == "_"
    ours, theirs = (re.split(r"(?<!\d)(\d{1,3})(?!\d)", place.stem) for place in (here, there))
    changed = [at for at, (one, other) in enumerate(zip(ours, theirs, strict=False)) if one != other]
    if len(ours) != len(theirs) or len(changed) != 1 or (at := changed[0]) % 2 == 0:
        return False
    if int(theirs[at]) != int(ours[at]) + 1:
        return False
    if label.isdecimal():
        return label == theirs[at] and _is_in_pager(link)
    name = ours[at - 1][:-1].rpartition("/")[2]  # a story's own name comes before a page's number, not before an id
    if re.search(rf"\w[/_-](?:{_PARTS})[/_-]?$", ours[at - 1]):
        return True
    return name.count("-") > 1 and not _OTHER_STORY.search(name.rpartition("-")[2])


def _is_in_pager(link: Element) -> bool:
    """It says that it is a page or a part, or the number before its own stands near it, with little else."""
    text = link.text.strip(_AROUND)
    if text and not text.isdecimal():
        return True
    before = str(int(text or "2") - 1)
    for box in lineage(link, 2):
        if len(box.find_all(limit=60)) == 60:
            return False
        words = re.findall(r"\d+|[^\W\d]+", " ".join(box.stripped_strings)[:400])
        if before in words:
            return sum(not word.isdecimal() for word in words) < 12
    return False


def _place(address: str) -> _Place | None:
    try:
        parts = urlsplit(address[:_LONGEST_ADDRESS])
    except ValueError:
        return None
    if parts.scheme not in ("http", "https", ""):
        return None
    parts = parts._replace(path=parts.path.partition(";")[0])  # a session's id
    if parts.query.startswith("/"):  # index.php?/topic/1/page/2
        parts = parts._replace(path=parts.path + parts.query, query="")
    path, query, page, offset, cursor = parts.path, {}, None, None, None
    if named := _NAMED_IN_PATH.search(path):
        path, page = path[: named.start()], int(named[1])
    for key, value in parse_qsl(parts.query):
        is_number = value.isdecimal() and len(value) < 8
        if is_number and _PAGE_KEY.fullmatch(key) and not key.lower().endswith(("per_page", "per-page")):
            page = int(value)
        elif is_number and key.lower() in _OFFSET_KEYS:
            offset = int(value)
        elif key.lower() in _CURSOR_KEYS:
            cursor = value
        else:
            query[key] = value
    stem = re.sub(rf"(?:/index)?{_SUFFIX}", "", path, count=1)
    return _Place(parts.netloc.lower().removeprefix("www."), stem, query, page, offset, cursor)
