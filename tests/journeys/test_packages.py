"""The Debian packages, unpacked somewhere else than they were built for."""

import os
import shutil
import subprocess

import pytest
from flowbench_cli import BIN, Flowbench, write_chain

APPLICATION = "app.flowbench.Flowbench"


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    output_of("cpack", "--config", BIN.parent / "CPackConfig.cmake", "-B", folder)
    return {file.name.partition("_")[0]: file for file in folder.glob("*.deb")}


@pytest.fixture(scope="module")
def prefix(packages, tmp_path_factory):
    """Of the command line alone."""
    folder = tmp_path_factory.mktemp("un packed")
    output_of("dpkg-deb", "--extract", packages["flowbench-cli"], folder)
    return folder / "usr"


def test_only_the_windows_package_needs_a_desktop(packages):
    needs = {name: output_of("dpkg-deb", "--field", file, "Depends") for name, file in packages.items()}

    assert all(
        name in needs["flowbench-cli"] for name in ("libqt6core6", "libyaml-cpp", "python3-venv", "jre-headless")
    )
    assert not any(name in needs["flowbench-cli"] for name in ("libqt6gui", "libqt6widgets", "graphviz"))
    assert all(name in needs["flowbench"] for name in ("flowbench-cli (=", "libqt6widgets", "graphviz"))


def test_the_command_line_works_alone(prefix, tmp_path):
    flowbench = Flowbench(tmp_path / "home", prefix / "bin")
    bundle = write_chain(
        tmp_path / "bundle",
        a="import os; dbutils.notebook.exit(os.getcwd())",
    )
    try:
        assert flowbench.run(bundle, "chain")["tasks"]["a"]["output"].startswith("/Workspace/")
        assert flowbench("check", cwd=prefix / "share/flowbench/sample").returncode == 0
        assert "not needed without the window" in flowbench("doctor").stdout
        assert "The window is not installed" in flowbench("open").stderr
    finally:
        flowbench("stop")
    assert (prefix / "lib/flowbench/cron/quartz.jar").is_file()


def test_the_manual_page_has_each_command(prefix):
    page = subprocess.run(
        ["man", "--warnings", "-l", prefix / "share/man/man1/flowbench.1.gz"],
        env=os.environ | {"LC_ALL": "C", "MANWIDTH": "200"},
        capture_output=True,
        text=True,
    )

    assert page.stderr == ""
    for text in ("runs export RUN_AND_FILE", "-t, --target NAME", "--format text|json|sarif|github", "3 could not run"):
        assert text in page.stdout


def test_the_desktop_knows_the_window_and_its_files(packages, tmp_path):
    output_of("dpkg-deb", "--extract", packages["flowbench"], tmp_path)
    share = tmp_path / "usr/share"

    assert output_of("desktop-file-validate", share / f"applications/{APPLICATION}.desktop") == ""
    metainfo = share / f"metainfo/{APPLICATION}.metainfo.xml"
    report = subprocess.run(["appstreamcli", "validate", "--no-net", metainfo], capture_output=True, text=True)
    faults = [line.split()[-1] for line in report.stdout.splitlines() if line.startswith(("E:", "W:"))]
    # Later versions want a home page, and the project has none.
    assert report.returncode == 0 or faults == ["url-homepage-missing"], report.stdout + report.stderr
    assert (share / f"icons/hicolor/scalable/apps/{APPLICATION}.svg").is_file()
    output_of("update-mime-database", share / "mime")
    assert "60:application/x-flowbench-scenario:*.flowbench.yml" in (share / "mime/globs2").read_text()


SHELLS = {
    "bash": """source "$SHARE/bash-completion/completions/flowbench"; COMP_WORDS=($LINE)
        [[ $LINE == *' ' ]] && COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _flowbench flowbench; printf '%s\\n' "${COMPREPLY[@]}" """,
    "zsh": """compadd() { print -l -- ${(P)2} }; words=("${(@s: :)LINE}"); CURRENT=$#words
        complete() { source "$SHARE/zsh/vendor-completions/_flowbench" }; complete""",
    "fish": """source "$SHARE/fish/vendor_completions.d/flowbench.fish"; complete -C "$LINE" """,
}


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("flowbench ru", "run runs"),
        ("flowbench runs l", "label list"),
        ("flowbench test --fail", "--fail-fast --fail-under"),
        ("flowbench check --format s", "sarif"),
        ("flowbench run or", "order_history orders"),
        ("flowbench plan -t ", "dev prod"),
    ],
)
def test_completion(prefix, tmp_path, shell, line, words):
    variables = {"PATH": f"{prefix / 'bin'}:{os.environ['PATH']}", "SHARE": str(prefix / "share"), "LINE": line}
    environment = os.environ | variables | {"HOME": str(tmp_path)}

    offered = output_of(
        shutil.which(shell), "-c", SHELLS[shell], env=environment, cwd=prefix / "share/flowbench/sample"
    )

    assert sorted(offered.split()) == words.split()
