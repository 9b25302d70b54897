"""What any front end says about the other player."""

from koikoi_net.crypto.identity import grouped
from koikoi_net.language import _, ngettext, pgettext
from koikoi_net.link.chat import MAX_CHAT, Phrase, Said, Unsaid
from koikoi_net.link.news import LinkState, Wishes
from koikoi_net.link.people import SHORT_FINGERPRINT, Opponent, Standing
from koikoi_net.text import joined
from koikoi_net.wording.names import called


def introduction(opponent: Opponent) -> list[str]:
    """Who this is, who is ahead, and what to do about a doubt. Commands are indented."""
    return list(filter(None, [joined(who(opponent), record(opponent)), *how_to_settle(opponent)]))


def is_doubtful(opponent: Opponent) -> bool:
    """Whether `who` is a warning."""
    return opponent.standing is Standing.NEW_KEY


def who(opponent: Opponent) -> str:
    match opponent.standing:
        case Standing.OWN:
            sentence = _("{name} plays with one of your own keys.")
        case Standing.FIRST_TIME:
            sentence = _("You meet {name} for the first time. Their fingerprint is {fingerprint}.")
        case Standing.KNOWN if opponent.label == opponent.name:
            sentence = _("You know {name}'s key.")
        case Standing.KNOWN:
            sentence = _("You know {name}'s key, under the name {label}.")
        case Standing.NEW_KEY:
            sentence = _(
                "{name} has a new key: it is not that of the {label} whom you know. "
                "Ask your friend whether {fingerprint} is their fingerprint."
            )
    return sentence.format(
        name=opponent.name, label=opponent.label, fingerprint=grouped(opponent.fingerprint)
    )


def how_to_settle(opponent: Opponent) -> list[str]:
    """Nothing, unless the key is in doubt."""
    if not opponent.namesake:
        return []
    new, old = (key[:SHORT_FINGERPRINT] for key in (opponent.fingerprint, opponent.namesake))
    return [
        _("You will be warned until you say that it is the same person, or give another name:"),
        f"  koikoi friends same {new} {old}",
        f"  koikoi friends rename {new} NAME",
    ]


def record(opponent: Opponent) -> str:
    """Nothing, if they have never finished a match."""
    tally = opponent.record
    if not tally.played:
        return ""
    if tally.won > tally.lost:
        lead = _("You lead {name} {won}-{lost} in matches.")
    elif tally.won < tally.lost:
        lead = _("{name} leads you {lost}-{won} in matches.")
    else:
        lead = _("You and {name} are level at {won}-{lost} in matches.")
    ties = ngettext("{count} was a tie.", "{count} were ties.", tally.tied)
    return joined(
        lead.format(name=called(opponent), won=tally.won, lost=tally.lost),
        ties.format(count=tally.tied) if tally.tied else "",
    )


def link_news(state: LinkState, name: str, match_id: str) -> str:
    """While a match is unfinished."""
    match state:
        case LinkState.WAITING:
            sentence = _("Waiting for {name} to resume.")
        case LinkState.LOST:
            sentence = _("The link to {name} is lost. Trying again.")
        case LinkState.LEFT:
            sentence = _(
                "{name} has left, and the match is kept. Wait here for them, or leave too, "
                "and later both run: {command}"
            )
        case LinkState.BACK:
            sentence = _("{name} is connected.")
    return sentence.format(name=name, command=f"koikoi resume {match_id[:8]}")


def rematch_news(wishes: Wishes, name: str) -> str:
    """Nothing, until one of them has spoken."""
    if not wishes.possible:
        sentence = _("{name} has left.")
    elif wishes.agreed:
        sentence = _("The rematch is about to begin.")
    elif wishes.ours:
        sentence = _("Waiting for {name} to agree to a rematch.")
    else:
        sentence = _("{name} wants a rematch.") if wishes.theirs else ""
    return sentence.format(name=name)


def phrase_text(phrase: Phrase) -> str:
    return {
        Phrase.HELLO: pgettext("chat", "Hello!"),
        Phrase.GOOD_LUCK: pgettext("chat", "Good luck!"),
        Phrase.WELL_PLAYED: pgettext("chat", "Well played!"),
        Phrase.OUCH: pgettext("chat", "Ouch!"),
        Phrase.ONE_MOMENT: pgettext("chat", "One moment, please."),
        Phrase.GOOD_GAME: pgettext("chat", "Good game, thank you!"),
    }[phrase]


def chat_text(said: Said) -> str:
    return phrase_text(said.phrase) if said.phrase else said.text


def why_unsaid(reason: Unsaid) -> str:
    return {
        Unsaid.EMPTY: _("There is nothing to send."),
        Unsaid.TOO_LONG: _("Not sent: a line can hold {most} characters.").format(most=MAX_CHAT),
        Unsaid.TOO_FAST: _("Not sent: wait a moment between lines."),
        Unsaid.NOBODY_THERE: _("Not sent: your friend is not connected."),
        Unsaid.OLD_RELEASE: _("Not sent: your friend's koikoi is too old for chat."),
    }[reason]
