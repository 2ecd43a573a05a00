"""MIME messages to Page: mail, mailboxes, and saved web pages."""

from contextlib import suppress
from email.message import Message
from email.utils import parsedate_to_datetime

from fetchwell.convert.mail import mime
from fetchwell.convert.mail.archive import convert_archive, saved_page
from fetchwell.convert.mail.message import MailWriter
from fetchwell.convert.text.image_numbers import with_images_renumbered
from fetchwell.convert.text.markup import within_limit
from fetchwell.convert.text.titles import choose_title, one_line
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page, Progress, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style


def convert_mail(source: Source, style: Style) -> Page:
    messages = mime.parse_messages(source)
    first = messages[0]
    if (root := saved_page(first)) is not None:
        return convert_archive(first, root, source, style)
    writer = MailWriter(source, style)
    markdown, is_cut = within_limit(writer.markdown(messages))
    if not markdown:
        raise NoContent(Notice("blank", "The message is blank: it has no sender, subject or text."))
    attachments = writer.attachments
    page = Page(
        url=source.url,
        title=choose_title(heading=mime.header(first, "subject"), url=source.url, opening="Mail"),
        markdown=markdown,
        truncated=is_cut or writer.truncated or attachments.truncated,
        notices=(*dict.fromkeys(writer.notices), *attachments.notices),
        author=one_line(mime.header(first, "from")) or None,
        date=_date(first),
        progress=Progress(hash(markdown), None, None, is_late=True) if attachments.is_late else None,
    )
    return with_images_renumbered(page, style)


def _date(message: Message) -> str | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(mime.header(message, "date")).isoformat()
    return None
