"""Remembers what dbt works out anew in each process: parsed and compiled macros, and the JSON schemas of its classes.

Each result depends only on the environment's packages and on its key, which for a macro is its whole text. So no edit
can be missed, as it could with dbt's own partial parsing.
"""

import contextlib
import functools
import hashlib
import importlib
import io
import marshal
import os
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

_FILE = Path(sys.prefix, "flowbench-dbt-1.memo")
_MOST_ENTRIES = 10_000
# Other templates may have been rendered once already, and could then hold a secret.
_MACRO = re.compile(r"\s*\{%-?\s*(macro|materialization|test)\s")

_known: dict[bytes, bytes] = {}


def _remembered(
    key: str, compute: Callable[[], Any], pack: Callable[[Any], bytes], unpack: Callable[[bytes], Any]
) -> Any:
    digest = hashlib.sha256(key.encode(errors="surrogatepass")).digest()
    if digest in _known:
        return unpack(_known[digest])
    value = compute()
    _known[digest] = pack(value)
    return value


@contextlib.contextmanager
def remembering() -> Iterator[None]:
    with contextlib.suppress(OSError, ValueError, EOFError):
        _known.update(marshal.loads(_FILE.read_bytes()))
    count = len(_known)
    with contextlib.suppress(ImportError, AttributeError):  # Versions before 1.8 go without.
        _remember_macros(importlib.import_module("dbt_common.clients.jinja").MacroFuzzEnvironment)
        _remember_schemas(importlib.import_module("dbt_common.dataclass_schema").dbtClassMixin)
    try:
        yield
    finally:
        if len(_known) > count:
            draft = _FILE.with_suffix(f".{os.getpid()}")
            with contextlib.suppress(OSError):  # The cache may be read-only.
                draft.write_bytes(marshal.dumps(_known if len(_known) <= _MOST_ENTRIES else {}))
                draft.replace(_FILE)


def _remember_macros(environment_class: Any) -> None:
    parse, compile_text = environment_class.parse, environment_class.compile

    def parse_once(environment: Any, source: Any, *more: Any, **options: Any) -> Any:
        if more or options or not isinstance(source, str) or not _MACRO.match(source):
            return parse(environment, source, *more, **options)

        # Each node of the tree refers to its environment, which is left out of the stored form.
        def pack(tree: Any) -> bytes:
            pickler = pickle.Pickler(packed := io.BytesIO())
            pickler.persistent_id = lambda value: 1 if value is environment else None  # type: ignore[method-assign]
            pickler.dump(tree)
            return packed.getvalue()

        def unpack(packed: bytes) -> Any:
            unpickler = pickle.Unpickler(io.BytesIO(packed))
            unpickler.persistent_load = lambda _: environment  # type: ignore[method-assign]
            return unpickler.load()

        return _remembered(f"tree {source}", lambda: parse(environment, source), pack, unpack)

    def compile_once(environment: Any, source: Any, *more: Any, **options: Any) -> Any:
        if more or options or not isinstance(source, str) or not _MACRO.match(source):
            return compile_text(environment, source, *more, **options)
        key = f"code {type(environment).__name__} {environment.undefined.__qualname__} {source}"
        return _remembered(key, lambda: compile_text(environment, source), marshal.dumps, marshal.loads)

    environment_class.parse = parse_once
    if not os.environ.get("DBT_MACRO_DEBUGGING"):
        environment_class.compile = compile_once


def _remember_schemas(base: Any) -> None:
    build = base.json_schema.__func__

    @functools.cache
    def json_schema(kind: Any) -> Any:
        if not kind.__module__.startswith("dbt") or "<locals>" in kind.__qualname__:
            return build(kind)
        return _remembered(
            f"schema {kind.__module__}.{kind.__qualname__}", lambda: build(kind), pickle.dumps, pickle.loads
        )

    base.json_schema = classmethod(cast(Any, json_schema))
