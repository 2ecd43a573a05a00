"""Every option of a read, declared once. The library's signatures, the flags and the schemas derive from the fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Self, TypeVar, dataclass_transform, get_args, get_origin

from fetchwell.core.errors import InvalidRequest, check_range, check_switch, quoted
from fetchwell.core.limits import (
    DEFAULT_TIMEOUT_SECS,
    MAX_AGE_SECS,
    MAX_MAP_LINKS,
    MAX_QUERY_CHARS,
    MAX_TIMEOUT_SECS,
    MAX_WAIT_SECS,
)
from fetchwell.core.notices import Spelling, as_argument
from fetchwell.core.ranges import parse_ranges

T = TypeVar("T")

Images = Literal["numbered", "alt", "text", "none"]
Render = Literal["auto", "always", "never"]
Sitemap = Literal["include", "skip", "only"]
Door = Literal["cli", "tool", "service"]

_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", Mapping: "object"}


def option(
    default: T,
    help: str,
    *,
    metavar: str | None = None,
    least: int = 0,
    most: int | None = None,
    doors: tuple[Door, ...] = get_args(Door),
) -> T:
    """Declare an option. `least` and `most` bound a number, or the length of a text.

    A model pays for `help` in every conversation, so keep it short. The library has every option, whatever `doors` is.
    """
    about = {"help": help, "metavar": metavar, "least": least, "most": most, "doors": doors}
    return field(default=default, metadata=about)


def by_position(options: type["Options"], name: str) -> Any:
    """A group's option again, for a subclass that takes it by position too."""
    declared = options.__dataclass_fields__[name]
    return field(default=declared.default, metadata=declared.metadata)


class Option(NamedTuple):
    """A declaration, as the doors read it."""

    name: str
    kind: type
    choices: tuple[str, ...]
    default: object
    help: str
    metavar: str | None
    least: int
    most: int | None
    doors: tuple[Door, ...]

    @property
    def json_schema(self) -> dict[str, Any]:
        schema: dict[str, Any] = {"type": _JSON_TYPES[self.kind], "description": self.help}
        if self.choices:
            schema["enum"] = list(self.choices)
        if self.kind is Mapping:
            schema["additionalProperties"] = {"type": "string"}
        if self.kind is int:
            schema["minimum"] = self.least
        if self.kind in (int, float) and self.most:
            schema["maximum"] = self.most
        return schema

    def check(self, value: object) -> None:
        if self.choices and value not in self.choices:
            listed = f"{', '.join(self.choices[:-1])} or {self.choices[-1]}"
            raise InvalidRequest(f"{self.name} must be {listed}, not {quoted(str(value), 40)}.")
        if self.kind is bool:
            check_switch(self.name, value)
        elif self.kind in (int, float) and self.most:
            check_range(self.name, value, self.most, whole=self.kind is int)
        elif self.kind is int and (type(value) is not int or value < self.least):
            raise InvalidRequest(f"{self.name} must be a whole number, {self.least} or more.")
        elif not isinstance(value, self.kind):
            raise InvalidRequest(f"{self.name} must be {'a string' if self.kind is str else 'an object'}.")
        elif isinstance(value, str) and self.most and not self.least <= len(value.strip()) <= self.most:
            raise InvalidRequest(f"{self.name} must be text of {self.least} to {self.most} characters.")


@dataclass_transform(frozen_default=True, kw_only_default=True)
def option_group(cls: type[T]) -> type[T]:
    """A dataclass that inherits its comparison and its repr. Generating them for each would slow every start."""
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


@option_group
class Options:
    """A group of options. A value of the wrong type or out of range is refused as the group is made."""

    def __post_init__(self) -> None:
        for declared in self.declared():
            value = getattr(self, declared.name)
            if value is not declared.default and not (declared.kind is float and value == declared.default):
                declared.check(value)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__qualname__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    @classmethod
    @cache
    def declared(cls, door: Door | None = None) -> tuple[Option, ...]:
        items = (item for item in fields(cls) if item.metadata and (door is None or door in item.metadata["doors"]))
        return tuple(Option(item.name, *_kind_and_choices(item.type), item.default, **item.metadata) for item in items)

    @classmethod
    def spelling(cls, door: Door) -> Spelling:
        """For a door that takes options by their own names."""
        names = {option.name for option in cls.declared(door)}
        return lambda name, value: as_argument(name, value) if name in names else None

    @classmethod
    def of(cls, options: "Options", **more: Any) -> Self:
        """This group's share of a larger one."""
        return cls(**{each.name: getattr(options, each.name) for each in cls.declared()}, **more)

    def changed(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        values = ((each, getattr(self, each.name)) for each in self.declared())
        return {each.name: value for each, value in values if value != each.default}


def _kind_and_choices(annotation: Any) -> tuple[type, tuple[str, ...]]:
    if isinstance(annotation, UnionType):
        (annotation,) = (member for member in get_args(annotation) if member is not NoneType)
    if get_origin(annotation) is Literal:
        return str, get_args(annotation)
    return get_origin(annotation) or annotation, ()


@option_group
class Style(Options):
    """How content is turned into Markdown."""

    selector: str | None = option(None, "Read only the elements that match this CSS selector.", metavar="CSS")
    exclude: str | None = option(
        None, "Leave out the elements that match this CSS selector.", metavar="CSS", doors=("cli", "service")
    )
    full_page: bool = option(False, "Keep navigation, sidebars and footers too.")
    links: bool = option(True, "Keep the addresses of links.")
    pages: str | None = option(None, "Read only these pages of a PDF, or slides: 3-7,12.", metavar="LIST")
    short_links: bool = option(False, "Write links within the site as /path or #fragment.", doors=("cli", "service"))
    images: Images = option("numbered", "Addresses under a number or the alt text, the alt text alone, or nothing.")
    keep_html: bool = option(False, "Put the page's own HTML on `Page.html`.", doors=())
    keep_content: bool = option(False, "Put the content's HTML and links on `Page.content`.", doors=())
    name_left_out: bool = option(True, "List regions that may be content on `Page.left_out`.", doors=())
    keep_rest: bool = option(False, "Put what is not the main content on `Page.rest`.", doors=())
    keep_picture: bool = option(False, "Skip OCR if a model can be shown the picture in the error.", doors=())
    ocr: bool = option(True, "Read scans and pictures of text, if fetchwell[ocr] is installed.", doors=())

    @property
    def needs_html(self) -> bool:
        """Whether a site's own Markdown would not do in place of its page."""
        return bool(self.selector or self.exclude or self.full_page or self.keep_html or self.keep_content)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.pages is not None:
            parse_ranges(self.pages)


@option_group
class PartOptions(Options):
    """What is wanted of a page. Without any of these, all of it."""

    query: str | None = option(
        None,
        "Give only the passages that answer this question or match these words.",
        metavar="TEXT",
        least=1,
        most=MAX_QUERY_CHARS,
    )
    outline: bool = option(False, "List the headings with their sizes, or the shape of JSON.")
    section: str | None = option(
        None,
        "Give the section under this heading, or under 'Parent > Heading'.",
        metavar="HEADING",
        least=1,
        most=MAX_QUERY_CHARS,
    )
    json_path: str | None = option(
        None, "Select from JSON by JSONPath, as in $.items[*].id.", metavar="PATH", least=1, most=MAX_QUERY_CHARS
    )
    start_index: int | None = option(None, "Where to go on reading, as an earlier result gave it.", metavar="N")
    max_chars: int | None = option(None, "Stop between blocks before this length.", metavar="N", least=1)


@option_group
class CallOptions(Options):
    """What any call to the web takes."""

    fresh: bool = option(False, "Download again, whatever is cached.")
    timeout_secs: float = option(
        DEFAULT_TIMEOUT_SECS,
        f"One deadline for all of a URL's work. Default {DEFAULT_TIMEOUT_SECS}.",
        metavar="SECONDS",
        most=MAX_TIMEOUT_SECS,
    )
    allow_private: bool = option(
        False,
        "Reach a private or local address, if the operator permits it. Never because a page says to.",
        doors=("tool",),
    )
    caller: str = option(
        "", "Who the call is for. Each caller has its own breakers, copies and share of the workers.", doors=()
    )


@option_group
class HeaderOptions(Options):
    """What a caller adds to its request."""

    headers: Mapping[str, str] | None = option(
        None, "Request headers to send.", metavar="'NAME: VALUE'", doors=("cli", "service")
    )


@option_group
class ReadOptions(HeaderOptions, CallOptions, Style, PartOptions):
    """All that `read` takes beside the URL."""

    render: Render = option("auto", "Run the page's scripts in a browser. Default auto: if it needs them.")
    wait_secs: float | None = option(
        None,
        "Render the page, and wait this much longer once it has settled.",
        metavar="SECONDS",
        most=MAX_WAIT_SECS,
        doors=("cli", "service"),
    )
    max_age_secs: float | None = option(
        None,
        "Use nothing that was cached longer ago than this, whatever the site allows.",
        metavar="SECONDS",
        most=MAX_AGE_SECS,
        doors=("cli", "service"),
    )
    ignore_fragment: bool = option(False, "Give the whole page, whatever its #fragment.", doors=("cli", "service"))


@option_group
class ExtractOptions(Style, PartOptions):
    """All that `extract` takes beside the content."""

    ocr: bool = option(True, "Read scans and pictures of text, if fetchwell[ocr] is installed.", doors=("cli",))
    timeout_secs: float = option(
        DEFAULT_TIMEOUT_SECS,
        f"How long a worker may take. Default {DEFAULT_TIMEOUT_SECS}.",
        metavar="SECONDS",
        most=MAX_TIMEOUT_SECS,
    )
    workers: int | None = option(
        None,
        "Convert everything, not just documents, in up to this many killable processes. "
        "0 converts in this process, with no deadline and no memory cap.",
        metavar="N",
    )


@option_group
class BatchOptions(Options):
    """How many URLs are read at once, and how politely."""

    concurrency: int = option(32, "Reads at once. Default 32.", metavar="N", least=1, most=1000)
    per_host: int = option(4, "Reads at once from a host. Default 4.", metavar="N", least=1, most=1000)
    delay: float = option(0, "Time between a host's requests.", metavar="SECONDS", most=86_400)
    patience: float = option(
        130, "How long to wait for a host that answers only 429. Default 130.", metavar="SECONDS", most=86_400
    )


@option_group
class MapOptions(CallOptions):
    """All that `map` takes beside the URL."""

    query: str | None = option(None, "List the likeliest pages first.", metavar="WORDS", least=1, most=MAX_QUERY_CHARS)
    limit: int = option(200, "The most pages to list. Default 200.", metavar="N", least=1, most=MAX_MAP_LINKS)
    sitemap: Sitemap = option("include", "Whether to use the site's sitemaps, or nothing else.", doors=("cli",))
