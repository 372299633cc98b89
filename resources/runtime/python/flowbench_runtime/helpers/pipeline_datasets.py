"""Finds the datasets that a pipeline's sources define outside its target schema."""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from flowbench_runtime.helpers import code_names
from flowbench_runtime.helpers.code_texts import argument, last_name
from flowbench_runtime.sql.literals import fill_known
from flowbench_runtime.sql.session import Session, statements_in
from flowbench_runtime.sql.tokens import UNKNOWN, unclosed_mark
from flowbench_runtime.sql.writes import writes_of

_DEFINITIONS = {"table", "materialized_view", "create_table", "create_streaming_table", "create_streaming_live_table"}
_DEFINITIONS |= {"create_target_table"}
_MOST_TEXTS = 1000


def answer(files: list[str], roots: list[str], schema: str, configuration: dict[str, str]) -> list[dict[str, Any]]:
    """In the result, `…` marks a part of a name that is known only at run time. An unreadable file gets just `…`."""
    sources = [Path(file) for file in code_names.answer(files, roots, "", "")["files"]]
    found: list[tuple[Path, int, list[str]]] = []
    python = _PythonSources(configuration)
    for path in sources:
        session, settings = Session(*schema.split(".")), dict(configuration)
        try:
            for cell in code_names.cells_of(path):
                if cell.language == "sql":
                    for line, parts in _sql_definitions(cell.source, session, settings):
                        found.append((path, cell.lines[line], parts))
                elif cell.language == "python":
                    python.add(code_names.parse(cell.source), path, cell.lines)
        except code_names.UNREADABLE:
            found.append((path, 0, [UNKNOWN]))
    for path, line, name in python.definitions():
        parts = name.replace("`", "").split(".")
        # An unknown piece may itself contain dots, so a name with fewer than three parts cannot be completed.
        is_open = UNKNOWN in name and len(parts) < 3
        found.append((path, line, parts if is_open else Session(*schema.split(".")).completed(parts)))
    return [
        {"name": ".".join(parts), "file": str(path), "line": line}
        for path, line, parts in found
        if len(parts) != 3 or ".".join(parts[:2]).lower() != schema.lower()
    ]


def _sql_definitions(source: str, session: Session, settings: dict[str, str]) -> Iterator[tuple[int, list[str]]]:
    for key, value in re.findall(r"(?im)^\s*SET\s+([\w.]+)\s*=\s*['\"]?([^;'\"\n]*)", source):
        settings[key] = value.strip()
    text = fill_known(source, settings)
    if unclosed_mark(text):
        raise ValueError("A quote or comment is not closed.")
    for statement in statements_in(text, settings):
        session.follow(statement)
        for write in writes_of(statement):
            if statement[0].word == "CREATE" and write.kind == "table":
                parts = (
                    write.parts[1:] if ".".join(write.parts).upper().startswith("LIVE.") else write.parts or [UNKNOWN]
                )
                line = min(text.count("\n", 0, write.start), source.count("\n"))
                yield line, parts if UNKNOWN in "".join(parts) and len(parts) < 3 else session.completed(parts)


class _PythonSources:
    """Finds every value that a name may have from assignments, loops and calls, ignoring their scope and order."""

    def __init__(self, configuration: Mapping[str, str]) -> None:
        self._configuration = configuration
        self._trees: list[tuple[ast.Module, Path, list[int]]] = []
        self._bound: dict[str, list[ast.expr | None]] = defaultdict(list)
        self._loops: list[tuple[ast.expr, ast.expr]] = []

    def add(self, tree: ast.Module, path: Path, lines: list[int]) -> None:
        self._trees.append((tree, path, lines))

    def definitions(self) -> Iterator[tuple[Path, int, str]]:
        nodes = [node for tree, _, _ in self._trees for node in ast.walk(tree)]
        self._bind(nodes)
        modules = {"dlt", "pipelines"}
        modules |= {n.asname or n.name for n in nodes if isinstance(n, ast.alias) and n.name.split(".")[-1] in modules}
        for tree, path, lines in self._trees:
            for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
                is_own = not isinstance(call.func, ast.Attribute) or last_name(call.func.value) in modules
                if not is_own or last_name(call.func) not in _DEFINITIONS:
                    continue
                given = argument(call, 0, "name")
                if given is None and any(word.arg is None for word in call.keywords):
                    yield path, lines[call.lineno - 1], UNKNOWN
                elif given is not None:
                    yield from ((path, lines[call.lineno - 1], name) for name in sorted(self._texts(given, ())))

    def _bind(self, nodes: list[ast.AST]) -> None:
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr):
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self._assign(target, node.value)
            elif isinstance(node, ast.AugAssign):
                self._assign(node.target, None)
            elif isinstance(node, ast.For | ast.comprehension):
                self._loops.append((node.target, node.iter))
            elif isinstance(node, ast.FunctionDef):
                own_calls = [call for call in calls if last_name(call.func) == node.name]
                names = [parameter.arg for parameter in node.args.args if parameter.arg != "self"]
                defaults = dict(zip(reversed(names), reversed(node.args.defaults), strict=False))
                for position, name in enumerate(names):
                    self._bound[name] += [argument(call, position, name) or defaults.get(name) for call in own_calls]
                    self._bound[name] += [] if own_calls else [defaults.get(name)]
        for target, source in self._loops:
            for item in self._items(source):
                self._assign(target, item)

    def _assign(self, target: ast.expr, value: ast.expr | None) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            fits = isinstance(value, ast.Tuple | ast.List) and len(value.elts) == len(target.elts)
            for number, inner in enumerate(target.elts):
                self._assign(inner, value.elts[number] if fits else None)  # type: ignore[union-attr]
        elif isinstance(target, ast.Name):
            self._bound[target.id].append(value)

    def _values(self, node: ast.expr | None, within: tuple[str, ...] = ()) -> list[ast.expr | None]:
        """Returns the expressions that a name or dictionary entry may hold. None stands for an unknown one."""
        if isinstance(node, ast.Name) and node.id not in within:
            return [
                value for bound in self._bound[node.id] or [None] for value in self._values(bound, (*within, node.id))
            ]
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
            entries = (
                dict(zip(map(ast.dump, filter(None, owner.keys)), owner.values, strict=False)).get(ast.dump(node.slice))
                if isinstance(owner, ast.Dict) and all(owner.keys)
                else None
                for owner in self._values(node.value, within)
            )
            return [value for entry in entries for value in self._values(entry, within)]
        return [] if isinstance(node, ast.Name) else [node]

    def _items(self, source: ast.expr) -> Iterator[ast.expr | None]:
        method = last_name(source.func) if isinstance(source, ast.Call) else ""
        owner = source.func.value if isinstance(source, ast.Call) and isinstance(source.func, ast.Attribute) else source
        for value in self._values(owner):
            if isinstance(value, ast.List | ast.Tuple | ast.Set) and not method:
                yield from value.elts
            elif isinstance(value, ast.Dict) and method in ("", "keys", "values", "items"):
                pairs: Iterator[Any] = (
                    ast.Tuple([key or ast.Constant(UNKNOWN), one])
                    for key, one in zip(value.keys, value.values, strict=True)
                )
                yield from {"values": value.values, "items": pairs}.get(method, value.keys)
            else:
                yield ast.Constant(0) if method == "range" else None

    def _texts(self, node: ast.expr | None, within: tuple[ast.expr, ...]) -> set[str]:
        texts: set[str] = set()
        for value in self._values(node):
            if value not in within:
                texts |= self._texts_of(value, (*within, value) if value else within)
        return texts

    def _texts_of(self, node: ast.expr | None, within: tuple[ast.expr, ...]) -> set[str]:
        match node:
            case ast.Constant(value=value):
                return {str(value)}
            case (
                ast.FormattedValue(value=inner)
                | ast.Call(func=ast.Attribute(value=inner, attr="lower" | "upper" | "strip"))
            ):
                return self._texts(inner, within)
            case ast.IfExp(body=body, orelse=other):
                return self._texts(body, within) | self._texts(other, within)
            case ast.Call(func=ast.Attribute(value=owner, attr="get")) if last_name(owner) == "conf":
                fallback = self._texts(argument(node, 1, "default"), within)
                keys = self._texts(argument(node, 0, "key"), within)
                return {
                    text
                    for key in keys
                    for text in ([self._configuration[key]] if key in self._configuration else fallback)
                }
            case ast.JoinedStr() | ast.BinOp(op=ast.Add()):
                pieces = node.values if isinstance(node, ast.JoinedStr) else [node.left, node.right]
                choices = itertools.product(*(self._texts(piece, within) or {UNKNOWN} for piece in pieces))
                texts = {"".join(choice) for choice in itertools.islice(choices, _MOST_TEXTS)}
                return texts | ({UNKNOWN} if next(choices, None) else set())
        return {UNKNOWN}
