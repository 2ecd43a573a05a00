"""Each part of a page, such as a frame or an attachment, numbers its images from 1. The whole must not repeat any."""

import re

from fetchwell.convert.text.edits import edited
from fetchwell.convert.text.markup import CODE_OR_ESCAPE
from fetchwell.core.models import Page
from fetchwell.core.options import Style

_IMAGE_OR_CODE = rf"!\[image(?P<number>\d++)\][(\[]|{CODE_OR_ESCAPE}"


def with_images_renumbered(page: Page, style: Style) -> Page:
    if style.images != "numbered" or "![image" not in page.markdown:
        return page
    images = (found for found in re.finditer(_IMAGE_OR_CODE, page.markdown) if found["number"])
    return edited(page, [(*found.span("number"), str(number)) for number, found in enumerate(images, 1)])
