"""The page of an archived match."""

import re

import pytest
from playwright.sync_api import expect

from koikoi_net.game.cards import codes
from koikoi_net.game.choices import Resign
from koikoi_net.game.rules import STANDARD
from koikoi_net.protocol.verify import verify_log
from koikoi_net.wording.names import names_in
from koikoi_net.wording.score import slip
from tests.support.browser import PUBLIC, cards, part, press, publish, seat, watch
from tests.support.matches import Table, vector

LOG = vector("valid-koikoi-japan")
AWKWARD = ["[/bold]花子", "<img src=x onerror=alert(1)>"]
FLIGHTS = "[...document.querySelectorAll('.card')].filter(c => c.getAnimations().length)"


@pytest.fixture(scope="module")
def log():
    return verify_log(LOG).log


@pytest.fixture(scope="module")
def address(site):
    return publish(site, LOG)


def test_every_step_of_a_match_shows_the_engines_table(page, address, log):
    watch(page, address)
    shown = page.evaluate("""() => {
        const cards = (where) => [...document.querySelectorAll(`${where} [data-card]`)]
            .map((card) => card.dataset.card).sort();
        const next = document.querySelector("[data-part=next]"), tables = [];
        while (next.ariaDisabled === "false") {
            tables.push([".table", "[data-seat='0'] .pile", "[data-seat='1'] .pile"].map(cards));
            next.click();
        }
        return tables;
    }""")
    rounds = [step.round for deal in log.deals for step in deal.steps]
    played = [[sorted(codes(place)) for place in (r.table, *r.piles)] for r in rounds]

    def changes(tables):
        return [table for n, table in enumerate(tables) if not n or table != tables[n - 1]]

    assert changes(shown) == changes(played)
    expect(part(page, "slip")).to_contain_text(f"{names_in(log.header)[log.match.winner]} wins the")


def test_buttons_keys_slider_and_sheet_all_move_the_replay(page, address):
    watch(page, address)
    place = part(page, "place")
    press(page, "Next move")
    expect(place).to_have_text("Round 1, turn 1")
    expect(part(page, "says")).to_contain_text(" plays ")
    page.keyboard.press("ArrowRight")
    expect(part(page, "says")).to_contain_text(re.compile(" draws | turns up "))
    page.keyboard.press("Shift+ArrowRight")
    expect(place).to_have_text("Round 2, the deal")
    page.keyboard.press("ArrowLeft")
    expect(place).to_have_text("Round 1, the score")
    press(page, "Previous round")
    expect(place).to_have_text("Round 1, the deal")
    page.keyboard.press("End")
    expect(place).to_have_text("The end")
    page.get_by_role("slider").fill("1")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Round 1, turn 1")
    page.keyboard.press("ArrowLeft")  # once, though the slider has the focus
    expect(place).to_have_text("Round 1, the deal")
    press(page, "Go to round 2")
    expect(place).to_have_text("Round 2, the deal")
    part(page, "sheet").locator("tbody tr").first.click()
    expect(part(page, "slip")).to_contain_text("wins round 1")


def test_autoplay_runs_until_it_is_paused(page, address):
    page.clock.install()
    watch(page, address)
    page.keyboard.press("Space")
    page.clock.run_for(6000)
    press(page, "Pause")
    reached = page.get_by_role("slider").input_value()
    assert int(reached) >= 3
    page.clock.run_for(60_000)
    assert page.get_by_role("slider").input_value() == reached


def test_a_link_opens_the_move_and_the_view_that_it_was_copied_from(page, address, log):
    watch(page, f"{address}#round=2&move=0")
    dealt = log.deals[-1].opened
    hands = [part(seat(page, number), "hand") for number in (0, 1)]
    assert [cards(hand) for hand in hands] == [sorted(codes(hand)) for hand in dealt.hands]

    press(page, "Ben")
    press(page, "Next move")
    said = part(page, "says").inner_text()
    press(page, "Link to this move")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{PUBLIC}/m/{log.header.id}#round=2&move=1&view=guest"
    expect(page).to_have_url(here := f"{address}#round=2&move=1&view=guest")

    page.goto("about:blank")
    watch(page, here)
    expect(part(page, "says")).to_have_text(said)
    assert cards(hands[0]) == []
    assert hands[0].get_by_role("img", name="a card face down").count() >= 7
    assert len(cards(hands[1])) >= 7

    for fragment, place in [("round=99", "The end"), ("round=x&move=-1", "Round 1, the deal")]:
        page.goto(f"{address}#{fragment}")
        expect(part(page, "place")).to_have_text(place)


def test_a_round_ends_on_its_yaku_and_itemised_payment(page, address, log):
    watch(page, f"{address}#round=1&move=99")
    result = log.match.results[0]
    rows = part(page, "slip").get_by_role("row").all_inner_texts()
    items = slip(result, names_in(log.header))
    assert len(rows) == len(items) + 1 > 1
    for row, (label, effect) in zip(rows[:-1], items, strict=True):
        assert label in row
        assert row.endswith(effect.replace("x", "×"))
    assert rows[-1].split() == ["Paid", str(result.payment.total)]
    expect(seat(page, result.winner).locator(".made")).to_have_count(len(result.payment.yaku))
    totals = [str(total) for total in log.match.totals]
    expect(part(page, "sheet").locator("tfoot td")).to_have_text(totals)
    expect(part(page, "chart").locator("g text")).to_have_text(totals)


def test_cards_move_unless_the_reader_prefers_reduced_motion(page, address, log):
    watch(page, address)
    step = f"""() => {{
        document.querySelector("[data-part=next]").click();
        return {FLIGHTS}.map((card) => card.dataset.card);
    }}"""
    assert page.evaluate(step) == []
    press(page, "Previous move")
    page.emulate_media(reduced_motion="no-preference")
    first = log.deals[0].steps[-1].round.turns[0]
    assert set(page.evaluate(step)) >= set(codes([first.play, *first.play_captures]))


def test_the_fairness_panel_gives_what_is_needed_to_check(page, address, log):
    watch(page, f"{address}#round=1&move=3")
    panel = page.get_by_role("region", name="Was it fair?")
    expect(part(panel, "command")).to_have_text(f"koikoi verify {PUBLIC}/m/{log.header.id}")
    expect(panel).to_contain_text("It was this server that checked")
    expect(panel).to_contain_text("does not prove who holds the keys")
    panel.get_by_text("The brights and sake cups").click()
    expect(panel.get_by_role("rowheader", name="Brights")).to_be_visible()
    panel.get_by_text("Each deal's commitments and seeds").click()
    panel.get_by_text("Deal 1").click()
    for secret in (*log.deals[0].commitments, *log.deals[0].seeds):
        expect(panel.get_by_text(secret.hex())).to_be_visible()

    # A deal is the whole deck, so this also shows that the sprite draws every card.
    drawn = part(panel, "deals").locator("use")
    expect(drawn).to_have_count(48)
    assert drawn.evaluate_all("uses => uses.every((use) => use.getBBox().width > 0)")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the log").click()
    assert download.value.path().read_bytes() == LOG


def test_awkward_names_stay_text_under_a_strict_policy(page, site):
    response = watch(page, publish(site, vector("valid-awkward-names")) + "#round=1&move=99")
    policy = response.headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    title = " vs ".join(AWKWARD)
    expect(page).to_have_title(f"{title} · Koi-Koi")
    expect(page.locator("meta[property='og:title']")).to_have_attribute("content", title)
    for place in ("h1", ".views", ".sheet", ".fingerprints", ".luck table"):
        expect(page.locator(f"{place} bdi")).to_have_text(AWKWARD)
    expect(seat(page, 1).get_by_role("heading")).to_have_text(AWKWARD[1])
    expect(page.locator("main img")).to_have_count(0)

    page.goto(f"{site}/")
    expect(page.get_by_role("link", name=AWKWARD[1])).to_contain_text(AWKWARD[0])
    expect(page.locator("main img")).to_have_count(0)


def test_the_widest_names_fit_a_small_phone(page, site):
    names = ("花" * 32, "مريم " * 6 + "12")
    address = publish(site, Table(1, STANDARD.changed({"rounds": 1}), names).play().log)
    page.set_viewport_size({"width": 320, "height": 600})
    watch(page, f"{address}#round=1&move=99")
    page.locator("details").evaluate_all("all => all.forEach((one) => (one.open = true))")
    expect(part(page, "deals").locator(".card")).to_have_count(48)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.goto(f"{site}/")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_slow_load_shows_and_can_be_cancelled_or_tried_again(page, address):
    document = re.compile("/replay")
    page.route(document, lambda route: None, times=1)
    page.goto(f"{address}#round=2&view=host")
    expect(page.get_by_role("progressbar", name="Loading the replay")).to_be_visible()
    expect(page.locator("#scoreline")).to_be_hidden()
    press(page, "Cancel")
    page.route(document, lambda route: route.fulfill(status=503), times=1)
    press(page, "Try again")
    expect(page.get_by_role("alert")).to_contain_text("cannot read its matches just now")
    press(page, "Try again")
    expect(part(page, "theatre")).to_be_focused()
    expect(part(page, "place")).to_have_text("Round 2, the deal")


def test_links_within_the_page_leave_the_move_and_the_view_in_the_address(page, address):
    link = f"{address}#round=2&move=1&view=guest"
    watch(page, link)
    page.get_by_role("link", name="Skip to the content").press("Enter")
    expect(page.locator("main")).to_be_focused()
    page.get_by_role("link", name="Verified by this server").click()
    expect(page.get_by_role("heading", name="Was it fair?")).to_be_in_viewport()
    assert page.url == link


def test_one_players_view_shows_only_what_was_known_until_more_is_asked(page, address, log):
    first, last = ([str(total) for total in result.totals] for result in log.match.results)
    deals = part(page, "deals")

    def expect_known(totals, rounds):
        expect(page.locator("#scoreline")).to_have_text(" : ".join(totals))
        expect(part(page, "sheet").locator("tfoot td")).to_have_text(totals)
        expect(part(page, "chart").locator("g text")).to_have_text(totals)
        expect(part(page, "sheet").locator("tbody tr:visible")).to_have_count(rounds)
        expect(deals.locator("details:visible")).to_have_count(rounds)

    watch(page, f"{address}#round=1&move=0&view=host")
    page.locator("details").evaluate_all("all => all.forEach((one) => (one.open = true))")
    expect_known(["30", "30"], 1)
    expect(part(page, "sheet").locator("tbody tr:visible")).to_have_text("1Being played")
    expect(part(page, "luck")).to_be_hidden()
    expect(page.locator(".match-heading")).not_to_contain_text("rounds", use_inner_text=True)
    expect(deals.get_by_text(log.deals[0].commitments[1].hex())).to_be_visible()
    assert cards(deals) == []
    assert log.deals[0].seeds[1].hex() not in page.content()

    press(page, "Next round")
    expect_known(first, 2)
    expect(deals.locator(".card")).to_have_count(48)
    page.get_by_role("checkbox", name="Show what comes later").check()
    expect_known(last, 2)
    expect(deals.locator(".card")).to_have_count(96)
    expect(part(page, "luck")).to_be_visible()
    assert cards(part(seat(page, 1), "hand")) == []


def test_space_plays_after_a_click_but_works_a_button_reached_by_tab(page, address):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    watch(page, address)
    press(page, "Next round")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("Space")
    expect(part(page, "place")).to_have_text("Round 2, turn 1")
    page.keyboard.press("Shift+Tab")
    before = page.get_by_role("slider").input_value()
    page.keyboard.press("Space")
    expect(page.get_by_role("slider")).to_have_value(str(int(before) + 1))
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_home_scrolls_a_scrolled_page_and_only_then_rewinds(page, address):
    watch(page, address)
    page.get_by_role("slider").click()
    reached = page.get_by_role("slider").input_value()
    page.evaluate("scrollTo(0, 200)")
    page.keyboard.press("Home")
    expect(page.locator(".masthead")).to_be_in_viewport(ratio=1)
    assert page.get_by_role("slider").input_value() == reached != "0"
    page.keyboard.press("Home")
    expect(page.get_by_role("slider")).to_have_value("0")


def test_a_long_name_does_not_squeeze_a_short_one_out_of_the_legend(page, site):
    log = Table(2, STANDARD.changed({"rounds": 2}), ("Aki", "花" * 32)).play().log
    watch(page, publish(site, log))
    short = page.locator(".legend bdi").first
    expect(short).to_be_visible()
    assert short.evaluate("name => name.scrollWidth <= name.clientWidth")


@pytest.mark.parametrize("ending", ["guest.", "guest)", "guest。", "GUEST", "gue", "guestです"])
def test_a_link_keeps_its_view_whatever_a_message_did_to_its_end(page, address, ending):
    watch(page, f"{address}#round=2&move=1&view={ending}")
    expect(part(page, "place")).to_have_text("Round 2, turn 1")
    assert cards(part(seat(page, 0), "hand")) == []


def test_in_one_players_view_the_slider_does_not_tell_of_an_early_end(page, site):
    def shown(table):
        watch(page, f"{publish(site, table.log)}#round=1&move=2&view=host")
        return page.locator(".track").evaluate("""(track) => {
            const { value, max, style } = track.querySelector("input");
            return [value, max, style.cssText, track.querySelector(".marks").innerHTML];
        }""")

    def resigned_after(entries, seed):
        table = Table(seed, STANDARD.changed({"rounds": 6})).play("play")
        for _ in range(entries):
            table.step()
        table.play("play").step(Resign())
        return table.play()

    assert shown(resigned_after(4, seed=5)) == shown(resigned_after(16, seed=6))
    slider = page.get_by_role("slider")
    slider.fill(str(int(slider.get_attribute("max")) // 2))
    expect(part(page, "says")).to_contain_text("resigns")
    slider.fill(str(int(slider.input_value()) + 1))  # as a screen reader does
    expect(part(page, "place")).to_have_text("The end")


def test_arrows_step_after_a_speed_is_picked_unless_tab_led_to_the_menu(page, address):
    watch(page, address)
    speed = page.get_by_label("Autoplay speed")
    for key in ("ArrowRight", "ArrowUp"):
        speed.dispatch_event("pointerdown")
        speed.focus()
        speed.select_option("1")
        page.keyboard.press(key)
        expect(speed).to_have_value("1")
    expect(page.get_by_role("slider")).to_have_value("1")
    part(page, "share").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(speed).to_have_value("2")


def test_a_cards_code_never_breaks_at_its_hyphen(page, address):
    watch(page, f"{address}#round=1&move=1")
    lines = part(page, "says").evaluate("""(says) => {
        Object.assign(says.style, { display: "block", width: "1px" });
        const texts = document.createTreeWalker(says, NodeFilter.SHOW_TEXT), lines = [];
        while (texts.nextNode()) {
            for (const { 0: code, index } of texts.currentNode.data.matchAll(/\\d+-\\d/g)) {
                const range = new Range();
                range.setStart(texts.currentNode, index);
                range.setEnd(texts.currentNode, index + code.length);
                lines.push(range.getClientRects().length);
            }
        }
        return lines;
    }""")
    assert set(lines) == {1}


def test_a_browser_without_container_queries_is_told_that_it_is_too_old(page, site, address):
    def from_the_future(route):
        styles = route.fetch().text().replace("not (container-type:", "not (no-such-thing:")
        route.fulfill(body=styles, content_type="text/css")

    watch(page, address)
    expect(page.get_by_text("too old")).to_be_hidden()
    page.route("**/site.css", from_the_future)
    for where in (f"{site}/verify", address):
        page.goto(where)
        expect(page.get_by_text("too old")).to_be_visible()
