"""A review as JSON: for programs to read, and for a server to keep."""

import json
from typing import Any

from koikoi_net.bots.reasons import Motive, Reason
from koikoi_net.bots.review import Decision, Review
from koikoi_net.bots.values import Option
from koikoi_net.coaching.luck import Luck
from koikoi_net.coaching.mistakes import slip_of
from koikoi_net.formats.asks import choice_json
from koikoi_net.game.choices import Choice, Decide, Play, Take
from koikoi_net.game.round import Phase
from koikoi_net.language import ENGLISH, speaking
from koikoi_net.wording.review import why

# Raise it whenever the bot's judgement, the kinds of mistake or the stored layout changes: kept
# reviews are then redone.
REVIEW_VERSION = 1

_CHOICES = {Phase.PLAY: Play, Phase.TAKE: Take, Phase.DECIDE: Decide}


def review_json(review: Review, luck: Luck | None) -> dict[str, Any]:
    """The same in every language."""
    with speaking(ENGLISH):
        return {
            "players": list(review.players or ("Player 1", "Player 2")),
            "lost": list(review.lost),
            "margin": review.margin,
            "left_to_the_cards": review.left_to_the_cards,
            "luck": account_json(luck),
            "decisions": [_decision_json(decision) for decision in review.decisions],
        }


def account_json(luck: Luck | None) -> dict[str, Any] | None:
    return luck and {
        "to_the_cards": luck.to_the_cards,
        "usual": luck.usual,
        "one_in_twenty": luck.rare,
        "p_value": luck.chance,
        "verdict": str(luck.fortune),
    }


def _decision_json(decision: Decision) -> dict[str, Any]:
    return {
        "round": decision.round,
        "turn": decision.turn,
        "seat": decision.seat,
        "kind": str(decision.kind),
        "chosen": choice_json(decision.chosen.choice),
        "best": choice_json(decision.best.choice),
        "loss": decision.loss,
        "mistake": decision.mistake,
        "mistake_kind": str(slip_of(decision)) if decision.mistake else None,
        "reason": why(decision),
        "values": [
            {"choice": choice_json(option.choice), "value": option.value}
            for option in decision.options
        ],
    }


def dump_review(review: Review) -> str:
    """Compact ASCII in no language, which only `load_review` reads."""
    decisions = [
        decision._replace(
            chosen=decision.options.index(decision.chosen),  # type: ignore[arg-type]
            best=decision.options.index(decision.best),  # type: ignore[arg-type]
        )
        for decision in review.decisions
    ]
    stored = [REVIEW_VERSION, review.players, review.margin, decisions]
    return json.dumps(stored, separators=(",", ":"), default=_choice_fields)


def load_review(stored: str | bytes) -> Review | None:
    """None for a review of another version, or a damaged one: either must be made again."""
    try:
        version, players, margin, decisions = json.loads(stored)
        if version != REVIEW_VERSION:
            return None
        return Review(players and tuple(players), margin, tuple(map(_load_decision, decisions)))
    except (ValueError, TypeError, LookupError):
        return None


def _choice_fields(choice: Choice) -> list[object]:
    return [getattr(choice, field) for field in choice.__match_args__]


def _load_decision(stored: list[Any]) -> Decision:
    snapshot, round, turn, seat, kind, rows, chosen, best, reasons = stored
    options = tuple(
        Option(_CHOICES[kind](*choice), value, card, tuple(captures))
        for choice, value, card, captures in rows
    )
    return Decision(
        snapshot, round, turn, seat, Phase(kind), options, options[chosen], options[best],
        tuple(Reason(Motive(motive), *about) for motive, *about in reasons),
    )  # fmt: skip
