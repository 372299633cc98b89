"""The state that a pipeline keeps between updates: its tables, their checkpoints, and each flow's progress."""

import datetime
import hashlib
import json
import shutil
from typing import Any

from flowbench_runtime.pipelines.graph import Dataset, Flow
from flowbench_runtime.places import local_path
from flowbench_runtime.spark import names

_FORMAT = 1
_INTERNAL_CATALOG = "__databricks_internal"


class Storage:
    def __init__(self, session: Any, pipeline_id: str) -> None:
        self._session = session
        self._folder = f"/.pipelines/{pipeline_id}"
        self._internal = [_INTERNAL_CATALOG, "pipeline_" + pipeline_id.replace("-", "_")]
        self._file = local_path(self._folder) / "state.json"
        self._state: dict[str, Any] = {"format": _FORMAT, "tables": {}, "progress": {}}
        if self._file.exists():
            self._state = json.loads(self._file.read_bytes())

    def table(self, dataset: Dataset) -> str:
        return self._hidden(dataset, "private") if dataset.is_private else names.quoted(dataset.name)

    def change_log(self, dataset: Dataset) -> str:
        return self._hidden(dataset, "changes")

    def checkpoint(self, flow: Flow) -> str:
        return f"{self._flow_folder(flow)}/checkpoint"

    def schemas(self, flow: Flow) -> str:
        return f"{self._flow_folder(flow)}/schemas"

    def owns(self, table: str) -> bool:
        return table in self._state["tables"]

    def claim(self, table: str, kind: str = "TABLE") -> None:
        """Records that the pipeline owns the table. For the first hidden table, it also creates the internal schema."""
        if _INTERNAL_CATALOG in table and not any(_INTERNAL_CATALOG in known for known in self._state["tables"]):
            self._session.sql(f"CREATE CATALOG IF NOT EXISTS {_INTERNAL_CATALOG}")
            self._session.sql(f"CREATE SCHEMA IF NOT EXISTS {names.quoted(self._internal)}")
        self._state["tables"][table] = kind
        self._save()

    def progress(self, flow: Flow) -> Any:
        """Returns the last snapshot's version, True for a `once` flow that has already run, or None."""
        value = self._state["progress"].get(flow.title)
        return datetime.datetime.fromisoformat(value["time"]) if isinstance(value, dict) else value

    def note_progress(self, flow: Flow, value: Any) -> None:
        self._state["progress"][flow.title] = {"time": value.isoformat()} if isinstance(value, datetime.date) else value
        self._save()

    def forget(self, flow: Flow) -> None:
        shutil.rmtree(local_path(self.checkpoint(flow)), ignore_errors=True)
        self.note_progress(flow, None)

    def forget_schemas(self, flow: Flow) -> None:
        shutil.rmtree(local_path(self.schemas(flow)), ignore_errors=True)

    def drop_all(self) -> None:
        for table, kind in self._state["tables"].items():
            self._session.sql(f"DROP {kind} IF EXISTS {table}")
        shutil.rmtree(local_path(self._folder), ignore_errors=True)

    def _hidden(self, dataset: Dataset, purpose: str) -> str:
        return names.quoted([*self._internal, f"{purpose}_{_digest(dataset.title)}"])

    def _flow_folder(self, flow: Flow) -> str:
        return f"{self._folder}/{_digest(flow.title)}"

    def _save(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        # The file is replaced atomically, since an update can be killed at any moment.
        self._file.with_suffix(".new").write_text(json.dumps(self._state))
        self._file.with_suffix(".new").replace(self._file)


def _digest(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]
