"""What a review says, for every kind of screen."""

from koikoi_net.bots.reasons import Motive
from koikoi_net.bots.review import Decision, Review
from koikoi_net.bots.values import AS_GOOD, MISTAKE, Option
from koikoi_net.coaching.luck import Luck
from koikoi_net.coaching.mistakes import costs_of
from koikoi_net.game.choices import STOP, Take
from koikoi_net.language import _, ngettext, pgettext
from koikoi_net.text import joined
from koikoi_net.wording.advice import explained
from koikoi_net.wording.cards import title
from koikoi_net.wording.habits import worst_habit
from koikoi_net.wording.luck import account
from koikoi_net.wording.match import Names, points, titles

_SAID_BY_THE_GRADE = (Motive.CAPTURE_AS_GOOD, Motive.DISCARD_AS_GOOD)


def summary(review: Review, luck: Luck | None, names: Names, reader: int | None) -> list[str]:
    """What each player's choices cost, the reader's first, and what that leaves to the cards."""
    if not review.decisions:
        return [_("There is no choice to review."), *(account(luck, names) if luck else [])]
    first = reader or 0
    habits = () if reader is None else costs_of(review, reader).habits
    own = joined(_cost(review, first, names), worst_habit(habits[0]) if habits else "")
    return [own, _cost(review, 1 - first, names), *account(luck, names)]


def caveat() -> str:
    return _("These are a bot's estimates, from only what each player could see at the time.")


def worst_heading(review: Review, names: Names, reader: int | None) -> str:
    """What stands above `Review.worst()`, which may be empty."""
    found = review.mistakes_of(reader)
    if reader is None:
        return _("The worst mistakes:") if found else _("Neither player made a mistake.")
    said = _("{name}'s costliest choices:") if found else _("{name} made no mistake.")
    return said.format(name=names[reader])


def place(decision: Decision) -> str:
    return _("Round {round}, turn {turn}").format(round=decision.round, turn=decision.turn)


def headline(decision: Decision, names: Names) -> str:
    """One line for a list of mistakes."""
    return _("Round {round}, turn {turn}: {name} gave up {loss} points.").format(
        round=decision.round, turn=decision.turn, name=names[decision.seat],
        loss=_tenths(decision.loss),
    )  # fmt: skip


def question(decision: Decision, names: Names) -> str:
    """For a reader who picks first. It gives nothing away."""
    return _("What would you do in {name}'s place?").format(name=names[decision.seat])


def option_label(option: Option) -> str:
    """`8-3 pampas grass chaff takes 8-1 moon`."""
    if option.card is None:
        return pgettext("a choice", "stop") if option.choice == STOP else _("call koi-koi")
    if isinstance(option.choice, Take):
        return _("take {taken}").format(taken=titles(option.captures))
    label = _("take {taken} with {card}") if option.captures else _("discard {card}")
    return label.format(card=title(option.card), taken=titles(option.captures))


def option_value(option: Option) -> str:
    """`+2.4`."""
    return f"{round(option.value, 1) + 0.0:+.1f}"


def values_heading() -> str:
    return _("Expected points this round")


def grade(decision: Decision, option: Option) -> str:
    """How good one of the choices is: the one that was made, or the one that a reader picks."""
    loss = decision.loss_of(option)
    if option == decision.best:
        return _("That is the best choice.")
    if loss < AS_GOOD:
        return _("That is about as good as the best choice.")
    if loss < MISTAKE:
        return _("That gives up {loss} points, which is little.").format(loss=_tenths(loss))
    return _("That is a mistake: it gives up {loss} points.").format(loss=_tenths(loss))


def commentary(decision: Decision, names: Names) -> list[str]:
    """What was chosen and how good it was; the best choice, if it is another; and why."""
    chosen = _("{name}'s choice: {choice}.").format(
        name=names[decision.seat], choice=option_label(decision.chosen)
    )
    return [joined(chosen, grade(decision, decision.chosen)), *about_the_best(decision)]


def own_choice(decision: Decision, option: Option) -> str:
    """What a reader has picked, and how good it is."""
    picked = _("Your choice: {choice}.").format(choice=option_label(option))
    return joined(picked, grade(decision, option))


def about_the_best(decision: Decision) -> list[str]:
    """The best choice, unless it was the one made, and the reasons for it."""
    lines = []
    if decision.chosen != decision.best:
        lines.append(_("Best: {choice}.").format(choice=option_label(decision.best)))
    reasons = decision.reasons
    if decision.chosen != decision.best and decision.loss < AS_GOOD:
        reasons = tuple(it for it in reasons if it.motive not in _SAID_BY_THE_GRADE)
    return [*lines, explained(reasons, decision.options)]


def real_choice(decision: Decision) -> str:
    """For a reader who has just picked."""
    label = option_label(decision.chosen)
    if decision.loss < AS_GOOD:
        return _("In the match: {choice}, which cost nothing.").format(choice=label)
    said = _("In the match: {choice}, which cost {loss} points.")
    return said.format(choice=label, loss=_tenths(decision.loss))


def after_trying(answer: Decision, real: Decision) -> list[str]:
    """What the reader's answer cost, the best choice and why, and what the match had."""
    return [own_choice(answer, answer.chosen), joined(*about_the_best(answer)), real_choice(real)]


def cost(mistake: Decision) -> str:
    """It gives no answer away."""
    return _("It gave up {loss} points.").format(loss=_tenths(mistake.loss))


def choices_of(name: str) -> str:
    return _("Review {name}'s choices").format(name=name)


def correction(decision: Decision) -> list[str]:
    """What follows a `headline`, which has said who lost how much."""
    said = _("Chosen: {chosen}. Best: {best}.")
    labels = {"chosen": option_label(decision.chosen), "best": option_label(decision.best)}
    return [said.format(**labels), why(decision)]


def why(decision: Decision) -> str:
    """The reasons for the best choice, addressed to the player who had it."""
    return explained(decision.reasons, decision.options)


def _cost(review: Review, seat: int, names: Names) -> str:
    count = sum(decision.seat == seat for decision in review.mistakes)
    if count:
        said = ngettext(
            "{name}'s choices cost about {points}, with {count} mistake.",
            "{name}'s choices cost about {points}, with {count} mistakes.",
            count,
        )
    elif round(review.lost[seat]):
        said = _("{name}'s choices cost about {points}, all in small differences.")
    else:
        said = _("{name}'s choices cost nothing.")
    return said.format(name=names[seat], points=points(round(review.lost[seat])), count=count)


def _tenths(loss: float) -> str:
    return f"{loss:.1f}"
