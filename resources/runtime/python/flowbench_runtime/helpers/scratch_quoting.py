"""Quotes the scratch schema's catalog where SQL reads it as a name, since a real catalog's name may have a dash."""

import re

from flowbench_runtime.sql.tokens import tokenize

_CATALOG = re.compile(r"\$\{scratch(\.catalog)?\}")


def answer(sql: str) -> str:
    literals = []
    before = ""
    for token in (token for token in tokenize(sql) if token.kind != "blank"):
        if token.kind == "name" or (token.kind == "string" and not before.upper().endswith("IDENTIFIER(")):
            literals.append(range(token.start, token.start + len(token.text)))
        before = before[-20:] + token.text

    def quoted(mark: re.Match[str]) -> str:
        if sql[: mark.start()].endswith("`") or any(mark.start() in literal for literal in literals):
            return mark[0]
        return "`${scratch.catalog}`" + ("" if mark[1] else ".${scratch.schema}")

    return _CATALOG.sub(quoted, sql)
