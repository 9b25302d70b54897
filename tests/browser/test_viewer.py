"""The page of an archived match."""

import re

import pytest
from playwright.sync_api import expect

from koikoi_net.game.cards import codes
from koikoi_net.game.rules import STANDARD
from koikoi_net.protocol.verify import verify_log
from tests.support.browser import publish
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


def watch(page, address):
    response = page.goto(address)
    expect(part(page, "says")).not_to_be_empty()
    return response


def part(scope, name):
    return scope.locator(f"[data-part={name}]")


def seat(page, number):
    return page.locator(f"[data-seat='{number}']")


def cards(locator):
    return sorted(locator.locator("[data-card]").evaluate_all("c => c.map(c => c.dataset.card)"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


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
    expect(part(page, "slip")).to_contain_text(f"{log.header.names[log.match.winner]} wins the")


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
    assert link == f"{address}#round=2&move=1&view=guest"
    expect(page).to_have_url(link)

    page.goto("about:blank")
    watch(page, link)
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
    assert len(rows) == len(result.payment.items) + 1 > 1
    for row, (label, effect) in zip(rows[:-1], result.payment.items, strict=True):
        assert row.startswith(label)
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
    expect(part(panel, "command")).to_have_text(f"koikoi verify {address}")
    expect(panel).to_contain_text("does not prove who holds the keys")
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


def test_a_replay_that_cannot_be_fetched_says_so(page, address):
    page.route("**/replay", lambda route: route.fulfill(status=503))
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("the server answered 503")


def test_a_long_name_does_not_squeeze_a_short_one_out_of_the_legend(page, site):
    log = Table(2, STANDARD.changed({"rounds": 2}), ("Aki", "花" * 32)).play().log
    watch(page, publish(site, log))
    short = page.locator(".legend bdi").first
    expect(short).to_be_visible()
    assert short.evaluate("name => name.scrollWidth <= name.clientWidth")
