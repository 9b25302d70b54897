import json
from math import comb
from random import Random
from statistics import fmean, stdev
from unicodedata import east_asian_width

import pytest

from koikoi_net.formats.verdicts import luck_json
from koikoi_net.game.cards import DECK, matching, parse_cards
from koikoi_net.game.choices import KOIKOI, STOP, Play
from koikoi_net.game.deal import Deal, pattern
from koikoi_net.game.luck import LUCKY_HAND_CHANCE, luck_report
from koikoi_net.game.match import Match
from koikoi_net.game.records import PlayedDeal, Record
from koikoi_net.game.rules import STANDARD
from koikoi_net.game.simulation import deal_steps, open_round, shuffled
from koikoi_net.terminal.plain.luck import count_lines
from koikoi_net.wording.luck import counts_caveat

NAMES = ("Aki", "Ben")
PLAIN_TABLE = "2-3 3-3 4-3 5-3 6-3 7-3 8-3 9-3"


def capturing(decision):
    """Captures when it can, so that the cards decide how long a round lasts."""

    def bot(view):
        legal = view.legal
        if decision in legal:
            return decision
        captures = (c for c in legal if isinstance(c, Play) and matching(c.card, view.table))
        return next(captures, legal[0])

    return bot


def record_of(deals, rules=STANDARD, bots=None):
    match, played = Match.begin(rules, 0), []
    for deal in deals:
        match = deal_steps(match, deal, bots or (capturing(STOP), capturing(STOP)))[-1]
        played.append(PlayedDeal(deal, (match,)))
        if match.over:
            break
    return Record(match, tuple(played))


def random_record(random, rounds, bots=None):
    deals = iter(lambda: shuffled(random), None)
    return record_of(deals, STANDARD.changed({"rounds": rounds}), bots)


def dealt(first, second, table=PLAIN_TABLE, stock=""):
    known = parse_cards(f"{first} {second} {table} {stock}")
    return Deal.of([*known, *(card for card in DECK if card not in known)])


# Seat 0 has a whole month and all five brights; seat 1 has the sake cup.
LUCKY = dealt("1-1 1-2 1-3 1-4 3-1 8-1 11-1 12-1", "9-1 2-4 4-4 5-4 6-4 7-4 10-3 10-4")


def rows(record):
    return {row.id: row for row in luck_report(record).rows}


def test_a_round_without_draws_has_the_textbook_figures():
    found = rows(record_of([LUCKY]))
    assert [row.counts for row in found.values()] == [(5, 0), (0, 1), (1, 0)]
    assert found["brights"].expected == pytest.approx((8 * 5 / 48, 8 * 5 / 48))
    assert found["brights"].p_value == pytest.approx(2 * comb(8, 5) / comb(48, 5))
    assert found["sake_cups"].p_value == pytest.approx(16 / 48)
    assert found["lucky_hands"].p_value == pytest.approx(2 * LUCKY_HAND_CHANCE, rel=0.02)


def test_rounds_combine_exactly():
    assert rows(record_of([LUCKY] * 3))["sake_cups"].p_value == pytest.approx(2 * (8 / 48) ** 3)


def test_only_cards_that_were_drawn_count():
    hands = "3-1 1-3 2-4 4-4 5-4 6-4 7-4 10-4", "1-4 2-2 4-2 5-2 6-2 7-2 10-3 11-3"

    def cherry_then_stop(view):
        return STOP if STOP in view.legal else Play(*parse_cards("3-1"))

    deal = dealt(*hands, stock="9-1 1-1 8-1")
    found = rows(record_of([deal], bots=(cherry_then_stop, None)))
    assert found["brights"].counts == (1, 0)
    assert found["sake_cups"].counts == (1, 0)
    assert found["brights"].expected == pytest.approx((40 / 48 + 4 / 24, 40 / 48))
    assert found["sake_cups"].p_value == pytest.approx((9 + 8) / 48)


def test_the_chance_of_a_lucky_hand_is_that_of_the_rules():
    def hands(counts):
        """Each way to spread eight cards over months, in falling order."""
        if sum(counts) == 8:
            yield counts
        for count in range(1, min(counts[-1] if counts else 4, 8 - sum(counts)) + 1):
            yield from hands([*counts, count])

    lucky = 0
    for counts in hands([]):
        if pattern(tuple(4 * row + k for row, count in enumerate(counts) for k in range(count))):
            ways, free = 1, 12
            for count in set(counts):
                months = counts.count(count)
                ways *= comb(free, months) * comb(4, count) ** months
                free -= months
            lucky += ways
    assert pytest.approx(lucky / comb(48, 8)) == LUCKY_HAND_CHANCE


def test_misdeals_and_unfinished_rounds_are_left_out():
    misdeal = Deal((LUCKY.table, LUCKY.hands[1]), LUCKY.hands[0], LUCKY.stock)
    record = record_of([misdeal, LUCKY])
    begun = PlayedDeal(LUCKY, tuple(open_round(record.match, LUCKY)[:1]))
    resigned = Record(begun.steps[-1].resign(1), (*record.deals, begun))
    assert luck_report(resigned) == luck_report(record_of([LUCKY]))


@pytest.mark.parametrize("option", ["redeal", "off"])
def test_lucky_hands_are_no_luck_where_they_win_nothing(option):
    record = record_of([shuffled(Random(1))], STANDARD.changed({"lucky_hands": option}))
    assert list(rows(record)) == ["brights", "sake_cups"]


def test_no_rounds_give_no_table():
    report = luck_report(record_of([]))
    assert count_lines(report, NAMES) == []
    assert luck_json(report) == {"rounds": 0, "p_value": 1.0, "verdict": "ordinary", "rows": []}


def test_the_counts_say_how_rare_each_gap_is_and_give_no_verdict_of_their_own():
    swapped = LUCKY._replace(hands=LUCKY.hands[::-1])
    assert count_lines(luck_report(record_of([swapped])), NAMES) == [
        "Dealt or drawn in 1 round (in brackets, what chance gives):",
        "               Aki       Ben       Such a gap is in",
        "  Brights      0 (0.8)   5 (0.8)   under 1 match in 10,000",
        "  Sake cups    1 (0.2)   0 (0.2)   about 1 match in 3",
        "  Lucky hands  0 (0.01)  1 (0.01)  about 1 match in 84",
        counts_caveat(),
    ]


def test_level_counts_are_called_even():
    report = luck_report(record_of([LUCKY, LUCKY._replace(hands=LUCKY.hands[::-1])]))
    assert report.p_value == 1


@pytest.mark.parametrize("name", ["花" * 32, "x" * 32, "[/b]\x1b[2J", "  Aki"])
def test_the_longest_match_fits_78_columns_with_any_name(name):
    report = luck_report(record_of([LUCKY] * 120, STANDARD.changed({"rounds": 120})))
    heading, *table, summary = count_lines(report, (name, name))
    for line in table:
        assert line.startswith("  ")
        assert sum(1 + (east_asian_width(char) == "W") for char in line) <= 78
    assert not heading.startswith(" ") and not summary.startswith(" ")
    assert "\x1b" not in "".join([*table, summary])


def test_json_has_the_documented_keys():
    data = json.loads(json.dumps(luck_json(luck_report(record_of([LUCKY]))), allow_nan=False))
    assert list(data) == ["rounds", "p_value", "verdict", "rows"]
    assert data["rows"][1] == {
        "id": "sake_cups",
        "label": "Sake cups",
        "counts": [0, 1],
        "expected": [0.17, 0.17],
        "p_value": pytest.approx(1 / 3),
        "phrase": "a gap this large comes up in about 1 match in 3",
    }


def test_the_figures_hold_in_simulated_matches():
    """One player always stops and the other never does, which is as lopsided as stopping gets."""
    random, bots = Random(7), (capturing(STOP), capturing(KOIKOI))
    reports = [luck_report(random_record(random, 5, bots)) for _ in range(500)]

    def assert_centred(errors):
        assert abs(fmean(errors)) <= 3 * stdev(errors) / len(errors) ** 0.5

    for found in zip(*(report.rows for report in reports), strict=True):
        for seat in (0, 1):
            assert_centred([row.counts[seat] - row.expected[seat] for row in found])
        for level in (0.1, 0.4):
            assert_centred([(row.p_value <= level) - row.chance_of_p_value(level) for row in found])
    for level in (0.1, 0.25, 0.5):
        share = fmean(report.p_value <= level for report in reports)
        assert level / 2 < share <= level + 2 * (level * (1 - level) / len(reports)) ** 0.5
    # Without the allowance for three rows, too many matches would look lopsided.
    assert fmean(min(row.p_value for row in report.rows) <= 0.5 for report in reports) > 0.55
