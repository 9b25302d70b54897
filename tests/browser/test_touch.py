"""The pages under a finger."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import part, press, publish, watch
from tests.support.matches import vector

# A link within a sentence is as high as its line, and a card on the table as wide as there is room.
SMALL_TARGETS = """() => {
    const targets = document.querySelectorAll("a, button:not(.pick), input, select, summary");
    return [...targets].flatMap((node) => {
        const isSeen = node.checkVisibility() && !node.matches(".skip");
        const isInSentence = node.matches("p:not(.actions) > a:not(.button)");
        const target = node.matches("[type=checkbox], [type=file]") ? node.closest("label") : node;
        const { width, height } = target.getBoundingClientRect();
        const isSmall = isSeen && !isInSentence && Math.min(width, height) < 43.9;
        return isSmall ? `${node.outerHTML.slice(0, 80)}: ${width} by ${height}` : [];
    });
}"""


@pytest.fixture(scope="module")
def address(site):
    return publish(site, vector("valid-koikoi-japan"))


def small_targets(page):
    page.locator("details").evaluate_all("all => all.forEach((one) => (one.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return page.evaluate(SMALL_TARGETS)


@pytest.mark.parametrize("size", [(375, 667), (844, 340)])
def test_every_target_in_the_viewer_is_large_enough(phone, address, size):
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    watch(phone, f"{address}#round=1&view=host&ahead=1")
    assert small_targets(phone) == []
    press(phone, "Review")
    phone.get_by_label("Try it yourself").check()
    press(phone, "Next choice")
    assert small_targets(phone) == []


def test_every_target_on_the_other_pages_is_large_enough(phone, site, address):
    key = phone.request.get(f"{site}/api/matches").json()["matches"][0]["fingerprints"][0]
    for path in ("", "?search=aki", "players?since=2020-01-01", f"players/{key}", "x", "verify"):
        phone.goto(f"{site}/{path}")
        assert small_targets(phone) == [], path
    file = {"name": "a.koikoi", "mimeType": "", "buffer": vector("valid-lucky-four")}
    phone.locator("[type=file]").set_input_files(file)
    expect(phone.get_by_role("button", name="Publish")).to_be_visible()
    assert small_targets(phone) == []


def test_a_tap_on_the_score_sheet_brings_its_answer_into_view(phone, address):
    watch(phone, address)
    for cell, answer in ((".how", "slip"), ("th", "table")):
        phone.evaluate("document.querySelector('.sheet').scrollIntoView()")
        part(phone, "sheet").locator(f"tbody {cell}").last.tap()
        expect(part(phone, answer)).to_be_in_viewport(ratio=1)
