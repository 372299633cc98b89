"""The pinned environments of third-party programs, which the installer's scripts link into the build folder."""

from flowbench_cli import ROOT


def installed(name):
    """The folder of that environment's programs."""
    folder = ROOT / "build" / "environments" / name / "bin"
    assert folder.is_dir(), f"{name} is not installed: installer/test and installer/bench install what they need"
    return folder
