"""Friends who meet by name list what they hold, since a cut can leave one with more."""

from typing import NamedTuple

from koikoi_net.link.framing import Link
from koikoi_net.link.keeping import Held
from koikoi_net.link.messages import Message, Stage, fields_of
from koikoi_net.protocol.codec import array, typed

# Nobody has more matches going with one friend, and the message must stay small.
MOST_NAMED = 32


class OtherPlan(Exception):
    """The friend has come for another match than the one that we were ready for."""

    def __init__(self, match: str | None) -> None:
        super().__init__()
        self.match = match  # None for a new one


class Comparison(NamedTuple):
    chosen: str | None  # the match to play, on which both agree; None for a new one
    spent: list[Held]  # finished, and the friend needs nothing more of them
    lacked: list[Held]  # unfinished, and the friend does not have them


def name_matches(link: Link, ours: list[Held]) -> None:
    link.stage, link.named = Stage.NAMING, ours
    link.send("meet", [[held.id, held.finished] for held in ours[:MOST_NAMED]])


def compare(ours: list[Held], message: Message) -> Comparison:
    (named,) = fields_of(message, "meet", 1)
    pairs = [array(pair, 2, "match") for pair in typed(named, list, "matches")]
    theirs = {typed(id, str, "id"): typed(done, bool, "finished") for id, done in pairs}
    shared = [held for held in ours[:MOST_NAMED] if held.id in theirs]
    # A full list may have left some out.
    absent = [held for held in ours if held.id not in theirs and len(theirs) < MOST_NAMED]
    spent = [held for held in shared + absent if held.finished and theirs.get(held.id, True)]
    chosen = next((held.id for held in shared if held not in spent), None)
    return Comparison(chosen, spent, [held for held in absent if not held.finished])
