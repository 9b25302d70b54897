"""The review, the statistics and the drill in the page that plays."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from koikoi_net.game.cards import code
from koikoi_net.game.rules import STANDARD
from koikoi_net.language import languages
from koikoi_net.storage.drill_file import read_progress
from koikoi_net.wording import review as words
from tests.support.browser import cards, part, press
from tests.support.careers import keep, review_of_vector
from tests.support.simulated_desk import SimulatedDesk
from tests.support.staged_page import staged

FAULTS = (Path(__file__).parent / "table_fit.js").read_text()


def coach(desk, to, **fields):
    """The messages up to the end of its work."""
    posted = desk.receive({"do": "coach", "to": to, **fields})
    while posted[-1]["show"] == "working":
        posted += desk.receive({"do": "coach", "to": "more"})
    return posted


def play(page, choice):
    for card in (choice.card, choice.card if choice.capture is None else choice.capture):
        page.locator(f".board [data-card='{code(card)}']").get_by_role("button").click()


def test_the_counts_do_not_wait_for_the_reviews_which_come_in_slices():
    keep("steps", 0, reviewed=False)
    desk = SimulatedDesk()
    posted = coach(desk, "stats")
    assert [message["show"] for message in posted[:4]] == ["selections", "stats", *["working"] * 2]
    first, last = ([part["title"] for part in it["sections"]] for it in (posted[1], posted[-1]))
    assert last == [*first, "Your cost a round", "Your mistakes"] and "Your record" in first
    assert [message["show"] for message in coach(desk, "stats")] == [
        "selections",
        "stats",
    ]


def test_the_figures_are_of_the_matches_that_are_selected():
    keep("steps", 0)
    started = keep("nintendo", 1).progress()[0].header.started
    desk = SimulatedDesk()

    def lead(**selection):
        return coach(desk, "stats", **selection)[-1]["lead"][0]

    assert "2 matches" in lead()
    assert "1 match," in lead(rules="nintendo", since=started, until=started)
    assert lead(rules="nintendo", since=started + 1) == lead(against="easy") == "No match fits."


def test_a_position_tells_the_page_nothing_that_its_player_did_not_see():
    keep("nintendo", 1)
    desk = SimulatedDesk()
    (position,) = coach(desk, "drill")
    assert set(position["frame"]["seats"][0]["hand"]) == {None}
    assert "best" not in json.dumps([position["ask"], position["frame"]])
    assert coach(desk, "pick", option=0)[0]["show"] == "answer"
    assert desk.receive({"do": "coach", "to": "pick", "option": 1}) == []


@pytest.mark.parametrize(("winner", "stronger"), [(0, "normal"), (1, None)])
def test_only_a_win_is_offered_a_stronger_bot(winner, stronger):
    desk = SimulatedDesk()
    desk.do(lambda: desk.begin("Aki", STANDARD, level="easy"))
    desk.match = desk.match._replace(totals=(0, 44) if winner else (44, 0), resigned=1 - winner)
    ending = next(it for it in desk.do(desk.play_on) if it["show"] == "ending")
    assert (ending["stronger"] or {}).get("level") == stronger
    assert ("Stay at this level" in ending["lines"][-1]) == bool(winner)


def test_a_drill_is_played_at_the_table_and_shows_in_the_progress(browser):
    keep("steps", 0)
    call, first, second = review_of_vector("steps").worst(seat=0)
    with staged(browser, desk := SimulatedDesk()) as stage:
        page = stage.page
        stage.open()
        press(page, "Your progress")
        expect(page.locator(".figures").last).to_contain_text("calling koi-koi too boldly")
        page.get_by_text("Count only some matches").click()
        part(page.locator("main"), "until").fill("2001-01-01")
        expect(part(page.locator("main"), "lead")).to_have_text("No match fits.")
        part(page.locator("main"), "until").fill("")
        press(page, "Drill your mistakes")
        expect(part(page.locator("main"), "heading")).to_have_text("Position 1 of 3")
        assert cards(page.locator(".far .hand")) == []
        page.locator(".calls .koikoi").click()
        expect(page.locator(".prompt")).to_contain_text("Not this time.")
        expect(page.locator(".prompt")).to_contain_text(words.why(call))
        for mistake in (first, second):
            press(page, "Continue")
            expect(page.locator(".worth")).to_have_count(0)
            play(page, mistake.best.choice)
            expect(page.locator(".prompt")).to_contain_text("Right.")
            expect(page.locator(".prompt")).to_contain_text(words.real_choice(mistake))
            expect(page.locator(".worth.best")).to_contain_text(words.option_value(mistake.best))
        press(page, "Continue")
        expect(part(page.locator("main"), "text")).to_contain_text("You got 2 of 3 right.")
        assert sorted(it.owed for it in read_progress(desk.home).values()) == [0, 0, 2]
        press(page, "Drill some more")
        expect(part(page.locator("main"), "heading")).to_have_text("Position 1 of 1")


@pytest.mark.parametrize("language", languages())
def test_an_answer_fits_the_smallest_phone(browser, language):
    keep("koikoi-japan", 0)
    with staged(browser, SimulatedDesk(language=language)) as stage:
        page = stage.page
        stage.open()
        page.locator("[data-drill]").click()
        following, answered = page.locator("[data-next]"), page.locator(".answered")
        for _ in range(3):
            while expect(following.last).to_be_visible() or not answered.count():
                following.last.click()
                stage.settle()
            for width, height in ((320, 568), (568, 320)):
                page.set_viewport_size({"width": width, "height": height})
                assert page.evaluate(FAULTS, {f"{width}": []}) == []
            following.click()
            stage.settle()


def test_a_practice_ends_on_its_review_which_is_kept(new_phone, site):
    """With the page's own engine and storage."""
    phone = new_phone().open(f"{site}/play")
    page = phone.page
    phone.choose_rules(rounds=1)
    part(page, "level").select_option("normal")
    phone.press("[data-part=practise]")
    phone.press("dialog[open] [data-close]")
    phone.sees("[data-screen=table]")
    phone.play().sees(".slip.ending")
    page.evaluate("clearInterval(window.playing)")
    press(page, "Review the match")
    expect(part(page.locator("main"), "own")).to_contain_text("'s choices cost")
    expect(part(page.locator("main"), "whole")).to_contain_text("in one match in twenty")
    if part(
        page.locator("main"), "try"
    ).is_visible():  # which takes a mistake, and all but always there is one
        press(page, "Try it yourself")
        expect(page.locator(".prompt")).not_to_contain_text("Best:")
        press(page, "Show the answer")
        expect(page.locator(".prompt")).to_contain_text("Best:")
        press(page, "Close")
    press(page, "Back")
    press(page.locator(".slip.ending"), "Back to the start")
    page.reload()
    press(page, "Your progress")
    expect(part(page.locator("main"), "sections")).to_contain_text("In 1 reviewed match")
    assert any("reviews/" in path for path in phone.stored())
