"""Make second.zip with the released code, from a checkout of commit 60b05c8.

cd CHECKOUT && uv run python PATH/TO/make_second.py
"""

import re
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

sys.path.insert(0, "")

from chesslessons.cli import main
from tests.notebooks.lessons import NOTEBOOKS, read, run, solved

EXAMPLES = re.findall(r"```python\n(.*?)```", Path("docs/own-exercises.md").read_text(), re.S)

with TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "week.py").write_text("\n".join(EXAMPLES))
    main(["handout", str(folder / "week.py"), "--out", str(folder / "handout")])
    (work := folder / "work").mkdir()
    for path in (path for path in NOTEBOOKS if path.name.startswith(("02", "04b"))):
        with TemporaryDirectory() as scratch:  # It gets a copy of every lesson.
            nbformat.write(run(solved(read(path)), scratch), work / path.name)
            with (work / "progress.jsonl").open("ab") as record:
                record.write(Path(scratch, "progress.jsonl").read_bytes())
    with zipfile.ZipFile(Path(__file__).with_name("second.zip"), "w", zipfile.ZIP_LZMA) as archive:
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".py", ".ipynb", ".jsonl"):
                archive.write(path, path.relative_to(folder))
