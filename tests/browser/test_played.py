"""Exercises that are played, and clumsy clicks in drills, with a real mouse."""

import re

from playwright.sync_api import expect

from chesslessons.tours import challenge_tour
from lessontutor.work import record
from tests.browser.test_boards import board, button, notes, square, start
from tests.tours import referee

FILE = "from chesslessons.exercises.played import CHALLENGE_TWIN\n"


def play_to_the_flag(output):
    first, last = re.search(r": (\w\d)\. End on (\w\d)", notes(output).text_content()).groups()
    for name in challenge_tour(first, last)[1:]:
        square(output, name).click()


def test_help_spoils_a_challenge_and_a_clean_one_is_on_the_map_at_once(lab):
    (lab.folder / "own.py").write_text(FILE, encoding="utf-8")
    output = start(lab, 'use_exercises("own.py")\ncheck("challenge-twin")', "progress()")
    output.get_by_label("Help").select_option(label="Advice and colours")
    expect(notes(output)).to_contain_text("for practice")
    lab.run(1)
    expect(notes(output := board(lab, 1))).to_contain_text("for practice")
    button(output, "New squares").click()
    expect(notes(output)).to_contain_text("It counts if Help stays off")
    expect(output.get_by_label("Help")).to_have_value("None, with a timer")
    play_to_the_flag(output)
    expect(notes(output)).to_contain_text(re.compile("Passed!.*Your best time"))
    assert [(game.help, game.passed) for game in record.games(lab.folder)] == [("", True)]
    lab.run(2)
    expect(lab.output(2)).to_contain_text("best: challenge-twin")
    assert lab.errors == []


def test_a_double_click_answers_one_question(lab):
    output = start(lab, "drill('name-system')")
    for number in range(1, 11):
        expect(notes(output)).to_contain_text(f"Question {number} of 10.")
        asked = re.search(r"is (\w\d) in\?", notes(output).text_content())[1]
        button(output, referee.SYSTEM_NAMES[referee.system_of(asked)]).dblclick()
    expect(notes(output)).to_contain_text("10 of 10 right first time")
