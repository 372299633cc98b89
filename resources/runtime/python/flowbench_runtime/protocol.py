"""What the workspace and a task's process tell each other. core/workspace/compute/task_plan.cpp writes the request."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict


class Resume(TypedDict, total=False):
    """Where a notebook goes on after Python has restarted."""

    position: list[int]
    widgets: dict[str, str]


class TaskRequest(TypedDict, total=False):
    kind: str  #: A key of runners.BY_KIND.
    variables: dict[str, str]
    installer_variables: dict[str, str]  #: Only pip and its kin get these, since they may hold a password.
    secret_keys: dict[str, list[str]]  #: By scope. A value is asked for when it is read.
    run: dict[str, str]  #: The user, and the names and ids of the job and the task.
    is_serverless: bool
    debug: dict[str, Any]
    bundle_root: str
    import_paths: list[str]
    spark_conf: dict[str, str]
    worker_launcher: str
    has_editables: bool
    arguments: list[str]

    # Only some kinds have the rest.
    path: str
    parameters: dict[str, str]
    sql_only: bool
    uses_own_environment: bool
    resume: Resume
    package: str
    entry_point: str
    main_class: str
    artifacts: str  #: The folder for dbt's results.
    settings: dict[str, Any]  #: Of a dbt task, as the Jobs API has them.
    subject: dict[str, Any]  #: The pipeline, saved query, alert or statement, as its own API has it.
    options: dict[str, Any]  #: Of a pipeline's update.


class MissingInput(TypedDict):
    kind: Literal["table", "file"]
    name: str


class ErrorReport(TypedDict, total=False):
    type: str
    message: str
    trace: str
    details: str
    file: str
    line: int
    missing: MissingInput


class Table(TypedDict, total=False):
    columns: Sequence[str]
    types: Sequence[str]
    rows: list[list[str | None]]
    truncated: bool
    row_count: int


class TaskEnd(TypedDict, total=False):
    output: str
    resume: Resume
    fault: Literal["code", "unsupported"]
    error: ErrorReport
