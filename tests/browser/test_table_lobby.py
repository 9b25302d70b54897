"""The page's screens before a match, and those that say why there is none."""

import gzip
import re

import pytest
import segno
from playwright.sync_api import expect

from koikoi_net.browser.deck import deck_picture
from koikoi_net.browser.presenter.desk import Claim, Kept
from koikoi_net.errors import Cause
from koikoi_net.game.choices import Resign
from koikoi_net.game.rules import PRESETS, STANDARD
from koikoi_net.link.news import Offer
from koikoi_net.protocol.errors import Cheat, Fault, Flaw
from koikoi_net.storage.errors import MatchInUse
from koikoi_net.transport.errors import LinkCutShort
from tests.support.browser import part, press
from tests.support.simulated_desk import LINK, SimulatedDesk, seated_until
from tests.support.staged_page import ADDRESS, staged

FRAGMENT = LINK[LINK.index("#") :]
THREE_ROUNDS = STANDARD.changed({"rounds": 3})


@pytest.fixture
def stage(browser):
    with staged(
        browser, SimulatedDesk(), permissions=["clipboard-read", "clipboard-write"]
    ) as made:
        yield made


def heading(page):
    return page.get_by_role("heading", level=1)


def test_the_first_200_kb_say_what_this_is_teach_it_and_show_progress(stage):
    page = stage.page
    stage.open(held=True)
    press(page, "Practise")
    expect(page.get_by_role("dialog")).to_contain_text("Koi-Koi in one minute")
    page.evaluate("engine.onProgress(1, 4)")
    expect(page.locator("dialog[open] progress")).to_have_attribute("value", "0.25")
    assert sum(len(gzip.compress(body)) for body in stage.served.values()) < 200_000

    page.evaluate("release()")
    expect(page.locator("[data-next]")).to_have_text(["Got it"])
    press(page, "Got it")
    expect(page.locator(".near .hand .card")).to_have_count(8)
    ((_, name, rules, level),) = stage.desk.calls
    assert re.fullmatch(r"\w+ \d\d", name) and (rules, level) == (THREE_ROUNDS, "easy")


def test_each_card_is_cut_from_its_own_place_in_the_deck(stage):
    laid = re.findall(r'<use href="#card-([\w-]+)" x="(\d+)" y="(\d+)"', deck_picture())
    cards = {(f"-{x}", f"-{y}"): code for code, x, y in laid}

    def shown(selector):
        corner = "(images) => images.map((image) => ['x', 'y'].map((a) => image.getAttribute(a)))"
        return [
            cards[x, y] for x, y in stage.page.locator(f"{selector} image").evaluate_all(corner)
        ]

    stage.open()
    assert shown("main .fan") == ["1-1", "3-1", "8-1", "11-1", "12-1"]
    press(stage.page, "Never played?")
    press(stage.page.get_by_role("dialog"), "Cards")
    assert shown(".named") == [f"{month}-{row}" for month in range(1, 13) for row in range(1, 5)]


def test_a_host_chooses_a_preset_the_rounds_and_any_option_and_they_are_kept(stage):
    page = stage.page
    stage.open()
    page.get_by_label("Your name", exact=True).fill(" Aki ")
    page.locator("#rules-title").click()
    page.get_by_label("Rule set").select_option("nintendo")
    press(page, "6 rounds")
    page.get_by_text("Every option").click()
    page.get_by_label("The guest deals first.").check()
    page.get_by_label("A pile with the rain man in it has no viewing yaku.").check()
    page.get_by_label("The yaku Five Brights").fill("20")
    expect(page.get_by_text("The yaku Five Brights is worth 20 points.")).to_be_visible()
    page.get_by_label("The yaku Four Brights").fill("101")
    press(page, "Close")
    page.reload()
    expect(part(page.get_by_role("main"), "terms")).to_have_text(
        "nintendo rules with 3 changes, 6 rounds"
    )
    page.get_by_label("Your name", exact=True).fill(" Aki ")
    press(page, "Invite a friend")
    stage.settle()
    changes = {"rounds": 6, "first_dealer": "guest", "rain_out": True, "points.goko": 20}
    assert stage.desk.calls == [("host", "Aki", PRESETS["nintendo"].changed(changes))]


def test_an_invite_can_be_shared_copied_and_scanned_and_outlasts_a_reload(stage):
    page = stage.page
    page.add_init_script("navigator.share = async (what) => (window.shared = what)")
    stage.open()
    press(page, "Invite a friend")
    press(page, "Share")
    assert page.evaluate("shared.url") == LINK
    press(page, "Copy the link")
    expect(part(page, "copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == LINK
    wanted = [list(row) for row in segno.make_qr(LINK, error="l").matrix_iter()]
    drawn = part(page, "dots").evaluate(
        """(path, rows) => rows.map((row, y) => row.map((dot, x) =>
             +path.isPointInStroke(new DOMPoint(x + 0.5, y + 0.5))))""",
        wanted,
    )
    assert drawn == wanted

    stage.open(held=True)
    expect(part(page, "link")).to_have_value(LINK)
    expect(page.get_by_text("You must both be online at the same time.")).to_be_visible()
    page.evaluate("release()")
    stage.happen(lambda: stage.desk.presenter.reaching("older"))
    assert stage.desk.calls[-1] == ("resume", "an-invite")
    press(page, "Copy this message")
    expect(page.locator(".send-on")).to_contain_text("Copied")
    assert "upgrade" in page.evaluate("navigator.clipboard.readText()")


def test_a_link_takes_no_seat_before_a_tap_and_is_kept_until_the_seat_is(stage):
    page, desk = stage.page, stage.desk
    desk.claim, desk.opponent_name = Claim("Aki", THREE_ROUNDS), "Aki"
    stage.open(FRAGMENT, held=True)
    expect(heading(page)).to_have_text("Aki invites you to Koi-Koi")
    expect(page.get_by_text("You must both be online at the same time.")).to_be_visible()
    expect(page.get_by_text("You are trusting whoever serves this page")).to_be_visible()
    press(page, "Never played?")
    press(page, "Got it")
    page.evaluate("release()")
    expect(part(page.get_by_role("main"), "terms")).to_have_text("standard rules, 3 rounds")
    page.get_by_label("Your name", exact=True).fill("Ben")
    page.keyboard.press("Enter")
    stage.settle()
    assert desk.calls == []

    page.locator("[data-next]").click()
    stage.happen(lambda: desk.presenter.offer(Offer(desk.stranger(), THREE_ROUNDS)))
    assert desk.calls == [("join", "Ben", ADDRESS + FRAGMENT), ("accept", True)]
    assert page.url == ADDRESS + FRAGMENT
    stage.happen(lambda: desk.begin("Ben", THREE_ROUNDS, seat=1))
    page.evaluate("history.back()")
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    assert page.evaluate("location.href") == ADDRESS


def test_rules_that_the_link_did_not_show_are_offered_first(stage):
    page, desk = stage.page, stage.desk
    stage.open()
    part(page, "pasted").fill(LINK)
    page.keyboard.press("Enter")
    page.locator("[data-next]").click()
    stage.happen(lambda: desk.presenter.offer(Offer(desk.stranger(), PRESETS["nintendo"])))
    expect(heading(page)).to_have_text("Ben invites you to Koi-Koi")
    expect(part(page, "rules")).to_contain_text("You may call koi-koi only once in a round.")
    press(page, "Decline")
    stage.settle()
    assert desk.calls[1:] == [("accept", False)]


def test_a_chat_apps_browser_offers_the_way_out_with_the_invite(browser):
    with staged(browser, SimulatedDesk(), user_agent="Mozilla/5.0 Safari Line/14.0") as stage:
        stage.open(FRAGMENT)
        outside = stage.page.get_by_role("link", name="Open in your browser")
        expect(outside).to_have_attribute("href", f"{ADDRESS}?openExternalBrowser=1{FRAGMENT}")


def test_an_opponents_page_over_plain_http_says_who_is_trusted_and_plays(browser):
    desk = seated_until(lambda view: view.asked)
    with staged(browser, desk) as stage:
        page = stage.page
        stage.open(address="http://laptop.invalid/koikoi/play", served_by_opponent=True)
        trust = page.locator(".trust")
        expect(trust).to_contain_text("Your opponent's computer serves this page")
        expect(trust.get_by_text("plain HTTP")).to_be_visible()
        expect(part(page, "host")).to_have_count(0)
        stage.happen(lambda: desk.resume("a-match"))
        expect(page.locator(".hand [data-next]")).to_have_count(8)


def test_persistence_is_asked_for_and_explained_once(stage):
    page, desk = stage.page, stage.desk
    page.add_init_script("navigator.storage.persist = () => (window.asked = true)")
    stage.open()
    expect(part(page, "storage")).to_be_hidden()
    stage.happen(lambda: desk.begin("Aki", THREE_ROUNDS))
    assert page.evaluate("asked")
    desk.matches = [Kept("kept", "<i>Ben</i>", THREE_ROUNDS, 2, (5, 0))]
    press(page, "Menu")
    page.get_by_role("button", name="Leave the table").click()
    press(part(page, "storage"), "Got it")
    page.reload()
    expect(part(page, "storage")).to_be_hidden()
    page.get_by_role("button", name="Against <i>Ben</i>").click()
    stage.settle()
    assert desk.calls[-1] == ("resume", "kept")


def test_every_match_of_a_sitting_is_offered_to_the_archive_once_and_no_practice(stage):
    def lose(rounds, **seating):
        stage.happen(lambda: desk.begin("Aki", STANDARD.changed({"rounds": rounds}), **seating))
        stage.happen(lambda: desk.choose(Resign()))
        return desk.header.id

    page, desk = stage.page, stage.desk
    offers = part(page, "offers").get_by_role("button")
    page.route("**/verify", lambda route: route.fulfill(body=""))
    stage.open(archive="./")
    first, *_ = lose(1), lose(2, seat=1), lose(3, level="easy")
    press(page.locator(".slip.ending"), "Back to the start")
    expect(offers).to_have_text(["Ben0 : 0"] * 2)
    offers.last.click()
    page.wait_for_url(f"**/verify#own={first}.koikoi")
    stage.open(archive="./")
    expect(offers).to_have_count(1)
    press(page, "Not now")
    page.reload()
    expect(part(page, "host")).to_be_visible()
    expect(part(page, "results")).to_be_hidden()


def test_the_chosen_language_is_kept_and_so_is_the_invite(stage):
    page = stage.page
    stage.desk.claim = Claim("Aki")
    stage.open(FRAGMENT)
    page.get_by_role("link", name="日本語").click()
    expect(heading(page)).to_have_text("Akiからこいこいの招待です")
    assert page.url == f"{ADDRESS}?lang=ja{FRAGMENT}"
    stage.desk.language = "en"  # a server that remembers nothing
    stage.open()
    expect(page.locator("html")).to_have_attribute("lang", "ja")


def test_a_link_that_is_cut_short_says_so(stage):
    stage.desk.claim = LinkCutShort("the link has lost its end")
    stage.open(FRAGMENT[:-5])
    expect(heading(stage.page)).to_have_text("This link cannot be used")
    press(stage.page, "Back to the start")
    expect(part(stage.page, "practise")).to_be_visible()
    assert stage.page.url == ADDRESS


def test_a_tab_that_loses_its_match_says_so_and_can_take_it_back(stage):
    desk = stage.desk
    stage.open()
    stage.happen(lambda: desk.begin("Aki", THREE_ROUNDS))
    stage.happen(lambda: desk.presenter.failed(MatchInUse("another tab has it")))
    expect(heading(stage.page)).to_have_text("This match is open in another tab")
    press(stage.page, "Play here")
    expect(stage.page.locator(".near .hand .card")).to_have_count(8)


def test_a_cheat_is_named_and_the_evidence_saved(stage):
    page, desk = stage.page, stage.desk
    stage.open()
    stage.happen(lambda: desk.begin("Aki", THREE_ROUNDS))
    fault = Fault(20, Cause(Flaw.NOT_IN_HAND), seat=1, due="play", round=1, turn=2)
    stage.happen(lambda: desk.presenter.failed(Cheat(fault)))
    expect(part(page, "text")).to_contain_text("Ben cheated in round 1, turn 2")
    with page.expect_download() as saving:
        press(page, "Save the evidence")
    assert (saving.value.suggested_filename, saving.value.path().read_bytes()) == desk.evidence()


def test_each_failure_of_the_engine_has_a_sentence_of_its_own(stage):
    page, said = stage.page, set()
    stage.open()
    for cause in ("old-browser", "download", "storage-blocked", "storage-full", "crashed"):
        page.evaluate("cause => engine.onFailure(cause)", cause)
        said.add(page.get_by_role("alert").inner_text())
        expect(page.locator("main")).to_be_hidden()
    assert len(said) == 5
    press(page, "Try again")
    expect(part(page, "practise")).to_be_visible()


def test_an_older_browser_is_told_the_truth(stage):
    stage.page.add_init_script("CSS.supports = () => false")
    stage.open(FRAGMENT)
    expect(heading(stage.page)).to_have_text("This browser cannot run the game")
    assert stage.page.evaluate("window.engine") is None


def test_a_script_that_does_not_arrive_is_reported(stage):
    stage.page.route("**/turn.js", lambda route: route.abort())
    stage.open()
    expect(heading(stage.page)).to_have_text("The game did not finish loading")


def test_a_server_without_the_runtime_gives_the_command(stage):
    stage.open(fetch_command="koikoi-server fetch-runtime")
    expect(stage.page.get_by_role("alert")).to_contain_text("koikoi-server fetch-runtime")
