"""The games explorer in real JupyterLab: uploads, pastes and replays."""

import re

import pytest
from playwright.sync_api import expect

from chesslessons.games.source import MAX_SIZE

MATE = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#"
NAME = "<img src=x onerror=alert(1)> $x^2$"


@pytest.fixture
def explorer(lab):
    lab.write("games.ipynb", [f"from chesslessons import explore_games\nexplore_games({MATE!r})"])
    lab.open("games.ipynb")
    lab.run_all()
    explorer = lab.output(0).locator(".chesslessons-games")
    expect(explorer).to_contain_text("1 game read.")
    expect(explorer.locator('[data-mark="piece e2 P"]')).to_be_attached()
    yield explorer
    assert lab.errors == []


def upload(explorer, path):
    with explorer.page.expect_file_chooser() as asked:
        explorer.get_by_role("button", name="Upload a PGN file").click()
    asked.value.set_files(path)


def paste(explorer, text):
    explorer.get_by_label("Paste moves here").fill(text)
    explorer.get_by_role("button", name="Read the moves").click()


def chart(explorer, words):
    return explorer.get_by_alt_text(re.compile(re.escape(words)))


def test_the_first_game_is_charted_and_plays_to_its_end(explorer):
    expect(chart(explorer, "queen: 2; rook: 0; bishop: 1; knight: 2; pawn: 2")).to_be_visible()
    explorer.get_by_role("tab", name="Knight landings").click()
    expect(chart(explorer, "c6 (1), f6 (1)")).to_be_visible()
    explorer.get_by_role("button", name="Play").click()
    expect(explorer.locator('[data-mark="piece f7 Q"]')).to_be_attached()
    explorer.get_by_role("button", name="Back").click()
    expect(explorer.locator('[data-mark="piece h5 Q"]')).to_be_attached()

    paste(explorer, "1. d4 d5")
    expect(chart(explorer, "knight: 0; pawn: 2")).to_be_visible()
    explorer.get_by_role("button", name="Play").click()
    expect(explorer.locator('[data-mark="piece d5 p"]')).to_be_attached()


def test_an_upload_with_a_problem_and_an_odd_name(explorer, tmp_path):
    games = f'[White "{NAME}"]\n1. Sf3 *\n[White "{NAME}"]\n1. Sf6 *\n[White "Zoë"]\n1. Sc3 Sc6 *'
    path = tmp_path / "club.pgn"
    path.write_text(games, encoding="utf-16")
    upload(explorer, path)
    expect(explorer).to_contain_text("club.pgn: 2 games read. 1 left out")
    expect(explorer.get_by_text(f"Game 2 ({NAME} - ?), move 1: 'Sf6' is illegal")).to_be_visible()
    expect(explorer.locator("img[src=x], mjx-container")).to_have_count(0)
    explorer.get_by_role("tab", name="Moves per piece").click()
    expect(chart(explorer, "knight: 1;")).to_be_visible()
    explorer.get_by_label("Game", exact=True).select_option(index=1)
    expect(chart(explorer, "knight: 2;")).to_be_visible()
    explorer.get_by_label("Chart all games").check()
    expect(chart(explorer, "knight: 3;")).to_be_visible()

    path.write_text(games.replace("Sf6", "Sh3"), encoding="utf-8")
    upload(explorer, path)
    expect(explorer).to_contain_text("club.pgn: 3 games read.")


def test_a_paste_whose_language_must_be_chosen(explorer):
    paste(explorer, "1. e4 e5 2. Pf3 Pc6")
    expect(explorer.get_by_text("'Pf3' is ambiguous")).to_be_visible()
    explorer.get_by_label("Language").select_option(label="Dutch")
    expect(chart(explorer, "knight: 2; pawn: 2")).to_be_visible()
    paste(explorer, "")
    expect(explorer).to_contain_text("it is empty")


def test_uploads_larger_than_one_message(explorer, tmp_path):
    path = tmp_path / "archive.pgn"
    game = f"1. Nf3 {{{'long ' * 800}}} Nf6 {'Ng1 Ng8 Nf3 Nf6 ' * 5}*\n"
    path.write_text(game * 3000, encoding="utf-8")
    assert path.stat().st_size > 11 * 2**20
    upload(explorer, path)
    expect(explorer.locator(".widget-hprogress")).to_be_visible()
    expect(explorer).to_contain_text("3,000 games read.", timeout=120_000)
    explorer.get_by_role("tab", name="Knight landings").click()
    assert explorer.bounding_box()["height"] <= 480
    search = explorer.get_by_placeholder("Find a game")
    search.fill("2999")
    search.press("Enter")
    expect(explorer.get_by_label("Game", exact=True).locator("option")).to_have_count(1)

    with path.open("wb") as file:
        file.truncate(MAX_SIZE + 1)
    upload(explorer, path)
    expect(explorer).to_contain_text("archive.pgn: This is too large")


def test_it_fits_a_slide_and_a_narrow_window(lab, explorer):
    lab.resize(1280, 720)
    explorer.get_by_role("tab", name="Knight landings").click()
    assert explorer.bounding_box()["height"] <= 480
    lab.command("application:toggle-left-area")
    lab.resize(480, 900)
    lab.page.wait_for_function(
        """box => box.clientWidth < 480 && [...box.querySelectorAll("img, svg, select, button")]
            .every(part => part.getBoundingClientRect().right <= innerWidth)""",
        arg=explorer.element_handle(),
    )


def test_a_reopened_notebook_shows_the_chart(lab, explorer):
    lab.save()
    lab.reopen()
    expect(lab.output(0).get_by_text("Run this cell to use it")).to_be_visible()
    expect(lab.output(0).locator("img").first).to_be_visible()
