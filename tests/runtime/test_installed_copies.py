import pytest
from flowbench_cli import write_files
from flowbench_runtime.installed_copies import InstalledCopies

CODE = "answer = 42\n"


@pytest.mark.parametrize("project_file", ["pyproject.toml", "setup.py"])
@pytest.mark.parametrize("copy", ["build/lib", "build/lib.linux-x86_64-cpython-311", "build/bdist.linux-x86_64/wheel"])
def test_a_builds_own_copy_is_no_source(tmp_path, project_file, copy):
    root = write_files(tmp_path / "bundle", {project_file: "", "src/kit/a.py": CODE, f"{copy}/kit/a.py": CODE})
    installed = write_files(tmp_path / copy, {"kit/a.py": CODE}) / "kit/a.py"
    assert InstalledCopies(root).source_of(installed) == root / "src/kit/a.py"


def test_a_package_may_be_named_build(tmp_path):
    root = write_files(tmp_path / "bundle", {"pyproject.toml": "", "src/build/lib/a.py": CODE})
    installed = write_files(tmp_path / "site", {"build/lib/a.py": CODE}) / "build/lib/a.py"
    assert InstalledCopies(root).source_of(installed) == root / "src/build/lib/a.py"
