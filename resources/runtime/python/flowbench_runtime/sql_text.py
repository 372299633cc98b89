"""SQL as text: statements, markers and literals. It knows quotes and comments, and no grammar."""

import datetime
import decimal
import itertools
import math
import numbers
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from flowbench_runtime.errors import NotSupportedLocally

_TOKEN = re.compile(
    r"""(?P<blank>\s+|--(?:\\\n|[^\r\n])*)
      | (?P<comment>/\*)
      | (?P<string>[rR]'[^']*'|[rR]"[^"]*"|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\$\$.*?\$\$)
      | (?P<name>`(?:[^`]|``)*`)
      | (?P<word>\w+)
      | (?P<sign>::|.)""",
    re.VERBOSE | re.DOTALL,
)
# A colon after one of these starts a marker. After any other word it reads a field, as in `raw:owner`.
_KEYWORD = re.compile(
    "select|where|and|or|not|on|when|then|else|case|in|is|like|ilike|rlike|between|by|having|limit|offset|"
    "values|set|as|of|from|distinct|all|return|interval|default|using|comment|location|div|escape",
    re.IGNORECASE,
)
SIMPLE_TYPE = re.compile(r"[\w ]*(\([\d, ]*\))?")
_CLOSED_WITHOUT_OPENER = frozenset({"if", "while", "loop", "repeat", "for"})


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    start: int


@dataclass(frozen=True)
class Statement:
    text: str
    line: int  #: Counted from 0.


@dataclass(frozen=True)
class Typed:
    """A parameter that comes as text, with the name of its SQL type."""

    value: object
    type: str | None


def tokens(text: str) -> Iterator[Token]:
    """All of the text, in order. White space and comments are `blank`."""
    position = 0
    while match := _TOKEN.match(text, position):
        kind, end = str(match.lastgroup), match.end()
        if kind == "comment":
            end = _comment_end(text, end)
            kind = "blank" if end else "sign"  # An unclosed one is left for Spark to refuse.
            end = end or len(text)
        yield Token(kind, text[position:end], position)
        position = end


def without_comments(text: str) -> str:
    """With one space for each stretch of white space and comments."""
    stretches = itertools.groupby(tokens(text), lambda token: token.kind == "blank")
    return "".join(" " if blank else "".join(token.text for token in run) for blank, run in stretches).strip()


def split_statements(text: str) -> list[Statement]:
    """Splits at semicolons, but not inside the BEGIN ... END of a script."""
    statements = []
    current: list[Token] = []
    for token in [*tokens(text), None]:
        if token is None or (token.text == ";" and not _is_open_block(current)):
            if current:
                start, end = current[0].start, current[-1].start + len(current[-1].text)
                statements.append(Statement(text[start:end], text.count("\n", 0, start)))
            current = []
        elif token.kind != "blank":
            current.append(token)
    return statements


def literal(value: object) -> str:
    """The SQL that means exactly `value`."""
    match value:
        case None:
            return "NULL"
        case str():
            # The dollar is escaped as well, or Spark would read ${...} as a variable of its own.
            return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("${", "\\u0024{") + "'"
        case bool():
            return str(value).upper()
        case numbers.Integral():
            return str(value)
        case decimal.Decimal():
            return f"{value:f}BD"
        case numbers.Real():
            return f"{float(value)!r}D" if math.isfinite(value) else f"double('{value}')"
        case bytes() | bytearray():
            return f"X'{value.hex()}'"
        case datetime.datetime():
            return f"TIMESTAMP '{value.isoformat()}'"
        case datetime.date():
            return f"DATE '{value}'"
        case datetime.timedelta():
            return f"INTERVAL '{value.total_seconds():f}' SECOND"
        case Typed() if SIMPLE_TYPE.fullmatch(value.type or ""):
            return f"CAST({literal(value.value)} AS {value.type or 'STRING'})"
        case Mapping():
            return f"map({', '.join(literal(part) for entry in value.items() for part in entry)})"
        case list() | tuple():
            return f"array({', '.join(map(literal, value))})"
    raise NotSupportedLocally(f"a SQL argument of type {type(value).__name__}")


def quoted_name(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def bind(text: str, args: Mapping[str, object] | Sequence[object]) -> str:
    """Replaces `:name` markers, or `?` ones, by literals. A marker without a value stays, for Spark to name."""
    if isinstance(args, Mapping):
        return _bind_names(text, args) if any(f":{name}" in text or f":`{name}" in text for name in args) else text
    values = (f" {literal(value)}" for value in args)
    return "".join(next(values, "?") if token.text == "?" else token.text for token in tokens(text))


def _bind_names(text: str, args: Mapping[str, object]) -> str:
    parts = list(tokens(text))
    result = [token.text for token in parts]
    type_depth = 0
    before: Token | None = None
    for index, token in enumerate(parts):
        if token.text == "<" and before and (type_depth or before.text.lower() == "struct"):
            type_depth += 1
        elif token.text == ">" and type_depth:
            type_depth -= 1
        elif token.text == ":" and not type_depth and index + 1 < len(parts) and not _reads_field(before, token):
            name = parts[index + 1]
            if name.kind in ("word", "name") and name.text.strip("`") in args:
                # The space keeps `-:n` from becoming a comment, and `r:text` a raw string.
                result[index : index + 2] = [" ", literal(args[name.text.strip("`")])]
        if token.kind != "blank":
            before = token
    return "".join(result)


def substitute_widgets(text: str, values: Mapping[str, str]) -> str:
    """Pastes `${name}` and `$name` in as plain text, as notebooks do."""
    return re.sub(r"\$\{(\w+)\}|\$(\w+)", lambda match: values.get(match[1] or match[2], match[0]), text)


def bind_braces(text: str, values: Mapping[str, str]) -> str:
    """Replaces the `{{name}}` markers of a SQL file by literals, or inside a literal by their text."""
    if "{{" not in text:
        return text
    strings = [token for token in tokens(text) if token.kind == "string"]

    def value_of(marker: re.Match[str]) -> str:
        if marker[1] not in values:
            return marker[0]
        quoted = literal(values[marker[1]])
        is_inside = any(0 < marker.start() - string.start < len(string.text) for string in strings)
        return quoted[1:-1].replace('"', '\\"') if is_inside else quoted.replace("\n", "\\n")

    return re.sub(r"\{\{\s*([\w.-]+)\s*\}\}", value_of, text)


def _reads_field(before: Token | None, colon: Token) -> bool:
    if before is None or before.start + len(before.text) < colon.start:
        return False
    return (
        before.kind == "name" or before.text in ")]" or (before.kind == "word" and not _KEYWORD.fullmatch(before.text))
    )


def _comment_end(text: str, position: int) -> int:
    depth = 1
    for match in re.compile(r"/\*|\*/").finditer(text, position):
        depth += 1 if match[0] == "/*" else -1
        if depth == 0:
            return match.end()
    return 0


def _is_open_block(statement: list[Token]) -> bool:
    start = [token.text.lower() for token in statement[:3]]
    if start[:1] != ["begin"] and start[1:] != [":", "begin"]:
        return False
    words = [token.text.lower() for token in statement]
    depth = 0
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in ("begin", "case") and before != "end":
            depth += 1
        elif word == "end" and after not in _CLOSED_WITHOUT_OPENER:
            depth -= 1
    return depth > 0
