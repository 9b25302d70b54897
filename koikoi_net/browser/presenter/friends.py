"""The home's friends: who is ahead, who can be met by name, and who a new key is."""

from koikoi_net.crypto.identity import Identity, fingerprint, grouped
from koikoi_net.language import _
from koikoi_net.link.people import Opponent, Standing, Tally
from koikoi_net.protocol.verify import Progress
from koikoi_net.storage.errors import NoSuchFriend
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.friends import Friends, namesake_of
from koikoi_net.storage.history import records_against
from koikoi_net.storage.home import KEY_FILES, Home
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.text import joined
from koikoi_net.viewer.frames import Json
from koikoi_net.viewer.isolation import isolated
from koikoi_net.wording.opponent import record, who


def listed(home: Home, progress: Progress) -> Json:
    everyone, key = Friends(home).all(), home.identities().get(KEY_FILES[0])
    records = records_against(everyone, indexed_matches(home, progress=progress))
    return {
        "friends": [_row(friend, tally, everyone) for friend, tally in records],
        "own": key and shown(key),
    }


def shown(key: Identity) -> str:
    return grouped(fingerprint(key.public))


def _row(friend: Friend, tally: Tally, everyone: list[Friend]) -> Json:
    namesake = namesake_of(everyone, friend)
    names = friend.name, namesake.name if namesake else ""
    known = Opponent(friend.name, friend.fingerprint, Standing.KNOWN, tally)
    doubt = None
    if namesake:
        claimed = friend.borrowed or friend.name
        warning = who(known._replace(name=claimed, standing=Standing.NEW_KEY, label=namesake.name))
        doubt = {
            "warning": isolated(warning, (claimed, namesake.name)),
            "same": namesake.fingerprint,
            "label": isolated(_("It is {name}").format(name=namesake.name), names),
        }
    return {
        "key": friend.fingerprint,
        "name": friend.name,
        "fingerprint": grouped(friend.fingerprint),
        "record": isolated(record(known), names) or _("You have finished no match together."),
        "doubt": doubt,
        "canMeet": bool(friend.secrets),
    }


def change(home: Home, command: Json) -> None:
    """A friend is named by their whole fingerprint, since a name may be anybody's."""
    book = Friends(home)
    friend = book.with_fingerprint(command["key"])
    match command:
        case {"to": "rename", "name": name}:
            book.rename(friend, name)
        case {"to": "same", "as": key}:
            book.join(friend, book.with_fingerprint(key))
        case {"to": "forget"}:
            book.forget(friend)


def to_meet(home: Home, key: str) -> Friend:
    friend = Friends(home).with_fingerprint(key)
    if not friend.secrets:  # another tab has restored a backup since they were listed
        message = _("you and {name} cannot meet without an invite yet")
        raise NoSuchFriend(message.format(name=friend.name))
    return friend


def awaited(friend: Friend, relay: str) -> str:
    """What the friend must do, wherever they play."""
    if friend.relay == relay:
        how = _("They tap your name on this page, or run koikoi play with your name.")
    else:
        how = _(
            "You did not last meet here. They tap your name on this page, or run koikoi play "
            "with your name and with --relay {url}"
        )
    waiting = joined(_("Waiting for {name}.").format(name=friend.name), how.format(url=relay))
    return isolated(waiting, (friend.name, ""))
