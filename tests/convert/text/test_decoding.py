import pytest

from fetchwell import extract
from fetchwell.convert.text.decoding import decoded_text
from fetchwell.core.models import Source

RUSSIAN = "Уровень воды в гавани измеряют каждую минуту, а ночью данные отправляют в контору."
JAPANESE = "この潮位計は一分ごとに水位を記録し、夜に港の事務所へ送ります。"


@pytest.mark.parametrize(
    ("words", "codec", "label"),
    [
        (RUSSIAN, "cp1251", None),
        (RUSSIAN, "koi8-r", '"KOI8-R"'),
        (RUSSIAN, "utf-16-le", "utf-16le"),
        (RUSSIAN, "utf-8-sig", "iso-8859-1"),
        (RUSSIAN, "utf-8-sig", "utf-8"),
        (RUSSIAN, "utf-8", "no-such-charset"),
        (JAPANESE, "shift_jis", None),
        ("“5 €”", "cp1252", "iso-8859-1"),
    ],
)
def test_charsets(words, codec, label):
    content_type = f"text/plain; charset={label}" if label else "text/plain"
    assert extract(words.encode(codec), content_type=content_type).markdown == words


CHINESE = "河边的船闸本周一开始排水检修，这是三十年来第一次把下游闸门整体吊出。"
TRADITIONAL = "河邊的船閘本週一開始排水檢修，這是三十年來第一次把下游閘門整體吊出。"


@pytest.mark.parametrize("content_type", ["text/html", "text/html; charset=gb2312", "text/plain; charset=gbk"])
def test_utf8_is_read_whatever_it_declares(content_type):
    assert CHINESE in extract(f"<meta charset=gb2312><p>{CHINESE}".encode(), content_type=content_type).markdown


@pytest.mark.parametrize("content_type", ["text/html", "text/plain"])
@pytest.mark.parametrize(
    ("words", "codec"), [(CHINESE, "gbk"), (CHINESE, "utf-8"), (TRADITIONAL, "big5"), (JAPANESE, "shift_jis")]
)
def test_stray_bytes_do_not_garble_the_rest(words, codec, content_type):
    whole = words.encode(codec)
    data = b"\n".join([whole[:-1], whole, whole[:-1], b"End"])
    assert words in extract(data, content_type=content_type).markdown


def test_a_meta_charset_counts_however_late_it_comes():
    page = f"<head><!--{' ' * 5000}--><meta charset=iso-8859-15></head><p>5 €".encode("iso-8859-15")
    assert extract(page).markdown == "5 €"


def test_a_charset_written_in_ascii_bytes_is_not_taken_for_utf8():
    assert extract(JAPANESE.encode("iso-2022-jp"), content_type="text/plain; charset=iso-2022-jp").markdown == JAPANESE


def test_only_a_cut_utf8_character_is_dropped():
    assert decoded_text(Source(data="潮位".encode()[:-1])) == "潮"
    assert decoded_text(Source(data="a潮".encode()[:-1], truncated=True)) == "a"
    assert decoded_text(Source(data="Un café".encode("cp1252"))) == "Un café"
