"""Reading many URLs."""

import json
import os
import pty
import subprocess
import time
from collections import deque
from contextlib import suppress

import pytest

from fetchwell.cli.url_list import parse_url_list
from tests.origin import article, reply
from tests.support import FETCHWELL, environment, fetchwell, wait_until

URLS = ["https://example.com/a#part", "https://example.com/für?a=1,2"]


@pytest.mark.parametrize(
    "saved",
    [
        "{}\n{}".format(*URLS).encode(),
        "\ufeff# Reading\r\n\r\n  {}  # first\r\n\t{}\u00a0\r\n".format(*URLS).encode(),
        "{}\r{}\r".format(*URLS).encode("utf-16"),
        "{}\n{}\n".format(*URLS).encode("cp1252"),
        'My pages\nURL\n"{}";\n"{}";"Tides"\n;;\n'.format(*URLS).encode(),
        "{}\tFirst\n{}\tSecond\n".format(*URLS).replace("https://", "").encode(),
    ],
)
def test_a_list_as_people_save_it(saved):
    assert parse_url_list(saved) == URLS


def test_failures_lose_nothing_and_a_rerun_reads_only_them(origin, tmp_path):
    good = [origin.page(path, article(path)) for path in ("/a", "/A", "/a?b", "/" + "long" * 99)]
    flaky = origin.on("/flaky", reply(status=403), reply(article("Flaky")))
    arguments = ("read", "-i", "-", "--out", tmp_path / "new" / "out")
    listed = "\n".join([*good, flaky, good[0], "no such thing"]).encode()

    first = fetchwell(*arguments, stdin=listed)
    errors = first.stderr.decode().splitlines()
    assert first.returncode == 1
    assert errors[0].startswith(f"fetchwell: {flaky}: client_error")
    assert errors[1].startswith("fetchwell: no such thing: invalid_url")
    assert errors[2] == "fetchwell: 4 read, 0 already done, 2 failed"
    for line in first.stdout.decode().splitlines():
        file, url = line.split("\t")
        assert (tmp_path / file).read_text().startswith(f"# {url.removeprefix(origin.url)}\n")

    assert b"1 read, 4 already done, 1 failed" in fetchwell(*arguments, stdin=listed).stderr
    assert len(origin.seen) == 6
    assert [file.suffix for file in (tmp_path / "new" / "out").iterdir()] == [".md"] * 5


def test_json_lines_keep_the_order_and_hide_passwords(origin):
    urls = [origin.page("/b"), origin.url.replace("//", "//ann:secret@") + "/missing", origin.page("/a")]
    run = fetchwell("--json", *urls)
    lines = list(map(json.loads, run.stdout.splitlines()))
    assert [line["url"] for line in lines] == [urls[0], f"{origin.url}/missing", urls[2]]
    assert lines[1]["error"]["type"] == "client_error"
    assert b"secret" not in run.stdout + run.stderr


def test_a_run_of_broken_urls_does_not_cost_the_rest_of_the_host(origin, tmp_path):
    urls = [origin.on(f"/{number}", reply(status=500, headers={"Retry-After": "99"})) for number in range(20)]
    assert b"1 read, 0 already done, 20 failed" in fetchwell(*urls, origin.page(), "--out", tmp_path).stderr


def test_a_rerun_with_other_options_replaces_the_files(origin, tmp_path):
    url = origin.page(html=article(text="See the <a href=/table>table</a> of the tides."))
    runs = [([], True, 1), (["--no-links"], False, 2), (["--no-links", "--timeout", 99], False, 2), ([], True, 3)]
    for options, has_links, downloads in runs:
        fetchwell(url, "--out", tmp_path, *options)
        assert ["/table" in file.read_text() for file in tmp_path.iterdir()] == [has_links]
        assert len(origin.seen) == downloads


def test_a_site_that_limits_its_rate_is_read_whole(origin, tmp_path):
    recent = deque([0] * 10, maxlen=10)

    def limited(visit):
        if time.monotonic() - recent[0] < 0.5:
            return reply(status=429)(visit)
        recent.append(time.monotonic())
        return reply("Tides", "text/plain")(visit)

    url = origin.on("/", limited)
    assert (
        b"40 read, 0 already done, 0 failed" in fetchwell(*(f"{url}?{n}" for n in range(40)), "--out", tmp_path).stderr
    )


def test_reading_waits_for_a_slow_pipe_and_loses_nothing(origin):
    url = origin.on("/", reply("tide " * 50_000, "text/plain"))
    command = [*FETCHWELL, "--json", *(urls := [f"{url}?{n}" for n in range(40)])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) as process:
        wait_until(lambda: len(origin.seen) >= 4)
        lines = [process.stdout.readline()]
        time.sleep(0.5)  # in which it would run ahead
        assert len(origin.seen) < 40
        lines += process.stdout.readlines()
    assert [json.loads(line)["url"] for line in lines] == urls


def test_respect_robots(origin, tmp_path):
    origin.on("/robots.txt", reply("User-agent: *\nDisallow: /b", "text/plain"))
    run = fetchwell(origin.page("/a"), origin.page("/b"), "--out", tmp_path, "--respect-robots")
    assert b"/b: blocked_host" in run.stderr
    assert [seen.path for seen in origin.seen] == ["/robots.txt", "/a"]


def test_a_terminal_shows_progress(origin, tmp_path):
    ours, theirs = pty.openpty()
    command = [*FETCHWELL, origin.page("/a"), origin.page("/b"), "--out", tmp_path]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment(TERM="xterm")):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while data := os.read(ours, 4096):
                shown += data
    os.close(ours)
    assert b"2/2" in shown


@pytest.mark.parametrize("option", ["--delay=-1", "--delay=nan", "--delay=inf", "--max-chars=0", "--query=?"])
def test_a_bad_option_is_one_error(origin, option):
    run = fetchwell(origin.page("/a"), origin.page("/b"), option)
    assert (run.returncode, run.stderr.count(b"\n"), origin.seen) == (2, 1, [])


@pytest.mark.parametrize("to_folder", [False, True])
def test_a_note_names_its_url_and_the_flag_to_use(origin, tmp_path, to_folder):
    urls = origin.page("/a"), origin.page("/b", article(text="Short."))
    run = fetchwell(*urls, "--max-chars", 30, *(("--out", tmp_path) if to_folder else ()))
    note = f"note: {urls[0]}: 71 characters are left. To go on, repeat this call with --start-index 9\n"
    assert note in run.stderr.decode()
