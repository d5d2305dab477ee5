"""The reading edition on a phone, opened as plain files."""

import pytest
from playwright.sync_api import expect

from tests.book.building import build


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("book"))


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    yield page
    page.close()


def test_every_page_fits_loads_nothing_from_the_network_and_keeps_its_pictures_large(site, phone):
    requests, errors = [], []
    phone.on("request", lambda request: requests.append(request.url))
    phone.on("pageerror", lambda error: errors.append(error))
    for path in site.glob("*.html"):
        phone.goto(path.as_uri())
        phone.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, path.name
        for alt, scale in phone.locator("article img").evaluate_all(
            "images => images.map(image => [image.alt, image.width / image.getAttribute('width')])"
        ):
            assert scale > 0.54, alt
        assert phone.locator("a[href*=mybinder]").count() == 0
    assert errors == [] and all(url.startswith(("file:", "data:")) for url in requests)


def test_a_row_of_boards_is_stacked_on_a_phone_only(site, phone):
    phone.goto((site / "06b_any_square.html").as_uri())
    row = phone.locator(".book-row:visible", has=phone.locator(".book-narrow")).first
    for width, is_stacked in (360, True), (1280, False):
        phone.set_viewport_size({"width": width, "height": 740})
        left, right = (image.bounding_box() for image in row.locator("img").all())
        assert (right["y"] > left["y"]) == is_stacked == row.locator("p").is_visible()
        assert left["width"] > 300


def test_the_stepper_steps_and_a_hint_unfolds(site, phone):
    phone.goto((site / "02_knight_moves.html").as_uri())
    stepper = phone.locator("[data-part=stepper]").first
    stepper.get_by_role("button", name="Next").click()
    expect(stepper).to_contain_text("Step 2 of")
    hints = phone.locator(".book-hints").first
    expect(hints.locator("p:visible")).to_have_count(0)
    hints.get_by_text("Hint 1 of").click()
    expect(hints.locator("p:visible")).to_have_count(1)


def test_the_search_finds_a_lesson_and_a_word_of_the_glossary(site, phone):
    phone.goto((site / "index.html").as_uri())
    phone.locator(".nav-overlay-icon").click()
    phone.get_by_placeholder("Search").fill("backtracking")
    phone.keyboard.press("Enter")
    expect(phone.locator(".search a[href*='glossary.html']").first).to_be_visible()
    phone.locator(".search a[href*='09_computer_search.html']").first.click()
    expect(phone.locator("h1")).to_contain_text("Computer search")


def test_the_search_finds_keywords_and_begins_with_the_section_that_teaches_one(site, phone):
    for word in ("while", "for", "if", "lambda"):
        phone.goto(f"{(site / 'search.html').as_uri()}?q={word}")
        expect(phone.locator(".search a").first).to_be_visible()
    phone.locator(".search a:not([href*=glossary])").first.click()
    expect(phone.get_by_role("heading", name="A function without a name")).to_be_in_viewport()
