"""Reports the start and end of each dbt node to the workspace."""

import functools
import importlib
import json
from pathlib import Path
from typing import Any

from flowbench_runtime.channel import Channel, Message


class Progress:
    """The event callback for one dbt command. It may be called on any of dbt's threads."""

    def __init__(self, channel: Channel, command: int, project: str) -> None:
        self._channel = channel
        self._command = command
        self._project = project
        self.failures: list[Message] = []

    @property
    def target(self) -> Path:
        """Where the command writes its artifacts."""
        return Path(getattr(importlib.import_module("dbt.flags").get_flags(), "TARGET_PATH", None) or "target")

    def __call__(self, event: Any) -> None:
        if event.info.name not in ("NodeStart", "NodeFinished"):
            return
        name = event.data.node_info.unique_id
        known = self._manifest.get("nodes", {}).get(name) or self._manifest.get("unit_tests", {}).get(name) or {}
        node = {"command": self._command, "unique_id": name, "status": "running"}
        if known and known["package_name"] == self._manifest["metadata"].get("project_name"):
            node["path"] = f"{self._project}/{known['original_file_path']}"
        if event.info.name == "NodeFinished":
            result = event.data.run_result
            node |= {"status": result.status, "message": result.message, "execution_time": result.execution_time}
            node |= {"failures": result.num_failures} if name.startswith("test.") else {}
            node["compiled_code"] = self._compiled(known) if known and result.status != "skipped" else ""
            if result.status in ("error", "fail", "runtime error"):
                self.failures.append(node)
        self._channel.call("dbt_node", node=node)

    @functools.cached_property
    def _manifest(self) -> Any:
        """The parsed manifest.json, which dbt writes before it starts the first node."""
        file = self.target / "manifest.json"
        return json.loads(file.read_bytes()) if file.exists() else {}

    def _compiled(self, node: Message) -> str:
        file = self.target / "compiled" / node["package_name"] / node["original_file_path"]
        if file.is_dir():  # A YAML file defines several tests, so it compiles to a folder.
            file /= node["path"]
        return file.read_text(encoding="utf-8") if file.is_file() else ""
