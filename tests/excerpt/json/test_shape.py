from tests.excerpt.json.replies import inside, read
from tests.excerpt.pages import codes


def test_the_outline_is_the_shape():
    assert inside(read(outline=True)).splitlines() == [
        "$: object",
        "$.total: integer, e.g. 300",
        "$['next page']: null",
        "$.boats: array of 300",
        "$.boats[*]: object",
        "$.boats[*].id: integer, e.g. 0",
        '$.boats[*].name: string, e.g. "Boat 0"',
        "$.boats[*].tags: array of 0 to 2",
        '$.boats[*].tags[*]: string, e.g. "sail"',
        "$.boats[*].port: object",
        '$.boats[*].port.town: string, e.g. "Cork"',
        '$.boats[*].note: string, in 1 of 300, e.g. "Sank in a storm.\\nRaised in May."',
    ]


def test_a_path_narrows_it():
    page = read(outline=True, json_path="$.boats[*].port")
    assert inside(page) == '$.boats[*].port: object\n$.boats[*].port.town: string, e.g. "Cork"'


def test_an_object_keyed_by_id_is_one_path():
    page = read({f"1.{n}": {"size": n or None} for n in range(500)}, outline=True)
    assert inside(page) == '$: object with 500 keys, such as "1.0"\n$.*: object\n$.*.size: null or integer, e.g. 1'


def test_the_outermost_paths_are_kept_when_not_all_fit():
    page = read({"a": {"b": {f"key{n}": n for n in range(20)}}, "z": "long " * 99}, outline=True, max_chars=200)
    assert len(page.markdown) <= 200
    assert inside(page).endswith(f'$.z: string, e.g. "{"long " * 8}…"')
    assert codes(page) == ["shape", "more_shape"]


def test_what_cannot_be_parsed_is_outlined_as_text():
    assert codes(read("{a: 1}", outline=True)) == ["no_outline"]
