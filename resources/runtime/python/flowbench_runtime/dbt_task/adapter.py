"""Points dbt-databricks at this machine, whatever host and credentials the project's profile names."""

import importlib
import importlib.util
import os
from typing import Any

from flowbench_runtime.context import Context
from flowbench_runtime.dbt_task.connection import Connector, DatabaseError
from flowbench_runtime.errors import NotSupportedLocally, message_of

_PACKAGE = "dbt.adapters.databricks"
_SIGN_IN = ("auth_type", "client_id", "client_secret", "azure_client_id", "azure_client_secret")


def install(context: Context) -> None:
    if importlib.util.find_spec(_PACKAGE) is None:
        return
    vars(importlib.import_module("databricks.sql"))["connect"] = Connector(context.spark).connect
    package = importlib.import_module(_PACKAGE)
    _sign_in_locally(package.DatabricksCredentials)
    _run_python_models_here(package.DatabricksAdapter, context)
    if importlib.util.find_spec(f"{_PACKAGE}.spog"):  # Its probe would query the host, and supports only HTTPS.
        probe = importlib.import_module(f"{_PACKAGE}.spog.probe")
        vars(probe)["probe_host"] = lambda host: probe.HostMetadata(host_type=None)


def _sign_in_locally(credentials_class: Any) -> None:
    finish = credentials_class.__post_init__

    def finish_locally(credentials: Any) -> None:
        vars(credentials).update(dict.fromkeys(_SIGN_IN))
        credentials.host, credentials.token = os.environ["DATABRICKS_HOST"], os.environ["DATABRICKS_TOKEN"]
        finish(credentials)

    credentials_class.__post_init__ = finish_locally


def _run_python_models_here(adapter_class: Any, context: Context) -> None:
    """Runs Python models in this process. The adapter would otherwise submit each one as a Databricks job."""

    def run_model(adapter: Any, parsed_model: dict[str, Any], compiled_code: str) -> Any:
        if packages := parsed_model["config"].get("packages"):
            context.packages.install(packages)
        try:
            exec(compile(compiled_code, f"<{parsed_model['name']}>", "exec"), dict(context.shell.user_ns))
        except NotSupportedLocally as error:
            raise DatabaseError(message_of(error)) from None
        return importlib.import_module("dbt.adapters.contracts.connection").AdapterResponse("OK")

    adapter_class.submit_python_job = run_model
