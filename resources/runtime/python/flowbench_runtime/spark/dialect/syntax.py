"""A statement as words and bracketed groups: enough to find a clause and to change it, leaving the rest as typed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from flowbench_runtime import sql_text
from flowbench_runtime.spark import names

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "b": "\b", "%": "\\%", "_": "\\_"}


@dataclass(slots=True)
class Node:
    kind: str  #: That of its token, or `group`.
    text: str  #: For a group, the blank before its closing bracket.
    lead: str = " "  #: The white space and comments before it.
    items: list["Node"] = field(default_factory=list)

    @property
    def word(self) -> str:
        """A keyword in upper case, or a sign."""
        return self.text.upper() if self.kind in ("word", "sign") else ""

    @property
    def is_group(self) -> bool:
        return self.kind == "group"

    @property
    def value(self) -> str:
        """What a string, a quoted name or a word means."""
        if self.kind == "name":
            return self.text[1:-1].replace("``", "`")
        if self.kind != "string":
            return self.text
        if self.text[0] in "rR$":
            return self.text[2:-2] if self.text[0] == "$" else self.text[2:-1]
        return re.sub(
            r"\\(?:u([0-9a-fA-F]{4})|(.))",
            lambda escape: chr(int(escape[1], 16)) if escape[1] else _ESCAPES.get(escape[2], escape[2]),
            self.text[1:-1],
            flags=re.DOTALL,
        )


def parse(text: str) -> list[Node]:
    """Empty when the brackets do not match, which is for Spark to report. Semicolons at the end are dropped."""
    open_lists: list[list[Node]] = [[]]
    lead = ""
    for token in sql_text.tokens(text):
        if token.kind == "blank":
            lead += token.text
            continue
        if token.text == "(":
            group = Node("group", "", lead)
            open_lists[-1].append(group)
            open_lists.append(group.items)
        elif token.text != ")":
            open_lists[-1].append(Node(token.kind, token.text, lead))
        elif len(open_lists) == 1:
            return []
        else:
            open_lists.pop()
            open_lists[-1][-1].text = lead
        lead = ""
    nodes = open_lists[0] if len(open_lists) == 1 else []
    while nodes and nodes[-1].word == ";":
        nodes.pop()
    return nodes


def render(nodes: Iterable[Node]) -> str:
    return "".join(
        f"{node.lead}({render(node.items)}{node.text})" if node.is_group else node.lead + node.text for node in nodes
    )


def find(nodes: Sequence[Node], phrase: str, start: int = 0) -> int | None:
    words = phrase.split()
    for index in range(start, len(nodes)):
        if nodes[index].word == words[0] and [node.word for node in nodes[index : index + len(words)]] == words:
            return index
    return None


def split(nodes: Sequence[Node], separator: str = ",") -> list[list[Node]]:
    """Not inside a type such as `map<string, int>`."""
    parts: list[list[Node]] = [[]]
    depth = 0
    for node in nodes:
        if node.word == "<" and parts[-1] and parts[-1][-1].word in ("ARRAY", "MAP", "STRUCT"):
            depth += 1
        elif node.word == ">" and depth:
            depth -= 1
        if node.word == separator and not depth:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts if nodes else []


def constant(session: Any, expression: Sequence[Node]) -> str:
    """The text that a constant expression gives."""
    if len(expression) == 1 and expression[0].kind in ("string", "word"):
        return expression[0].value
    return str(names.plain_sql(session, f"SELECT string({render(expression)})").collect()[0][0])


def settings_in(session: Any, items: Sequence[Node]) -> dict[str, str]:
    """Those of a list such as `'a' = 'b', c.d = true` or `e => 1`."""
    settings = {}
    for entry in filter(None, split(items)):
        equals = find(entry, "=")
        key, value = (entry[:-1], entry[-1:]) if equals is None else (entry[:equals], entry[equals + 1 :])
        is_arrow = value[0].word == ">"
        settings["".join(node.value for node in key)] = constant(session, value[is_arrow:])
    return settings


class Statement:
    """Reads a statement from its start."""

    def __init__(self, session: Any, nodes: Sequence[Node]) -> None:
        self.session = session
        self.nodes = list(nodes)
        self.position = 0

    @property
    def rest(self) -> list[Node]:
        return self.nodes[self.position :]

    @property
    def taken(self) -> list[Node]:
        return self.nodes[: self.position]

    def accept(self, *phrases: str) -> str:
        """Takes the first of the phrases that comes next, and gives it."""
        for phrase in phrases:
            words = phrase.split()
            if [node.word for node in self.nodes[self.position : self.position + len(words)]] == words:
                self.position += len(words)
                return phrase
        return ""

    def take(self, *kinds: str) -> Node | None:
        if self.position >= len(self.nodes) or self.nodes[self.position].kind not in kinds:
            return None
        self.position += 1
        return self.nodes[self.position - 1]

    def name(self) -> list[str]:
        parts = []
        while part := self.take("word", "name"):
            parts.append(part.value)
            if not self.accept("."):
                break
        return parts

    def no_result(self) -> Any:
        return self.session.range(0).select()
