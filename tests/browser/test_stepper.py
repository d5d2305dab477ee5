import nbformat
from playwright.sync_api import expect

PROGRAM = """\
%%program string_correction.py
line = input("Text: ")
for character in line:
    kept = ""
    if not character.isnumeric():
        kept += character
print(kept.title())"""


def test_stepping_by_mouse_and_keyboard_also_after_reopening(lab):
    step = 'step_through("string-correction", "string_correction.py")'
    lab.write("steps.ipynb", ["from chesslessons import step_through", PROGRAM, step])
    lab.open("steps.ipynb")
    lab.run_all()
    lab.save()
    lab.reopen()
    cell = lab.cell(2)
    now, screen = cell.locator("[data-part=sentence]"), cell.locator("[data-part=screen]")
    expect(now).to_contain_text("Next is line 2.")
    cell.get_by_role("button", name="Next").click()
    expect(cell.locator("[data-box]")).to_contain_text("line = 'c4at'")
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.press("Enter")
    expect(cell).to_contain_text("Step 4 of")
    cell.get_by_role("slider").focus()
    lab.page.keyboard.press("End")
    expect(now).to_contain_text("The end.")
    expect(screen).to_have_text("Text: c4at\nT")
    assert lab.errors == []


def test_a_cell_is_stepped_through_and_an_untrusted_copy_shows_a_still(lab):
    define = "def add(path):\n    path.append('b3')\n    return len(path)"
    lab.write("cell.ipynb", [define, "%%steps\ntour = ['a1']\nadd(tour)", "1"])
    lab.open("cell.ipynb")
    lab.run_all()
    output = lab.output(1)
    boxes, shared = output.locator("[data-box]"), output.locator("[data-shared]")
    expect(output).to_contain_text("Step 1 of 6")
    output.get_by_role("button", name="Back").click()
    height = output.bounding_box()["height"]
    output.get_by_role("button", name="Next").dblclick()
    expect(boxes).to_have_count(2)
    expect(shared).to_contain_text("['a1']")
    output.locator("[data-part=listing]").click()
    lab.page.keyboard.press("ArrowRight")
    expect(shared).to_contain_text("['a1', 'b3']")
    lab.page.keyboard.press("End")
    expect(boxes).to_have_count(1)
    expect(output).to_contain_text("add(['a1']) has ended")
    lab.page.keyboard.press("ArrowLeft")
    expect(boxes.last).to_contain_text("returns 2")
    assert output.bounding_box()["height"] == height
    lab.page.keyboard.press("Shift+Enter")
    expect(output).to_contain_text("Step 1 of 6")

    lab.save()
    copy = lab.read()
    copy.metadata["title"] = "No longer the notebook that was signed"
    nbformat.write(copy, lab.folder / "copy.ipynb")
    lab.open("copy.ipynb")
    output = lab.output(1)
    expect(output).to_contain_text("Step 5 of 6. Run the cell to go through all the steps.")
    expect(output.get_by_role("button", name="Next")).to_have_count(0)
    code, card = (output.get_by_text(text).bounding_box() for text in ("def add", "one list for"))
    assert card["x"] > code["x"] + code["width"]
    lab.run(0)
    lab.run(1)
    expect(output).to_contain_text("Step 1 of 6")
    assert lab.errors == []


HEIGHTS_AT_ONCE = """(stepper, widths) => widths.map(width => {
    stepper.style.width = `${width}px`;
    const slider = stepper.querySelector("input");
    return Array.from({ length: Number(slider.max) + 1 }, (_, step) => {
        slider.value = step;
        slider.oninput();
        return stepper.offsetHeight;
    });
})"""


def test_objects_stay_inside_and_the_height_follows_the_width_at_once(lab):
    """A slide tries several widths within one frame, and must get the true height for each."""
    code = "class Square:\n    pass\nboard = Square()\nboard.all = [Square() for n in range(9)]"
    lab.write("objects.ipynb", [f"%%steps\n{code}"])
    lab.open("objects.ipynb")
    lab.run_all()
    stepper = lab.output(0).locator("[data-part=stepper]")
    expect(stepper).to_contain_text("Step 1 of 4")
    narrow, wide = stepper.evaluate(HEIGHTS_AT_ONCE, [400, 800])
    assert len(set(narrow)) == len(set(wide)) == 1 and narrow[0] > wide[0]
    expect(stepper.locator("[data-shared]")).to_have_count(10)
    assert stepper.evaluate("stepper => stepper.scrollWidth <= stepper.clientWidth")
    assert lab.errors == []
