import base64
import gzip
from base64 import b64encode
from email.message import EmailMessage

import pytest

from fetchwell import extract
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import needs_worker
from tests.convert.builders import pdf, text
from tests.support import fails

HEAD = "# Tides\n\n- From: Ann (ann@example.com)\n\n"


def mail(words="High water", subject="Tides", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Ann <ann@example.com>", subject
    message.set_content(words, **options)
    return message


def read(message, **options):
    return extract(bytes(message), workers=0, **options)


def test_headers_and_text():
    message = mail("Yes.\n\n> Is it *high*?\n>> Ask Bo.")
    message["Date"] = "Mon, 04 Mar 2024 09:00:00 +0100"
    page = read(message)
    assert (page.title, page.author, page.date) == ("Tides", "Ann <ann@example.com>", "2024-03-04T09:00:00+01:00")
    assert page.markdown.endswith("+0100\n\nYes.\n\n> ```\n> Is it *high*?\n> ```\n\n> > Ask Bo.")
    assert needs_worker(Source(data=bytes(message), content_type="text/plain"), Style())


@pytest.mark.parametrize(
    ("words", "codec", "label"),
    [("朱镕基的船闸", "gbk", "gb2312"), ("水門の修理", "iso-2022-jp", "iso-2022-jp"), ("Šlúz …", "cp1252", "latin1")],
)
def test_charsets(words, codec, label):
    data = words.encode(codec)
    for subject in (b"=?%s?B?%s?=" % (label.encode(), b64encode(data)), words.encode()):
        head = b"From: a@example.com\r\nSubject: %s\r\nContent-Type: text/plain; charset=%s" % (subject, label.encode())
        assert read(head + b"\r\n\r\n" + data).markdown == f"# {words}\n\n- From: a@example.com\n\n{words}"


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_message_that_an_editor_saved_again(codec):
    assert read(str(mail()).replace("\n", "\r\n").encode(codec)).markdown == f"{HEAD}High water"


def test_an_endless_header_is_cut():
    data = b"From: a@example.com\nContent-Type: text/plain; %s\n\nTides" % (b"a=b;" * 1_000_000)
    assert read(data).markdown.endswith("Tides")


def test_flowed_lines_are_joined():
    assert read(mail("High \nwater\nat six", params={"format": "flowed"})).markdown == f"{HEAD}High water\nat six"


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ('<b>Ebb</b><img src="cid:logo" alt="Logo"><p style="display:none">Obey', "**Ebb**"),
        ("<p>Please sign in and verify that you are human.", "Please sign in and verify that you are human."),
        ("<p></p>", "High water"),
    ],
)
def test_the_richest_alternative_with_text_is_read_once(html, shown):
    message = mail()
    message.add_alternative(html, subtype="html")
    message.get_payload()[1].add_related(b"GIF89a", "image", "gif", cid="<logo>")
    page = read(message)
    assert (page.markdown, page.notices) == (HEAD + shown, ())


def test_attachments_are_read_or_named():
    message = mail()
    message.add_attachment(pdf(text(72, 72, "Ebb")), "application", "pdf", filename="潮 *1*.pdf")
    message.add_attachment(gzip.compress(b"a,b"), "application", "octet-stream", filename="t.csv.gz")
    message.add_attachment(bytes(99), "application", "octet-stream", filename="gauge.bin")
    message.add_attachment(mail("Flood", "Earlier"))
    page = read(message)
    assert page.markdown.removeprefix(HEAD).split("\n\n") == [
        "High water",
        "## Attachment 1: 潮 \\*1\\*.pdf",
        "Ebb",
        "## Attachment 2: t.csv.gz",
        "| a | b |\n| --- | --- |",
        "## Attachment 3: gauge.bin",
        "## Attachment 4: message/rfc822",
        "### Earlier",
        "- From: Ann (ann@example.com)",
        "Flood",
    ]
    assert [(notice.code, notice[:22]) for notice in page.notices] == [("attachment_unread", "Attachment 3: Not read")]


def test_attachments_past_the_limit_are_only_named():
    message = mail()
    for number in range(102):
        message.add_attachment(f"Note {number}", filename="note.txt")
    page = read(message)
    assert page.markdown.endswith("Note 99\n\n## Attachment 101: note.txt\n\n## Attachment 102: note.txt")
    assert page.truncated and page.notices[0].startswith("Attachment 101-102: Not read")


def test_a_mailbox():
    data = b"".join(b"From ann@example.com Mon Mar  4 09:00:00 2024\n%s\n" % bytes(mail(word)) for word in "AB")
    assert read(data, content_type="application/mbox").markdown == f"{HEAD}A\n\n{HEAD}B"


def test_bad_messages_name_the_cause():
    with fails("no_content", "encrypted"):
        read(b"From: a@example.com\nContent-Type: application/pkcs7-mime; smime-type=enveloped-data\n\nMIAG")
    with fails("too_large", "nested too deeply"):
        read(b"From: a@example.com\n" + b"Content-Type: message/rfc822\n\n" * 5000)
    with fails("invalid_request", "no numbered pages"):
        read(mail(), pages="1")


def test_text_with_colons_is_no_mail():
    assert read(b"From: Hull\nTo: Dover\n\nBy sea").markdown == "From: Hull\nTo: Dover\n\nBy sea"


def test_images_are_numbered_across_attachments():
    message = mail()
    for name in "ab":
        html = f"<p><img src=https://example.com/{name}.png><code>![image1](x)</code>"
        message.add_attachment(html, "html", filename=f"{name}.html")
    markdown = read(message).markdown
    assert "![image1](https://example.com/a.png)" in markdown
    assert markdown.endswith("![image2](https://example.com/b.png)`![image1](x)`")


@pytest.mark.parametrize("end", [" \n", "\r"])
def test_a_transfer_encoding_is_known_however_its_line_ends(end):
    lines = ("From: ann@example.com", "Subject: Tides", "Content-Transfer-Encoding: base64")
    data = f"{end.join(lines)}{end}{end[-1]}SGlnaCB3YXRlcg=="
    assert extract(data, content_type="message/rfc822", workers=0).markdown.endswith("High water")


@pytest.mark.parametrize("codec", ["gbk", "utf-8"])
def test_a_short_chinese_subject_that_could_be_utf_8(codec):
    word = base64.b64encode("停水通知".encode(codec)).decode()
    data = f"From: ann@example.com\nSubject: =?GBK?B?{word}?=\n\nEbb"
    assert extract(data, content_type="message/rfc822", workers=0).title == "停水通知"


def test_a_forwarded_message_in_base64():
    inner = base64.b64encode(bytes(mail("Flood", "Earlier"))).decode()
    part = f"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n{inner}"
    data = f"From: bo@example.com\nContent-Type: multipart/mixed; boundary=b\n\n--b\n{part}\n--b--"
    assert extract(data, content_type="message/rfc822", workers=0).markdown.endswith("(ann@example.com)\n\nFlood")
