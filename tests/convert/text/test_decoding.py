import pytest

from fetchwell import extract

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
