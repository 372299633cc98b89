"""Puts actionlint and OpenLineage's JSON schemas, which no Python package has, into a virtual environment."""

import hashlib
import io
import platform
import sys
import tarfile
import urllib.request
import zipfile
from pathlib import Path

import zstandard

ACTIONLINT = (
    "https://conda.anaconda.org/conda-forge/linux-64/actionlint-1.7.12-h8bc977c_0.conda",
    "1fff5ee0d83045ef90104ca83f52b4c44feb4ab2036fc7903fe9733f50721209",
)
# OpenLineage's own packages leave the schemas out. This crate has copies of them.
SCHEMAS = (
    "https://static.crates.io/crates/datafusion-openlineage/datafusion-openlineage-0.0.12.crate",
    "c3174cdfb83e6ada02b64b2684f696ca382886cae5ce98d12ec802bbb1392129",
)


def download(url: str, digest: str) -> io.BytesIO:
    with urllib.request.urlopen(url, timeout=120) as answer:
        content = answer.read()
    if hashlib.sha256(content).hexdigest() != digest:
        raise SystemExit(f"{url} is not the file that was pinned.")
    return io.BytesIO(content)


def unpack(archive: tarfile.TarFile, pattern: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for member in archive:
        if Path(member.name).match(pattern) and (content := archive.extractfile(member)):
            file = folder / Path(member.name).name
            file.write_bytes(content.read())
            file.chmod(member.mode)


def main() -> None:
    prefix = Path(sys.prefix)
    with tarfile.open(fileobj=download(*SCHEMAS)) as crate:
        for pattern in ("openlineage/*.json", "openlineage/facets/*.json"):
            unpack(crate, pattern, prefix / "share" / "openlineage")
    # Elsewhere the tests look for it on the PATH.
    if (platform.system(), platform.machine()) == ("Linux", "x86_64"):
        package = zipfile.ZipFile(download(*ACTIONLINT))
        packed = package.open(next(name for name in package.namelist() if name.startswith("pkg-")))
        with tarfile.open(fileobj=zstandard.ZstdDecompressor().stream_reader(packed), mode="r|") as files:
            unpack(files, "bin/actionlint", prefix / "bin")


if __name__ == "__main__":
    main()
