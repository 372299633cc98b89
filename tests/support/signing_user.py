"""Someone who signs in: a home, a file of profiles, programs on PATH and a browser."""

import json
import os
import sys
import textwrap
import urllib.request

from flowbench_cli import Flowbench


def visit(page):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(page, timeout=60) as answer:
        return answer.read().decode()


class User:
    """Nothing of the machine's own profiles, proxies, programs or keychain reaches it."""

    def __init__(self, home):
        self.home, self.profiles, self.printed = home, home / ".databrickscfg", ""
        (home / "bin").mkdir()
        self.flowbench = Flowbench(home / "flowbench")
        self.environment = self.flowbench.environment = {
            "LANG": "C.UTF-8",
            "HOME": str(home),
            "PATH": str(home / "bin"),
            "FLOWBENCH_HOME": str(home / "flowbench"),
            "FLOWBENCH_CACHE": str(home / "cache"),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/no-bus",
            **{name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")},
        }

    def save(self, host, name="dev", **fields):
        self.profiles.write_text(f"[{name}]\n" + "".join(f"{k} = {v}\n" for k, v in ({"host": host} | fields).items()))

    def install(self, name, code):
        """A Python program that has `arguments`, and notes them for calls()."""
        program = self.home / "bin" / name
        note = f"print(json.dumps(arguments), file=open({str(program) + '.calls'!r}, 'a'), flush=True)"
        start = f"#!{sys.executable} -IS\nimport json, os, sys\narguments = sys.argv[1:]\n{note}\n"
        program.write_text(start + textwrap.dedent(code))
        program.chmod(0o700)

    def calls(self, name):
        notes = self.home / "bin" / f"{name}.calls"
        return [" ".join(json.loads(line)) for line in notes.read_text().splitlines()] if notes.exists() else []

    def finish(self, process, status=0):
        try:
            stdout, stderr = process.communicate(timeout=120)
        finally:
            process.kill()
        self.printed += stdout + stderr
        assert process.returncode == status, stderr
        return json.loads(stdout) if status == 0 else stderr

    def start_login(self, *flags, profile="dev"):
        return self.flowbench.start("login", "--profile", profile, "--json", *flags)

    def login(self, *flags, profile="dev", status=0):
        """Its JSON or, where it must fail, its message."""
        return self.finish(self.start_login(*flags, profile=profile), status)

    def login_by_browser(self, *flags, profile="dev", status=0, browser=visit):
        process = self.start_login("--no-browser", *flags, profile=profile)
        try:
            assert (line := process.stderr.readline()) == "Sign in at this page:\n", line
            browser(process.stderr.readline().strip())
        except BaseException:
            process.kill()
            raise
        return self.finish(process, status)

    def start_work(self, profile="dev"):
        """A command that calls the workspace with whatever sign-in there is."""
        return self.flowbench.start("sweep", "--dry-run", "--json", "--profile", profile)

    def work(self, profile="dev", status=0):
        return self.finish(self.start_work(profile), status)

    def leaks(self, secrets):
        """Those that were printed, or are in a file that the test did not write."""
        files = (path for path in self.home.rglob("*") if path.is_file() and path != self.profiles)
        kept = b"".join(path.read_bytes() for path in files if path.parent.name != "bin" or path.suffix == ".calls")
        return [secret for secret in secrets if secret in self.printed or secret.encode() in kept]
