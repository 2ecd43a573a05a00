"""A file is written whole or not at all."""

import os
from pathlib import Path

from fetchwell.errors import InvalidRequest


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".fetchwell-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
        draft.replace(path)
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise InvalidRequest(f"Cannot write {path}: {error.strerror}.") from None
        raise
