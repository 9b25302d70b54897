"""`koikoi friends`: whom you have met, who is ahead, and who a new key is."""

from typing import Annotated

import typer

from koikoi_net.cli.choosing import friends_in
from koikoi_net.cli.listing import listed_matches
from koikoi_net.cli.options import JsonFlag
from koikoi_net.crypto.identity import grouped
from koikoi_net.errors import Exit, Failure, worst
from koikoi_net.language import N_, _, pgettext
from koikoi_net.link.people import SHORT_FINGERPRINT, Tally
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.friends import Friends, namesake_of
from koikoi_net.storage.history import records_against
from koikoi_net.storage.home import Home
from koikoi_net.storage.names import folded
from koikoi_net.terminal.lines import columns, say, say_all, say_json
from koikoi_net.text import listed, quoted
from koikoi_net.wording.match import day

_FORMS = {"rename": "rename NAME NEW_NAME", "forget": "forget NAME", "same": "same KEY NAME"}


def friends(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ACTION]...",
            help=N_(
                "rename NAME NEW_NAME; forget NAME; or same KEY NAME, if a new key belongs to a "
                "friend. A KEY is the start of a fingerprint, and may also stand for a NAME."
            ),
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    home = Home.locate()
    if words:
        done = _change(friends_in(home, ask=not as_json), words)
        if not as_json:
            return say(done)
    matches, codes = listed_matches(home)
    everyone = Friends(home).all()
    records = records_against(everyone, matches)
    if as_json:
        for friend, record in records:
            say_json(_json(friend, record, namesake_of(everyone, friend)))
    else:
        _show(records, everyone)
    raise typer.Exit(worst(codes))


def _change(book: Friends, words: list[str]) -> str:
    match [action := folded(words[0]), *words[1:]]:
        case ["rename", typed, name]:
            friend = book.find(typed)
            renamed = book.rename(friend, name)
            return _("{old} is now called {new}.").format(old=friend.name, new=renamed.name)
        case ["forget", typed]:
            book.forget(friend := book.find(typed))
            message = _("{name} is forgotten. Your matches are kept. To meet again, use an invite.")
            return message.format(name=friend.name)
        case ["same", key, typed]:
            new = book.find(key)
            joined = book.join(new, book.find(typed, rather_than=new))
            message = _("{name} now has the key {key}. Matches under the earlier key still count.")
            return message.format(name=joined.name, key=grouped(joined.fingerprint))
    if action in _FORMS:
        message = _("it is used like this: {command}")
        hint = _("put a name with spaces in quotes")
        raise Failure(message.format(command=f"koikoi friends {_FORMS[action]}"), hint, Exit.USAGE)
    message = _("koikoi friends cannot do {action}").format(action=quoted(words[0]))
    raise Failure(message, _("give rename, forget or same, or nothing for the list"), Exit.USAGE)


def _json(friend: Friend, record: Tally, namesake: Friend | None) -> dict[str, object]:
    return {
        "name": friend.name,
        "fingerprint": friend.fingerprint,
        "played": record.played,
        **record._asdict(),
        "earlier_fingerprints": friend.earlier,
        "can_play": bool(friend.secrets),
        "uses_name_of": namesake and namesake.fingerprint,
    }


def _show(records: list[tuple[Friend, Tally]], everyone: list[Friend]) -> None:
    if not records:
        return say(_("No friends yet. Invite one with: koikoi host"))
    heads = [
        _("Name"),
        _("Fingerprint"),
        pgettext("matches that you won", "Won"),
        pgettext("matches that you lost", "Lost"),
        pgettext("matches", "Tied"),
        pgettext("the date of the last match", "Last match"),
    ]
    say_all(columns([heads, *(_row(friend, record) for friend, record in records)]))
    if any(friend.secrets for friend in everyone):
        say(_("To play again, each of you runs koikoi play with the other's name."))
    if without := [friend.name for friend in everyone if not (friend.secrets or friend.borrowed)]:
        message = _("Before you can play by name, finish a match from an invite with: {names}")
        say(message.format(names=listed(without)))
    for friend in everyone:
        if namesake := namesake_of(everyone, friend):
            _show_doubt(friend, namesake)


def _row(friend: Friend, record: Tally) -> list[str]:
    counts = map(str, (record.won, record.lost, record.tied))
    last = "" if record.last is None else day(record.last)
    return [friend.name, friend.fingerprint, *counts, last]


def _show_doubt(friend: Friend, namesake: Friend) -> None:
    new, old = (each.fingerprint[:SHORT_FINGERPRINT] for each in (friend, namesake))
    message = _(
        "The key {key} has used {name}'s name. Ask {name} whether koikoi whoami shows all of "
        "this fingerprint, then say who it is:"
    )
    say("", message.format(key=grouped(friend.fingerprint), name=namesake.name))
    choices = [
        [f"koikoi friends same {new} {old}", _("it is {name}").format(name=namesake.name)],
        [f"koikoi friends rename {new} NAME", _("it is somebody else")],
    ]
    say_all(columns(choices))
