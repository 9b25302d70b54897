"""The review in the viewer."""

import re

import pytest
from playwright.sync_api import expect

from koikoi_net.bots.review import review
from koikoi_net.game.cards import code
from koikoi_net.game.choices import Play
from koikoi_net.game.round import Phase
from koikoi_net.protocol.snapshots import snapshots_of_log
from koikoi_net.protocol.verify import verify_log
from koikoi_net.wording import review as words
from koikoi_net.wording.cards import title
from tests.support.browser import cards, offline_page, part, press, saved_page, seat, watch
from tests.support.matches import vector

LOG = vector("valid-koikoi-japan")


@pytest.fixture(scope="module")
def log():
    return verify_log(LOG).log


@pytest.fixture(scope="module")
def found(log):
    found = review(log.record())
    assert {mistake.seat for mistake in found.mistakes} == {0, 1}
    return found


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return saved_page(tmp_path_factory.mktemp("page"), LOG)


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


def try_at(page, address, found, wanted):
    """Goes to the first decision that is `wanted`, to try it."""
    watch(page, address)
    press(page, "Review")
    page.get_by_label("Try it yourself").check()
    for decision in found.decisions:
        if decision.snapshot:  # the replay opens on snapshot 0
            press(page, "Next choice")
        if wanted(decision):
            expect(part(page, "place")).to_have_text(words.place(decision))
            return decision
    raise AssertionError("the match has no such decision")


def test_one_key_visits_every_mistake_and_shows_each_choices_value(page, address, found, log):
    watch(page, address)
    expect(page.locator(".flags span:visible")).to_have_count(len(found.mistakes))
    expect(page.locator(".value")).to_have_count(0)
    snapshots = snapshots_of_log(log)
    page.keyboard.press("End")
    press(page, "Review the match")
    expect(part(page, "summary")).to_contain_text("The worst mistakes")
    page.keyboard.press("m")
    expect(page.locator(".value, .choices b")).to_have_count(0)
    page.get_by_label("Try it yourself").uncheck()
    for mistake in [*found.mistakes, found.mistakes[0]]:
        expect(part(page, "place")).to_have_text(words.place(mistake))
        expect(part(page, "says")).to_contain_text(words.option_label(mistake.chosen))
        assert cards(part(page, "table")) == sorted(
            map(code, snapshots[mistake.snapshot].match.round.table)
        )
        values = page.locator(".choices b").all_inner_texts()
        assert sorted(values) == sorted(map(words.option_value, mistake.options))
        expect(page.locator(".theatre .best")).to_contain_text(words.option_value(mistake.best))
        expect(part(page, "position")).to_contain_text(words.why(mistake))
        page.keyboard.press("m")
    page.keyboard.press("Shift+M")
    expect(part(page, "place")).to_have_text(words.place(found.mistakes[0]))


def test_trying_hides_the_answer_and_the_other_hand_until_a_card_is_picked(page, address, found):
    decision = try_at(page, address, found, lambda d: d.mistake and d.kind is Phase.PLAY)
    expect(page.locator(".value, .choices b, .choices i")).to_have_count(0)
    expect(part(page, "position")).not_to_contain_text(words.why(decision))
    assert cards(part(seat(page, 1 - decision.seat), "hand")) == []

    option = next(o for o in decision.options if o.choice == Play(o.card))
    page.locator(".board").get_by_role("button", name=title(option.card)).click()
    expect(part(page, "says")).to_contain_text(words.grade(decision, option))
    expect(part(page, "position")).to_contain_text(words.real_choice(decision))
    yours = page.locator(".choices li", has_text="your pick")
    expect(yours).to_contain_text(words.option_label(option))
    expect(page.locator(".choices b")).to_have_count(len(decision.options))


def test_a_card_that_matches_two_asks_which_it_takes(page, address, found):
    def forks(decision):
        plays = (o for o in decision.options if isinstance(o.choice, Play))
        return [option for option in plays if option.choice.capture is not None]

    option = forks(try_at(page, address, found, forks))[-1]
    for card in (option.card, option.choice.capture):
        page.locator(".board").get_by_role("button", name=title(card)).click()
    expect(part(page, "says")).to_contain_text(f"Your choice: {words.option_label(option)}.")


def test_a_stop_or_a_call_is_tried_under_the_table(page, address, found):
    decision = try_at(page, address, found, lambda d: d.kind is Phase.DECIDE)
    page.locator(".calls").get_by_role("button", name=words.option_label(decision.best)).click()
    expect(part(page, "says")).to_contain_text("That is the best choice.")


def test_one_players_view_has_nothing_of_the_others_choices(page, address, found):
    own = [mistake for mistake in found.mistakes if mistake.seat == 0]
    watch(page, f"{address}#round=1&move=0&view=host")
    press(page, "Review")
    expect(page.locator(".flags span:visible")).to_have_count(sum(not m.snapshot for m in own))
    expect(part(page, "summary")).to_be_hidden()
    page.get_by_role("checkbox", name="Show what comes later").check()
    expect(page.locator(".flags span:visible")).to_have_count(len(own))
    expect(part(page, "summary")).to_contain_text("Aki's costliest choices")
    expect(part(page, "summary").locator("li bdi")).to_have_text(["Aki"] * 3)
    page.get_by_label("Try it yourself").uncheck()
    judged = page.evaluate("""() => {
        const next = document.querySelector("[data-part=next]"), judged = [];
        while (next.ariaDisabled === "false") {
            if (document.querySelector(".choices, .value, .remark"))
                judged.push(document.querySelector("[data-part=position] bdi").textContent);
            next.click();
        }
        return judged;
    }""")
    assert judged == ["Aki"] * sum(decision.seat == 0 for decision in found.decisions)


def test_a_reload_or_a_link_keeps_the_tab_and_the_boxes(page, address, found):
    mistake = found.mistakes[0]
    watch(page, f"{address}#round=1&move=0&view={('host', 'guest')[mistake.seat]}")
    page.keyboard.press("m")
    page.get_by_label("Try it yourself").uncheck()
    expect(page).to_have_url(re.compile("&review=1$"))
    page.reload()
    expect(part(page, "position")).to_contain_text(words.why(mistake))

    boxes = [page.get_by_role("checkbox", name=n) for n in ("Try it", "Show what comes later")]
    for box in boxes:
        box.check()
    expect(page).to_have_url(re.compile("&ahead=1&review=1&try=1$"))
    link = page.url
    page.goto("about:blank")
    watch(page, f"{link}.")
    for box in boxes:
        expect(box).to_be_checked()
    expect(page.get_by_role("button", name="Show the answer")).to_be_visible()
