"""The page's questions about what the home keeps: matches, friends and backups.

Each has a number, and one answer that bears it. A change is answered only once it is stored.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from koikoi_net.backup.restoring import Backup
from koikoi_net.browser.presenter import backups, friends, matches
from koikoi_net.browser.presenter.desk import Desk
from koikoi_net.errors import KoiKoiError
from koikoi_net.formats.user_files import opened
from koikoi_net.language import _
from koikoi_net.viewer.frames import Json
from koikoi_net.wording.causes import why

# So that a long log does not flood the page with messages.
_STEPS_OF_THE_BAR = 50


class Shelf:
    def __init__(self, desk: Desk, post: Callable[[Json], None]) -> None:
        self._desk, self._home, self._post = desk, desk.home, post
        self._step = 0
        self._deriving: backups.Deriving[Json] | None = None
        self._backup: Backup | None = None  # opened, until the player agrees to it
        self._files = ExitStack()

    def obey(self, command: Json) -> None:
        def answer(outcome: Json | KoiKoiError | None) -> None:
            if isinstance(outcome, KoiKoiError):
                outcome = {"refused": _("That did not work: {cause}.").format(cause=why(outcome))}
            self._post({"show": "shelf", "number": command["number"], **(outcome or {})})

        if change := self._change_in(command):
            return self._desk.change(change, answer)
        try:
            return answer(self._answer(command))
        except KoiKoiError as error:
            return answer(error)

    def _change_in(self, command: Json) -> Callable[[], Json | None] | None:
        match command:
            case {"to": "discard", "id": id}:
                return partial(self._desk.discard, id)
            case {"to": "rename" | "same" | "forget"}:
                return partial(friends.change, self._home, command)
            case {"to": "restore"} if backup := self._backup:
                self._backup = None
                return partial(self._restore, backup)
        return None

    def _answer(self, command: Json) -> Json:
        home, progress = self._home, self._progress
        match command:
            case {"to": "list matches"}:
                return matches.listed(home, progress)
            case {"to": "replay", "id": id}:
                return matches.replay(home, id, progress)
            case {"to": "save log", "id": id}:
                return matches.log_file(home, id)
            case {"to": "share", "id": id, "path": archive}:
                if archive:
                    matches.install(archive)
                return matches.one_file(home, id, progress)
            case {"to": "list friends"}:
                return friends.listed(home, progress)
            case {"to": "back up"}:
                return self._derive(backups.saving(home, command, progress))
            case {"to": "open backup", "path": path, "passphrase": passphrase}:
                return self._derive(self._open(Path(path), passphrase))
            case {"to": "use key", "key": key} if self._deriving:
                return self._derive(self._deriving, bytes(key))
        raise KoiKoiError(_("it was interrupted, so please begin again"))

    def _open(self, path: Path, passphrase: str) -> backups.Deriving[Json]:
        self._backup = None
        self._files.close()
        with ExitStack() as stack:
            self._backup = yield from backups.opening(stack.enter_context(opened(path)), passphrase)
            self._files = stack.pop_all()
        return backups.opened(self._home, self._backup)

    def _restore(self, backup: Backup) -> Json:
        with self._files:
            return backups.restore(self._home, backup, self._progress)

    def _derive(self, work: backups.Deriving[Json], key: bytes | None = None) -> Json:
        self._deriving = None
        try:
            arguments = next(work) if key is None else work.send(key)
        except StopIteration as done:
            answer: Json = done.value
            return answer
        self._deriving = work
        return {"scrypt": arguments}

    def _progress(self, done: int, total: int) -> None:
        if (step := _STEPS_OF_THE_BAR * done // max(total, 1)) != self._step:
            self._step = step
            self._post({"show": "shelf progress", "done": step / _STEPS_OF_THE_BAR})
