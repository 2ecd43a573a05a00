"""The tools, bound to a client. The operator opens the guard, never the model: a page can tell it what to pass."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, Self

from fetchwell.core.errors import BlockedHost, FetchError, InternalError, InvalidRequest, quoted
from fetchwell.core.notices import Notice
from fetchwell.net.policy import PRIVATE_HOST
from fetchwell.tools.definitions import FETCH_URL, FETCH_URL_SAVE, MAP_SITE, READ_URL, STATUS
from fetchwell.tools.reading import map_site, read_url
from fetchwell.tools.schema import Tool

if TYPE_CHECKING:
    from fetchwell.api.client import AsyncClient

_log = logging.getLogger(__name__)

_NOT_PERMITTED = "Until then, {allow_private} has no effect."
_PERMITTED = "That flag is set: pass {allow_private} if the user named this host."


class UnknownTool(InvalidRequest):
    code = -32601


class Toolbox:
    """`client` gives the one client, which it may make when first asked, with its guard shut.

    With `allow_private`, a call may ask to open the guard. `save_dir` adds the saving tool.
    """

    def __init__(
        self,
        client: Callable[[], "AsyncClient"],
        tools: Iterable[Tool] = (STATUS, FETCH_URL, READ_URL, MAP_SITE),
        *,
        allow_private: bool = False,
        save_dir: str | None = None,
    ) -> None:
        self._client = client
        self._allow_private = allow_private
        self._save_dir = save_dir
        self._caller = ""
        self._shows_pictures = False
        self.tools = {tool.name: tool for tool in ((*tools, FETCH_URL_SAVE) if save_dir else tools)}

    def for_caller(self, name: str, client: "AsyncClient") -> Self:
        """The same tools for one of a server's many callers, on the view of the client that this one may use."""
        bound = copy(self)
        bound._caller, bound._client = name, lambda: client
        return bound

    def showing_pictures(self) -> Self:
        """The same tools for a door that can attach a picture, which the model reads better than OCR does."""
        showing = copy(self)
        showing._shows_pictures = True
        return showing

    def warm(self) -> None:
        """Have the client made now, so that the first call need not wait for it."""
        with suppress(FetchError):  # that call will say what is wrong
            self._client()

    def find(self, name: str) -> Tool:
        if name not in self.tools:
            raise UnknownTool(f"There is no tool {quoted(name, 60)} here. The tools are: {', '.join(self.tools)}.")
        return self.tools[name]

    async def call(self, tool: Tool, arguments: object) -> dict[str, Any]:
        """The tool's result, ready for JSON. Whatever goes wrong, the error is a FetchError."""
        options = tool.checked(arguments)
        if tool is STATUS:
            status = self._client().status()
            status["policy"]["allow_private"] = self._allow_private
            return status
        asked = options.get("allow_private", False)
        options |= {"allow_private": asked and self._allow_private, "caller": self._caller}
        try:
            return await self._run(tool, options)
        except BlockedHost as error:
            if error.cause != PRIVATE_HOST or asked == self._allow_private:
                raise
            advice = _NOT_PERMITTED if asked else _PERMITTED
            raise BlockedHost(Notice(PRIVATE_HOST, error.notice.fact, advice)) from None
        except FetchError:
            raise
        except Exception as error:
            _log.exception("%s failed", tool.name)
            raise InternalError(f"fetchwell failed with {type(error).__name__}. Please report it.") from error

    async def _run(self, tool: Tool, options: dict[str, Any]) -> dict[str, Any]:
        if tool is FETCH_URL:
            return (await self._client().fetch(**options)).to_dict()
        if tool is FETCH_URL_SAVE:
            return (await self._client().save(**options, within=self._save_dir)).to_dict()
        options = {name: value for name, value in options.items() if value not in ("", []) or name == "url"}
        if tool is READ_URL and "urls" not in options:
            options["keep_picture"] = self._shows_pictures
        return await (map_site if tool is MAP_SITE else read_url)(self._client(), options)
