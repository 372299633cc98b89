"""Reconstructs the strings that Python code builds, with `${name}` where a parameter of that name may go."""

import ast
import re
from collections.abc import Sequence
from typing import Any

from flowbench_runtime.sql.tokens import UNKNOWN

_LONGEST = 100_000
_TABLE_CALLS = {"table", "saveAsTable", "insertInto", "toTable", "writeTo", "forName", "tableName", "mergeInto"}
# The arguments of these calls often contain dots but are not table names.
_OTHER_CALLS = {"set", "unset", "config", "get", "getLogger", "import_module", "patch", "col", "select", "format"}
_MAY_NAME_DATA = re.compile(r"[./]|\$\{|(?i:identifier)")
_USE = re.compile(r"(?i)\b(use|set\s+catalog)\s")


def last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def argument(call: ast.Call, position: int, keyword: str) -> ast.expr | None:
    named = (word.value for word in call.keywords if word.arg == keyword)
    return call.args[position] if position < len(call.args) else next(named, None)


class CodeTexts:
    """Collects strings from code. It follows assignments in file order, and ignores scopes."""

    def __init__(self) -> None:
        self.found: list[dict[str, Any]] = []
        self.defaults: dict[str, str] = {}  #: The defaults of widgets and command-line options.
        self._variables: dict[str, str] = {}
        self._seen: set[tuple[str, str]] = set()

    def add(self, text: str, line: int, role: str) -> None:
        """Records a string. `role` is `sql`, `table` (a table's name), `checkpoint` (a stream's location) or `text`."""
        if _USE.search(text):
            self._seen.clear()  # From here on the same text may name other tables.
        elif (text, role) in self._seen or not (role == "checkpoint" or _MAY_NAME_DATA.search(text)):
            return
        self._seen.add((text, role))
        self.found.append({"text": text, "line": line, "role": role})

    def add_code(self, node: ast.AST, lines: Sequence[int], role: str = "text") -> None:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return
        if isinstance(node, ast.expr) and role and (role != "text" or not isinstance(node, ast.Name | ast.Attribute)):
            text = self.text_of(node)
            if text != UNKNOWN or role == "checkpoint":
                self.add(text, lines[node.lineno - 1], role)
        for child in ast.iter_child_nodes(node):
            self.add_code(child, lines, self._role_of(child, node, role))
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self._assign(target, node.value)
        elif isinstance(node, ast.Call):
            self._note_default(node)

    def fixed_text(self, node: ast.AST | None) -> str:
        """Returns the node's string value, or an empty string if it is known only at run time."""
        text = self.text_of(node)
        return "" if UNKNOWN in text or "${" in text else text

    def text_of(self, node: ast.AST | None) -> str:
        match node:
            case ast.Constant(value=str(text)):
                return text
            case ast.JoinedStr(values=parts):
                return "".join(map(self.text_of, parts))
            case ast.FormattedValue(value=value):
                return self.text_of(value)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return self.text_of(left) + self.text_of(right)
            case ast.BinOp(left=ast.Constant(value=str(text)), op=ast.Mod(), right=right):
                values = map(self.text_of, right.elts if isinstance(right, ast.Tuple) else [right])
                return re.sub(r"%[sd]", lambda _: next(values, UNKNOWN), text)
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(value=str(name))):
                return self._variables.get(name, f"${{{name}}}")
            case ast.Call(func=ast.Attribute(value=owner, attr=method)):
                return self._text_of_call(node, owner, method)
        return UNKNOWN

    def _text_of_call(self, call: ast.Call, owner: ast.expr, method: str) -> str:
        if method in ("get", "getArgument") and last_name(owner) in ("widgets", "conf"):
            name = self.fixed_text(argument(call, 0, "name"))
            return f"${{{name}}}" if name else UNKNOWN
        if method == "join" and call.args and isinstance(call.args[0], ast.List | ast.Tuple):
            return self.text_of(owner).join(map(self.text_of, call.args[0].elts))
        if method == "format":
            named = {str(word.arg): self.text_of(word.value) for word in call.keywords}
            named |= {str(index): self.text_of(value) for index, value in enumerate(call.args)}
            values = map(self.text_of, call.args)
            return re.sub(
                r"(?<!\$)\{(\w*)\}",
                lambda gap: named.get(gap[1], UNKNOWN) if gap[1] else next(values, UNKNOWN),
                self.text_of(owner),
            )
        return self.text_of(owner) if method in ("strip", "lower") else UNKNOWN

    def _role_of(self, child: ast.AST, parent: ast.AST, role: str) -> str:
        """Returns the child's role for `add`, or "" if it is only part of a longer string or does not name data."""
        if child is _checkpoint_in(parent):
            return "checkpoint"
        if role == "checkpoint":
            return ""
        if isinstance(parent, ast.Call):
            method = last_name(parent.func)
            if child is parent.func:
                return "" if method in ("format", "join") else "text"
            if parent.args and child is parent.args[0]:
                return "table" if method in _TABLE_CALLS else "sql" if method == "sql" else _plain_role(method)
        elif isinstance(parent, ast.JoinedStr | ast.BinOp | ast.FormattedValue):
            return "text" if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div) else ""
        return role if isinstance(parent, ast.Attribute | ast.IfExp) else "text"

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for inner, part in zip(target.elts, value.elts, strict=False):
                self._assign(inner, part)
        elif name := last_name(target):
            text = self.text_of(value)
            if text == UNKNOWN or len(text) > _LONGEST:
                self._variables.pop(name, None)
            else:
                self._variables[name] = text

    def _note_default(self, call: ast.Call) -> None:
        method = last_name(call.func)
        if method in ("text", "dropdown", "combobox"):
            name, value = argument(call, 0, "name"), argument(call, 1, "defaultValue")
        elif method == "add_argument" and call.args:
            name, value = call.args[-1], argument(call, len(call.args), "default")
        else:
            return
        if self.fixed_text(name) and self.fixed_text(value):
            self.defaults[self.fixed_text(name).removeprefix("--")] = self.fixed_text(value)


def _checkpoint_in(node: ast.AST) -> ast.expr | None:
    """Returns the value of a `checkpointLocation` set by `option(key, value)`, a keyword or a dictionary, or None."""
    entries: list[tuple[object, ast.expr]] = []
    if isinstance(node, ast.keyword):
        entries = [(node.arg, node.value)]
    elif isinstance(node, ast.Dict):
        entries = [(getattr(key, "value", None), value) for key, value in zip(node.keys, node.values, strict=True)]
    elif isinstance(node, ast.Call) and len(node.args) == 2 and last_name(node.func) in ("option", "set", "config"):
        entries = [(getattr(node.args[0], "value", None), node.args[1])]
    return next((value for key, value in entries if str(key).lower().endswith("checkpointlocation")), None)


def _plain_role(method: str) -> str:
    return "" if method in _OTHER_CALLS else "text"
