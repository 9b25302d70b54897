from itertools import product

import pytest

from koikoi_net.bots.advice import Advice, advise
from koikoi_net.bots.reasons import Motive, Reason
from koikoi_net.bots.review import Move, judge
from koikoi_net.bots.values import Option
from koikoi_net.game.cards import parse_card
from koikoi_net.game.rules import STANDARD
from koikoi_net.wording.advice import explained, hint
from koikoi_net.wording.review import why
from tests.support.positions import after, plays, position, with_a_viewing

CLOSE = "1-2 1-4 2-2 2-4 6-2 6-1 10-2 10-1 5-2 5-4 4-1 4-4"
RAIN_OUT = STANDARD.changed({"rain_out": True})
NEEDS_YAKU = STANDARD.changed({"viewing_needs_yaku": True})

HINTS = [
    (
        position("3-3 12-2 5-3 4-3", "3-2 12-1 7-3", mine="1-2 1-3 2-2 2-3"),
        "Taking the cherry poetry ribbon completes Poetry Ribbons. "
        "Taking the phoenix would leave you 2 cards from Three Brights.",
    ),
    (
        position("10-3 12-2 5-3 4-3", "10-2 12-1 7-3", theirs="6-2 6-3 9-2 9-3"),
        "Take the maple blue ribbon: your opponent is 1 card from Blue Ribbons. "
        "Taking the phoenix would promise less.",
    ),
    (
        position("4-2 5-3 6-3 8-2 9-1 9-3 10-3 12-3", "1-3 2-3 3-3 3-4 4-1 4-3 8-3 9-4"),
        "Playing your sake cup leaves you 1 card from Flower Viewing or Moon Viewing. "
        "Taking the cuckoo is about as good.",
    ),
    (
        position("6-1 5-1", "1-3 2-3", theirs="7-1 7-3 10-1 10-3"),
        "You can best spare the bridge. "
        "Laying the butterflies would feed your opponent's Boar, Deer, Butterflies.",
    ),
    (
        position("7-3 2-3 4-3 5-3 11-3", "7-1 1-3", mine="6-3 6-4 12-2 12-3", theirs="8-1 8-3"),
        "Taking the boar leaves you 2 cards from Boar, Deer, Butterflies.",
    ),
    (
        position("8-3 6-3 4-3 5-3", "8-1 6-2", mine="8-2 8-4 9-2 9-3"),
        "Taking the peony blue ribbon leaves you 1 card from Blue Ribbons. "
        "The moon can wait, as only you can take that month.",
    ),
    (
        position("3-3 4-3 2-3 5-3", "1-3", mine="9-1 9-3", theirs="4-1 4-2 5-1 5-2"),
        "Lay the wisteria chaff: it can bring your opponent only chaff. "
        "Discarding the iris chaff is about as good.",
    ),
    (
        position("9-3 1-3 2-3 4-3 5-3 6-3", "9-1", mine="8-1 8-3", rules=NEEDS_YAKU),
        "With the sake cup, Moon Viewing counts once you make another yaku.",
    ),
    (
        position("4-3 4-4", "1-3", mine="4-1 4-2"),
        "It makes no difference which of the chaff you use.",
    ),
    (position("4-3", "1-3"), "It is the only move that you have."),
    (
        after(position("4-3 5-3 7-3", "9-1 9-2", mine="8-1 8-3"), "4-3", "9-3"),
        "Taking the sake cup completes Moon Viewing. "
        "Taking the chrysanthemum blue ribbon would leave you 4 cards from Ribbons.",
    ),
    (
        after(
            position("4-3 9-1 7-3", "11-1 11-4 9-3", "8-1 8-3 3-1 3-3", rules=RAIN_OUT),
            "4-3",
            "11-3",
        ),
        "Taking the lightning makes 3 of the 10 for Chaff. "
        "Taking the rain man would spoil your Flower Viewing.",
    ),
    (
        with_a_viewing(),
        "Play on: you would score again about 8 times in 10. You are 1 card from Flower Viewing.",
    ),
    (
        with_a_viewing("9-1 1-3 2-3 4-3", theirs=CLOSE),
        "If you played on, your opponent would score first about 7 times in 10. "
        "One more card for Ribbons lets them stop.",
    ),
    (with_a_viewing(number=12, totals=(20, 24)), "Stopping now wins the match."),
    (
        with_a_viewing("9-1 1-3", number=12, totals=(20, 26)),
        "Stopping now would lose the match, so play on for more.",
    ),
]


@pytest.mark.parametrize(("view", "said"), HINTS, ids=range(len(HINTS)))
def test_a_hint_is_about_the_cards_of_its_move_and_the_obvious_other(view, said):
    assert hint(advise(view)) == said


@pytest.mark.parametrize(
    ("hand", "table", "said"),
    [("8-1 4-3", "8-3", "Playing your moon completes"), ("8-3 4-3", "8-1", "Taking the moon")],
)
def test_a_card_in_the_hand_is_played_and_not_taken(hand, table, said):
    assert hint(advise(position(hand, table, mine="9-1 9-3"))).startswith(said)


def test_a_review_speaks_against_the_move_that_was_made():
    view = position("3-3 4-3 2-3 5-3", "1-3", mine="8-1 8-3", theirs="9-1 9-3 4-1 4-2")
    said = why(judge(Move(0, view, plays("3-3"))))
    assert said.endswith("Laying the cherry chaff could bring your opponent the curtain.")


def test_a_hint_that_would_not_fit_keeps_its_first_sentence():
    first = Reason(Motive.BLOCKS, parse_card("9-2"), yaku="aka_ao", number=2)
    advice = Advice(plays("9-3"), (), (first, Reason(Motive.MAY_WAIT, parse_card("7-2"))))
    assert hint(advice) == explained((first,), ()) != explained(advice.reasons, ())


def test_a_card_can_wait_only_if_no_match_for_it_is_unseen():
    view = position("8-3 6-3 4-3 5-3", "8-1 6-2", mine="8-2 9-2 9-3 10-2")
    assert "can wait" not in hint(advise(view))


@pytest.mark.parametrize("motive", Motive)
def test_every_motive_has_a_sentence(motive):
    held = (Option(plays("8-1"), 0, parse_card("8-1")),)
    for number, options in product(range(3), ((), held)):
        reason = Reason(motive, parse_card("8-1"), parse_card("8-3"), "tan", number, "tane")
        said = explained((reason,), options)
        assert said[0].isupper() and said.endswith(".") and "{" not in said
