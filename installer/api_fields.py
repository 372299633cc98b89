"""Prints core/model/bundle/api_fields.txt: the fields of jobs and pipelines, as the Databricks SDK types them.

Usage: uv run --with databricks-sdk installer/api_fields.py > core/model/bundle/api_fields.txt
"""

import dataclasses
import enum
import importlib
import importlib.metadata
import textwrap
import typing

ROOTS = {"jobs": ["JobSettings"], "pipelines": ["PipelineSpec", "RunAs"]}
SCALARS = {str: "text", int: "integer", float: "number", bool: "boolean"}


def spell(annotation: typing.Any, found: dict[str, str]) -> str:
    arguments = typing.get_args(annotation)
    origin = typing.get_origin(annotation)
    if origin is typing.Union:
        return spell(arguments[0], found)
    if origin is list:
        return f"[{spell(arguments[0], found)}]"
    if origin is dict:
        return f"{{{spell(arguments[1], found)}}}"
    if annotation in SCALARS:
        return SCALARS[annotation]
    if not (dataclasses.is_dataclass(annotation) or isinstance(annotation, enum.EnumMeta)):
        return "any"
    return define(annotation, found)


def define(kind: typing.Any, found: dict[str, str]) -> str:
    name = f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"
    if name not in found:
        found[name] = ""  # A loop's body is a task again.
        if isinstance(kind, enum.EnumMeta):
            found[name] = " ".join(f"={member.value}" for member in kind.__members__.values())  # type: ignore[var-annotated]
        else:
            hints = typing.get_type_hints(kind)
            found[name] = " ".join(
                f"{field.name}{'!' if field.default is dataclasses.MISSING else ''}:{spell(hints[field.name], found)}"
                for field in dataclasses.fields(kind)
            )
    return name


def main() -> None:
    found: dict[str, str] = {}
    for service, names in ROOTS.items():
        module = importlib.import_module(f"databricks.sdk.service.{service}")
        for name in names:
            define(getattr(module, name), found)
    print(f"# Made by installer/api_fields.py from databricks-sdk {importlib.metadata.version('databricks-sdk')}.")
    for name, members in sorted(found.items()):
        print(textwrap.fill(f"{name} {members}", 120, subsequent_indent="    ", break_on_hyphens=False))


if __name__ == "__main__":
    main()
