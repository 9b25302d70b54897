"""At no move does anything overlap or get cut off, in Chromium and in Firefox."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from koikoi_net.game.choices import KOIKOI
from koikoi_net.game.rules import STANDARD
from tests.support.browser import offline_page, part, publish, saved_page, watch
from tests.support.firefox import firefox
from tests.support.matches import Table, vector

FAULTS = (Path(__file__).parent / "layout.js").read_text()
SIZES = [(390, 720), (375, 553), (844, 340), (1366, 625), (1280, 800)]


@pytest.fixture(scope="module")
def crowded():
    """Long names, and a round in which both go on calling, so that their yaku pile up."""
    table = Table(39, STANDARD.changed({"rounds": 1}), ("花" * 32, "Wolfeschlegelsteinhausen W"))
    any_choice = table.bot
    table.bot = lambda view: KOIKOI if KOIKOI in view.legal else any_choice(view)
    log = table.play().log
    assert max(map(len, table.players[0].referee.match.round.yaku)) >= 5
    return log


def faults_by_size(page, address, sizes=SIZES):
    found = {}
    page.goto(address)  # Firefox cannot always resize a blank page
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(f"{address}?afresh={width}")
        found[width, height] = page.evaluate(FAULTS)
    return {size: faults for size, faults in found.items() if faults}


def test_a_servers_page_fits_in_chromium(page, site, crowded):
    assert faults_by_size(page, publish(site, crowded)) == {}


def test_a_file_fits_in_firefox(tmp_path, crowded):
    with firefox() as page:
        assert faults_by_size(page, saved_page(tmp_path, crowded)) == {}


def test_the_table_comes_into_view_when_a_phone_is_turned(browser, tmp_path, crowded):
    with offline_page(browser) as page:
        page.set_viewport_size({"width": 390, "height": 720})
        watch(page, saved_page(tmp_path, crowded))
        page.set_viewport_size({"width": 844, "height": 340})
        assert page.evaluate(FAULTS) == []


def test_the_focus_never_hides_behind_the_sheets_heading_or_total(browser, tmp_path):
    with offline_page(browser) as page:
        page.set_viewport_size({"width": 1366, "height": 625})
        watch(page, saved_page(tmp_path, vector("valid-twelve-rounds")))
        buttons = part(page, "sheet").get_by_role("button")
        buttons.first.focus()
        on_top = """() => {
            const { x, width, top, bottom } = document.activeElement.getBoundingClientRect();
            const at = (y) => document.elementFromPoint(x + width / 2, y);
            return [at(top + 2), at(bottom - 2)].every((node) => node === document.activeElement);
        }"""
        for key, last in [("Tab", buttons.last), ("Shift+Tab", buttons.first)]:
            for _ in range(buttons.count() - 1):
                page.keyboard.press(key)
                assert page.evaluate(on_top)
            expect(last).to_be_focused()


def test_the_larger_controls_for_a_finger_fit_too(phone, site, crowded):
    assert faults_by_size(phone, publish(site, crowded), SIZES[1:3]) == {}
