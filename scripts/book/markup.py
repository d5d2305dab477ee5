"""Pieces of MyST, the Markdown that Sphinx reads."""

import re


def fenced(language: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def html(text: str) -> str:
    return fenced("{raw} html", text)


def aside(text: str) -> str:
    """A line that is the reading edition's own, and not the lesson's."""
    return f"{{.book-aside}}\n{text}"


def folded(title: str, blocks: list[str], style: str = "book-answer") -> list[str]:
    start = f'<details class="{style}"><summary>{title}</summary>'
    return [html(start), *blocks, html("</details>")]


def with_page_links(text: str) -> str:
    """Lead each link to a lesson's notebook to its page."""
    return re.sub(r"(\]\([\w-]+)\.ipynb\b", r"\1.md", text)


def anchor(heading: str) -> str:
    """Name a heading as JupyterLab does, since the lessons' links are written for it."""
    return heading.replace(" ", "-")
