"""Python, Scala and C each map a path to a file of the sandbox. C++ has its own test of the same table."""

from flowbench_cli import ROOT

CODE = """
    import os, pathlib
    for uri, file in PATHS:
        real = pathlib.Path(os.environ["FLOWBENCH_SANDBOX_DATA"], file)
        dbutils.fs.put(uri, uri)
        assert real.read_text() == uri, uri
        assert spark.read.text(uri).first().value == uri, uri
        if uri.startswith("file:"):
            assert pathlib.Path("/", uri.removeprefix("file:").lstrip("/")).read_text() == uri, uri
    print(len(PATHS))
"""


def test_each_path_leads_to_the_same_file_everywhere(flowbench, tmp_path):
    paths = [line.split("\t") for line in (ROOT / "tests/data/storage_paths.tsv").read_text().splitlines()]
    code = CODE.replace("PATHS", repr(paths))

    record = flowbench.run_notebook(tmp_path, code)

    assert record["tasks"]["main"]["logs"].endswith(f"{len(paths)}\n")
