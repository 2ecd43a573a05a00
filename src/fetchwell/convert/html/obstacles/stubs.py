"""Pages that only send their visitor on, by a meta refresh or by a script."""

import re

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.obstacles.own_text import SHORT_TEXT, OwnText
from fetchwell.convert.text.addresses import absolute
from fetchwell.core.errors import MetaRefresh, ScriptShell, quoted
from fetchwell.core.notices import Notice

_IMMEDIATE_SECS = 1
_LONGEST_SCRIPT = 2000
_LONGEST_WAIT_SECS = 10
# Few pages get as far as these patterns, so they are compiled on first use.
_STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+'|`[^`$]*+`)"""
_COMMENT = rf"({_STRING})|//.*|/\*(?s:.*?)\*/|<!--|-->"
_LEAVES = (
    r"(?<![\w$.])(?<!var )(?<!let )(?<!const )(?:(?:window|document|top|self|parent)\.){0,2}location"
    r"(?:(?:\.href)?\s*+=(?!=)|\.(?:replace|assign)\s*+\()\s*+"
    rf"(?P<target>{_STRING}|[\w$]++)(?:\s*+\+\s*+(?:\w+\.)?location\.(?:hash|search)){{0,2}}\s*+(?![+.(\[?])"
)
# Other ways to write what `_LEAVES` knows, each with its plain form.
_SPELLINGS = (
    (r"""\[["'](location|href)["']\]""", r".\1"),
    (r"""(?:window\.)?location\.origin\s*+\+\s*+(?=["'`]/(?!/))""", ""),
    (r"""(?<=`)\$\{(?:window\.)?location\.origin\}(?=/(?!/))""", ""),
    (r"""location\.pathname(?=\s*+=\s*+["']/(?!/))""", "location.href"),
    (r"""(?:\$|jQuery)\((?:window\.)?location\)\.(?:attr|prop)\(["']href["'],""", "location.assign("),
    (rf"""window\.open\(\s*+({_STRING})\s*+,\s*+["']_(?:self|top|parent)["']""", r"location.assign(\1"),
    (r"""(["'])\s*+\+\s*+\1""", ""),
)
_MAY_LEAVE = r"\blocation(?:(?:\.href)?\s*+=(?!=)|\.(?:replace|assign)\s*+\()"
_ONLY_REDIRECTS = (
    r"(?i)being redirected|\bredirecting\b|weitergeleitet|redirigé|redirigiendo|正在跳[转轉]|перенаправление"
)
_LONGEST_REDIRECT_NOTE = 120
_OPENS_APP = r"(?i)(?!(?:https?|file|ftp|gopher):)[a-z][a-z\d+.-]*:"
_DEPENDS = r"(?i)\b(?:if|switch|while|catch|then|cookie)\b|\?|&&|\|\||click|submit|change|key(?:up|down)"
_FUNCTION = r"\bfunction\s++([\w$]++)|\b(?:var|let|const)\s++([\w$]++)\s*+=\s*+(?:function|\([\w, ]*\)\s*=>)"
_DELAY = r",\s*+(\d{1,9})\s*+\)"
_SAYS_MOVED = (
    r"(?i)redire[ckt]|redirig|reindirizz|moved|forward|new (?:address|location)|weiter(?:ge)?leit|umgezogen|déplacé"
    r"|doorgestuurd|przekierow|yönlendir|перенаправ|переадрес|переехал|跳[转轉]|[迁遷]移|移動|移転|転送|リダイレクト"
    r"|이동"
)


def refuse_redirect(draft: Draft) -> None:
    refresh = draft.document.select_one("meta[http-equiv*=refresh i]") and draft.document.meta_refresh(
        draft.metadata.base or ""
    )
    if refresh and refresh[0] <= _IMMEDIATE_SECS and absolute(refresh[1], None):
        _send_on(draft, refresh[1], "meta_refresh")


def refuse_stub(draft: Draft) -> None:
    """Only a script that always leaves, for a fixed address, is followed. Any other is for the browser to run."""
    own = draft.own_text
    if own is None or own.has_article or len(own.text) > SHORT_TEXT or own.body.select_one("input,textarea"):
        return
    refresh = own.as_sent.meta_refresh(draft.metadata.base or "")
    if refresh and refresh[0] <= _LONGEST_WAIT_SECS and absolute(refresh[1], None) and _has_moved(own, refresh[1]):
        _send_on(draft, refresh[1], "meta_refresh")
    scripts = [script.text for script in own.as_sent.select("script:not([src],[type*=json],[type*=template])")]
    on_load = [body.attr("onload") or "" for body in own.as_sent.select("body[onload]")]
    may_leave = False
    for script in (*scripts, *on_load):
        if ("location" in script or "window.open" in script) and len(script) <= _LONGEST_SCRIPT:
            code = _plainly(script)
            may_leave |= re.search(_MAY_LEAVE, code) is not None
            target = _fixed_target(code, " ".join(on_load))
            address = absolute(target, draft.metadata.base) if target else None
            if address and (_is_prompt(code) or _has_moved(own, address)):
                _send_on(draft, address, "script_redirect")
                return
    is_note = may_leave and len(own.text) <= _LONGEST_REDIRECT_NOTE and re.search(_ONLY_REDIRECTS, own.text)
    if is_note and not draft.source.is_settled and not own.body.select_one("a[href]"):
        raise ScriptShell(Notice("script_shell", "The page only redirects, to an address that its script works out."))


def _plainly(script: str) -> str:
    code = re.sub(_COMMENT, lambda found: found[1] or "", script)
    for spelling, plain in _SPELLINGS:
        code = re.sub(spelling, plain, code)
    return code


def _fixed_target(code: str, on_load: str) -> str | None:
    leaves, bare = list(re.finditer(_LEAVES, code)), re.sub(_STRING, "", code)
    if len(leaves) != 1 or re.search(_DEPENDS, bare) or re.search(r"Listener\(\s*.(?!load|DOMContentLoaded)", code):
        return None
    words = re.findall(r"[\w$]+", f"{code} {on_load}")
    if any(words.count(declared or assigned) < 2 for declared, assigned in re.findall(_FUNCTION, bare)):
        return None  # it waits for a click
    target = leaves[0]["target"]
    if target[0] not in "\"'`":
        values = re.findall(rf"(?<![\w$.]){re.escape(target)}\s*+\+?=\s*+({_STRING}(?!\s*[+.]))?", code)
        target = values[0] if len(values) == 1 else ""
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), target[1:-1]).replace("\\/", "/")


def _is_prompt(code: str) -> bool:
    return max(map(int, re.findall(_DELAY, code)), default=0) <= 1000 * _IMMEDIATE_SECS


def _has_moved(own: OwnText, address: str) -> bool:
    """A page that leaves after a while has something to say first, such as "Not found", unless it has moved."""
    goes_home = re.fullmatch(r"(?:https?://[^/]+)?/(?:index\.\w+)?", address) is not None
    return not own.text or (not goes_home and re.search(_SAYS_MOVED, own.text) is not None)


def _send_on(draft: Draft, target: str, cause: str) -> None:
    if re.match(_OPENS_APP, target):
        return  # it opens an app or a mail, and the page stays
    if target.partition("#")[0] not in ("", (draft.source.url or "").partition("#")[0], draft.metadata.base):
        message = f"The page only redirects to {quoted(target)}. Read that address."
        raise MetaRefresh(Notice(cause, message), target=target)
