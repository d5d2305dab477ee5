"""The `chesslessons` command."""

import sys
from pathlib import Path

from chesslessons.classroom import launch, workfolder


def main() -> int:
    words = [word for word in sys.argv[1:] if word != "start"]
    folder = Path(words.pop(0)) if words and words[0][0] != "-" else workfolder.default_folder()
    workfolder.copy_missing(folder)
    if "--no-launch" not in words:
        launch.open_lab(folder, words)
    return 0
