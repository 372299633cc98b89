from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from pytest_databricks_lakeflow import Lakeflow, PipelineUpdate


def update_events(lakeflow: Lakeflow, update: PipelineUpdate) -> Iterator[Any]:
    """The SDK's own events lack their details."""
    path = f"/api/2.0/pipelines/{update.pipeline_id}/events"
    query: dict[str, Any] | None = {"max_results": 250}
    while query:
        page: Any = lakeflow.ws.api_client.do("GET", path, query=query)
        for event in page.get("events", []):
            if event["origin"].get("update_id") == update.update_id:
                yield event
        token = page.get("next_page_token")
        query = {"page_token": token} if token else None


def datasets(lakeflow: Lakeflow, update: PipelineUpdate) -> dict[str, Any]:
    """The rows and expectation counts of each dataset, by its short name."""
    events = list(update_events(lakeflow, update))
    targets = {
        event["origin"]["flow_name"]: details["output_dataset"]
        for event in events
        if (details := event.get("details", {}).get("flow_definition"))
    }
    found: dict[str, Any] = defaultdict(lambda: {"rows": 0, "dropped": 0, "deleted": 0, "expectations": {}})
    for event in events:
        if progress := event.get("details", {}).get("flow_progress"):
            flow = event["origin"]["flow_name"]
            name = targets.get(flow, flow)
            dataset = found[name.rpartition(".")[2]]
            metrics = Counter(progress.get("metrics", {}))
            quality = progress.get("data_quality", {})
            dataset["rows"] += metrics["num_output_rows"] or metrics["num_upserted_rows"]
            dataset["deleted"] += metrics["num_deleted_rows"]
            dataset["dropped"] += quality.get("dropped_records", 0)
            for rule in quality.get("expectations", []):
                owner = found[rule.get("dataset", name).rpartition(".")[2]]
                counts = owner["expectations"].setdefault(rule["name"], Counter())
                counts["passed"] += rule.get("passed_records", 0)
                counts["failed"] += rule.get("failed_records", 0)
    return dict(found)
