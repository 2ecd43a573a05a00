"""A picture is attached only if a model's API would take it."""

import base64

import pytest

from tests.origin import reply
from tests.tools.hosts import Host, call, text_of
from tests.tools.pictures import picture

FORMATS = ["PNG", "JPEG", "GIF", "WEBP"]
REFUSED = {
    **{f"half a {name}": (picture(name)[: len(picture(name)) // 2], "cut short") for name in FORMATS},
    "a cut last frame": (picture("GIF", frames=3)[:-500], "cut short"),
    "a PNG without its end": (picture("PNG")[:-12], "cut short"),
    "changed bytes": (picture("PNG")[:2000] + b"????" + picture("PNG")[2004:], "corrupt"),
    "a cut JPEG with a thumbnail": (b"\xff\xd8\xff\xe1\0\6\xff\xda\xff\xd9" + picture("JPEG")[2:-99], "cut short"),
    "a signature alone": (b"GIF89a" + bytes(30), "corrupt"),
    "too wide": (picture("PNG", (8001, 1)), "8001 by 1 pixels"),
    "too tall": (picture("JPEG", (1, 8001)), "1 by 8001 pixels"),
    "too heavy": (picture("GIF") + bytes(4 * 2**20), "up to 3.75 MB"),
    "another format": (picture("TIFF"), "only PNG"),
}


@pytest.fixture(scope="module")
def host():
    with Host("mcp") as host:
        yield host


@pytest.mark.parametrize("name", FORMATS)
def test_a_whole_picture_is_attached_as_what_it_is(host, origin, name):
    data = picture(name, (8000, 2))
    result = host.ask(call("read_url", url=origin.on("/", reply(data, "image/png"))))["result"]
    image = {"type": "image", "mimeType": f"image/{name.lower()}", "data": base64.b64encode(data).decode()}
    assert result["content"][1] == image
    assert "structuredContent" not in result


@pytest.mark.parametrize("case", REFUSED)
def test_any_other_is_refused_with_the_reason(host, origin, case):
    data, reason = REFUSED[case]
    answer = host.ask(call("read_url", url=origin.on("/", reply(data, "image/png"))))
    assert len(answer["result"]["content"]) == 1
    assert text_of(answer).startswith("no_content (-32030): ") and reason in text_of(answer)
