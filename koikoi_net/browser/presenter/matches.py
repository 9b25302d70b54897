"""The home's matches: their list, and each as a replay, a log or one file."""

import sysconfig
from collections.abc import Callable
from tempfile import mkstemp
from typing import BinaryIO

from koikoi_net.bots.review import Review
from koikoi_net.browser.presenter.lobby import bot_label
from koikoi_net.language import _
from koikoi_net.protocol.verdict import Verdict
from koikoi_net.protocol.verify import Progress, verify_log
from koikoi_net.storage.errors import DamagedHome
from koikoi_net.storage.friend_file import Friend, read_friends
from koikoi_net.storage.history import level_of, names_shown
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import IndexedMatch, indexed_matches
from koikoi_net.storage.matches import ROLES, StoredMatch, find_match, fullest
from koikoi_net.storage.reviews import review_of
from koikoi_net.viewer.document import replay_document
from koikoi_net.viewer.frames import Json
from koikoi_net.viewer.isolation import names_isolated
from koikoi_net.wording.match import day
from koikoi_net.wording.table import result_title
from koikoi_net.wording.verdicts import reason


def listed(home: Home, progress: Progress) -> Json:
    """The last played comes first."""
    damage: list[DamagedHome] = []
    matches = indexed_matches(home, damage.append, progress)
    try:
        friends = read_friends(home)
    except DamagedHome as error:
        friends, damage = [], [*damage, error]
    return {"matches": [_row(match, friends) for match in matches], "damage": [*map(str, damage)]}


def _row(match: IndexedMatch, friends: list[Friend]) -> Json:
    summary, ours = match.summary, match.seats[0].seat
    names = names_shown(match, friends)
    if level := level_of(match, friends):
        names = names[0], bot_label(level)
    is_waiting = match.resumable and not summary.finished
    if summary.finished and summary.resigned is not None:
        resigned = _("You resigned") if summary.resigned == ours else _("{name} resigned")
        state = resigned.format(name=names[1 - ours])
    elif summary.finished:
        state = result_title(summary.winner, ours, names)
    elif is_waiting:
        state = _("Unfinished, in round {round} of {rounds}").format(
            round=min(summary.rounds + 1, summary.rounds_agreed), rounds=summary.rounds_agreed
        )
    else:
        state = _("Discarded") if match.seats[0].discarded else _("Stopped. Its replay says why")
    row = {
        "id": match.id,
        "log": fullest(match.seats).log_path.name,
        "title": _("Against {name}").format(name=names[1 - ours]),
        "score": f"{summary.totals[ours]} : {summary.totals[1 - ours]}",
        "detail": f"{day(summary.started)} · {state}",
        "finished": summary.finished,
        "waiting": is_waiting and f"{match.id}.{ROLES[ours]}",
    }
    return names_isolated(row, names)


def replay(home: Home, id: str, progress: Progress) -> Json:
    return {"replay": replay_document(*_checked(home, _stored(home, id).read(), progress))}


def log_file(home: Home, id: str) -> Json:
    stored = _stored(home, id)
    return file_of(stored.log_path.name, lambda file: file.write(stored.read()))


def one_file(home: Home, id: str, progress: Progress) -> Json:
    from koikoi_net.viewer.one_file import page_of_log  # see `install`

    data = _stored(home, id).read()
    page = page_of_log(data, *_checked(home, data, progress))
    return file_of(f"koikoi-{id}.html", lambda file: file.write(page))


def install(archive: str) -> None:
    """The page brings `bundle.one_file_archive` when it is first needed."""
    import importlib
    import tarfile

    with tarfile.open(archive) as tar:
        tar.extractall(sysconfig.get_path("purelib"), filter="data")
    importlib.invalidate_caches()


def file_of(name: str, write: Callable[[BinaryIO], object]) -> Json:
    """For the page to save."""
    descriptor, path = mkstemp()
    with open(descriptor, "wb") as file:
        write(file)
    return {"name": name, "path": path}


def _stored(home: Home, id: str) -> StoredMatch:
    return fullest(find_match(home, id))


def _checked(home: Home, data: bytes, progress: Progress) -> tuple[Verdict, Review | None]:
    """Afresh, since a backup may have brought it. Each half of the work is half of the bar."""
    verdict = verify_log(data, lambda done, total: progress(done, 2 * total))
    if not verdict.log:
        raise DamagedHome(reason(verdict))
    if verdict.verdict != "valid":
        return verdict, None
    return verdict, review_of(home, verdict.log, lambda done, of: progress(of + done, 2 * of))
