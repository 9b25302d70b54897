"""Every value has its sentence, and the sentences say what a player needs."""

import pytest

from koikoi_net.crypto.group import Unproved
from koikoi_net.errors import Cause
from koikoi_net.formats.errors import BadRules
from koikoi_net.formats.rule_options import with_options
from koikoi_net.game.cards import pile
from koikoi_net.game.errors import Breach
from koikoi_net.game.payment import pay
from koikoi_net.game.rules import OPTIONS, PRESETS, STANDARD
from koikoi_net.game.yaku import score
from koikoi_net.protocol.errors import Flaw
from koikoi_net.protocol.verify import skim_log, verify_log
from koikoi_net.wording.causes import cause_text
from koikoi_net.wording.match import outcome
from koikoi_net.wording.names import names_in
from koikoi_net.wording.rules import rules_summary, statement
from koikoi_net.wording.score import itemised, slip
from koikoi_net.wording.verdicts import describe
from tests.support.matches import EXPECTED, VECTORS, vector

NAMES = ("Aki", "Ben")


def test_every_cause_has_a_sentence_of_its_own():
    kinds = [*Breach, *Unproved, *Flaw]
    assert len({cause_text(Cause(kind, (0, 1), "x")) for kind in kinds}) == len(kinds)


@pytest.mark.parametrize("option", OPTIONS)
def test_each_value_of_an_option_is_a_different_statement(option):
    values = OPTIONS[option][:4]
    said = {statement(STANDARD.changed({option: value}), option) for value in values}
    assert len(said) == len(values)
    assert not any(mark in sentence for sentence in said for mark in "_={")


def test_changed_rules_stand_beside_the_nearest_preset():
    lines = rules_summary(PRESETS["nintendo"].changed({"rounds": 6, "must_match": True}))
    assert "nintendo rules with 1 change, 6 rounds" in lines[0]
    assert "- There is no bonus for a comeback." in lines
    assert "- The yaku Poetry and Blue Ribbons is worth 10 points." in lines
    assert lines[-2:] == [
        "Changed from nintendo:",
        "- If a card in your hand can capture, you must play one that can.",
    ]


def test_a_payment_names_whoever_called():
    payment = pay(STANDARD, {"sanko": 5, "tsukimi": 5}, 0, {"tan": 1}, 1)
    assert itemised(payment, 1, NAMES)[2:] == [
        ("Yaku worth 7 or more", "x2"),
        ("Aki had called koi-koi", "x2"),
    ]


def test_a_payment_says_what_a_call_added_to_a_viewing_yaku():
    rules = STANDARD.changed({"viewing_call_bonus": 2})
    for calls, item in enumerate(
        [("Moon Viewing", "5"), ("Moon Viewing: 5 + 2 after koi-koi", "7")]
    ):
        yaku = score(pile("8-1 9-1"), rules, called=calls > 0)
        assert itemised(pay(rules, yaku, calls, {}, 0), 0, NAMES)[0] == item


def test_a_slip_counts_the_cards_of_a_yaku_that_grows():
    results = skim_log(vector("valid-twelve-rounds")).log.match.results
    chaff = [
        (r, slip(r, NAMES)[list(r.payment.yaku).index("kasu")])
        for r in results
        if "kasu" in r.cards
    ]
    assert chaff
    for result, item in chaff:
        assert item.label.startswith(f"Chaff: {9 + result.payment.yaku['kasu']} cards")


def test_an_outcome_says_that_a_stake_ran_out():
    assert outcome(skim_log(vector("valid-stake-lost")).log.match, NAMES).endswith("stake ran out.")


@pytest.mark.parametrize(
    "expected", [e for e in EXPECTED if "cheat-" in e["file"]], ids=lambda e: e["file"]
)
def test_a_verdict_opens_with_who_cheated_and_ends_with_the_technical_cause(expected):
    verdict = verify_log((VECTORS / expected["file"]).read_bytes())
    first, *_, last = describe(verdict)
    assert first.startswith(f"Invalid. {names_in(verdict.log.header)[verdict.fault.seat]} cheated ")
    assert not any(word in first for word in ("entry", "scalar", "seed", "msgpack", "proof"))
    assert f"entry {expected['fault']['entry']}:" in last


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("oya_ken", "dealer_privilege"),
        ("親権", "dealer_privilege"),
        ("Ame-nagare", "rain_out"),
        ("teshi", "lucky_hands"),
        ("hanami", "points.hanami"),
        ("tsukimi_zake", "points.tsukimi"),
        ("points.inoshikacho", "points.ino_shika_cho"),
        ("月札", "points.tsukifuda"),
    ],
)
def test_a_traditional_name_leads_to_its_option(typed, meant):
    with pytest.raises(BadRules, match=f"the nearest is {meant}$"):
        with_options(STANDARD, [(typed, "1")])
