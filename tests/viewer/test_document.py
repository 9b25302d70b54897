"""The replay document, with no browser."""

import json

import pytest

from koikoi_net.bots.review import review
from koikoi_net.game.cards import month
from koikoi_net.game.rules import STANDARD
from koikoi_net.protocol.verify import verify_log
from koikoi_net.viewer.document import replay_document
from koikoi_net.viewer.isolation import isolated
from tests.support.matches import ONE_ROUND, Table, vector


def document(name):
    return json.loads(json.dumps(replay_document(verify_log(vector(name)))))


def whole_frames(replay):
    frame = {"seats": [{}, {}]}
    for changes in replay["frames"]:
        seats = [seat | new for seat, new in zip(frame["seats"], changes["seats"], strict=True)]
        frame = frame | changes | {"seats": seats}
        yield frame


@pytest.mark.parametrize(
    "name",
    [
        "valid-both-lucky",
        "valid-exhausted",
        "valid-hand-redeal",
        "valid-misdeal",
        "valid-resigned",
        "valid-stake-lost",
        "cheat-wrong-seed",
        "incomplete-mid-round",
    ],
)
def test_every_frame_accounts_for_the_deck_and_the_totals(name):
    replay = document(name)
    totals, results = [replay["stake"]] * 2, iter(replay["results"])
    assert replay["frames"]
    for frame in whole_frames(replay):
        held = [card for seat in frame["seats"] for card in seat["hand"] + seat["pile"]]
        out = held + frame["table"] + ([] if frame["drawn"] is None else [frame["drawn"]])
        known = [card for card in out if card is not None]
        assert len(set(known)) == len(known)
        assert len(out) + frame["stock"] == 48
        assert frame["says"]
        if frame["move"]["kind"] == "payment":
            totals = next(results)["totals"]
        assert frame["totals"] == totals
    assert totals == replay["totals"]


def test_a_lucky_hand_is_shown_to_both_players_until_it_is_paid():
    replay = document("valid-lucky-four")
    lucky = replay["winner"]
    shown = [(f["move"]["kind"], f["seats"][lucky]["shown"]) for f in whole_frames(replay)]
    assert shown == [("deal", False), ("claim", True), ("payment", True)]


def test_a_log_that_is_not_valid_has_no_winner():
    replay = document("cheat-wrong-seed")
    assert max(replay["totals"]) > 0
    assert (replay["winner"], replay["outcome"], replay["deals"][-1]["cards"]) == (None, None, None)


def test_an_unreadable_log_has_only_its_reason():
    replay = document("unreadable-empty")
    assert replay["headline"] == "Unreadable: the file is empty."
    assert "frames" not in replay


def test_only_right_to_left_names_are_isolated():
    assert isolated("דן 5, Ben 3", ("דן", "Ben")) == "\u2068דן\u2069 5, Ben 3"
    assert isolated("דן (2) 5", ("דן", "דן (2)")) == "\u2068דן (2)\u2069 5"


def test_a_right_to_left_name_is_isolated_in_every_sentence_but_is_itself_unchanged():
    replay = replay_document(verify_log(Table(3, ONE_ROUND, ("דן", "Ben")).play().log))
    assert replay.pop("players")[0]["name"] == "דן"
    text = json.dumps(replay, ensure_ascii=False)
    assert text.count("דן") == text.count("\u2068דן\u2069") > 5


@pytest.mark.parametrize(
    ("name", "seats", "sizes", "misdeal"),
    [
        ("valid-misdeal", [None], [4], True),
        ("valid-hand-redeal", [1], [4], True),
        ("valid-both-lucky", [0, 1], [4, 8], False),
    ],
)
def test_a_lucky_hand_or_a_misdeal_is_given_in_cards(name, seats, sizes, misdeal):
    move = next(f["move"] for f in whole_frames(document(name)) if "shows" in f["move"])
    assert [shown["seat"] for shown in move["shows"]] == seats
    assert [len(shown["cards"]) for shown in move["shows"]] == sizes
    assert len(set(map(month, move["shows"][0]["cards"]))) == 1
    assert move["misdeal"] is misdeal


def test_the_sums_are_explained():
    replay = document("valid-koikoi-japan")
    assert replay["yaku"]["kasu"]["guide"] == (
        "1 point for any ten chaff; the sake cup counts. "
        "Each further card of the kind adds a point."
    )
    seats = [seat for frame in whole_frames(replay) for seat in frame["seats"]]
    cup = next(n for n, card in enumerate(replay["cards"]) if card["code"] == "9-1")
    assert {(seat["cup_is_chaff"], cup in seat["pile"]) for seat in seats} == {
        (True, True),
        (False, False),
    }
    assert {seat["called"] for seat in seats} >= {"", "1 koi-koi call"}

    drawn = document("valid-exhausted")["results"][0]
    assert drawn["items"] == [["Paid to Aki as dealer", "6"]]
    assert drawn["note"] == "Nobody stopped."
    assert "Aki's stake has run out" in document("valid-stake-lost")["results"][-1]["note"]
    assert "whoever resigns loses" in document("valid-resigned")["closing"]


def test_a_yaku_that_follows_the_round_needs_nothing_of_its_own():
    rules = STANDARD.changed({"rounds": 2, "points.tsukifuda": 4})
    replay = replay_document(verify_log(Table(3, rules).play().log))
    assert "round's month" in replay["yaku"]["tsukifuda"]["guide"]
    begun = [
        (frame["round"], have, sum(month(card) == frame["round"] for card in seat["pile"]))
        for frame in whole_frames(replay)
        for seat in frame["seats"]
        for id, have, _ in seat["near"]
        if id == "tsukifuda"
    ]
    assert any(round > 1 for round, _, _ in begun)
    assert all(have == held for _, have, held in begun)


def test_only_a_valid_log_shows_its_review():
    for name, shown in [("valid-steps", True), ("incomplete-seed-withheld", False)]:
        verdict = verify_log(vector(name))
        replay = replay_document(verdict, review(verdict.log.record()))
        assert (replay["review"] is not None) is shown
