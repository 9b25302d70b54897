"""Playing at the page's table, with the real presenter and a simulated match."""

import re

import pytest
from playwright.sync_api import expect

from koikoi_net.bots.advice import advise
from koikoi_net.game.cards import code, codes, matching
from koikoi_net.game.choices import KOIKOI, Play, Resign, Take
from koikoi_net.game.round import Phase
from koikoi_net.game.rules import STANDARD
from koikoi_net.link.chat import Said
from koikoi_net.link.news import LinkState, Wishes
from koikoi_net.wording.cards import motif, title
from koikoi_net.wording.turn import stop_offer
from tests.support.browser import cards, part, press
from tests.support.simulated_desk import seated_until
from tests.support.staged_page import ADDRESS, staged

ONE_ROUND = STANDARD.changed({"rounds": 1})


def card_that_matches(view, count):
    if view.asked is Phase.PLAY:
        return next((c for c in view.hand if len(matching(c, view.table)) == count), None)


def can_match(count):
    return lambda view: card_that_matches(view, count) is not None


def is_asked(phase):
    return lambda view: view.asked is phase


def face(page, card):
    return page.locator(f".board [data-card='{code(card)}']")


def pick(page, card):
    return face(page, card).get_by_role("button")


def tap_twice_at_once(locator):
    """Whatever is under the finger gets each tap. One task, so that no load can part them."""
    expect(locator).to_be_enabled()
    locator.evaluate(
        """async (node) => {
          const { x, y, width, height } = node.getBoundingClientRect();
          const tap = () => document.elementFromPoint(x + width / 3, y + height / 2).click();
          tap();
          tap();
        }"""
    )


def test_pressing_whatever_is_next_plays_a_whole_match(browser):
    desk = seated_until(is_asked(Phase.PLAY), rules=ONE_ROUND, seat=1)
    with staged(browser, desk) as stage:
        page = stage.page
        stage.sit()
        ending, following = page.locator(".slip.ending"), page.locator("[data-next]")
        while expect(following.or_(ending).first).to_be_visible() or not ending.count():
            following.last.click()
        theirs, ours = desk.match.totals
        expect(ending).to_contain_text(f"{ours} : {theirs}")
        assert desk.match.over and Resign() not in desk.choices and not following.count()

        stage.happen(lambda: desk.presenter.rematch(Wishes(theirs=True)))
        expect(ending).to_contain_text("Ben wants a rematch.")
        press(page, "Rematch")
        stage.settle()
        assert desk.calls[-1] == ("rematch",)
        press(ending, "Score sheet")
        expect(page.locator(".tally tfoot")).to_have_text(f"Total{ours}{theirs}")


def test_a_tap_shows_what_a_card_takes_and_another_plays_it(browser):
    desk = seated_until(can_match(1))
    card = card_that_matches(desk.view, 1)
    (taken,) = matching(card, desk.view.table)
    with staged(browser, desk) as stage:
        page = stage.page
        stage.sit()
        assert cards(page.locator(".near .hand")) == sorted(codes(desk.view.hand))
        assert cards(page.locator(".far .hand")) == []
        tap_twice_at_once(pick(page, card))
        stage.settle()
        expect(page.locator(".wanted")).to_have_attribute("data-card", code(taken))
        expect(part(page, "lead")).to_contain_text(motif(taken))
        assert desk.choices == []

        pick(page, card).tap()
        expect(page.locator(f".near .pile [data-card='{code(taken)}']")).to_be_visible()
        assert desk.choices == [Play(card)]
        expect(page.get_by_role("log")).to_contain_text(f"Aki plays {title(card)} and takes")


def test_a_card_that_matches_two_waits_for_one_of_them(browser):
    desk = seated_until(can_match(2))
    card = card_that_matches(desk.view, 2)
    second = matching(card, desk.view.table)[1]
    with staged(browser, desk) as stage:
        stage.sit()
        pick(stage.page, card).tap()
        pick(stage.page, card).tap()
        expect(stage.page.locator(".table [data-next]")).to_have_count(2)
        expect(stage.page.locator(".hand [data-next]")).to_have_count(0)
        pick(stage.page, second).tap()
        stage.settle()
        assert desk.choices == [Play(card, second)]


def test_a_drawn_card_that_matches_two_is_shown_beside_them(browser):
    desk = seated_until(is_asked(Phase.TAKE))
    drawn, wanted = desk.view.drawn, desk.view.legal[1].card
    with staged(browser, desk) as stage:
        stage.sit()
        assert cards(part(stage.page, "drawn")) == [code(drawn)]
        pick(stage.page, wanted).tap()
        stage.settle()
        assert desk.choices == [Take(wanted)]


def test_a_call_says_what_each_pays_and_takes_no_tap_as_it_appears(browser):
    desk = seated_until(is_asked(Phase.DECIDE))
    with staged(browser, desk) as stage:
        page = stage.page
        stage.open()
        stage.settle()
        page.evaluate(
            """(posted) => {
              posted.forEach(engine.onMessage);
              document.querySelector(".calls .stop").click();
            }""",
            desk.do(lambda: desk.resume("a-match")),
        )
        expect(page.locator(".calls .stop")).to_contain_text(stop_offer(desk.view))
        page.locator(".calls .koikoi").tap()
        stage.settle()
        assert desk.choices == [KOIKOI]


def test_a_long_press_names_a_card_and_does_not_play_it(browser):
    desk = seated_until(can_match(1))
    card = card_that_matches(desk.view, 1)
    with staged(browser, desk) as stage:
        page = stage.page
        stage.sit()
        pick(page, card).click()
        expect(pick(page, card)).to_be_enabled()
        page.mouse.down()
        expect(part(page, "card-name")).to_contain_text(motif(card))
        page.mouse.up()
        stage.settle()
        assert desk.choices == []


def test_the_keyboard_plays(browser):
    desk = seated_until(lambda view: view.hand[1:] and card_that_matches(view, 1) == view.hand[1])
    card = desk.view.hand[1]
    with staged(browser, desk) as stage:
        page = stage.page
        stage.sit()
        for key in ("ArrowRight", "ArrowRight", "Escape"):
            page.keyboard.press(key)
        expect(page.locator(".chosen")).to_have_count(0)
        page.keyboard.down("Enter")
        expect(pick(page, card)).to_be_enabled()
        page.keyboard.down("Enter")  # held, so it repeats
        page.keyboard.up("Enter")
        stage.settle()
        expect(pick(page, card)).to_have_attribute("aria-pressed", "true")
        assert desk.choices == []
        page.keyboard.press("Enter")
        stage.settle()
        assert desk.choices == [Play(card)]


def test_cards_travel_and_the_draw_turns_over(browser):
    desk = seated_until(can_match(1))
    card = card_that_matches(desk.view, 1)
    drawn = desk.deal.stock[len(desk.view.round.turns)]
    with staged(browser, desk, reduced_motion="no-preference") as stage:
        page = stage.page
        stage.sit()
        page.evaluate(
            """() => {
              const { animate } = Element.prototype;
              window.moved = [];
              Element.prototype.animate = function (...given) {
                moved.push(this.dataset.card ?? `the back of ${this.parentNode.dataset.card}`);
                return animate.apply(this, given);
              };
            }"""
        )
        pick(page, card).tap()
        pick(page, card).tap()
        expect(face(page, drawn)).to_be_visible()
        moved = page.evaluate("moved")
        assert code(card) in moved and f"the back of {code(card)}" not in moved
        assert f"the back of {code(drawn)}" in moved
        expect(face(page, drawn).locator(".cover")).to_have_count(0)


def test_back_closes_a_drawer_or_opens_the_menu_and_never_leaves(browser):
    desk = seated_until(can_match(1))
    with staged(browser, desk) as stage:
        page = stage.page
        stage.sit()
        pick(page, card_that_matches(desk.view, 1)).tap()
        for is_open in (True, False, True):
            page.evaluate("history.back()")
            expect(page.get_by_role("dialog", name="Menu")).to_be_visible(visible=is_open)
        assert page.url == ADDRESS and desk.choices == []
        expect(page.locator(".near .hand")).to_be_visible()
        page.get_by_role("button", name="Leave the table").tap()
        expect(part(page, "practise")).to_be_visible()


def test_a_reload_shows_the_same_cards_before_the_engine_is_back(browser):
    desk = seated_until(lambda view: len(view.hand) == 5 and view.asked is Phase.PLAY)
    places = "cards => cards.map(card => [card.dataset.card, card.style.gridArea])"
    with staged(browser, desk) as stage:
        page = stage.page
        stage.sit()
        before = page.locator(".board [data-card]").evaluate_all(places)
        stage.open(held=True)
        expect(part(page, "lead")).to_have_text("Opening your match...")
        assert page.locator(".board [data-card]").evaluate_all(places) == before
        expect(page.locator("[data-next]")).to_have_count(0)
        page.evaluate("release()")
        expect(page.locator(".hand [data-next]")).to_have_count(5)
        assert desk.calls[-1] == ("resume", desk.header.id)


def test_resigning_asks_first(browser):
    desk = seated_until(can_match(1))
    with staged(browser, desk) as stage:
        page = stage.page
        stage.sit()
        for answer in ("Keep playing", "Resign"):
            assert desk.choices == []
            press(page, "Menu")
            press(page, "Resign")
            expect(page.locator("dialog[open] [data-next]")).to_have_count(0)
            press(page, answer)
        expect(page.locator(".slip.ending")).to_contain_text("Ben wins the match")
        assert desk.choices == [Resign()]


def test_practice_has_hints_and_no_chat(browser):
    desk = seated_until(can_match(1), level="easy")
    with staged(browser, desk) as stage:
        page = stage.page
        stage.sit()
        expect(part(page, "chat")).to_be_hidden()
        press(page, "Hint")
        advised = code(advise(desk.view).choice.card)
        expect(page.locator(".chosen")).to_have_attribute("data-card", advised)
        expect(page.locator(".prompt .detail")).to_have_text(re.compile(r"Hint .+\."))
        assert desk.choices == []


def test_a_pile_opens_on_the_way_to_each_yaku(browser):
    desk = seated_until(lambda view: len(view.piles[0]) >= 6)
    with staged(browser, desk) as stage:
        stage.sit()
        stage.page.locator(".far .pile").tap()
        ours = stage.page.locator(".takings-of").first
        assert cards(ours.locator("> .cards")) == sorted(codes(desk.view.piles[0]))
        expect(ours.locator(".begun h3").first).to_have_text(re.compile(r".+ \d+/\d+"))


def test_chat_is_only_text_and_leaves_the_table_in_sight(browser):
    desk = seated_until(can_match(1))
    with staged(browser, desk, viewport={"width": 320, "height": 568}) as stage:
        page = stage.page
        stage.sit()
        pick(page, card_that_matches(desk.view, 1)).tap()
        stage.happen(lambda: desk.presenter.chat(Said(1, "<b>hi</b>")))
        expect(page.locator("#toast")).to_have_text("Ben <b>hi</b>")
        press(page, "Chat")
        part(page, "line").tap()
        page.keyboard.type("h?")
        for key in ("ArrowLeft", "Enter", "Enter"):
            page.keyboard.press(key)
        expect(part(page, "lines").locator("li")).to_have_text(["Ben <b>hi</b>", "Aki h?"])
        chat, table = page.locator("dialog[open]"), part(page, "table")
        assert sum(chat.bounding_box()[key] for key in ("y", "height")) <= table.bounding_box()["y"]
        assert desk.choices == []

        press(page, "Close")
        press(page, "Menu")
        page.get_by_label("Hide the other player's chat").check()
        press(page, "Close")
        press(page, "Chat")
        stage.happen(lambda: desk.presenter.chat(Said(1, "unheard")))
        press(page, "Good luck!")
        expect(page.locator("#toast")).to_have_text("Aki Good luck!")
        expect(part(page, "lines")).not_to_contain_text("unheard")


@pytest.mark.parametrize("sounding", [True, False])
def test_the_title_and_a_sound_mark_our_turn_and_the_screen_stays_awake(browser, sounding):
    desk = seated_until(can_match(1))
    with staged(browser, desk) as stage:
        page = stage.page
        page.add_init_script(
            """window.notes = window.locks = 0;
            OscillatorNode.prototype.start = () => notes++;
            OscillatorNode.prototype.stop = () => {};
            WakeLock.prototype.request = async () => (locks++, { release() {} });"""
        )
        stage.open()
        stage.happen(lambda: desk.open_at(desk.view))
        expect(page).to_have_title("● Ben is here · Koi-Koi")
        press(page, "Menu")
        page.get_by_label("Play a sound on my turn").set_checked(sounding)
        page.evaluate("notes = 0")
        stage.happen(lambda: desk.presenter.ask(desk.view))
        expect(page).to_have_title("● Your turn · Koi-Koi")
        assert page.evaluate("[notes > 0, locks > 0]") == [sounding, True]


def test_a_lost_link_is_blamed_on_the_right_end(browser):
    desk = seated_until(can_match(1))
    with staged(browser, desk) as stage:
        lead, presenter = part(stage.page, "lead"), desk.presenter
        stage.open()
        stage.happen(lambda: (desk.open_at(desk.view), presenter.link(LinkState.LEFT)))
        expect(lead).to_have_text(re.compile("^Ben has left[^:]*$"))
        stage.happen(lambda: (presenter.link(LinkState.LOST), presenter.reaching("offline")))
        expect(lead).to_contain_text("Check your connection")
        stage.happen(lambda: presenter.link(LinkState.BACK))
        expect(part(stage.page, "unlinked")).to_be_hidden()
