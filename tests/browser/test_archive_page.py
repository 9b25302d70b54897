"""The list of matches, its search, and the pages for a match that is not there."""

import subprocess

import pytest
from playwright.sync_api import expect

from koikoi_net.crypto.identity import grouped
from tests.support.browser import publish
from tests.support.matches import Table, vector
from tests.support.server import COMMAND, environment

PAIRS = [("Aki", "Ben"), ("Chie & Co", "Aki"), ("Ben", "Chie & Co")]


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
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)
    with page.expect_navigation():
        page.get_by_role("button", name="Search").click()


def test_the_archive_is_searched_by_players_key_and_date(page, site, tables):
    search(page, site, {"Player": "aki"})
    expect_listed(page, PAIRS[1], PAIRS[0])
    search(page, site, {"Player": "Chie & Co", "Opponent": "Ben", "Uploaded from": "2020-01-01"})
    expect_listed(page, PAIRS[2])
    expect(page.get_by_label("Opponent")).to_have_value("Ben")
    expect(page.get_by_label("Uploaded from")).to_have_value("2020-01-01")
    search(page, site, {"Until": "2020-01-01"})
    expect(page.get_by_text("No match fits")).to_be_visible()
    search(page, site, {"Key fingerprint": grouped(tables[0].header.players[1].fingerprint)})
    expect_listed(page, PAIRS[0])

    page.locator(".matches a").click()
    expect(page).to_have_url(f"{site}/m/{tables[0].header.id}")
    page.get_by_role("link", name=grouped(tables[0].header.players[0].fingerprint)).click()
    expect_listed(page, PAIRS[0])
    page.go_back()
    first, second = tables[0].players[0].referee.match.totals
    preview = page.locator("meta[property='og:description']").get_attribute("content")
    assert preview.startswith(f"{first} to {second} in 1 round of Koi-Koi.")
    picture = page.locator("meta[property='og:image']").get_attribute("content")
    assert picture == "https://example.org/koikoi/static/preview.jpg"
    assert page.evaluate("async (url) => (await fetch(url)).ok", f"{site}/static/preview.jpg")


def test_older_pages_keep_the_search(page, site, tables):
    page.goto(f"{site}/?player=Chie+%26+Co&limit=1")
    expect_listed(page, PAIRS[2])
    page.get_by_role("link", name="Older matches").click()
    expect_listed(page, PAIRS[1])
    expect(page.get_by_role("link", name="Older matches")).to_have_count(0)
    page.get_by_role("link", name="Newest matches").click()
    expect_listed(page, PAIRS[2])


def test_a_bad_search_is_explained_and_kept_for_correcting(page, site):
    assert page.goto(f'{site}/?player=Aki&since="><b>soon').status == 400
    expect(page.get_by_role("alert")).to_contain_text("since must be a date")
    expect(page.get_by_label("Player")).to_have_value("Aki")
    expect(page.get_by_label("Uploaded from")).to_have_value('"><b>soon')


def test_missing_and_removed_matches_have_pages(page, site, database):
    assert page.goto(f"{site}/m/0123/").status == 404
    expect(page).to_have_url(f"{site}/m/0123")
    expect(page.get_by_role("heading")).to_have_text("No such match")

    address = publish(site, vector("valid-lucky-four"))
    remove = [*COMMAND, "remove", address.rpartition("/")[2], "--database", database]
    subprocess.run(remove, check=True, env=environment())
    assert page.goto(address).status == 410
    expect(page.get_by_role("heading")).to_have_text("This match was removed")
    page.get_by_role("link", name="Browse the archive").click()
    expect(page).to_have_url(f"{site}/")
