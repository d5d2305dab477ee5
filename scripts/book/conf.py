"""Sphinx's settings."""

from keyword import kwlist

from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

project = html_title = "Python on a chessboard"
extensions = ["myst_parser", "sphinx.ext.githubpages"]
include_patterns = ["*.md"]

# A lesson's quotes are often Python's own, and its starters are wrong on purpose.
smartquotes = False
suppress_warnings = ["misc.highlighting_failure"]
highlight_language = "text"

myst_enable_extensions = ["attrs_block"]
myst_heading_anchors = 3
myst_heading_slug_func = "scripts.book.markup.anchor"

html_theme = "furo"
html_static_path = ["book.css"]
html_css_files = ["book.css"]
html_copy_source = html_show_copyright = html_use_index = html_permalinks = False
html_theme_options: dict[str, object] = {"top_of_page_buttons": []}
pygments_style = "a11y-light"
pygments_dark_style = "a11y-dark"


class EnglishAndPython(SearchEnglish):
    """The search leaves out common words, but `if`, `for` and `while` are what readers look for."""

    stopwords = SearchEnglish.stopwords - set(kwlist)


def setup(app: Sphinx) -> None:
    app.add_search_language(EnglishAndPython)
