"""The document's `review`: each choice that was judged, at the frame just before it."""

from collections.abc import Mapping

from koikoi_net.bots.review import Decision, Review
from koikoi_net.bots.values import MISTAKE, Option
from koikoi_net.coaching.luck import Luck
from koikoi_net.game.choices import Take
from koikoi_net.viewer.frames import Json
from koikoi_net.wording import review as words
from koikoi_net.wording.match import Names


def review_part(
    review: Review, luck: Luck | None, frame_of_snapshot: Mapping[int, int], names: Names
) -> Json:
    return {
        "summary": words.summary(review, luck, names, None),
        "heading": words.worst_heading(review, names, None),
        "readers": [
            {
                "summary": words.summary(review, luck, names, seat),
                "heading": words.worst_heading(review, names, seat),
            }
            for seat in (0, 1)
        ],
        "caveat": words.caveat(),
        "values": words.values_heading(),
        "decisions": [
            {"frame": frame_of_snapshot[decision.snapshot], **_decision(decision, names)}
            for decision in review.decisions
        ],
    }


def _decision(decision: Decision, names: Names) -> Json:
    return {
        "seat": decision.seat,
        "place": words.place(decision),
        "question": words.question(decision, names),
        "loss": decision.loss,
        "mistake": decision.mistake,
        "says": words.commentary(decision, names)[0],
        "real": words.real_choice(decision),
        "why": words.why(decision),
        "options": [option_part(decision, option) for option in decision.options],
    }


def option_part(decision: Decision, option: Option) -> Json:
    """`card` is the one that a player would point at, and `capture` is what it takes."""
    card, capture = option.card, next(iter(option.captures), None)
    if isinstance(option.choice, Take):
        card, capture = option.choice.card, None
    return {
        "card": card,
        "capture": capture,
        "label": words.option_label(option),
        "value": words.option_value(option),
        "loss": decision.loss_of(option),
        "mistake": decision.loss_of(option) >= MISTAKE,
        "best": option == decision.best,
        "chosen": option == decision.chosen,
        "grade": words.grade(decision, option),
    }
