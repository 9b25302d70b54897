"""Photograph the real page at a phone's size, for the README: an invite, a turn and a call.

Run from the repository as `python -m scripts.phone_picture`. It needs the `test` and `dev` extras,
and `chromium` on the PATH.
"""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from koikoi_net.bots.levels import LEVELS
from koikoi_net.browser.presenter.desk import Claim
from koikoi_net.game.cards import matching
from koikoi_net.game.round import Phase
from koikoi_net.game.rules import STANDARD
from koikoi_net.game.view import View
from tests.support.browser import chromium
from tests.support.simulated_desk import LINK, SimulatedDesk
from tests.support.staged_page import Stage, staged

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "phone.png"
SEED = 65
RULES = STANDARD.changed({"rounds": 3})
WIDTH, HEIGHT, SCALE = 390, 740, 1.5
GAP, CORNER = 24, 30


def is_a_full_turn(view: View) -> bool:
    can_capture = any(matching(card, view.table) for card in view.hand)
    return view.asked is Phase.PLAY and can_capture and len(view.hand) <= 6 <= len(view.table)


def scenes(stage: Stage) -> Iterator[None]:
    page, desk = stage.page, stage.desk
    desk.claim = Claim("Aki", RULES)
    stage.open(LINK[LINK.index("#") :])
    page.wait_for_selector("html.ready")
    page.eval_on_selector("main [data-part=name]", "(field) => (field.value = 'Ben')")
    yield
    desk.do(lambda: desk.begin("Ben", RULES))
    desk.skip_to(is_a_full_turn)
    stage.happen(lambda: desk.resume("a-match"))
    page.tap("#toast")
    page.tap(".hand .able .pick")
    yield
    desk.skip_to(lambda view: view.asked is Phase.DECIDE and len(view.hand) > 1)
    stage.happen(lambda: desk.resume("a-match"))
    page.tap("#toast")
    yield


def side_by_side(shots: list[bytes]) -> Image.Image:
    size = (round(WIDTH * SCALE), round(HEIGHT * SCALE))
    rounded = Image.new("L", size)
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, *size), CORNER, fill=255)
    whole = (len(shots) * (size[0] + GAP) + GAP, size[1] + 2 * GAP)
    picture = Image.new("RGB", whole, "#1b1615")
    for place, shot in enumerate(shots):
        picture.paste(Image.open(BytesIO(shot)), (GAP + place * (size[0] + GAP), GAP), rounded)
    return picture


def main() -> None:
    desk = SimulatedDesk(SEED, opponent="Aki")
    desk.bot = LEVELS["easy"](Random(SEED))
    phone = {"viewport": {"width": WIDTH, "height": HEIGHT}, "device_scale_factor": SCALE}
    with chromium() as browser, staged(browser, desk, **phone) as stage:
        shots = [stage.page.screenshot() for _ in scenes(stage)]
    picture = side_by_side(shots).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4)
    picture.save(PICTURE, optimize=True)
    print(PICTURE)


if __name__ == "__main__":
    main()
