"""Both hands and the table fit without scrolling, at the most crowded moments of a match."""

from pathlib import Path

import pytest

from koikoi_net.game.cards import matching
from koikoi_net.game.choices import KOIKOI, Play
from koikoi_net.game.events import RoundEnded
from koikoi_net.game.round import Phase
from koikoi_net.game.rules import STANDARD
from koikoi_net.language import languages
from koikoi_net.link.news import LinkState
from tests.support.browser import part, press
from tests.support.simulated_desk import LINK, SimulatedDesk
from tests.support.staged_page import staged

FAULTS = (Path(__file__).parent / "table_fit.js").read_text()
SMALLEST = [(320, 568), (568, 320)]
SIZES = [*SMALLEST, (390, 664), (412, 839), (844, 340), (768, 1024), (700, 680), (1366, 625)]
# A card is a window on the picture of the whole deck, so it is the window that is measured.
_TOO_WIDE = """() => [...document.querySelectorAll("main *, dialog[open] *")]
  .filter((node) => !node.closest(".fan, .unseen, svg image"))
  .filter((node) => node.getBoundingClientRect().right > innerWidth + 1)
  .map((node) => node.outerHTML.slice(0, 80))"""


def crowding(view):
    """Calls koi-koi, and in even rounds takes nothing that it need not."""
    if KOIKOI in view.legal:
        return KOIKOI
    pick = max if view.match.number % 2 else min
    return pick(view.legal, key=lambda c: isinstance(c, Play) and len(matching(c.card, view.table)))


def crowded_scenes(language):
    desk = SimulatedDesk(39, language, opponent="Wolfeschlegelsteinhausen W")
    desk.bot, presenter = crowding, desk.presenter
    desk.do(lambda: desk.begin("花" * 32, STANDARD.changed({"rounds": 16}), level="easy"))
    desk.skip_to(lambda view: view.match.over)

    def most(measure, among=lambda view: view.asked):
        return max(filter(among, desk.views), key=measure)

    def yaku(view):
        return sum(map(len, view.round.yaku))

    def scene(view, *more):
        def act():
            desk.open_at(view)
            if view.asked:
                presenter.ask(view)
            for further in more:
                further()

        return desk.do(act)

    def hint():
        presenter.receive({"do": "hint"})

    table = most(lambda view: len(view.table))
    call = most(yaku, lambda view: view.asked is Phase.DECIDE)
    paid = most(yaku, lambda view: any(isinstance(e, RoundEnded) for e in view.match.events))
    dealt = most(lambda view: len(view.hand))
    assert len(table.table) >= 12 and yaku(call) >= 4
    return {
        "the deal": scene(dealt),
        "a hint": scene(dealt, hint),
        "a full table": scene(table),
        "many yaku": scene(most(yaku, lambda view: view.asked is Phase.PLAY)),
        "a call": scene(call),
        "a hint on a call": scene(call, hint),
        "a payment": scene(paid),
        "an absence": desk.do(lambda: (desk.open_at(table), presenter.link(LinkState.LEFT))),
        "the end": desk.do(lambda: (desk.open_at(table), desk.play_on())),
    }


@pytest.mark.parametrize("language", languages())
def test_the_table_fits(browser, language):
    scenes, found = crowded_scenes(language), {}
    scheme = "light" if language == "en" else "dark"
    with staged(browser, SimulatedDesk(language=language), color_scheme=scheme) as stage:
        stage.open()
        stage.settle()
        for width, height in SIZES if language == "en" else SMALLEST:
            stage.page.set_viewport_size({"width": width, "height": height})
            if faults := stage.page.evaluate(FAULTS, scenes):
                found[width, height] = faults
    assert not found, "\n".join(f"{size} {fault}" for size in found for fault in found[size])


def test_nothing_before_a_match_is_wider_than_the_smallest_phone(browser):
    with staged(browser, SimulatedDesk(), viewport={"width": 320, "height": 568}) as stage:
        page = stage.page
        stage.open(LINK[LINK.index("#") :].replace("Aki", "W" * 32), held=True)
        assert page.evaluate(_TOO_WIDE) == []
        page.evaluate("release()")
        press(page, "Never played?")
        for tab in ("Yaku", "Cards", "Rules", "Lesson"):
            press(page.get_by_role("dialog"), tab)
            assert page.evaluate(_TOO_WIDE) == []
        press(page, "Got it")
        press(page, "Back to the start")
        assert page.evaluate(_TOO_WIDE) == []
        press(page, "Invite a friend")
        part(page, "code").wait_for()
        assert page.evaluate(_TOO_WIDE) == []
