"""Jobs as another client of the local workspace writes and runs them."""

from flowbench_cli import notebook, wait_until, write_files

HOLD = {"task_key": "hold", "notebook_task": {"notebook_path": "/hold"}}
CHECK = {"task_key": "check", "condition_task": {"op": "EQUAL_TO", "left": "1", "right": "1"}}


def script_at(flowbench, name, code):
    write_files(flowbench.home / "workspace/sandboxes/lasting/files", {name: code})


def notebook_at(flowbench, name, code):
    script_at(flowbench, f"{name}.py", notebook(code))


def task(key, name, parameters=None, **settings):
    return {"task_key": key, "notebook_task": {"notebook_path": f"/{name}", "base_parameters": parameters}} | settings


def api(workspace, method, route, **fields):
    """For what the SDK's types would not let through."""
    return workspace.api_client.do(method, f"/api/{route}", **{"query" if method == "GET" else "body": fields})


def create(workspace, *given, **settings):
    return api(workspace, "POST", "2.2/jobs/create", **{"tasks": list(given)} | settings)["job_id"]


def ended(workspace, run_id):
    """Sooner than the SDK's waiter, and for a failed run too."""
    wait_until(lambda: workspace.jobs.get_run(run_id).status.state.value == "TERMINATED")
    return workspace.jobs.get_run(run_id)
