"""JSONPath (RFC 9535). A path can take any time, so the engine runs this where it can be killed."""

from itertools import islice
from typing import Any

from jsonpath_rfc9535 import JSONPathEnvironment, JSONPathError, Parser
from jsonpath_rfc9535.filter_expressions import Expression, IntegerLiteral
from jsonpath_rfc9535.tokens import TokenStream

from fetchwell.core.errors import InvalidRequest, TooLarge, quoted
from fetchwell.core.notices import Notice
from fetchwell.excerpt.json.shape import shape
from fetchwell.excerpt.json.values import Node

_MAX_MATCHES = 1_000_000
_SHAPE_CHARS = 1200


class _ExactParser(Parser):
    def parse_integer_literal(self, stream: TokenStream) -> Expression:
        """The library goes by way of a float, so a long id would equal its neighbours and not itself."""
        literal, digits = super().parse_integer_literal(stream), stream.current.value
        return IntegerLiteral(stream.current, int(digits)) if digits.lstrip("-").isdecimal() else literal


class _Environment(JSONPathEnvironment):
    parser_class = _ExactParser


def select_nodes(path: str, root: Any) -> tuple[list[Node], bool]:
    """The matches, of which there is at least one, and whether the path is of the kind that names a single value."""
    if not path.startswith("$"):
        raise _bad_path("bad_json_path", "json_path must start with $, as in $.items[0].id.", root)
    try:
        query = _Environment().compile(path)
        nodes = [Node(node.location, node.value) for node in islice(query.finditer(root), _MAX_MATCHES + 1)]
    except (JSONPathError, OverflowError) as error:
        raise _bad_path("bad_json_path", f"json_path fails as RFC 9535 JSONPath: {quoted(str(error))}.", root) from None
    if not nodes:
        raise _bad_path("no_json_match", "json_path matches nothing.", root)
    if len(nodes) > _MAX_MATCHES:
        raise too_much(f"{_MAX_MATCHES} values")
    return nodes, query.singular_query()


def too_much(limit: str) -> TooLarge:
    return TooLarge(Notice("too_many_matches", f"json_path selects more than {limit}.", "Narrow the {json_path}."))


def _bad_path(code: str, fact: str, root: Any) -> InvalidRequest:
    # An error is read as ours, so it holds no more of the page's text than its keys.
    lines, is_whole = shape("$", [root], _SHAPE_CHARS, examples=False)
    fact = f"{fact} The shape, in untrusted keys, is: {'; '.join(lines)}{'.' if is_whole else '; and more.'}"
    return InvalidRequest(Notice(code, fact, "For the shape with examples, ask for the {outline}."))
