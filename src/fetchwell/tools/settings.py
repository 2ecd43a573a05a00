"""Where the tool servers, and `fetchwell save`, may write."""

from dataclasses import dataclass
from pathlib import Path

from fetchwell.api.settings import SettingsGroup, setting


def _folder(text: str) -> str:
    path = Path(text).expanduser().resolve()  # a host's configuration file has no shell to expand the tilde
    if not text.strip() or (path.exists() and not path.is_dir()):
        raise ValueError("a folder")
    return str(path)


@dataclass(frozen=True, kw_only=True)
class ToolSettings(SettingsGroup):
    save_dir: str | None = setting(None, "DIR", "save only in this folder; turns on the tool fetch_url_save", _folder)
