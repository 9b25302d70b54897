"""A player's figures, counted from written records with none of the statistics' code."""

from collections import Counter

from koikoi_net import api

BRIGHTS = {"1-1", "3-1", "8-1", "11-1", "12-1"}


def count_from_records(records):
    """Each record comes with the player's seat."""
    ends, calls, yaku = Counter(), Counter(), Counter()
    rounds = points = brights = 0
    for record, seat in records:
        ends[record["winner"] is None or ("won" if record["winner"] == seat else "lost")] += 1
        for number, round in enumerate(record["rounds"], 1):
            rounds += 1
            points += max(round["points"][seat], 0)
            brights += len(BRIGHTS.intersection(round["hands"][seat]))
            turns = [turn for turn in round["turns"] if turn["seat"] == seat]
            called = any(turn["decision"] == "koikoi" for turn in turns)
            calls[round["winner"] is None or ("won" if round["winner"] == seat else "lost")] += (
                called
            )
            if round["winner"] == seat:
                held = api.score_pile(_pile(turns), record["rules"], called=called, round=number)
                yaku.update(list(held))
    return {
        "record": (ends["won"], ends["lost"], ends[True]),
        "rounds": rounds,
        "points": points,
        "brights": brights,
        "calls": (calls.total(), calls["won"], calls["lost"]),
        "yaku": yaku,
    }


def _pile(turns):
    return [
        card
        for turn in turns
        for laid in ("play", "draw")
        if turn[f"{laid}_captures"]
        for card in (turn[laid], *turn[f"{laid}_captures"])
    ]
