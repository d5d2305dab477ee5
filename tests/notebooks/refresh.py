"""Run the lessons and store their outputs: python -m tests.notebooks.refresh [NUMBER ...]"""

import sys
from tempfile import TemporaryDirectory

import nbformat

from tests.notebooks.lessons import NOTEBOOKS, read, run

WIDGET = "application/vnd.jupyter.widget-view+json"

# jupyterlab-fonts, which comes with jupyterlab-deck, applies these from a notebook's metadata.
STYLES = {
    # A collapsed output would show its first line, and give a "predict first" away.
    ".jp-Cell-outputWrapper .jp-Placeholder-content span": {"font-size": "0"},
    ".jp-Cell-outputWrapper .jp-Placeholder-content::before": {
        "content": "'Predict first. Then run the cell.'",
        "font-style": "italic",
    },
    ":root": {
        "&.jp-Deck": {"--jp-content-font-size1": "20px", "--jp-code-font-size": "17px"},
        "&.jp-Deck .jp-WindowedPanel-outer::after": {"display": "none"},
        # The next slide's cell must be able to take the focus, or the keys stop working.
        "&.jp-Deck .jp-Cell": {"visibility": "visible"},
        "&.jp-Deck .jp-Cell:not(.jp-deck-mod-onscreen) > *": {"visibility": "hidden"},
        "&.jp-Deck .jp-Cell.jp-deck-mod-onscreen": {"padding": "3px 0"},
        "&.jp-Deck h1, &.jp-Deck h2": {"margin": "0 0 8px", "font-size": "32px"},
        "&.jp-Deck .jp-RenderedHTMLCommon table": {"font-size": "18px"},
    },
}


def refresh(path):
    notebook = read(path)
    with TemporaryDirectory() as folder:
        run(notebook, folder)
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": STYLES}
    # These differ from run to run and from machine to machine, and mean nothing once saved.
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if WIDGET in output.get("data", {}):
                output.data[WIDGET]["model_id"] = "0" * 32
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in NOTEBOOKS:
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            refresh(path)
            print(f"{path.name}: {path.stat().st_size // 1000} KB")
