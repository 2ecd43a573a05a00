import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from fetchwell.cli import main
from tests.service.harness import Caller
from tests.support import wait_until


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """A command's standard output, or its standard error if it fails as a bad argument does."""
    monkeypatch.delenv("FETCHWELL_DATABASE", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        capsys.readouterr()
        assert main(list(map(str, arguments))) == code
        return capsys.readouterr()[1 if code else 0]

    return run


def test_a_keys_whole_life(run, start_service, tmp_path, origin, monkeypatch):
    service = start_service()
    monkeypatch.setenv("FETCHWELL_DATABASE", str(tmp_path / "service.db"))
    (key,) = run("keys", "create", "ci 'bot'", "--rate", 50, "--concurrency", 3).splitlines()
    run("keys", "create", "idle")
    caller = Caller(service, "ci 'bot'", key)
    assert [caller.fetch(url).status_code for url in (origin.page(), origin.page(), "")] == [200, 200, 400]

    listed = json.loads(run("keys", "list", "--json"))
    assert [(key["name"], key["rate"], key["concurrency"]) for key in listed] == [
        ("ci 'bot'", 50, 3),
        ("idle", 100, 64),
    ]
    assert "ci 'bot'" in run("keys", "list") and key not in run("keys", "list")
    assert not any(key[3:].encode() in path.read_bytes() for path in tmp_path.glob("service.db*"))

    assert json.loads(run("usage", "--json")) == {"ci 'bot'": 2, "idle": 0}
    assert "There is a key named" in run("keys", "create", "ci 'bot'", code=2)
    run("keys", "revoke", "ci 'bot'")
    wait_until(lambda: caller.fetch("").status_code == 401)
    assert "No live key" in run("keys", "revoke", "ci 'bot'", code=2)

    successor = Caller(service, "ci 'bot'", run("keys", "create", "ci 'bot'").strip())
    assert successor.fetch(origin.page()).status_code == 200
    assert json.loads(run("usage", "--json"))["ci 'bot'"] == 3
    run("keys", "revoke", successor.key)
    assert [bool(key["revoked"]) for key in json.loads(run("keys", "list", "--json"))].count(True) == 2


def test_limits_change_without_a_new_key(run, start_service, tmp_path, origin, monkeypatch):
    service = start_service()
    monkeypatch.setenv("FETCHWELL_DATABASE", str(tmp_path / "service.db"))
    monkeypatch.setenv("FETCHWELL_DENY", "127.0.0.1")  # the service's own setting is not a key's
    limits = ("--quota", 10, "--expires", "2999-12-31", "--only", "127.0.0.1, *.example.com", "--only", "example.com")
    caller = Caller(service, "ci", run("keys", "create", "ci", "--rate", 50, *limits).strip())
    assert caller.fetch(origin.page()).status_code == 200

    def shown():
        (key,) = json.loads(run("keys", "list", "--json"))
        return [key[name] for name in ("rate", "quota", "used", "expires", "only", "deny")]

    assert shown() == [50, 10, 1, "2999-12-31", ["127.0.0.1", "*.example.com", "example.com"], []]
    assert "127.0.0.1,*.example.com,example.com" in run("keys", "list")
    run("keys", "update", caller.key, "--quota", 20, "--deny", "127.0.0.0/8", "--unset", "only", "--unset", "expires")
    assert shown() == [50, 20, 1, None, [], ["127.0.0.0/8"]]
    wait_until(lambda: caller.fetch(origin.page()).status_code == 403)
    assert "No live key" in run("keys", "update", "nobody", "--quota", 1, code=2)


def test_usage_by_key_and_day(run, start_service, tmp_path, origin):
    caller, today = start_service().caller(), datetime.now(UTC).date().isoformat()
    caller.fetch(origin.page())
    with closing(sqlite3.connect(tmp_path / "service.db")) as connection, connection:
        (day,) = connection.execute("SELECT day FROM fetchwell_usage").fetchone()
        connection.execute("INSERT INTO fetchwell_usage SELECT digest, '2020-01-31', 7 FROM fetchwell_keys")
    assert day >= today
    usage = ("usage", "--database", "service.db")
    assert json.loads(run(*usage, "--json", "--by-day")) == {caller.name: {"2020-01-31": 7, day: 1}}
    assert json.loads(run(*usage, "--json", "--until", "2020-01-31")) == {caller.name: 7}
    assert json.loads(run(*usage, "--json", "--since", "2020-02-01")) == {caller.name: 1}
    assert [line.split() for line in run(*usage).splitlines()[1:]] == [
        [caller.name, "2020-01-31", "7"],
        [caller.name, day, "1"],
    ]
    assert "YYYY-MM-DD" in run(*usage, "--since", "31/01/2020", code=2)


def test_the_database_may_be_named_anywhere_and_in_any_form(run, tmp_path):
    path = tmp_path / "my keys.db"
    run("keys", "create", "one", "--database", path)
    run("keys", "--database", path, "create", "two")
    run("--database", path, "keys", "create", "three")
    run(f"--database={path}", "keys", "create", "four")
    forms = ("my keys.db", "~/my keys.db", f"sqlite:///{path}", "sqlite:///my keys.db", "sqlite://my keys.db")
    for form in (*forms, "sqlite:my keys.db", f"SQLite+aiosqlite:///{path}", f"file://{path}", f" {path} "):
        assert json.loads(run("usage", "--json", "--database", form)).keys() == {"one", "two", "three", "four"}
    assert list(tmp_path.iterdir()) == [path]
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("usage", "--database", "typo.db"), "no database at"),
        (("keys", "list", "--database", "."), "is a folder"),
        (("keys", "create", "a", "--database", "sqlite:///no/such/keys.db"), "four slashes"),
        (("keys", "create", "a", "--database", "sqlite:///:memory:"), "SQLite file"),
        (("keys", "create", "a", "--database", "mysql://me:secret@127.0.0.1/db"), "postgresql://"),
        (("keys", "create", "a", "--database", "postgres://me:p@secret@127.0.0.1:port/db"), "%40"),
        (("keys", "create", " "), "printable"),
        (("keys", "create", "a\x1b[2J"), "printable"),
        (("keys", "create", "a", "--rate", "0"), "--rate must be"),
        (("keys", "create", "a", "--quota", "-1"), "--quota must be"),
        (("keys", "create", "a", "--expires", "31/12/2030"), "YYYY-MM-DD"),
        (("keys", "create", "a", "--only", ""), "one or more"),
        (("keys", "create", "a", "--deny", "https://example.com"), "not a host rule"),
        (("keys", "update", "a"), "a limit to change"),
        (("keys", "update", "a", "--quota", "1", "--unset", "quota"), "both set and unset"),
        (("serve", "--allow-private"), "--allow wiki.corp"),
        (("serve", "--port", "70000"), "0 to 65535"),
        (("serve", "--redis", "http://:secret@127.0.0.1"), "redis://"),
    ],
)
def test_a_mistake_is_named(run, arguments, words):
    message = run(*arguments, code=2)
    assert words in message and "secret" not in message


def test_a_file_that_is_not_a_database_is_left_alone(run, tmp_path):
    (tmp_path / "notes.txt").write_text(notes := "My notes\n" * 100)
    assert "not a database" in run("keys", "create", "a", "--database", "notes.txt", code=1)
    assert (tmp_path / "notes.txt").read_text() == notes
