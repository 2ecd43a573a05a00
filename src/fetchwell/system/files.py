"""A file appears whole or not at all, and replaces nothing unless asked."""

import hashlib
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PureWindowsPath

from fetchwell.core.errors import InvalidRequest, check_switch, quoted
from fetchwell.core.patterns import lazy_pattern

_MAX_DEPTH = 16
_ON_WINDOWS = os.name == "nt"
_WINDOWS_DEVICE = lazy_pattern(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", re.IGNORECASE)


class Target:
    """Where a file is to go. With `within`, `path` is not trusted, and nothing outside that folder is touched.

    Each folder on the way is opened from the one before, without following links, and the file is made through that
    handle. So a link that is swapped in during the download leads nowhere either.
    """

    def __init__(
        self, path: str | os.PathLike[str], within: str | os.PathLike[str] | None = None, overwrite: bool = False
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise InvalidRequest("path must be a string or a Path.")
        check_switch("overwrite", overwrite)
        self._given = text = os.fspath(path)
        if "\0" in text or re.split(r"[/\\]", text)[-1].strip() in ("", ".", ".."):
            raise InvalidRequest(f"path must end in a file name, unlike {quoted(text)}.")
        if within is None:
            whole = Path(os.path.realpath(text))
            self._root, self._names = whole.parent, [whole.name]
        else:
            self._root, self._names = Path(os.path.realpath(within)), _confined(text)
        self.path = self._root.joinpath(*self._names)
        self._overwrite = overwrite

    def check(self) -> None:
        with self._explained(), suppress(FileNotFoundError), self._folder(make=False) as (folder, name):
            self._require_free(folder, name)

    def write(self, chunks: Iterable[bytes], *, durable: bool = True, wanted: Callable[[], bool] = lambda: True) -> str:
        """Return the SHA-256 of what was written. A `durable` file is on the disk before it gets its name."""
        digest = hashlib.sha256()
        with self._explained(), self._folder(make=True) as (folder, name):
            draft = name.with_name(f".fetchwell-{os.urandom(6).hex()}.part")
            mode = 0o666
            with suppress(FileNotFoundError):
                mode &= os.lstat(name, dir_fd=folder).st_mode  # a private file stays private
            try:
                with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode, dir_fd=folder)) as file:
                    for chunk in chunks:
                        digest.update(chunk)
                        file.write(chunk)
                    if durable:
                        file.flush()
                        os.fsync(file.fileno())
                if wanted():
                    self._publish(folder, draft, name)
            finally:
                with suppress(FileNotFoundError):
                    os.unlink(draft, dir_fd=folder)
        return digest.hexdigest()

    def _publish(self, folder: int | None, draft: Path, name: Path) -> None:
        if not self._overwrite:
            with suppress(OSError):  # the name is taken, or this file system has no hard links
                os.link(draft, name, src_dir_fd=folder, dst_dir_fd=folder)  # unlike a rename, it never replaces
                return
        self._require_free(folder, name)
        os.replace(draft, name, src_dir_fd=folder, dst_dir_fd=folder)

    def _require_free(self, folder: int | None, name: Path) -> None:
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(os.lstat(name, dir_fd=folder).st_mode):
                raise InvalidRequest(f"{quoted(self._given)} is a folder, a link or a device. Choose another path.")
            if not self._overwrite:
                raise InvalidRequest(f"{quoted(self._given)} already exists. Choose another path, or use overwrite.")

    @contextmanager
    def _folder(self, *, make: bool) -> Iterator[tuple[int | None, Path]]:
        """A handle on the file's folder, and the file's name from there."""
        if _ON_WINDOWS:  # it has no such handles
            if self.path.parent.resolve() != self.path.parent:
                raise NotADirectoryError
            if make:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            yield None, self.path
            return
        if make:
            self._root.mkdir(parents=True, exist_ok=True)
        with ExitStack() as handles:
            handles.callback(os.close, folder := os.open(self._root, os.O_DIRECTORY))
            for name in self._names[:-1]:
                if make:
                    with suppress(FileExistsError):
                        os.mkdir(name, dir_fd=folder)
                handles.callback(os.close, folder := os.open(name, os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=folder))
            yield folder, Path(self._names[-1])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except NotADirectoryError:
            raise InvalidRequest(f"{quoted(self._given)} leads through a link or a file. Choose another.") from None
        except OSError as error:
            raise InvalidRequest(f"Cannot write {quoted(self._given)}: {error.strerror}.") from None


def _confined(path: str) -> list[str]:
    names = [name for name in re.split(r"[/\\]", path) if name not in ("", ".")]
    if PureWindowsPath(path).anchor or names[0] == "~" or ".." in names:
        raise InvalidRequest(f"path must be relative to the save folder and stay inside it, unlike {quoted(path)}.")
    if len(names) > _MAX_DEPTH:
        raise InvalidRequest(f"path may have at most {_MAX_DEPTH} parts.")
    for name in names:
        # Hidden files are where programs look for settings and hooks: .git/, .bashrc, .mcp.json.
        if name.startswith(".") or not all(char.isprintable() or char in "\u00a0\u3000" for char in name):
            raise InvalidRequest(f"No name in path may start with a dot or hold a control character: {quoted(name)}.")
        if _ON_WINDOWS and (":" in name or _WINDOWS_DEVICE.match(name)):
            raise InvalidRequest(f"{quoted(name)} is not a file name on Windows.")
    return names
