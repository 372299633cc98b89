"""Runs a flow's query, and decides what it gets when it reads one of the pipeline's own datasets."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from pyspark.sql import DataFrame

from flowbench_runtime.context import Context
from flowbench_runtime.pipelines.graph import SINK, TEMPORARY_VIEW, Dataset, Flow, Graph, Name, PipelineError
from flowbench_runtime.spark import api, auto_loader, names, readers, settings
from flowbench_runtime.spark.dialect import queries
from flowbench_runtime.sql.literals import bind, quoted_name
from flowbench_runtime.sql.references import Reference, with_sources_replaced
from flowbench_runtime.sql.syntax import Node, parse, render, split

#: Takes a dataset, whether it is read as a stream, and the reader's options. Returns a frame or a table's name.
Supply = Callable[[Dataset, bool, Mapping[str, Any]], Any]


class Reader:
    #: The flows whose queries are running, innermost last.
    _open: ClassVar[list[tuple["Reader", Flow, Supply]]] = []

    def __init__(self, context: Context, graph: Graph, schema_folder: Callable[[Flow], str]) -> None:
        self._session = context.spark
        self._errors = context.errors
        self._graph = graph
        self._schema_folder = schema_folder
        self._home: Name = ()

    def use(self, home: Name) -> None:
        if home != self._home:
            names.plain_sql(self._session, f"USE {names.quoted(home)}")
            self._home = home

    @contextlib.contextmanager
    def within(self, flow: Flow, supply: Supply) -> Iterator[None]:
        """Applies the flow's settings and default schema. Frames are lazy, so analyze or run them inside the block."""
        own = {**self._graph.datasets[flow.target].settings, **flow.settings}
        earlier = {key: self._session.conf.get(key, None) for key in own}
        outer_home = self._home
        self._errors.place = flow.place
        self.use(flow.home)
        if own:
            settings.set_quietly(self._session, own)
        self._open.append((self, flow, supply))
        try:
            with auto_loader.schemas_in(self._schema_folder(flow)):
                yield
        finally:
            self._open.pop()
            if self._open:  # Otherwise the next flow most likely has the same schema.
                self.use(outer_home)
            for key, value in earlier.items():
                if value is None:
                    self._session.conf.unset(key)
                else:
                    settings.set_quietly(self._session, {key: value})

    @classmethod
    def supplied(cls, name: list[str], is_stream: bool, options: Mapping[str, Any]) -> Any:
        """Returns the frame or table name to read instead, or None outside a query or for a non-pipeline table."""
        if not cls._open or not 1 <= len(name) <= 3 or "/" in name[-1]:
            return None
        reader, flow, supply = cls._open[-1]
        dataset = reader._graph.find(name, flow.home)
        full_name = dataset.name if dataset else reader._graph.full_name(name, flow.home)
        flow.inputs[full_name] = None
        if dataset is None:
            return names.quoted(full_name) if len(name) == 2 and name[0].lower() == "live" else None
        if dataset.kind == SINK:
            raise PipelineError(f"'{dataset.title}' is a sink, which cannot be read.")
        source = supply(dataset, is_stream, options)
        if dataset.kind == TEMPORARY_VIEW and source.isStreaming != is_stream:
            way = "without readStream or STREAM" if is_stream else "with readStream or STREAM"
            raise PipelineError(f"The view '{dataset.title}' is {'not ' * is_stream}a stream, so read it {way}.")
        return source

    @classmethod
    def led(cls, query: str) -> str:
        def lead(reference: Reference) -> str | None:
            name, is_stream = reference.parts, reference.is_stream
            if reference.arguments is not None and [part.lower() for part in name] == ["cloud_files"]:
                return _as_read_files(reference.arguments)
            if reference.kind != "source":
                return None
            source = cls.supplied(name, is_stream, {})
            if source is not None and not isinstance(source, str):
                return queries.temporary_view(source)
            return source and (f"STREAM({source})" if is_stream else source)

        nodes = parse(query) if cls._open else []
        return render(with_sources_replaced(queries.with_plain_names(nodes, None), lead)) if nodes else query


def _as_read_files(arguments: list[Node]) -> str:
    """Rewrites the older `cloud_files(path, format, map(...))` as a call of `read_files`."""
    path, kind, *more = split(arguments)
    pairs = split(more[0][1].items) if more else []
    options = {"infercolumntypes": "'false'"}
    for key, value in zip(pairs[::2], pairs[1::2], strict=True):
        options[key[0].value.lower().removeprefix("cloudfiles.")] = render(value)
    listed = "".join(f", {quoted_name(key)} => {value}" for key, value in options.items())
    return f"STREAM read_files({render(path)}, format => {render(kind)}{listed})"


def frame_of(value: Any) -> Any:
    """Returns a query function's result as a Spark DataFrame, or raises PipelineError if it cannot be one."""
    frame = value.to_spark() if hasattr(type(value), "to_spark") else value
    if not isinstance(frame, DataFrame):
        raise PipelineError(f"Its function must return a Spark DataFrame, not {type(value).__name__}.")
    return frame


def resolved(session: Any, frame: Any) -> Any:
    """Spark Connect resolves names late, and by then another query may have replaced a temporary view."""
    return names.plain_sql(session, f"TABLE {queries.temporary_view(frame)}")


def install() -> None:
    def table(plain_table: Any, reader: Any, tableName: str) -> Any:
        is_stream = isinstance(reader, api.DataStreamReader)
        source = Reader.supplied(names.split(tableName), is_stream, readers.given_to(reader).options)
        return plain_table(reader, source or tableName) if isinstance(source, str | None) else source

    api.patch(api.DataFrameReader, "table")(table)
    api.patch(api.DataStreamReader, "table")(table)

    @api.patch(api.SparkSession, "sql")
    def sql(dialect_sql: Any, session: Any, sqlQuery: str, args: Any = None, **frames: Any) -> Any:
        return dialect_sql(session, Reader.led(bind(sqlQuery, args) if args else sqlQuery), **frames)
