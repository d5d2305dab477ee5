"""The slide show, worked as a lecturer works it and read as the room reads it."""

from playwright.sync_api import expect

WIDTH, HEIGHT = 1280, 720
SMALLEST_LETTERS = 16  # pixels, for a slide's running text

MISFITS = """(slide, smallest) => {
    const bar = document.querySelector(".chesslessons-controls").getBoundingClientRect();
    const parts = slide.querySelectorAll(".jp-InputArea-editor, .jp-OutputArea-output, p, svg");
    const misfits = [...parts].filter(part => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const isCut = part.matches("div") && part.scrollWidth > part.clientWidth + 2;
        const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > bar.top + 1;
        return part.checkVisibility() && (isCut || isOutside);
    }).map(part => part.textContent.slice(0, 40) || part.className);
    const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
    const text = getComputedStyle(slide).getPropertyValue("--jp-content-font-size1");
    const letters = Math.round(scale * parseFloat(text));
    return letters < smallest ? [...misfits, `letters of ${letters} px`] : misfits;
}"""
FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Show:
    def __init__(self, lab):
        self.lab, self.page = lab, lab.page
        self.root = self.page.locator(".chesslessons-show:visible")
        self.slide = self.root.locator(".chesslessons-slide:visible")
        self.results = self.slide.locator(".jp-OutputArea-output:visible")
        self.chooser = self.root.get_by_label("Slide", exact=True)

    def start(self, at=None):
        """Click Present, with the first cell that holds the text `at` selected."""
        self.page.wait_for_function("!document.fullscreenElement")
        if self.page.viewport_size != {"width": WIDTH, "height": HEIGHT}:
            self.lab.resize(WIDTH, HEIGHT)
        if at:
            self.lab.select(self.lab.find(at))
        self.page.locator(".jp-NotebookPanel-toolbar:visible").get_by_text("Present").click()
        expect(self.slide).to_be_visible()
        return self

    def press(self, keys="PageDown"):
        """Press each key, and wait for Python after each."""
        for key in keys.split():
            self.page.keyboard.press(key)
            self.wait()

    def wait(self):
        self.page.wait_for_function("!document.querySelector('.chesslessons-show[aria-busy=true]')")

    def click(self, label):
        self.root.get_by_role("button", name=label).click()
        self.wait()

    def type_over(self, text, cell=-1):
        self.slide.locator(".jp-CodeCell .cm-content").nth(cell).click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def number(self):
        return self.chooser.evaluate("chooser => chooser.selectedIndex + 1")

    def shows(self, text):
        expect(self.slide).to_contain_text(text, use_inner_text=True)

    def hides(self, text):
        expect(self.slide).not_to_contain_text(text, use_inner_text=True)

    def places(self):
        """The slide's scale, and where each of its texts and code cells begins."""
        for _ in range(3):
            self.page.evaluate(FRAMES)
        boxes = [part.bounding_box() for part in self.slide.locator(".jp-Cell-inputWrapper").all()]
        scale = self.slide.evaluate("slide => slide.style.transform")
        return scale, [(round(box["x"]), round(box["y"])) for box in boxes]

    def misfits(self):
        """What is cut off, off the screen or too small, once the slide has had time to settle."""
        for _ in range(30):
            self.page.evaluate(FRAMES)
            if not (found := self.slide.evaluate(MISFITS, SMALLEST_LETTERS)):
                break
        return found
