"""The command line, run as a process."""

import json
import signal
import subprocess

import pytest

from fetchwell import __version__
from fetchwell.cli import COMMANDS
from fetchwell.net.urls import complete_url
from tests.origin import SENTENCE, article, drip, reply
from tests.support import FETCHWELL, environment, fetchwell, wait_until

MARKDOWN = f"# Tides\n\n{SENTENCE}\n".encode()


def test_a_url_is_read_as_markdown_or_json(origin):
    run = fetchwell(origin.page())
    assert (run.returncode, run.stdout, run.stderr) == (0, MARKDOWN, b"")
    page = json.loads(fetchwell("--only", "127.0.0.1", "read", "--json", origin.page()).stdout)
    assert (page["url"], page["title"], page["truncated"]) == (origin.page(), "Tides | Harbour", False)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("example.com", "https://example.com"),
        (" example.com:8443/a?b=http://c ", "https://example.com:8443/a?b=http://c"),
        ("//example.com", "https://example.com"),
        ("localhost", "https://localhost"),
        ("[::1]:80", "https://[::1]:80"),
        ("HTTP://example.com", "HTTP://example.com"),
        ("mailto:a@example.com", "mailto:a@example.com"),
        ("./page.html", "./page.html"),
    ],
)
def test_a_missing_scheme_is_https(typed, url):
    assert complete_url(typed) == url


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["{origin}/page", "--frobnicate"], 2, "--frobnicate"),
        (["staus"], 2, "neither a command nor a URL"),
        (["file:///etc/hostname"], 2, "invalid_url"),
        (["{origin}/page", "--timeout", "500"], 2, "at most 120"),
        (["{origin}/page", "--only", ""], 2, "--only takes one or more"),
        (["extract", "/no/such/file"], 2, "No such file"),
        (["{origin}/page", "--deny", "127.0.0.0/8"], 3, "blocked_host"),
        (["{origin}/missing"], 4, "404"),
        (["fetch", "-d", "a", "{origin}/broken"], 5, "line one line two"),
        (["{origin}/drip", "--timeout", "0.2"], 6, "timeout"),
        (["{origin}/blank"], 7, "no_content"),
    ],
)
def test_an_error_is_one_line_and_a_code(origin, arguments, code, words):
    origin.on("/broken", reply("line one\nline two\x1b[2J", "text/plain", 500))
    origin.on("/drip", drip)
    origin.on("/blank", reply())
    run = fetchwell(*(argument.format(origin=origin.url) for argument in arguments))
    assert (run.returncode, run.stdout, run.stderr.count(b"\n")) == (code, b"", 1)
    assert words in run.stderr.decode()
    assert b"\x1b" not in run.stderr


def test_version_and_help():
    assert fetchwell("--version").stdout.decode() == f"fetchwell {__version__}\n"
    assert b"exit codes" in fetchwell("--help").stdout
    for command in COMMANDS:
        assert fetchwell(command, "--help").stdout.startswith(f"usage: fetchwell {command}".encode())


def test_a_flag_wins_over_its_variable_but_deny_adds_up():
    variables = {"FETCHWELL_ALLOW": "a.test", "FETCHWELL_DENY": "b.test, c.test", "FETCHWELL_USER_AGENT": "tide/1"}
    flags = ["--allow", "d.test", "--allow", "e.test,f.test", "--deny", "g.test"]
    status = json.loads(fetchwell("status", *flags, FETCHWELL_ALLOW_PRIVATE="Yes", **variables).stdout)
    assert status["user_agent"] == "tide/1"
    assert status["policy"]["allow"] == ["d.test", "e.test", "f.test"]
    assert status["policy"]["deny"] == ["g.test", "b.test", "c.test"]
    assert status["policy"]["allow_private"] is True
    assert b"FETCHWELL_ALLOW_PRIVATE takes true or false" in fetchwell("status", FETCHWELL_ALLOW_PRIVATE="x").stderr


def test_loopback_needs_the_operators_word(origin):
    assert fetchwell(origin.page(), FETCHWELL_ONLY="").returncode == 3
    assert fetchwell("fetch", origin.page(), "--allow-private", FETCHWELL_ONLY="").returncode == 0


def test_fetch_takes_curls_options(origin, tmp_path):
    url = origin.on("/", reply(b"\0\xff", "image/png"))
    run = fetchwell("fetch", "-X", "PUT", "-H", "X-A: 1", "-H", "x-a:2", "-d", "@-", url, stdin=b"\r\n\xfe")
    (seen,) = origin.seen
    assert (run.stdout, seen.method, seen.headers["x-a"], seen.body) == (b"\0\xff", "PUT", "1, 2", b"\r\n\xfe")
    fetchwell("fetch", "-d", "a=1", "-d", "b=é", "-o", tmp_path / "out", url)
    assert (origin.seen[1].method, origin.seen[1].body.decode()) == ("POST", "a=1&b=é")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("out", b"\0\xff")]
    assert json.loads(fetchwell("fetch", "--json", url).stdout)["body_base64"] == "AP8="


def test_fetch_writes_no_cut_file_unless_asked(origin, tmp_path):
    url, file = origin.on("/", reply(bytes(50 * 2**20 + 1))), tmp_path / "out"
    assert (fetchwell("fetch", url, "-o", file, "--timeout", 120).returncode, file.exists()) == (7, False)
    assert b"cut at 3 bytes" in fetchwell("fetch", url, "-o", file, "--max-bytes", 3).stderr
    assert file.read_bytes() == bytes(3)


def test_extract_reads_a_file_or_standard_input(tmp_path):
    (tmp_path / "page.html").write_text(article())
    assert fetchwell("extract", tmp_path / "page.html").stdout == MARKDOWN
    html = article(text='<a href="b">Süd</a>').encode()
    run = fetchwell("extract", "-", "--url", "https://example.com/a", stdin=html, PYTHONIOENCODING="ascii")
    assert run.stdout.decode() == "# Tides\n\n[Süd](https://example.com/b)\n"


def start(*arguments):
    return subprocess.Popen([*FETCHWELL, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment())


@pytest.mark.parametrize("count", [1, 3])
def test_a_closed_pipe_is_quiet(origin, count):
    with start(*(origin.page(f"/{number}") for number in range(count))) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("count", [1, 3])
def test_ctrl_c_is_quiet(origin, count):
    with start(*(origin.on(f"/{number}", drip) for number in range(count))) as process:
        wait_until(lambda: origin.seen)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(), process.returncode) == ((b"", b""), 130)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("README.md", '<p align="center">Tides</p>\n\n# Use\n\n- *one*\n- two'),
        ("guide.MDX", "# Use\n\n<div>Tides</div>"),
        ("tides.ts", "let high = 1;\n\nlet low = 0;"),
        ("tides.yml", "# Heights\nhigh: 1"),
        ("tides.php", article()),
    ],
)
def test_a_files_name_counts_as_it_does_in_a_url(origin, client, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    served = client.read(origin.on(f"/{name}", reply(text, None)))
    assert fetchwell("extract", tmp_path / name).stdout.decode() == served.markdown + "\n"


def test_a_files_name_is_not_taken_for_a_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.test").touch()
    run = fetchwell("notes.test")
    assert (run.returncode, b"is a file here" in run.stderr) == (2, True)


@pytest.mark.parametrize("output", ["", "/new/", "/file/out"])
def test_fetch_sends_nothing_if_the_answer_could_not_be_written(origin, tmp_path, output):
    (tmp_path / "file").touch()
    assert fetchwell("fetch", "-d", "a", origin.page(), "-o", f"{tmp_path}{output}").returncode == 2
    assert origin.seen == []
