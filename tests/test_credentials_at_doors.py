"""Who may use the operator's credentials, at each door."""

import json

import pytest

from tests.origin import SENTENCE, article, reply
from tests.service.harness import in_process
from tests.service.mcp_calls import HEADERS, read_url
from tests.support import fetchwell
from tests.tools.hosts import Host, call

SECRET = "tide0123456789table"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "credentials").write_text(f"127.0.0.1\nAuthorization: Bearer {SECRET}\n")
    return str(tmp_path / "credentials")


@pytest.fixture
def wiki(origin):
    def answer(visit):
        given = visit.headers["authorization"]
        page = reply(article(text=f"{SENTENCE} {given}"), headers={"Cache-Control": "public, max-age=600"})
        (page if given == f"Bearer {SECRET}" else reply(status=401))(visit)

    return origin.on("/wiki", answer)


def is_read(text):
    assert SECRET not in text
    return SENTENCE in text


def test_the_command_line(file, wiki):
    assert is_read(fetchwell(wiki, FETCHWELL_CREDENTIALS=file).stdout.decode())
    assert is_read(fetchwell("fetch", wiki, "-X", "POST", "--credentials", file).stdout.decode())
    assert SECRET.encode() not in fetchwell("status", "--credentials", file).stdout


@pytest.mark.parametrize("protocol", ["rpc", "mcp"])
def test_the_tools_only_read_with_them(file, wiki, protocol):
    with Host(protocol, "--credentials", file) as host:
        assert is_read(json.dumps(host.ask(call("read_url", url=wiki))))
        assert is_read(json.dumps(host.ask(call("fetch_url", url=wiki))))
        assert "--credentials-for-writes" in json.dumps(host.ask(call("fetch_url", url=wiki, method="DELETE")))


def test_the_operator_can_let_them_write(file, wiki):
    with Host("rpc", "--credentials", file, "--credentials-for-writes") as host:
        assert is_read(json.dumps(host.ask(call("fetch_url", url=wiki, method="POST"))))


def test_the_service_sends_them_only_for_the_keys_that_are_named(file, origin, wiki, tmp_path):
    flags = ["--credentials", file, "--credentials-key", "team wiki", "--credentials-key", "ops", "--cache-for", 600]
    with in_process(tmp_path, tmp_path / "service.db", *flags) as service:
        for name, may in [("team wiki", True), ("team", False), ("ops", True), ("a:ops", False)]:
            caller = service.caller(name)
            answers = [
                caller.fetch(wiki),
                caller.post("/v2/scrape", {"url": wiki}),
                caller.post("/mcp", read_url(wiki), HEADERS),
            ]
            assert [is_read(answer.text) for answer in answers] == [may] * 3, name
            origin.seen.clear()
            caller.post("/v2/map", {"url": wiki})
            assert {"authorization" in seen.headers for seen in origin.seen} == {may}
        assert SECRET not in service.log()


def test_by_default_the_service_sends_them_for_no_key(file, wiki, tmp_path):
    with in_process(tmp_path, tmp_path / "service.db", "--credentials", file) as service:
        assert not is_read(service.caller().fetch(wiki).text)
