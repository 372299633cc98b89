"""Runs a flow's query, and decides what it gets when it reads one of the pipeline's own datasets."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from pyspark.sql import DataFrame
from pyspark.sql.connect.readwriter import DataFrameReader
from pyspark.sql.connect.session import SparkSession
from pyspark.sql.connect.streaming.readwriter import DataStreamReader

from flowbench_runtime import sql_text
from flowbench_runtime.context import Context
from flowbench_runtime.pipelines.graph import SINK, TEMPORARY_VIEW, Dataset, Flow, Graph, Name, PipelineError
from flowbench_runtime.pipelines.sql_references import with_sources_led
from flowbench_runtime.spark import auto_loader, names, settings
from flowbench_runtime.spark.dialect import queries
from flowbench_runtime.spark.dialect.syntax import parse, render

#: Takes a dataset, whether it is read as a stream, and the reader's options. Gives a frame or the name of a table.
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
        """A frame is only a plan, so the flow's settings must last until Spark has been asked about it."""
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
            self.use(outer_home)
            for key, value in earlier.items():
                if value is None:
                    self._session.conf.unset(key)
                else:
                    settings.set_quietly(self._session, {key: value})

    @classmethod
    def supplied(cls, name: list[str], is_stream: bool, options: Mapping[str, Any]) -> Any:
        """None for a table outside the pipeline, and outside any query."""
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
        def lead(name: list[str], is_stream: bool) -> str | None:
            source = cls.supplied(name, is_stream, {})
            if source is not None and not isinstance(source, str):
                return queries.temporary_view(source)
            return source and (f"STREAM({source})" if is_stream else source)

        nodes = parse(query) if cls._open else []
        return render(with_sources_led(queries.with_plain_names(nodes, None), lead)) if nodes else query


def frame_of(value: Any) -> Any:
    """What a query may return."""
    frame = value.to_spark() if hasattr(type(value), "to_spark") else value
    if not isinstance(frame, DataFrame):
        raise PipelineError(f"Its function must return a Spark DataFrame, not {type(value).__name__}.")
    return frame


def install() -> None:
    def lead_tables(reader_class: Any, is_stream: bool) -> None:
        plain_table = reader_class.table

        @functools.wraps(plain_table)
        def table(reader: Any, tableName: str) -> Any:
            source = Reader.supplied(names.split(tableName), is_stream, reader._options)
            return plain_table(reader, source or tableName) if isinstance(source, str | None) else source

        reader_class.table = table

    lead_tables(DataFrameReader, False)
    lead_tables(DataStreamReader, True)
    dialect_sql = SparkSession.sql

    @functools.wraps(dialect_sql)
    def sql(session: SparkSession, sqlQuery: str, args: Any = None, **frames: Any) -> Any:
        return dialect_sql(session, Reader.led(sql_text.bind(sqlQuery, args) if args else sqlQuery), **frames)

    SparkSession.sql = sql  # type: ignore[method-assign,assignment]
