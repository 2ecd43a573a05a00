import gzip
import hashlib
import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.origin import drip, held, raw, reply
from tests.support import fails, fetchwell, wait_until


@pytest.fixture
def url(origin):
    return origin.on("/", reply(b"new", "text/plain"))


@pytest.fixture
def folder(tmp_path):
    """A save folder with links to the one beside it."""
    for name in ("inside", "outside"):
        (tmp_path / name).mkdir()
    (tmp_path / "outside/kept").write_text("old")
    for name, target in {"folder-link": "outside", "file-link": "outside/kept", "dangling": "outside/new"}.items():
        (tmp_path / "inside" / name).symlink_to(tmp_path / target)
    yield tmp_path / "inside"
    assert {path.name for path in tmp_path.iterdir()} == {"inside", "outside"}
    assert {path.name: path.read_text() for path in (tmp_path / "outside").iterdir()} == {"kept": "old"}


def test_a_large_compressed_body(origin, client, tmp_path):
    data = random.Random(1).randbytes(1000) * 7000
    url = origin.on("/", reply(gzip.compress(data, 1), "application/pdf", headers={"Content-Encoding": "gzip"}))
    saved = client.save(url, path := tmp_path / "new/a.pdf")
    assert (saved.path, saved.size, saved.content_type) == (str(path), len(data), "application/pdf")
    assert saved.sha256 == hashlib.sha256(path.read_bytes()).hexdigest() == hashlib.sha256(data).hexdigest()
    assert list(path.parent.iterdir()) == [path]


def test_nothing_is_replaced_unless_asked(origin, client, url, tmp_path):
    (path := tmp_path / "a").write_text("old")
    with fails("invalid_request", "already exists"):
        client.save(url, path)
    assert (path.read_text(), origin.seen) == ("old", [])
    path.chmod(0o600)
    client.save(url, path, overwrite=True)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (reply(b"x" * 1001), "too_large"),
        (raw(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nabc"), "upstream_failed"),
        (reply(b"part", status=206), "upstream_failed"),
        (reply(status=304), "upstream_failed"),
        (reply(status=404), "client_error"),
    ],
)
def test_a_failed_download_leaves_the_old_file_and_nothing_else(origin, client, tmp_path, answer, error):
    (path := tmp_path / "a").write_text("old")
    with fails(error):
        client.save(origin.on("/", answer), path, overwrite=True, max_bytes=1000)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_timeout_leaves_nothing(origin, client, tmp_path):
    with fails("timeout"):
        client.save(origin.on("/", drip), "a/b", within=tmp_path, timeout_secs=0.2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "path",
    [
        *("../a", "a/../../b", "..\\a", "{outside}/a", "{inside}/a", "C:\\a", "~/a"),
        *("folder-link/a", "folder-link/b/c", "file-link", "dangling"),
        *("", ".", "a/", "a\0b", "a\nb", ".git/config", "x" * 300, "a/" * 20 + "b"),
    ],
)
def test_a_path_cannot_leave_the_folder(origin, client, url, folder, path):
    with fails("invalid_request"):
        client.save(url, path.format(inside=folder, outside=folder.parent / "outside"), within=folder, overwrite=True)
    assert not origin.seen


@pytest.mark.parametrize(
    ("path", "names"), [("./a//b.txt", "a/b.txt"), ("a\\b.txt", "a/b.txt"), ("潮 é.txt", "潮 é.txt")]
)
def test_paths_as_people_type_them(client, url, folder, path, names):
    assert client.save(url, path, within=folder).path == str(folder / names)
    assert (folder / names).read_text() == "new"


@pytest.mark.parametrize("rival", ["file", "link"])
def test_what_appears_during_the_download_is_respected(origin, client, folder, rival):
    url = origin.on("/", held(release := threading.Event(), reply(b"new")))
    with ThreadPoolExecutor() as threads:
        saving = threads.submit(client.save, url, "a/kept" if rival == "file" else "a/b", within=folder)
        wait_until(lambda: origin.seen)
        if rival == "file":
            (folder / "a").mkdir()
            (folder / "a/kept").write_text("old")
        else:
            (folder / "a").symlink_to(folder.parent / "outside")
        release.set()
        with fails("invalid_request", "already exists" if rival == "file" else "link"):
            saving.result()
    assert {path.name: path.read_text() for path in (folder / "a").iterdir()} == {"kept": "old"}


def test_the_command_line(url, tmp_path):
    path = tmp_path / "a"
    assert fetchwell("save", url, path).stdout.decode() == f"{hashlib.sha256(b'new').hexdigest()}  {path}\n"
    assert fetchwell("save", url, path).returncode == 2
    run = fetchwell("save", url, "a", "--save-dir", tmp_path, "--overwrite", "--json")
    assert json.loads(run.stdout)["path"] == str(path)
