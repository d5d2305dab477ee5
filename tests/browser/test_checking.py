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
    now, screen = cell.locator("[data-part=now]"), cell.locator("[data-part=screen]")
    expect(now).to_have_text("Next to run: line 2.")
    cell.get_by_role("button", name="Next").click()
    expect(now).to_contain_text("line = 'c4at'")
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.press("Enter")
    expect(cell).to_contain_text("Step 4 of")
    cell.get_by_role("slider").focus()
    lab.page.keyboard.press("End")
    expect(now).to_contain_text("The end.")
    expect(screen).to_have_text("Text: c4at\nT")
    assert lab.errors == []
