"""Writing and reading the file of `koikoi backup`. The upload token is left out both ways."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import BinaryIO, TypeAlias, TypeVar

from koikoi_net.backup.errors import BadPassphrase, WrongPassphrase
from koikoi_net.backup.passphrases import for_opening, for_sealing, tidied, warning_about
from koikoi_net.backup.restoring import Backup
from koikoi_net.backup.saving import Survey
from koikoi_net.backup.sealed_file import new_head, read_head, scrypt_input
from koikoi_net.browser.presenter.friends import shown
from koikoi_net.browser.presenter.matches import file_of
from koikoi_net.crypto.primitives import SCRYPT_SHAPE
from koikoi_net.language import _
from koikoi_net.protocol.verify import Progress
from koikoi_net.storage.errors import MissingKey
from koikoi_net.storage.home import KEY_FILES, Home
from koikoi_net.text import check_name
from koikoi_net.viewer.frames import Json

_Result = TypeVar("_Result")
# It yields scrypt's arguments and is sent the key, which a worker of its own works out.
Deriving: TypeAlias = Generator[Json, bytes, _Result]


def saving(home: Home, command: Json, progress: Progress) -> Deriving[Json]:
    if KEY_FILES[0] not in home.identities():
        raise MissingKey(_("there is nothing to back up before your first match"))
    passphrase, name = for_sealing(command["passphrase"]), check_name(command["name"])
    if tidied(command["again"]) != passphrase:
        raise BadPassphrase(_("the two passphrases are not the same"))
    key = yield _scrypt(passphrase, head := new_head())
    survey = Survey(home, progress)
    # The page keeps the player's name, which a terminal has as a setting.
    saved = survey.belongings
    survey.belongings = saved = replace(saved, config=replace(saved.config, name=name))
    notes = [warning_about(passphrase), *map(str, survey.damage), *survey.left_out()]
    write = partial(survey.write, head=head, key=key, with_token=False)
    return file_of(f"koikoi-{date.today()}.backup", write) | {
        "contents": saved.described(len(survey.finished)),
        "notes": list(filter(None, notes)),
    }


def opening(file: BinaryIO, passphrase: str) -> Deriving[Backup]:
    head = read_head(file)
    *spellings, last = for_opening(passphrase)
    for spelling in spellings:
        with suppress(WrongPassphrase):
            return Backup(file, (yield _scrypt(spelling, head)), with_token=False)
    return Backup(file, (yield _scrypt(last, head)), with_token=False)


def opened(home: Home, backup: Backup) -> Json:
    """What the player is asked to agree to."""
    displaced = backup.displaced_key(home)
    return {
        "contents": backup.belongings.described(backup.matches),
        "displaced": displaced and shown(displaced),
    }


def restore(home: Home, backup: Backup, progress: Progress) -> Json:
    notes = backup.restore(home)
    return {
        "contents": backup.belongings.described(backup.matches),
        "notes": [*notes, *map(str, Survey(home, progress).damage)],
        "name": backup.belongings.config.name,
    }


def _scrypt(passphrase: str, head: bytes) -> Json:
    password, salt, cost = scrypt_input(passphrase, head)
    return {"password": list(password), "salt": list(salt), "numbers": [cost, *SCRYPT_SHAPE]}
