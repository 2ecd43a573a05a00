import json
import random

import pytest

from fetchwell import FetchError, Page, extract
from fetchwell.excerpt import Part, select_part
from fetchwell.excerpt.json.values import path_of
from tests.excerpt.json.replies import BOATS, inside, read, value
from tests.excerpt.pages import codes
from tests.origin import reply
from tests.support import fails, fetchwell

ENDLESS = {"paths": "$" + "..[?@" * 6 + ".x" + "]" * 6, "pattern": "$[?match(@, '(a|aa)+(a|aa)+b')]"}
TRAP = ["a" * 80 + "cb", json.loads("[" * 90 + "]" * 90)]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("$.total", 300),
        ("$['next page']", None),
        ("$.boats[-1].port", {"town": "Cork"}),
        ("$.boats[:3].id", [0, 1, 2]),
        ("$.boats[?@.note].id", [217]),
        ("$..[?search(@.name, '29[89]')].id", [298, 299]),
    ],
)
def test_a_path_gives_its_value_or_an_array_of_matches(path, expected):
    assert value(read(json_path=path)) == expected


@pytest.mark.parametrize("number", ["12345678901234567891", "0.10000000000000000000010", "1E400", "-0", "9" * 5000])
def test_numbers_stay_as_written(number):
    assert inside(read(f'{{"n": {number}}}', json_path="$.n")) == number


def test_a_long_id_in_a_filter_is_exact():
    ids = [{"id": 1234567890123456789 + n} for n in range(-30, 30)]
    assert value(read(ids, json_path="$[?@.id == 1234567890123456789]")) == [ids[30]]


@pytest.mark.parametrize("options", [{}, {"json_path": "$"}, {"query": "café"}])
def test_escapes_become_characters_unless_they_are_invisible_or_syntax(options):
    text = 'café 灯 😀 " \\u0041 \n \u202e \U000e0041 \ud800 \x1b\n```\n'
    data = '["' + "".join(f"\\u{ord(c):04x}" if ord(c) < 0x10000 else json.dumps(c)[1:-1] for c in text) + '"]'
    page = read(data, **options)
    assert "café 灯 😀" in page.markdown
    assert page.markdown.replace("\n", "").isprintable()
    assert page.markdown.startswith("````json\n")
    assert value(page) in ([text], {"$[0]": text})


def test_the_path_that_we_write_for_a_key_selects_it():
    rng = random.Random(3)
    for _ in range(100):
        key = "".join(rng.choices("a1_ .'\"\\\n]é😀\u200b$*", k=rng.randrange(5)))
        assert value(read({key: [7]}, json_path=path_of((key, 0)))) == 7


@pytest.mark.parametrize(
    ("path", "cause"), [("boats", "bad_json_path"), ("$.boats[", "bad_json_path"), ("$.ships", "no_json_match")]
)
def test_a_bad_path_shows_the_shape_without_the_values(path, cause):
    with pytest.raises(FetchError) as caught:
        read(json_path=path)
    assert (caught.value.type, caught.value.cause) == ("invalid_request", cause)
    assert "$.boats: array of 300; $.boats[*]: object; $.boats[*].id: integer" in str(caught.value)
    assert "Cork" not in str(caught.value)


def test_what_is_not_json_is_refused_with_the_reason():
    with fails("invalid_request", "not JSON"):
        extract("# Tides", content_type="text/markdown", json_path="$", workers=0)
    with fails("invalid_request", "line 2, column 6"):
        read('{"a": 1,\n"b": }', json_path="$.a")
    with fails("too_large", "nested too deeply"):
        read("[" * 50_000 + "]" * 50_000, json_path="$")


def test_matches_that_add_up_to_too_much_are_refused():
    with fails("too_large", "selects more than"):
        read([["x" * 100_000]], json_path="$" + f"[{','.join('0' * 20)}]" * 2)


def test_a_long_selection_is_paged_between_values():
    found, start = [], 0
    while start is not None:
        page = read(json_path="$.boats[*]", max_chars=2000, start_index=start)
        found += [json.loads(line.rstrip(",")) for line in page.markdown.splitlines() if line.startswith("{")]
        start = page.next_start_index
    assert found == BOATS["boats"]


def test_json_lines_are_an_array():
    page = read('{"a": 1}\r\n\r\n{"a": 2}\r\n', json_path="$[*].a")
    assert (value(page), codes(page)) == ([1, 2], ["json_lines", "json_path"])


def test_a_repeated_key_is_reported():
    assert "json_repeated_keys" in codes(read('{"a": 1, "a": 2}', json_path="$.a"))


@pytest.mark.parametrize("lines", [False, True])
def test_json_that_was_cut_gives_its_whole_items(lines):
    items = [{"id": 1000 + n, "sizes": [1.25, 2e30], "name": 'a "b" ]}'} for n in range(12)]
    text = "\n".join(map(json.dumps, items)) if lines else json.dumps({"ok": True, "data": {"items": items}}, indent=1)
    for length in range(len(text) // 2, len(text) - 30):
        page = Page(url=None, title="", markdown=f"```json\n{text[:length].rstrip()}\n```", truncated=True)
        found = value(select_part(page, Part(json_path="$" if lines else "$.data.items")))
        assert found == items[: text[:length].count('}"}' if lines else '}"\n   }')]


@pytest.mark.parametrize("path", ENDLESS.values(), ids=ENDLESS)
def test_a_costly_path_ends_at_the_deadline(origin, client, path):
    url = origin.on("/", reply(json.dumps(TRAP), "application/json"))
    with fails("timeout", "json_path"):
        client.read(url, json_path=path, timeout_secs=2)
    assert value(client.read(url, json_path="$[0]")) == TRAP[0]


def test_extract_has_the_deadline_too():
    with fails("timeout"):
        extract(json.dumps(TRAP), content_type="application/json", json_path=ENDLESS["paths"], timeout_secs=0.5)


def test_the_command_line(origin):
    url = origin.on("/", reply(json.dumps(BOATS), "application/json"))
    assert fetchwell(url, "--json-path", "$.boats[7].name").stdout == b'```json\n"Boat 7"\n```\n'
