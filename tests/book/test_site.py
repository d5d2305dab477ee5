"""The built site: where its links lead, what is folded away, and what is left out."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

from tests.book.building import ROOT, build, command, pages_of
from tests.notebooks.lessons import NOTEBOOKS, exercise_cells, read

pytestmark = pytest.mark.slow
each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book") / "a new földer"
    return build(folder, "--repository", "https://github.com/owner/chess")


@pytest.fixture(scope="module")
def pages(site):
    return pages_of(site)


def letters(text):
    """What is left of a text in both Markdown and HTML."""
    return re.sub(r"[\W_\d]", "", re.sub(r"\]\([^)]*\)|```\w*", "", text))


def test_every_link_and_anchor_leads_somewhere_inside_the_folder(site, pages):
    assert set(pages) >= {"index.html", "glossary.html", "search.html"}
    for name, page in pages.items():
        for tag in page.select("[href], [src], form[action]"):
            url = urlsplit(tag.get("href") or tag.get("src") or tag["action"])
            if url.netloc:
                assert tag.name == "a", f"{name} loads {tag}"
                continue
            file = unquote(url.path) or name
            assert not file.startswith(("/", "..")) and (site / file).is_file(), (name, tag)
            assert not url.fragment or pages[file].find(id=unquote(url.fragment)), (name, tag)
    for style in site.rglob("*.css"):
        assert not re.search(r"""@import|url\(['"]?(https?:)?//""", style.read_text("utf-8"))


@each_lesson
def test_a_lesson_is_in_the_contents_and_leads_to_its_notebook(site, pages, path):
    assert pages["index.html"].article.find(href=f"{path.stem}.html")
    page = pages[f"{path.stem}.html"].article
    assert (site / page.select_one("a[download]")["href"]).read_bytes() == path.read_bytes()
    binder = f"https://mybinder.org/v2/gh/owner/chess/HEAD?urlpath=lab/tree/{path.name}"
    assert page.find(href=binder)


@each_lesson
def test_all_prose_is_there_and_every_picture_has_words(pages, path):
    page, cells = pages[f"{path.stem}.html"].article, read(path).cells
    text = letters(page.get_text())
    for cell in cells:
        for paragraph in cell.source.split("\n\n") if cell.cell_type == "markdown" else ():
            assert letters(paragraph) in text, paragraph
    alts = [image["alt"] for image in page.select("img")]
    assert all(alts)
    for cell in cells:
        for output in () if "chesslessons" in cell.metadata else cell.get("outputs", ()):
            assert "image/png" not in output.get("data", {}) or (
                output.metadata["image/png"]["alt"] in alts
            )


@each_lesson
def test_each_prediction_has_its_output_and_its_explanation_folded(pages, path):
    page, cells = pages[f"{path.stem}.html"].article, read(path).cells
    folds = page.select("details.book-answer")
    # A prediction that is clicked on a board has that board for its question.
    asked = [bool(re.search(r"\*\*Predict first(?!:\*\* click)", cell.source)) for cell in cells]
    assert len(folds) == sum(asked)
    assert not page.select("details[open], details h2")
    for fold in folds:
        assert "Predict first" not in fold.get_text()
    for index, cell in enumerate(cells):
        if cell.metadata.get("collapsed"):
            fold = folds[sum(asked[:index]) - 1]
            assert fold.select(".book-output")
            assert fold.find_previous("pre").get_text().strip() == cell.source.strip()
            after = cells[index + 1]
            if after.cell_type == "markdown" and not after.source.startswith("#"):
                leads_into_code = cells[index + 2].cell_type == "code"
                assert (letters(after.source) in letters(fold.get_text())) != leads_into_code


@each_lesson
def test_no_fold_hides_the_words_that_lead_into_the_next_code(pages, path):
    folds = pages[f"{path.stem}.html"].article.select("details.book-answer")
    hidden = letters(" ".join(fold.get_text() for fold in folds))
    for text, code in pairwise(read(path).cells):
        if (text.cell_type, code.cell_type) == ("markdown", "code"):
            assert letters(text.source) not in hidden


@pytest.mark.parametrize(
    ("lesson", "answer"),
    [
        ("00_start_here", "multiplying comes before adding"),
        ("01b_your_own_functions", "hands back a special value"),
        ("02b_is_it_a_jump", "Every other number or string counts as true"),
        ("04a_a_board_made_of_lists", "A change through either name is seen through both"),
    ],
)
def test_an_explanation_is_folded_although_more_code_follows(pages, lesson, answer):
    folds = pages[f"{lesson}.html"].article.select("details.book-answer")
    assert any(letters(answer) in letters(fold.get_text()) for fold in folds)


def test_a_prediction_with_no_code_is_folded_too(pages):
    assert "63 is odd" in pages["06_advanced_challenge.html"].select_one(".book-answer").get_text()


@each_lesson
def test_each_exercise_has_its_starter_and_its_hints_one_inside_the_other(pages, path):
    page = pages[f"{path.stem}.html"].article
    exercises = [exercise for exercise, _ in exercise_cells(read(path))]
    for exercise, hints in zip(exercises, page.select(".book-hints"), strict=True):
        for depth, hint in enumerate(exercise.hints, 1):
            shown = hints.select_one(" > ".join([":scope", *["details"] * depth, "p"]))
            assert shown.get_text() == hint.replace("`", "")
        if exercise.magic == "%%trace":
            entries = [entry.get_text() for entry in hints.find_previous("table").select("th, td")]
            assert entries == re.findall(r"\| (.*?) *(?= \|)", exercise.starter)
        elif "no code to write" in exercise.starter:
            assert hints.find_previous_sibling().img
        else:
            assert exercise.starter.strip() in hints.find_previous(class_="highlight").get_text()


@each_lesson
def test_an_exercise_that_is_done_in_the_head_has_an_answer_to_unfold(pages, path):
    page = pages[f"{path.stem}.html"].article
    exercises = [exercise for exercise, _ in exercise_cells(read(path))]
    for exercise, hints in zip(exercises, page.select(".book-hints"), strict=True):
        fold = hints.find_next_sibling("details", class_="book-solution")
        if re.search("· (Predict|Trace|Order):", hints.find_previous("h2").get_text()):
            assert re.sub(r"[\s|]", "", exercise.solution) in re.sub(r"[\s|]", "", fold.get_text())
        else:
            assert not fold


def test_no_board_to_play_on_is_folded_away(pages):
    for page in pages.values():
        for fold in page.select("details.book-answer"):
            assert "You can use it in the notebook" not in fold.get_text()


def test_nothing_is_left_of_a_learners_state_or_of_widgets(pages):
    left = "Not attempted|model not found|exercises passed|holds no code|Saved \\w+\\.py"
    left += "|Run this cell to (use it|see what it shows)|To move a line, click|<picture:"
    left += "|not written yet|There is no function called|reads nothing and prints nothing"
    for page in pages.values():
        assert not re.search(left, page.article.get_text())
        assert not page.article.select("button")


def test_each_new_word_leads_to_its_entry_in_the_glossary(pages):
    words = re.findall(
        r"^\| \*\*`?(.+?)`?\*\*", (ROOT / "notebooks/glossary.md").read_text("utf-8"), re.M
    )
    links = [a for page in pages.values() for a in page.article.select("a[href*='#term-']")]
    assert sorted(link.get_text() for link in links) == sorted(words)
    for link in links:
        entry = pages["glossary.html"].find(id=link["href"].partition("#")[2])
        assert entry.get_text() == link.get_text()
        assert "Dutch:" in entry.find_next("dd").get_text()


def test_each_entry_of_the_glossary_leads_to_the_section_that_teaches_it(pages):
    headings = {}
    for term in pages["glossary.html"].select("dt"):
        file, _, anchor = term.find_next("dd").select("a")[-1]["href"].partition("#")
        section = pages[file].find(id=unquote(anchor)).find_next(["h1", "h2"])
        assert section.name == "h2", term
        headings[term.get_text()] = section.get_text()
    assert headings["kernel"] == "What Python remembers"
    assert headings["KeyError"] == "A key that is not there"


def test_a_folder_of_other_files_gets_one_line_and_no_build(tmp_path):
    (tmp_path / "notes.txt").touch()
    result = command(tmp_path)
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "holds other files" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
