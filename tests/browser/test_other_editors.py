"""A page with none of JupyterLab's classes, variables or editor, as in VS Code and Colab.

It shows real outputs, each in a plain block. It has just enough of a widget manager to run our
widgets' own code, and it passes their messages to the real widgets in this process.
"""

import base64
import json
import zipfile
from io import BytesIO

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets import Widget, widget_serialization
from playwright.sync_api import expect

from chesslessons import backup, play_knight
from chesslessons.exercises.course import COURSE
from lessontutor.notebook import buttons, session
from tests.notebook.desk import open_desk

VIEW = "application/vnd.jupyter.widget-view+json"
THEMES = {"light": "background:white;color:black", "dark": "background:#1e1e1e;color:white"}
PAGE = """<!doctype html><meta charset="utf-8"><body style="THEME;font-family:sans-serif"><script>
const listeners = {}, states = {};
const tell = (id, event, ...words) => listeners[id + event]?.forEach(hear => hear(...words));
async function mount(id, parent) {
    const state = (states[id] = await stateOf(id));
    const el = parent.appendChild(document.createElement("div"));
    el.className = state._dom_classes.join(" ");
    el.innerHTML = state._model_name === "HTMLModel" ? state.value : "";
    for (const child of state.children ?? []) await mount(child, el);
    if (!state._esm) return;
    document.head.appendChild(document.createElement("style")).textContent = state._css ?? "";
    const file = new Blob([state._esm], { type: "text/javascript" });
    const code = (await import(URL.createObjectURL(file))).default;
    const widget = typeof code === "function" ? code() : code;
    const model = {
        get: name => states[id][name],
        on: (event, hear) => (listeners[id + event] ??= []).push(hear),
        async send(message) {
            for (const [reply, bytes] of await sendTo(id, message))
                tell(id, "msg:custom", reply, bytes.map(list => Uint8Array.from(list)));
            states[id] = await stateOf(id);
            for (const name in states[id]) tell(id, `change:${name}`);
        },
    };
    widget.initialize?.({ model });
    widget.render({ model, el });
}
</script>"""


def widget(name) -> Widget:
    return widget_serialization["from_json"](name, None)


def send_to(name, message):
    replies = []
    widget(name).send = lambda reply, buffers=(): replies.append([reply, list(map(list, buffers))])
    widget(name)._handle_custom_msg(message, [])
    return replies


def block(data):
    if VIEW in data:
        name = f"IPY_MODEL_{data[VIEW]['model_id']}"
        return f"<script>mount('{name}', document.currentScript.parentElement)</script>"
    if png := data.get("image/png"):
        text = png if isinstance(png, str) else base64.b64encode(png).decode()
        return f'<img src="data:image/png;base64,{text}">'
    return data.get("text/html", "")


@pytest.fixture(params=THEMES)
def show(request, browser, tmp_path):
    def show(outputs):
        blocks = (f"<section>{block(output)}</section>" for output in outputs)
        file = tmp_path / "page.html"
        file.write_text(PAGE.replace("THEME", THEMES[request.param]) + "".join(blocks), "utf-8")
        page.goto(file.as_uri())
        return page

    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.expose_function("stateOf", lambda name: json.loads(json.dumps(widget(name).get_state())))
    page.expose_function("sendTo", send_to)
    InteractiveShell.instance()
    yield show
    InteractiveShell.clear_instance()
    page.close()
    assert errors == []


def outputs_of(call):
    with capture_output() as captured:
        call()
    return [output.data for output in captured.outputs]


def colour(locator):
    return locator.evaluate("part => getComputedStyle(part).color")


def test_a_live_board_hides_its_own_stand_ins_and_takes_clicks(show):
    saved = outputs_of(lambda: display(play_knight("a1")))[:2]
    page = show([*saved, *outputs_of(lambda: display(play_knight("d4")))])
    page.get_by_role("gridcell", name="e6").click()
    expect(page.get_by_role("gridcell", name="e6, white knight")).to_be_visible()
    for stand_in in (page.locator("img"), page.get_by_text("This is only a picture")):
        expect(stand_in.first).to_be_visible()
        expect(stand_in.last).to_be_hidden()
    assert colour(page.locator(".chesslessons-notes p").first) == colour(page.locator("body"))


def test_a_button_that_cannot_save_says_so_once(show, tmp_path, monkeypatch):
    monkeypatch.setattr(session, "folder", lambda: tmp_path)
    (tmp_path / "mine.py").write_text("x = 1")
    page = show(outputs_of(backup))
    for is_warned in (True, False):
        with page.expect_download() as waiting:
            page.get_by_role("button", name="Download my work").click()
        assert zipfile.ZipFile(BytesIO(waiting.value.path().read_bytes())).read("mine.py")
        status = expect(page.get_by_role("status"))
        (status.to_contain_text if is_warned else status.not_to_contain_text)(buttons.UNSAVED)


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    order = next(exercise for exercise in COURSE.exercises.values() if exercise.magic == "%%order")
    squares = COURSE.find("board-squares")
    cells = [squares.cell("squares = 8 + 8"), squares.cell(squares.solution), "progress()"]
    cells += [order.cell(order.starter), "%%steps\nrow = 1\nrow = row + 2"]
    with open_desk(tmp_path_factory.mktemp("checks"), "00") as desk:
        for cell in (added := [desk.add(source) for source in cells]):
            desk.run(cell)
    return [output.get("data", {}) for cell in added for output in cell.outputs]


def test_checks_read_well_the_stepper_steps_and_given_lines_say_how_to_move(show, checked):
    page = show(checked)
    for words in ("Not yet", "Correct.", "press Alt + Up", "Step 1 of"):
        expect(page.get_by_text(words).first).to_be_visible()
        assert colour(page.get_by_text(words).first) == colour(page.locator("body"))
    expect(page.get_by_text("Drag the lines")).to_be_hidden()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("Step 2 of")).to_be_visible()
