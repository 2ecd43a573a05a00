"""A tool's declaration, from which both its JSON Schema and the check of its arguments follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fetchwell.core.errors import InvalidRequest, quoted

_TYPES = {
    "string": (str, "a string"),
    "integer": (int, "a whole number"),
    "number": (float, "a number"),
    "boolean": (bool, "true or false"),
    "array": (list, "an array"),
    "object": (dict, "an object"),
}


def parameter(kind: str, description: str, **constraints: object) -> dict[str, Any]:
    """`constraints` inform the model. The engine enforces them, for every door alike."""
    return {"type": kind, "description": description, **constraints}


@dataclass(frozen=True, kw_only=True)
class Tool:
    name: str
    title: str
    description: str
    parameters: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    read_only: bool
    open_world: bool = True

    @property
    def input_schema(self) -> dict[str, Any]:
        schema = {"type": "object", "properties": dict(self.parameters), "additionalProperties": False}
        return schema | {"required": list(self.required)} if self.required else schema

    def checked(self, arguments: object) -> dict[str, Any]:
        """The arguments that were given. Models often send null for one that they mean to leave out."""
        if not isinstance(arguments, dict | None):
            raise InvalidRequest("arguments must be an object.")
        given = {}
        for name, value in (arguments or {}).items():
            if name == "_meta":  # the host's own
                continue
            if name not in self.parameters:
                known = ", ".join(self.parameters) or "none"
                raise InvalidRequest(f"{self.name} has no argument {quoted(name, 60)}. It takes: {known}.")
            if value is not None:
                given[name] = _typed(name, value, self.parameters[name])
        for name in self.required:
            if name not in given:
                raise InvalidRequest(f"{self.name} needs the argument {name}.")
        return given


def _typed(name: str, value: object, schema: Mapping[str, Any]) -> object:
    wanted, in_words = _TYPES[schema["type"]]
    if "enum" in schema:
        in_words = f"one of {', '.join(schema['enum'])}"
    if wanted is int and isinstance(value, float) and value.is_integer():
        return int(value)  # JSON has one kind of number
    if type(value) is not wanted and (wanted, type(value)) != (float, int):
        raise InvalidRequest(f"{name} must be {in_words}.")
    return value
