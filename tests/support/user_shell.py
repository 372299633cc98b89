"""What a user does in a shell after `eval "$(flowbench env --with-cli)"`."""

import subprocess
import sys
from xml.etree import ElementTree


def in_shell(flowbench, *command, cwd=None, **variables):
    """`variables` are set after the eval."""
    script = 'exports=$("$0" env --with-cli) && eval "$exports" && exec env "$@"'
    assignments = [f"{name}={value}" for name, value in variables.items()]
    return subprocess.run(
        ["sh", "-c", script, flowbench.program, *assignments, *command],
        cwd=cwd,
        env=flowbench.environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=1800,
    )


def run_pytest(flowbench, project, *arguments):
    """Gives each test's outcome by its name, and all that pytest printed."""
    report = project.parent / "junit.xml"
    report.unlink(missing_ok=True)
    result = in_shell(flowbench, sys.executable, "-B", "-m", "pytest", f"--junitxml={report}", *arguments, cwd=project)
    printed = result.stdout + result.stderr
    assert result.returncode in (0, 1), printed
    outcomes = {
        case.get("name"): next((part.tag for part in case if part.tag in ("failure", "error", "skipped")), "passed")
        for case in ElementTree.parse(report).iter("testcase")
    }
    return outcomes, printed
