"""SQL as a review reads it: whole names, texts and signs, without comments."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from flowbench_runtime import sql_text

#: Stands for a piece of text that only the run can tell.
UNKNOWN = "\N{HORIZONTAL ELLIPSIS}"
_BODY_MARK = re.compile(r"\$\w*\$")


@dataclass
class Term:
    kind: str = "end"  #: `name`, `text`, `sign`, or `unreadable` where a quote or comment is not closed.
    text: str = ""  #: Without its quotes. A name's parts are joined by dots.
    start: int = 0
    keyword: str = ""  #: In capitals, of a sign or of a name that is one bare word.
    parts: list[str] = field(default_factory=list)


class Terms(list[Term]):
    def at(self, index: int) -> Term:
        return self[index] if 0 <= index < len(self) else Term()

    def keyword(self, index: int) -> str:
        return self.at(index).keyword

    def after(self, index: int, skipped: str) -> int:
        """The first place from `index` on that has none of those keywords."""
        while self.keyword(index) in skipped.split():
            index += 1
        return index


def _plain_terms(sql: str) -> Terms:
    terms = Terms()
    end = 0
    for token in (token for token in sql_text.tokens(sql) if token.kind != "blank"):
        is_word = token.kind == "word" or token.text == UNKNOWN
        part = token.text if is_word else token.text[1:-1].replace("``", "`")
        if is_word and terms.at(len(terms) - 1).kind == "name" and token.start == end and sql[end - 1] != "`":
            terms[-1].parts[-1] += part
        elif (
            (is_word or token.kind == "name")
            and [term.kind for term in terms[-2:]] == ["name", "sign"]
            and terms[-1].text == "."
        ):
            terms.pop()
            terms[-1].parts.append(part)
        elif is_word or token.kind == "name":
            terms.append(Term("name", start=token.start, parts=[part]))
        elif token.kind == "string":
            quote = 2 if token.text.startswith("$$") else 1
            terms.append(Term("text", token.text.lstrip("rR")[quote:-quote], token.start))
        else:
            is_open = token.text in ("'", '"', "`") or token.text.startswith("/*") or _BODY_MARK.match(sql, token.start)
            terms.append(Term("unreadable" if is_open else "sign", token.text[:2], token.start, token.text[:2]))
        end = token.start + len(token.text)
    for term in (term for term in terms if term.parts):
        term.text = ".".join(term.parts)
        term.keyword = term.text.upper() if len(term.parts) == 1 and sql[term.start] != "`" else ""
    return terms


def terms_of(sql: str, parameters: Mapping[str, str] | None = None) -> Terms:
    """`IDENTIFIER(...)` is the name that it gives with those `:name` parameters."""
    plain, terms = _plain_terms(sql), Terms()
    index = 0
    while index < len(plain):
        term = plain[index]
        index += 1
        if term.keyword == "IDENTIFIER" and plain.keyword(index) == "(":
            text, depth = "", 1
            while depth and (index := index + 1) < len(plain):
                inner = plain[index]
                depth += (inner.keyword == "(") - (inner.keyword == ")")
                if inner.kind == "text":
                    text += inner.text
                elif inner.kind == "name" and inner.keyword != "CONCAT":
                    text += (parameters or {}).get(inner.text, UNKNOWN) if plain.keyword(index - 1) == ":" else UNKNOWN
            index += 1
            text = text.replace("`", "") or UNKNOWN
            term = Term("name", text, term.start, parts=text.split("."))
        terms.append(term)
    return terms


def statements_in(terms: Terms) -> list[Terms]:
    statements = [Terms()]
    for term in terms:
        statements.append(Terms()) if term.keyword == ";" else statements[-1].append(term)
    return [statement for statement in statements if statement]


@dataclass
class Session:
    """The catalog and schema that names without them are in."""

    catalog: str = UNKNOWN
    schema: str = UNKNOWN

    def follow(self, terms: Terms, index: int = 0) -> bool:
        """Whether a `USE` or `SET CATALOG` starts at that term. If so, it takes effect."""
        what = terms.keyword(index + 1)
        if terms.keyword(index) != "USE" and (terms.keyword(index), what) != ("SET", "CATALOG"):
            return False
        name = terms.at(index + (2 if what in ("CATALOG", "SCHEMA", "DATABASE", "NAMESPACE") else 1))
        parts = name.text.split(".") if name.kind in ("name", "text") else [UNKNOWN]
        self.catalog, self.schema = (parts[0], "default") if what == "CATALOG" else self.completed(parts, 2)[:2]
        return True

    def completed(self, parts: Sequence[str], count: int = 3) -> list[str]:
        """With what the name of a table, or for a `count` of 2 that of a schema, leaves out."""
        return [*[self.catalog, self.schema][: max(count - len(parts), 0)], *parts]


def filled(text: str, parameters: Mapping[str, str]) -> str:
    """With the parameters in place of `${name}` and `{{name}}`."""

    def value(gap: re.Match[str]) -> str:
        name = gap[1] or gap[2] or ""
        return parameters.get(name, parameters.get(name.lower().replace("_", "-"), UNKNOWN))

    return re.sub(r"\$\{([^{}\n]*)\}|\{\{ *([^{}\n]*?) *\}\}", value, text)
