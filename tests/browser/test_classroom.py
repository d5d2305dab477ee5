"""Downloads, the upload, the course map and the kernel's reminders, in real JupyterLab."""

import os
import subprocess
import sys
import zipfile

from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from chesslessons.exercises.course import COURSE
from lessontutor.work.workfolder import write_trusted
from tests.browser.lab import PANEL, Lab, start_server
from tests.released.fixtures import HERE, packed
from tests.work.samples import RIGHT, STRAIGHT_LINES, write_files, zip_of


def download(lab, index, label):
    with lab.page.expect_download() as waiting:
        lab.output(index).get_by_role("button", name=label).click()
    return waiting.value


def upload(lab, index, path):
    with lab.page.expect_file_chooser() as waiting:
        lab.output(index).get_by_role("button", name="Bring a backup back").click()
    waiting.value.set_files(path)


def type_at_the_end(lab, index, text):
    lab.cell(index).locator(".cm-content").click()
    lab.page.keyboard.press("Control+End")
    lab.page.keyboard.type(text)


def test_the_hand_in_is_the_file_as_it_is_at_the_click(lab):
    program = "%%program knight_move.py\n"
    lab.write("h.ipynb", ["from chesslessons import hand_in", "", 'hand_in("knight-move")'])
    lab.open("h.ipynb")
    lab.run_all()
    expect(lab.output(2)).to_contain_text("nothing to hand in yet")
    for source, words in [(STRAIGHT_LINES, "does not pass yet"), (RIGHT, "passes the check")]:
        lab.set_text(1, program + source)
        lab.run(1)
        file = download(lab, 2, "Download solution.py")
        assert file.suggested_filename == "solution.py"
        assert file.path().read_bytes() == source.encode()
        expect(lab.output(2)).to_contain_text(words)

    type_at_the_end(lab, 1, "# changed, but not run")
    download(lab, 2, "Download solution.py")
    expect(lab.output(2)).to_contain_text("cell differs from this file")


def test_the_two_parts_of_a_homework_get_different_names_and_still_run(lab, tmp_path):
    parts = [COURSE.find("chess-moves"), COURSE.find("string-correction")]
    first, second = (f"%%program {part.filename}\n" for part in parts)
    cells = [first + parts[0].solution, 'hand_in("chess-moves")']
    cells += [second + parts[1].starter, 'hand_in("string-correction")']
    lab.write("h.ipynb", [*cells, 'hand_in("chess-moves", "string-correction")'])
    lab.open("h.ipynb")
    lab.run_all()
    files = [download(lab, 1, "Download solution.py")]
    expect(lab.output(1)).to_contain_text("do not replace it")

    lab.set_text(2, second + parts[1].solution)
    lab.run(2)
    lab.run(3)
    files.append(download(lab, 3, "Download string_correction.py"))
    files.append(download(lab, 1, "Download solution.py"))  # This button is from before.
    expect(lab.output(1).get_by_role("button")).to_have_text("Download chess_moves.py")
    files += [download(lab, 4, f"Download {part.filename}") for part in parts]

    moves = ("N", "Please select a chess piece: There were 2 moves made with N.")
    words = ("13H3e1llo0 312w20orl3d!432", "Hello World!")
    expected = [("solution.py", *moves), ("string_correction.py", *words)]
    expected += [("chess_moves.py", *moves)] * 2 + expected[1:]
    for file, (name, typed, printed) in zip(files, expected, strict=True):
        assert file.suggested_filename == name
        file.save_as(path := tmp_path / "downloads" / name)
        run = subprocess.run([sys.executable, path], input=typed, capture_output=True, text=True)
        assert run.stdout.strip().endswith(printed)


def test_a_backup_goes_out_and_comes_back(lab, tmp_path):
    lab.write("b.ipynb", ["from chesslessons import backup", "backup()"])
    lab.open("b.ipynb")
    lab.run_all()
    write_files(lab.folder, {"lost.py": "x = 1", "changed.py": "old"})
    file = download(lab, 1, "Download my work")
    file.save_as(saved := tmp_path / file.suggested_filename)
    assert {"lost.py", "00_start_here.ipynb"} <= set(zipfile.ZipFile(saved).namelist())

    (lab.folder / "lost.py").unlink()
    write_files(lab.folder, {"changed.py": "new"})
    upload(lab, 1, saved)
    expect(lab.output(1)).to_contain_text("lost.py is back")
    texts = [(lab.folder / f"{n}.py").read_bytes() for n in ("lost", "changed", "changed_restored")]
    assert texts == [b"x = 1", b"new", b"old"]
    upload(lab, 1, saved)
    expect(lab.output(1)).to_contain_text("no work that is not here already")
    upload(lab, 1, write_files(tmp_path, {"big.zip": bytes(12_000_000)}) / "big.zip")
    expect(lab.output(1)).to_contain_text("big.zip is not a zip file")


def test_a_restored_lesson_is_safe_from_a_tab_and_its_program_can_be_edited(lab):
    name = "08_string_correction.ipynb"
    lab.write("t.ipynb", ["backup()", "%%program string_correction.py\nprint(1)"])
    lab.open(name)
    lab.go_to("t.ipynb")
    lab.run(0)
    upload(lab, 0, HERE / "backup.zip")
    expect(lab.output(0)).to_contain_text("is back as 08_string_correction_restored.ipynb")
    lab.run(1)
    expect(lab.output(1)).to_have_text("Saved string_correction.py.")
    lab.go_to(name)
    lab.save()
    restored = (lab.folder / "08_string_correction_restored.ipynb").read_bytes()
    assert restored == zipfile.ZipFile(HERE / "backup.zip").read(name)


def test_a_large_backup_comes_back_in_a_plain_jupyterlab(browser, tmp_path):
    games, name = os.urandom(11_000_000), "chesslessons-backup-2026-09-01-1200.zip"
    write_files(tmp_path, {name: zip_of({"games.pgn": games}), "my-lessons/": ""})
    plain = (sys.executable, "-m", "jupyterlab", "--ServerApp.root_dir=my-lessons")
    with start_server(tmp_path, plain) as server:
        lab = Lab(server, browser)
        lab.write("p.ipynb", ["from chesslessons import backup\nbackup()"])
        lab.open("p.ipynb")
        lab.run(0)
        upload(lab, 0, tmp_path / name)
        expect(lab.output(0)).to_contain_text("games.pgn is back")
        lab.close()
    assert (server.folder / "games.pgn").read_bytes() == games


def test_one_click_upgrades_lessons_that_are_open_and_not_saved(lab):
    first, second = "00_start_here.ipynb", "01_square_names.ipynb"
    write_trusted({lab.folder / name: packed(name) for name in (first, second)})
    lab.open(second)
    type_at_the_end(lab, lab.find("top = ..."), "  # Typed in the other tab")
    lab.go_to(first)
    lab.run(lab.find("from chesslessons import"))
    lab.run(place := lab.find("progress()"))
    expect(lab.output(place)).to_contain_text(f"new edition of {first} and {second}")
    type_at_the_end(lab, lab.find("squares = ..."), "  # Typed just now")
    lab.output(place).get_by_role("button", name="Get the new edition").dblclick()
    expect(lab.page.get_by_text("kept in the folder old-editions")).to_be_visible()
    assert "1 answer" in (lab.folder / "old-editions/report.txt").read_text(encoding="utf-8")
    shown = f"{PANEL}.content.widgets.map(cell => cell.model.sharedModel.source).join()"
    for name, exercise, typed in [
        (first, "board-squares", "  # Typed just now"),
        (second, "top-of-column", "  # Typed in the other tab"),
    ]:
        if name == second:
            lab.go_to(second)
        new = COURSE.find(exercise).cell(typed)
        lab.page.wait_for_function(f"new_ => {shown}.includes(new_)", arg=new)
        lab.save()
        assert any(new in cell.source for cell in lab.read(name).cells)
        assert typed.encode() in (lab.folder / "old-editions" / name).read_bytes()


def test_a_fresh_lesson_is_a_click_away(lab):
    lab.open("03_colour_alternation.ipynb")
    lab.set_text(place := lab.find("from chesslessons import"), "fresh_lesson()")
    lab.run(place)
    lab.output(place).get_by_role("link", name="03_colour_alternation_fresh.ipynb").click()
    expect(lab.page.get_by_role("tab", name="03_colour_alternation_fresh.ipynb")).to_be_visible()


def test_the_map_counts_a_saved_pass_and_its_links_open_lessons(lab):
    set_up = "from chesslessons import check, progress"
    lab.write("m.ipynb", [set_up, 'check("board-squares", 8 * 8)', "progress()"])
    lab.open("m.ipynb")
    lab.run_all()
    lab.save()
    lab.run(2)
    expect(lab.output(2).get_by_label("board-squares: passed")).to_be_visible()
    expect(lab.output(2).get_by_role("table").last).to_contain_text("The tour")
    lab.output(2).get_by_role("link", name="01 Square names").click()
    expect(lab.page.get_by_role("tab", name="01_square_names.ipynb")).to_be_visible()


def test_after_a_restart_an_error_says_what_to_run(lab):
    cells = ["side = 8", "side * side", "sqares", "%%program hello.py\nprint(1)"]
    lab.write("r.ipynb", [*cells, 'check("board-squares")'])
    lab.open("r.ipynb")
    lab.run(0)
    lab.run(4)
    expect(lab.output(4)).to_contain_text("your answer under the name squares")
    lab.restart_kernel()
    for index in (1, 2, 3):
        lab.run(index)
    expect(lab.output(1)).to_contain_text("Run All Above Selected Cell")
    assert lab.output(2).inner_text().strip().endswith("name 'sqares' is not defined")
    expect(lab.output(3)).to_contain_text("Saved hello.py")


def test_a_learners_files_hide_no_library(lab):
    files = {f"{name}.py": "1 / 0" for name in ("random", "types", "chess", "chesslessons")}
    write_files(lab.folder / "own", {**files, "mine.py": "word = 'found'"})
    code = "import mine, random\nfrom chesslessons import count_moves\nprint(mine.word)"
    lab.write("own/s.ipynb", [code])
    lab.open("own/s.ipynb")
    lab.run_all()
    expect(lab.output(0)).to_have_text("found")


def test_a_link_opens_a_text_beside_the_lessons_rendered_and_at_its_heading(lab):
    words = "".join(f"## Word {number}\n\nIt *means* something.\n\n" for number in range(80))
    write_files(lab.folder, {"words.md": f"# Words\n\n{words}"})
    lab.write("l.ipynb", [new_markdown_cell("[one](words.md#Word-50), [two](words.md#Word-20)")])
    lab.open("l.ipynb")
    for link, heading in (("one", "Word 50"), ("two", "Word 20")):  # It is open the second time.
        lab.page.get_by_role("tab", name="l.ipynb").click()
        lab.page.get_by_role("link", name=link, exact=True).click()
        expect(lab.page.locator(".jp-MarkdownViewer h2", has_text=heading)).to_be_in_viewport()


def test_the_course_map_fits_a_narrow_window(lab):
    squares = COURSE.find("board-squares")
    lab.write("m.ipynb", [squares.cell(squares.solution), "progress()"])
    lab.resize(480, 900)
    lab.open("m.ipynb")
    lab.command("application:toggle-left-area")
    lab.run_all()
    table = lab.output(1).get_by_role("table").first
    expect(table).to_contain_text("next:")
    box = table.bounding_box()
    assert box["x"] + box["width"] <= 480
