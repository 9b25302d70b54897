"""The supported Python interface. What is named in `__all__` keeps working in later releases.

Everything else in `koikoi_net` and `replay_server` may change. Cards are written `M-K`, and
results have the shapes that the commands print with `--json`.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from koikoi_net.bots.levels import LEVELS
from koikoi_net.bots.review import review as review_record
from koikoi_net.coaching.luck import luck_of
from koikoi_net.errors import KoiKoiError
from koikoi_net.formats.asks import choice_from, question_json
from koikoi_net.formats.record_check import check_record, read_card, read_rules
from koikoi_net.formats.reviews import review_json
from koikoi_net.formats.user_files import read_bytes
from koikoi_net.formats.verdicts import verdict_json
from koikoi_net.game import simulation, yaku
from koikoi_net.game.choices import Choice
from koikoi_net.game.records import Record
from koikoi_net.game.view import Bot, View
from koikoi_net.protocol.verify import verify_log
from koikoi_net.text import listed, quoted
from koikoi_net.viewer.embedded import MAX_PAGE, BadPage, unwrap_page
from koikoi_net.wording.verdicts import reason

__all__ = [
    "KoiKoiError",
    "read_match",
    "review",
    "score_pile",
    "score_record",
    "simulate",
    "verify",
]

_Log: TypeAlias = bytes | str | os.PathLike[str]
_Rules: TypeAlias = str | Mapping[str, bool | int | str]
_Player: TypeAlias = str | Callable[[dict[str, Any]], Mapping[str, Any]]


def verify(log: _Log) -> dict[str, Any]:
    """The verdict on a log, given as its bytes or its path, as `koikoi verify --json` prints it."""
    return verdict_json(verify_log(_bytes(log)))


def read_match(log: _Log) -> dict[str, Any]:
    """A valid log as a record. Any other log raises `KoiKoiError`."""
    return _valid_record(log).to_json()


def review(match: _Log | Mapping[str, Any]) -> dict[str, Any]:
    """What each choice of a valid log or of a record cost, as `koikoi review --json` prints it.

    Any other log, an unfinished one included, raises `KoiKoiError`, and so does a faulty record.
    """
    if isinstance(match, bytes | bytearray | str | os.PathLike):
        record = _valid_record(match)
    else:
        record = check_record(match)
    found = review_record(record)
    return review_json(found, luck_of(record, found))


def score_record(record: dict[str, Any]) -> dict[str, Any]:
    """The record with its results computed. A faulty record raises `KoiKoiError`."""
    return check_record(record).to_json()


def score_pile(
    cards: str | Iterable[str], rules: _Rules = "standard", *, called: bool = False, round: int = 1
) -> dict[str, int]:
    """The points of each yaku in a pile. `called` says that its owner has called koi-koi.

    `round` counts from 1, and gives the month of the Monthly Cards.
    """
    if type(round) is not int or round < 1:
        raise KoiKoiError(f"round must be a whole number from 1, not {quoted(round)}")
    pile = frozenset(map(read_card, cards.split() if isinstance(cards, str) else cards))
    return dict(yaku.score(pile, read_rules(rules), called=called, round=round))


def simulate(
    first: _Player, second: _Player, rules: _Rules = "standard", *, seed: int | None = None
) -> dict[str, Any]:
    """Play a match with no cryptography, and return its record.

    A player is a bot's level, or a function from an `ask` to an item of its `legal`.
    """
    random = Random(seed)
    bots = (_bot(first, random), _bot(second, random))
    return simulation.record_match(read_rules(rules), bots, random).to_json()


def _valid_record(log: _Log) -> Record:
    verdict = verify_log(_bytes(log))
    if verdict.verdict != "valid" or verdict.log is None:
        raise KoiKoiError(f"the log is {verdict.verdict}: {reason(verdict)}")
    return verdict.log.record()


def _bytes(log: _Log) -> bytes:
    data = bytes(log) if isinstance(log, bytes | bytearray) else read_bytes(Path(log), MAX_PAGE)
    with suppress(BadPage):  # and then it is no log, which the verdict says
        return unwrap_page(data)
    return data


def _bot(player: _Player, random: Random) -> Bot:
    if isinstance(player, str):
        if player not in LEVELS:
            raise KoiKoiError(f"{quoted(player)} is not a bot; there are {listed(list(LEVELS))}")
        return LEVELS[player](Random(random.random()))

    def choose(view: View) -> Choice:
        if choice := choice_from(player(question_json(view)), view):
            return choice
        raise KoiKoiError("the player's answer is not one of the legal ones")

    return choose
