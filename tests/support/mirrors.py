"""Package mirrors and proxies on loopback."""

import contextlib
import functools
import http.server
import threading
import urllib.parse
import uuid
import zipfile


def publish(index_folder, name):
    """Writes a package whose version, which this gives, no cache has seen."""
    module, version = name.replace("-", "_"), f"1.{uuid.uuid4().int % 10**9}"
    (index_folder / name).mkdir(parents=True)
    with zipfile.ZipFile(index_folder / name / f"{module}-{version}-py3-none-any.whl", "w") as wheel:
        info = f"{module}-{version}.dist-info"
        wheel.writestr(f"{module}.py", f"VERSION = {version!r}")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
    return version


class Files(http.server.SimpleHTTPRequestHandler):
    """Asked as a proxy, it answers from its own folder, whatever the host."""

    def send_head(self):
        self.server.requests.append(self.path)
        self.path = urllib.parse.urlsplit(self.path).path
        return super().send_head()

    def copyfile(self, source, outputfile):
        with contextlib.suppress(ConnectionError):
            self.server.send(source.read(), outputfile)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    """The server has its `url`, the `requests` so far, and `send(content, stream)`, which a test may replace."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=folder)) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.requests = []
        server.send = lambda content, stream: stream.write(content)
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()
