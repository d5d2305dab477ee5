"""Small programs, notebooks and zips for the classroom's tests."""

import io
import json
import zipfile

RIGHT = """\
a = input()
b = input()
steps = abs(ord(a[0]) - ord(b[0])) * abs(int(a[1]) - int(b[1]))
print("a knight", "can" if steps == 2 else "cannot", "jump from", a, "to", b)
"""
STRAIGHT_LINES = RIGHT.replace(" * ", " + ").replace("== 2", "== 3")


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir()
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def cell(source, exercise=None, outputs=()):
    metadata = {"chesslessons": {"exercise": exercise}} if exercise else {}
    lines = source.splitlines(keepends=True)
    return {"cell_type": "code", "source": lines, "metadata": metadata, "outputs": list(outputs)}


def checked(exercise, passed, attempted=True):
    note = {"exercise": exercise, "passed": passed, "attempted": attempted}
    output = {"output_type": "display_data", "data": {}, "metadata": {"chesslessons": note}}
    return cell(f'check("{exercise}", answer)', outputs=[output])


def notebook(*cells):
    cells = [cell(item) if isinstance(item, str) else item for item in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
