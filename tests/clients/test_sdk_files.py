"""Workspace files and volume files, through the Databricks SDK."""

import base64
import email.utils
import http.client
import io
import json
from urllib.parse import quote, urlsplit

import pytest
from databricks.sdk import errors
from databricks.sdk.service.workspace import ExportFormat, ImportFormat, Language, ObjectType
from flowbench_cli import NOTEBOOK
from sdk_data import run_code, run_notebook_at, unique

ALL_BYTES = bytes(range(256)) + b"\r\n--\r\n\r\n"


@pytest.fixture
def folder(workspace):
    path = unique("/Workspace/Shared/files")
    workspace.workspace.mkdirs(path)
    return path


@pytest.fixture
def volume():
    return unique("/Volumes/main/files/volume")


def send(workspace, method, target, body=None, **headers):
    """Unlike the SDK, it leaves the target as it is. Gives the status and the body."""
    connection = http.client.HTTPConnection(urlsplit(workspace.config.host).netloc)
    connection.request(method, target, body, workspace.config.authenticate() | headers)
    response = connection.getresponse()
    return response.status, response.read()


def import_file(workspace, path, content, overwrite="true"):
    """As the Databricks CLI does it."""
    target = f"/api/2.0/workspace-files/import-file/{quote(path[1:], safe='')}?overwrite={overwrite}"
    return send(workspace, "POST", target, content)[0]


def exits_with(word):
    return f"dbutils.notebook.exit('{word}')\n".encode()


def kinds_in(workspace, folder):
    return {entry.path[len(folder) + 1 :]: entry.object_type.value for entry in workspace.workspace.list(folder)}


def test_bytes_come_back_as_they_went_in_by_each_way(workspace, folder):
    api = workspace.workspace
    api.upload(f"{folder}/form.bin", ALL_BYTES, format=ImportFormat.AUTO)
    api.import_(f"{folder}/json.bin", content=base64.b64encode(ALL_BYTES).decode(), format=ImportFormat.RAW)
    api.upload(f"{folder}/empty", b"", format=ImportFormat.AUTO)
    assert import_file(workspace, f"{folder}/new/ä b+c%20.bin", ALL_BYTES) == 200

    for path in (f"{folder}/{name}" for name in ("form.bin", "json.bin", "new/ä b+c%20.bin")):
        assert api.download(path).read() == base64.b64decode(api.export(path).content) == ALL_BYTES
        assert send(workspace, "GET", f"/api/2.0/workspace-files{quote(path)}") == (200, ALL_BYTES)
        status = api.get_status(path.removeprefix("/Workspace"))
        assert (status.object_type, status.size) == (ObjectType.FILE, len(ALL_BYTES))
    assert api.download(f"{folder}/empty").read() == b""
    assert len(list(api.list(folder, recursive=True))) == 4


def test_a_task_runs_the_notebook_that_was_imported_at_its_path(workspace, folder):
    api = workspace.workspace
    cell = {"cell_type": "code", "source": exits_with("jupyter").decode()}
    api.upload(f"{folder}/bare", exits_with("bare"), language=Language.PYTHON)
    api.upload(f"{folder}/dotted.py", exits_with("dotted.py"))
    api.upload(f"{folder}/auto.py", NOTEBOOK.encode() + exits_with("auto"), format=ImportFormat.AUTO)
    import_file(workspace, f"{folder}/jupyter.ipynb", json.dumps({"nbformat": 4, "cells": [cell]}))
    import_file(workspace, f"{folder}/plain.py", exits_with("plain"))

    names = ["auto", "bare", "dotted.py", "jupyter"]
    assert kinds_in(workspace, folder) == dict.fromkeys(names, "NOTEBOOK") | {"plain.py": "FILE"}
    assert [run_notebook_at(workspace, f"{folder}/{name}") for name in names] == names
    assert api.download(f"{folder}/bare").read() == NOTEBOOK.encode() + exits_with("bare")
    assert api.get_status(f"{folder}/bare").language == Language.PYTHON
    with pytest.raises(AssertionError, match="not a notebook"):
        run_notebook_at(workspace, f"{folder}/plain.py")

    api.upload(f"{folder}/jupyter", exits_with("source"), language=Language.PYTHON, overwrite=True)
    assert run_notebook_at(workspace, f"{folder}/jupyter") == "source"


@pytest.mark.parametrize("order", [1, -1])
def test_a_notebook_and_a_module_of_its_name_are_both_kept(workspace, folder, order):
    uploads = [
        (f"{folder}/tide", b"import tide\ndbutils.notebook.exit(tide.LEVEL)", {"language": Language.PYTHON}),
        (f"{folder}/tide.py", b"LEVEL = 'high'", {"format": ImportFormat.AUTO}),
    ]
    for path, content, options in uploads[::order]:
        workspace.workspace.upload(path, content, **options)

    assert run_notebook_at(workspace, f"{folder}/tide") == "high"
    workspace.workspace.delete(f"{folder}/tide")
    assert kinds_in(workspace, folder) == {"tide.py": "FILE"}


def test_workspace_refusals_are_typed_and_lose_nothing(workspace, folder):
    api = workspace.workspace
    lock = f"{folder}/deploy.lock"
    assert [import_file(workspace, lock, text, overwrite="false") for text in (b"mine", b"theirs")] == [200, 409]
    with pytest.raises(errors.ResourceAlreadyExists):
        api.upload(lock, b"theirs", format=ImportFormat.AUTO)
    with pytest.raises(errors.ResourceAlreadyExists):
        api.upload(folder, b"theirs", format=ImportFormat.AUTO, overwrite=True)
    with pytest.raises(errors.ResourceAlreadyExists):
        api.mkdirs(f"{lock}/below")
    with pytest.raises(errors.ResourceDoesNotExist, match="parent folder"):
        api.upload(f"{folder}/absent/file", b"", format=ImportFormat.AUTO)
    with pytest.raises(errors.InvalidParameterValue, match="DBC"):
        api.import_(lock, content="", format=ImportFormat.DBC, overwrite=True)
    with pytest.raises(errors.BadRequest, match="Base64"):
        api.import_(lock, content="*", format=ImportFormat.AUTO, overwrite=True)
    with pytest.raises(errors.BadRequest, match="10 MB"):
        api.import_(lock, content="AAAA" * 3_500_000, format=ImportFormat.AUTO, overwrite=True)
    with pytest.raises(errors.InvalidParameterValue, match="HTML"):
        api.export(lock, format=ExportFormat.HTML)
    with pytest.raises(errors.BadRequest, match="not empty"):
        api.delete(folder)
    with pytest.raises(errors.BadRequest, match="root"):
        api.delete("/Workspace/", recursive=True)
    cut_form = f'--b\r\nContent-Disposition: form-data; name="path"\r\n\r\n{lock}'
    form = {"Content-Type": "multipart/form-data; boundary=b"}
    assert send(workspace, "POST", "/api/2.0/workspace/import", cut_form, **form)[0] == 400
    assert (kinds_in(workspace, folder), api.download(lock).read()) == ({"deploy.lock": "FILE"}, b"mine")

    api.delete(folder, recursive=True)
    for call in (api.get_status, api.export, api.delete):
        with pytest.raises(errors.ResourceDoesNotExist):
            call(lock)
    assert api.get_status(f"/Users/{workspace.current_user.me().user_name}").object_type == ObjectType.DIRECTORY


def test_tasks_and_clients_share_volume_files(workspace, volume, caplog):
    path = f"{volume}/in/ä b+c%20#.bin"
    workspace.files.upload(path, io.BytesIO(ALL_BYTES))
    run_code(workspace, f"open('{volume}/out.bin', 'wb').write(open('{path}', 'rb').read()[::-1])")

    assert workspace.files.download(f"{volume}/out.bin").contents.read() == ALL_BYTES[::-1]
    assert send(workspace, "GET", f"/api/2.0/fs/files{quote(path)}", Range="bytes=65-67") == (206, b"ABC")
    metadata = workspace.files.get_metadata(path)
    (entry,) = workspace.files.list_directory_contents(f"{volume}/in")
    assert (entry.path, entry.file_size, int(metadata.content_length)) == (path, len(ALL_BYTES), len(ALL_BYTES))
    assert email.utils.parsedate_to_datetime(metadata.last_modified).timestamp() == entry.last_modified // 1000
    assert not caplog.records


def test_a_directory_is_paged_while_its_files_are_deleted(workspace, volume):
    files = workspace.files
    files.create_directory(f"{volume}/many")
    for number in range(5):
        files.upload(f"{volume}/many/{number}", io.BytesIO(b"old"))
    files.upload(f"{volume}/many/0", io.BytesIO(b"new"), overwrite=True)
    with pytest.raises(errors.AlreadyExists):
        files.upload(f"{volume}/many/0", io.BytesIO(b"newer"), overwrite=False)
    with pytest.raises(errors.ResourceConflict):
        files.create_directory(f"{volume}/many/0/below")
    with pytest.raises(errors.BadRequest, match="not empty"):
        files.delete_directory(f"{volume}/many")
    assert files.download(f"{volume}/many/0").contents.read() == b"new"
    assert len(workspace.api_client.do("GET", f"/api/2.0/fs/directories{volume}/many?page_size=2")["contents"]) == 2

    deleted = []
    for entry in files.list_directory_contents(f"{volume}/many", page_size=2):
        files.delete(entry.path)
        deleted.append(entry.name)
    assert deleted == list("01234")
    files.get_directory_metadata(f"{volume}/many")
    files.delete_directory(f"{volume}/many")
    for call in (files.get_directory_metadata, files.get_metadata, files.download, files.delete):
        with pytest.raises(errors.NotFound):
            call(f"{volume}/many")


def test_a_path_that_leaves_its_root_is_refused(workspace, folder, volume, tmp_path):
    (tmp_path / "own.txt").write_text("own")
    links = {"out": str(tmp_path), "own.txt": f"{tmp_path}/own.txt", "dangling": f"{tmp_path}/absent"}
    run_code(
        workspace,
        f"import os\nfor root in {folder, volume}:\n for n, to in {links}.items(): os.symlink(to, f'{{root}}/{{n}}')",
    )
    climb = "../" * 20 + str(tmp_path)[1:]
    tails = ["out/own.txt", "out/new", "own.txt", "dangling", f"{climb}/own.txt", f"{climb}/new", "a\0b"]

    for tail in tails:
        for spelled in (quote(tail), quote(tail, safe="").replace(".", "%2e")):
            for method in ("GET", "HEAD", "PUT", "DELETE"):
                for kind in ("files", "directories"):
                    assert send(workspace, method, f"/api/2.0/fs/{kind}{volume}/{spelled}")[0] == 400, (method, tail)
            assert send(workspace, "GET", f"/api/2.0/workspace-files{folder}/{spelled}")[0] == 400, tail
        assert import_file(workspace, f"{folder}/{tail}", b"theirs") == 400, tail
        for call in (workspace.workspace.export, workspace.workspace.mkdirs, workspace.workspace.delete):
            with pytest.raises(errors.InvalidParameterValue):
                call(f"{folder}/{tail}")
    assert (kinds_in(workspace, folder), list(workspace.files.list_directory_contents(volume))) == ({}, [])
    workspace.workspace.delete(folder, recursive=True)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"own.txt": "own"}
