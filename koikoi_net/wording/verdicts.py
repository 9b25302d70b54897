"""Verdicts for a player who knows no cryptography. The technical cause comes second."""

from collections.abc import Mapping
from datetime import UTC, datetime
from enum import Enum

from koikoi_net.crypto.group import Unproved
from koikoi_net.crypto.identity import grouped
from koikoi_net.game.errors import Breach
from koikoi_net.language import N_, _, ngettext
from koikoi_net.protocol.errors import Fault, Flaw
from koikoi_net.protocol.verdict import Fork, Log, Verdict
from koikoi_net.text import joined
from koikoi_net.wording.causes import card_fields, cause_text
from koikoi_net.wording.match import Names, outcome, standing
from koikoi_net.wording.names import names_in
from koikoi_net.wording.rules import rules_title

_FALSE_KEY = N_("they locked the deck with a false key")
_BROKEN_PROMISE = N_("they did not shuffle in the way that they had promised")
_FALSE_DEAL = N_("they tampered with a card while dealing")
_FALSE_SHOWING = N_("they tampered with a card while turning it up")

# What a cheat did, by its cause.
_DEEDS: Mapping[Enum, str] = {
    Flaw.FALSE_COIN: N_("they tried to fix who deals first"),
    Flaw.CANCELLING_KEY: _FALSE_KEY,
    Flaw.FALSE_CARD: N_("they passed off another card as {card}"),
    Flaw.NOT_IN_HAND: N_("they played a card from outside their hand"),
    Flaw.PLAYED_TWICE: N_("they played a card that they had played already"),
    Flaw.WRONG_KIND: N_("they made a move that was not theirs to make just then"),
    Flaw.FALSE_SEED: _BROKEN_PROMISE,
    Flaw.SEED_NOT_OF_KEY: _BROKEN_PROMISE,
    Flaw.SEED_NOT_OF_SHUFFLE: _BROKEN_PROMISE,
    Breach.NOT_LUCKY: N_("they claimed a lucky hand that they did not have"),
    Breach.HID_LUCKY_HAND: N_("they kept quiet about a lucky hand"),
    Breach.MUST_MATCH: N_("they discarded {card} when the rules made them capture"),
    Breach.CANNOT_CAPTURE: N_("they took {other} with {card}, which does not match it"),
}
# What a failed proof means, by the kind of its entry.
_UNPROVED_DEEDS = {
    "key": _FALSE_KEY,
    "shuffle": N_("they tampered with the deck while shuffling"),
    "deal": _FALSE_DEAL,
    "table": _FALSE_DEAL,
}
_DEALING = N_("The log stops while the cards are being dealt, at a step that was {name}'s.")
_STOPS = {
    "coin": N_("The log stops before {name} has cut for the first deal."),
    "play": N_("The log stops on {name}'s turn to play a card."),
    "flip": N_("The log stops before {name} has helped to turn up the next card."),
    "take": N_("The log stops while {name} is choosing a card to take."),
    "decide": N_("The log stops while {name} is choosing between a stop and koi-koi."),
    "open": N_("The log stops before {name} has revealed their shuffle of the last deal."),
}


def accusation(fault: Fault, names: Names) -> str:
    """Who cheated, when and how."""
    assert fault.seat is not None
    if fault.round is None:
        said = _("{name} cheated before the first deal: {deed}.")
    elif fault.turn is None:
        said = _("{name} cheated in round {round}: {deed}.")
    else:
        said = _("{name} cheated in round {round}, turn {turn}: {deed}.")
    deed = _deed(fault).format(**card_fields(fault.cause))
    return said.format(name=names[fault.seat], round=fault.round, turn=fault.turn, deed=deed)


def reason(verdict: Verdict) -> str:
    """Why a log is not valid, with the technical cause. If unreadable, it follows a colon."""
    if verdict.cause:
        return cause_text(verdict.cause)
    return "" if verdict.verdict == "valid" else joined(_finding(verdict), technical_cause(verdict))


def headline(verdict: Verdict) -> str:
    """The verdict in one line."""
    if verdict.cause:
        return unreadable_headline(cause_text(verdict.cause))
    word = {"valid": _("Valid."), "invalid": _("Invalid."), "incomplete": _("Incomplete.")}
    return joined(word[verdict.verdict], _finding(verdict))


def unreadable_headline(cause: str) -> str:
    return _("Unreadable: {cause}.").format(cause=cause)


def fork_text(fork: Fork, names: Names, other_source: str) -> str:
    return _(
        "Fork: {name} signed two different versions of entry {entry}, one here and one in "
        "{source}. That takes a move back, though restoring a backup can also cause it."
    ).format(name=names[fork.seat], entry=fork.entry, source=other_source)


def other_match(found: str, wanted: str) -> str:
    said = _("The server sent match {found}, not the {wanted} that was asked for.")
    return said.format(found=found, wanted=wanted)


def page_caveat() -> str:
    """What a verdict on a one-file replay does not cover."""
    return _(
        "This was a web page. Only the match inside it was checked, and only this check "
        "counts: the sender could have edited what the page shows. koikoi replay shows "
        "the true moves."
    )


def technical_cause(verdict: Verdict) -> str:
    if verdict.fault:
        return technical_fault(verdict.fault)
    assert verdict.log
    said = _("The first entry that is missing is number {entry}, of the kind '{kind}'.")
    return said.format(entry=verdict.log.entries, kind=verdict.missing)


def technical_fault(fault: Fault) -> str:
    said = _("The technical cause is in entry {entry}: {cause}.")
    return said.format(entry=fault.entry, cause=cause_text(fault.cause))


def meaning(verdict: Verdict) -> list[str]:
    """Paragraphs on what the verdict does and does not show."""
    log, fault = verdict.log, verdict.fault
    if log is None:
        return []
    if verdict.verdict == "valid":
        return [
            _(
                "These two keys signed every move, every deck held each card once, every card "
                "shown was the one dealt, and the score follows from the rules. If either player "
                "was honest, nobody chose or foresaw a deal, and that player's hand and the stock "
                "were hidden from the other."
            ),
            _(
                "The log does not prove who holds the keys, when they played, or that nobody had "
                "help. Anyone can type any name, so confirm the fingerprints with the players."
            ),
        ]
    if fault is None:
        paragraphs = [
            _settled(log),
            _(
                "The match may have been broken off, or this copy of the log may have been cut "
                "short: ask a player for their own. The log cannot show who broke off, or why."
            ),
        ]
    elif fault.seat is None:
        paragraphs = [
            _(
                "This blames neither player: anyone who handled the file, or a failing disk, "
                "could have changed it. Ask a player for their own copy."
            )
        ]
    else:
        paragraphs = [
            _(
                "That move is signed with {name}'s key, and no honest program makes it. Anyone "
                "can check that from this file."
            ).format(name=names_in(log.header)[fault.seat]),
            _("Anyone can type any name, so confirm the fingerprint before blaming a person."),
        ]
    return [*paragraphs, technical_cause(verdict)]


def describe(verdict: Verdict) -> list[str]:
    """The headline, who played, and what it means, as lines of text."""
    lines = [headline(verdict)]
    if log := verdict.log:
        lines += ["", *(f"  {line}" for line in _particulars(log))]
    for paragraph in meaning(verdict):
        lines += ["", paragraph]
    return lines


def started_at(log: Log) -> str:
    return datetime.fromtimestamp(log.header.started, UTC).strftime("%Y-%m-%d %H:%M UTC")


def _finding(verdict: Verdict) -> str:
    log, fault = verdict.log, verdict.fault
    assert log
    names = names_in(log.header)
    if fault and fault.seat is not None:
        return accusation(fault, names)
    if fault:
        return _("The file is not as the players signed it: it has been changed or damaged.")
    if verdict.due is not None:
        return _(_STOPS.get(verdict.missing, _DEALING)).format(name=names[verdict.due])
    return outcome(log.match, names)


def _deed(fault: Fault) -> str:
    kind = fault.cause.kind
    if kind in _DEEDS:
        return _(_DEEDS[kind])
    if isinstance(kind, Unproved):
        return _(_UNPROVED_DEEDS.get(fault.due, _FALSE_SHOWING))
    if isinstance(kind, Breach):
        return _("they made a move that the rules do not allow")
    return _("they sent a move in a form that the game does not allow")


def _particulars(log: Log) -> list[str]:
    header = log.header
    lines = [
        _("Match {id}: {rules}").format(id=header.id, rules=rules_title(header.rules)),
        _("Began {time}, by the host's clock").format(time=started_at(log)),
    ]
    for seat, role in enumerate((_("Host: {name}"), _("Guest: {name}"))):
        player = header.players[seat]
        key = _("fingerprint {fingerprint}").format(fingerprint=grouped(player.fingerprint))
        lines += [role.format(name=player.name), f"  {key}"]
        if not log.has_signed(seat):
            lines.append("  " + _("It has signed nothing here, and may be anybody's key."))
    return lines


def _settled(log: Log) -> str:
    match, count = log.match, len(log.match.results)
    if not count:
        return _("Every move so far is sound, and no round is settled.")
    score = ngettext(
        "Every move so far is sound. After {count} round the score is {score}.",
        "Every move so far is sound. After {count} rounds the score is {score}.",
        count,
    ).format(count=count, score=standing(match.totals, names_in(log.header)))
    if len(log.record().match.results) == count:
        return score
    unopened = _("Round {round} is not fully checked until both shuffles are revealed.")
    return joined(score, unopened.format(round=match.number))
