"""Workers for UDFs are forked from one process, and still belong to their own task alone."""

from flowbench_cli import write_chain, write_files

ASK = """
    import json, os, sys
    def ask(function):
        return spark.range(1).select(udf(lambda: json.dumps(function()))()).first()[0]
"""


def outputs(record):
    return {key: task["output"] for key, task in record["tasks"].items()}


def test_a_worker_has_its_tasks_variables_and_the_modules_as_they_are_now(flowbench, tmp_path):
    code = """
    import numpy
    def seen():
        before = getattr(numpy, "mark", None)
        numpy.mark = True
        return os.environ.get("OWN"), __import__("rules").LIMIT, before
    assert ask(lambda: numpy.random.rand()) != ask(lambda: numpy.random.rand())
    dbutils.notebook.exit(ask(seen))
    """
    bundle = write_chain(tmp_path, first=f"{ASK}\n    os.environ['OWN'] = 'x'{code}", second=ASK + code)

    for limit in (1, 2):
        write_files(bundle, {"rules.py": f"LIMIT = {limit}"})
        record = flowbench.run(bundle, "chain")
        assert outputs(record) == {"first": f'["x", {limit}, null]', "second": f"[null, {limit}, null]"}


def test_a_worker_starts_afresh_when_the_task_has_its_own_version_of_a_module(flowbench, tmp_path):
    code = """
    sys.path.insert(0, os.path.abspath("own"))
    dbutils.notebook.exit(ask(lambda: __import__("delta").WHOSE))
    """
    bundle = write_files(write_chain(tmp_path, main=ASK + code), {"own/delta.py": "WHOSE = 'mine'"})

    assert outputs(flowbench.run(bundle, "chain")) == {"main": '"mine"'}


def test_workers_start_after_one_has_crashed_and_after_their_server_has_died(own_flowbench, tmp_path):
    code = """
    with fails("crashed"):
        ask(lambda: os._exit(3))
    server = int(ask(os.getppid))
    assert int(ask(os.getppid)) == server
    assert "flowbench_runtime" in open(f"/proc/{server}/cmdline").read()
    os.kill(server, 9)
    assert int(ask(os.getppid)) != server
    """
    own_flowbench.run_notebook(tmp_path, ASK + code)
