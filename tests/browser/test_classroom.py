"""Downloads, the upload, the course map and the kernel's reminders, in real JupyterLab."""

import zipfile

from playwright.sync_api import expect

from tests.classroom.samples import RIGHT, STRAIGHT_LINES, write_files


def download(lab, index, label):
    with lab.page.expect_download() as waiting:
        lab.output(index).get_by_role("button", name=label).click()
    return waiting.value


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

    lab.set_text(1, program + "# changed, but not run\n" + RIGHT)
    lab.save()
    download(lab, 2, "Download solution.py")
    expect(lab.output(2)).to_contain_text("cell differs from this file")


def test_a_backup_goes_out_and_comes_back(lab, tmp_path):
    lab.write("b.ipynb", ["from chesslessons import backup", "backup()"])
    lab.open("b.ipynb")
    lab.run_all()
    write_files(lab.folder, {"lost.py": "x = 1", "changed.py": "old"})
    file = download(lab, 1, "Download my work")
    file.save_as(saved := tmp_path / file.suggested_filename)
    assert {"lost.py", "00_start_here.ipynb"} <= set(zipfile.ZipFile(saved).namelist())

    def upload(path):
        with lab.page.expect_file_chooser() as waiting:
            lab.output(1).get_by_role("button", name="Bring a backup back").click()
        waiting.value.set_files(path)

    (lab.folder / "lost.py").unlink()
    write_files(lab.folder, {"changed.py": "new"})
    upload(saved)
    expect(lab.output(1)).to_contain_text("lost.py is back")
    texts = [(lab.folder / f"{n}.py").read_bytes() for n in ("lost", "changed", "changed_restored")]
    assert texts == [b"x = 1", b"new", b"old"]
    upload(saved)
    expect(lab.output(1)).to_contain_text("no work that is not here already")
    upload(write_files(tmp_path, {"big.zip": bytes(12_000_000)}) / "big.zip")
    expect(lab.output(1)).to_contain_text("big.zip is not a zip file")


def test_the_map_counts_a_saved_pass_and_its_links_open_lessons(lab):
    set_up = "from chesslessons import check, progress"
    lab.write("m.ipynb", [set_up, 'check("board-squares", 64)', "progress()"])
    lab.open("m.ipynb")
    lab.run_all()
    lab.save()
    lab.run(2)
    expect(lab.output(2).get_by_label("board-squares: passed")).to_be_visible()
    assert lab.output(2).bounding_box()["height"] < 450
    lab.output(2).get_by_role("link", name="01 ").click()
    expect(lab.page.get_by_role("tab", name="01_square_names.ipynb")).to_be_visible()


def test_after_a_restart_an_error_says_what_to_run(lab):
    cells = ["from chesslessons import check", 'check("board-squares", squares)', "sqares"]
    lab.write("r.ipynb", [*cells, "%%program hello.py\nprint(1)"])
    lab.open("r.ipynb")
    lab.run(0)
    lab.run(1)
    expect(lab.output(1)).to_contain_text("your answer under the name 'squares'")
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
