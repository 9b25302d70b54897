"""The list of matches, its search, and the pages for a match that is not there."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from koikoi_net.crypto.identity import grouped
from replay_server.archive import times
from tests.support.archives import lookalike, opened, play
from tests.support.browser import publish
from tests.support.matches import Table, vector
from tests.support.server import COMMAND, environment

PAIRS = [("Aki Tanaka", "Ben"), ("Chie & Zoë", "Aki Tanaka"), ("Ben", "Chie & Zoë")]
PHONES = [(390, 720), (375, 553), (320, 568), (844, 340)]


@pytest.fixture(scope="module")
def tables(site):
    tables = [Table(seed, names=names).play() for seed, names in enumerate(PAIRS)]
    for table in tables:
        publish(site, table.log)
    return tables


def expect_listed(page, *pairs):
    expect(page.locator(".matches .player")).to_have_text([name for p in pairs for name in p])


def search(page, site, fields):
    page.goto(f"{site}/")
    page.get_by_text("Opponent, key and dates").click()
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)
    with page.expect_navigation():
        page.get_by_role("button", name="Search").click()


def test_the_archive_is_searched_by_players_key_and_date(page, site, tables):
    name = "Player or match id"
    search(page, site, {name: "tanaka"})
    expect_listed(page, PAIRS[1], PAIRS[0])
    expect(page.get_by_role("heading", name="2 matches")).to_be_visible()
    search(page, site, {name: "& zoe", "Opponent": "be", "Uploaded from": "2020-01-01"})
    expect_listed(page, PAIRS[2])
    expect(page.locator(".search summary")).to_contain_text("2 in use")
    expect(page.get_by_label("Opponent")).to_have_value("be")
    expect(page.get_by_label("Uploaded from")).to_have_value("2020-01-01")
    search(page, site, {"Uploaded until": "2020-01-01"})
    expect(page.get_by_text("No match fits those dates")).to_be_visible()
    search(
        page, site, {"Key fingerprint": tables[0].header.players[0].fingerprint, "Opponent": "aki"}
    )
    expect_listed(page)
    search(page, site, {name: tables[2].header.id[:8].upper() + "."})
    expect(page).to_have_url(re.compile(f"/m/{tables[2].header.id}"))
    search(page, site, {"Key fingerprint": grouped(tables[0].header.players[1].fingerprint)})
    expect_listed(page, PAIRS[0])

    page.locator(".matches a").click()
    expect(page).to_have_url(re.compile(f"^{site}/m/{tables[0].header.id}"))
    first, second = tables[0].players[0].referee.match.totals
    preview = page.locator("meta[property='og:description']").get_attribute("content")
    assert preview.startswith(f"{first} to {second} in 1 round of Koi-Koi.")
    picture = page.locator("meta[property='og:image']").get_attribute("content")
    assert picture == "https://example.org/koikoi/static/preview.jpg"
    assert page.evaluate("async (url) => (await fetch(url)).ok", f"{site}/static/preview.jpg")


def test_pages_lead_both_ways_and_keep_the_search(page, site, tables):
    page.goto(f"{site}/?search=Chie+%26&limit=1")
    expect_listed(page, PAIRS[2])
    page.get_by_role("link", name="Older matches").click()
    expect_listed(page, PAIRS[1])
    expect(page.get_by_role("link", name="Older matches")).to_have_count(0)
    page.get_by_role("link", name="Newer matches").click()
    expect_listed(page, PAIRS[2])


def test_a_player_is_reached_from_a_search_and_leads_to_each_opponent(page, site, tables):
    table, winner = next(
        (t, m.winner) for t in tables if (m := t.players[0].referee.match).winner is not None
    )
    won, lost = table.header.players[winner], table.header.players[1 - winner]
    page.goto(f"{site}/?key={won.fingerprint}")
    page.get_by_role("link", name=f"Record of {won.name}").click()
    expect(page.locator(".tally dd")).to_have_text(["1", "1", "0", "0"])
    expect(page.get_by_text("Only matches that were uploaded")).to_be_visible()
    page.get_by_role("table").get_by_role("link", name=lost.name).click()
    expect(page.locator(".tally dd")).to_have_text(["1", "0", "1", "0"])
    page.get_by_role("link", name="Players", exact=True).click()
    expect(page.get_by_role("row", name=grouped(won.fingerprint[:8]))).to_contain_text(won.name)


def test_dates_are_shown_and_chosen_in_the_readers_zone(browser, site, database):
    with opened(database) as archive:
        late = lookalike(1, ("Late", "Night"))
        archive.add(late, b"log", times.from_text("2021-03-14T20:00Z"))
        for zone, day in (("Asia/Kolkata", 15), ("America/St_Johns", 14)):
            with browser.new_context(timezone_id=zone, locale="en-GB") as context:
                page = context.new_page()
                page.goto(f"{site}/players")
                for label in ("Played from", "Played until"):
                    page.get_by_label(label).fill(f"2021-03-{day}")
                page.get_by_role("button", name="Show").click()
                expect(page.get_by_role("heading", name="2 players")).to_be_visible()
                expect(page.get_by_label("Played until")).to_have_value(f"2021-03-{day}")
                page.get_by_role("link", name="Late").first.click()
                expect(page.locator(".matches")).to_contain_text(f"Uploaded {day} Mar 2021")
        archive.remove(late.id)


def test_on_a_phone_results_are_in_view_and_no_page_is_too_wide(page, site, database, tables):
    with opened(database) as archive:
        archive.add(wide := lookalike(2, ("W" * 32, "<img src=x onerror=alert(1)>")), b"log")
        for path in ("", "players", f"players/{'a' * 32}", "?since=x", "verify", "x", "?search=w"):
            page.goto(f"{site}/{path}")
            for width, height in PHONES:
                page.set_viewport_size({"width": width, "height": height})
                assert page.evaluate("document.documentElement.scrollWidth") <= width, path
                if "search" in path:
                    expect(page.locator(".matches .player").first).to_be_in_viewport()
        archive.remove(wide.id)


def test_back_leaves_no_dates_in_the_closed_panel(page, site, tables):
    search(page, site, {"Played until": "2020-01-01", "Opponent": "nobody"})
    page.go_back()
    fields = page.locator(".search .fields input")
    assert set(fields.evaluate_all("all => all.map((field) => field.value)")) == {""}
    # A page that comes back whole from the browser's cache, which automation turns off.
    fields.last.evaluate("field => field.value = '2020-01-01'")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    page.get_by_label("Player or match id").fill("tanaka")
    page.keyboard.press("Enter")
    expect_listed(page, PAIRS[1], PAIRS[0])


def test_a_cell_of_the_cross_table_leads_to_its_matches_within_the_dates(phone, site, database):
    with opened(database) as archive:
        added = [play(archive, "Emi", f"Guest {n} " + "W" * 20, (3, 0)) for n in range(23)]
        added.append(play(archive, "Emi", "Guest 0 " + "W" * 20, (0, 3), day="2026-04-01"))
        phone.goto(f"{site}/players?from=2026-03-01&to=2026-03-31")
        assert phone.evaluate("document.documentElement.scrollWidth") == 375
        row = phone.locator(".crossed tbody tr", has_text="Guest 0 ")
        row.get_by_role("link", name="0–1").tap()
        expect(phone.get_by_role("heading", name="1 match")).to_be_visible()
        phone.get_by_role("button", name="Search").tap()
        expect(phone).to_have_url(re.compile("search=&"))
        expect(phone.get_by_role("heading", name="1 match")).to_be_visible()
        for match_id in added:
            archive.remove(match_id)


def test_a_bad_search_is_explained_and_kept_for_correcting(page, site):
    assert page.goto(f'{site}/?player=Aki&since="><b>soon').status == 400
    expect(page.get_by_role("alert")).to_contain_text("“Uploaded from” must be one date")
    expect(page.get_by_label("Player or match id")).to_have_value("Aki")
    expect(page.get_by_label("Uploaded from")).to_have_value('"><b>soon')


def test_missing_and_removed_matches_have_pages(page, site, database):
    assert page.goto(f"{site}/m/0123/").status == 404
    expect(page.get_by_role("heading")).to_have_text("No such match")

    address = publish(site, vector("valid-lucky-four"))
    remove = [*COMMAND, "remove", address.rpartition("/")[2], "--database", database]
    subprocess.run(remove, check=True, env=environment())
    assert page.goto(address).status == 410
    expect(page.get_by_role("heading")).to_have_text("This match was removed")
    page.get_by_role("link", name="Browse the archive").click()
    expect(page).to_have_url(f"{site}/")


def test_the_language_menu_closes_on_escape_and_when_the_focus_leaves(page, site):
    page.goto(f"{site}/")
    menu, japanese = page.locator(".languages summary"), page.get_by_role("link", name="日本語")
    menu.click()
    japanese.focus()
    page.keyboard.press("Escape")
    expect(japanese).to_be_hidden()
    expect(menu).to_be_focused()
    menu.click()
    page.keyboard.press("Shift+Tab")
    expect(japanese).to_be_hidden()
