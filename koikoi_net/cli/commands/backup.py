"""`koikoi backup` and `koikoi restore`: taking a home to another computer."""

import os
import sys
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from koikoi_net.backup.contents import Belongings, write_backup
from koikoi_net.backup.errors import BadBackup, WrongPassphrase
from koikoi_net.backup.restoring import Backup
from koikoi_net.backup.sealed_file import read_head
from koikoi_net.cli.listing import listed_matches
from koikoi_net.cli.output import for_shell
from koikoi_net.cli.questions import agrees, read_secret
from koikoi_net.crypto.identity import Identity, fingerprint, grouped
from koikoi_net.errors import Exit, Failure, worst
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import opened
from koikoi_net.language import N_, _, ngettext
from koikoi_net.storage.home import KEY_FILES, Home, spare_key_name
from koikoi_net.terminal.lines import columns, in_terminal, say, say_all

_VARIABLE = "KOIKOI_PASSPHRASE"
_ATTEMPTS = 3


def backup(
    file: Annotated[
        Path, typer.Argument(help=N_("The file to write. It is sealed with a passphrase."))
    ],
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help=N_("Replace an earlier backup without asking."))
    ] = False,
) -> None:
    home = Home.locate()
    if KEY_FILES[0] not in home.identities():
        message = _("there is no key in {path} to back up").format(path=home.path)
        hint = _("koikoi whoami makes one; to use a backup, run: koikoi restore FILE")
        raise Failure(message, hint, Exit.USAGE)
    if not _may_write(file, yes):
        return say(_("Nothing was changed."))
    matches, codes = listed_matches(home)
    finished = [match for match in matches if match.summary.finished]
    belongings = Belongings.of(home)
    write_backup(file.resolve(), _new_passphrase(), belongings, finished)

    say(_("Saved in {path}, with your settings:").format(path=file))
    _say_contents(belongings, len(finished))
    if count := sum(match.resumable and not match.summary.finished for match in matches):
        message = ngettext(
            "{count} unfinished match is not in it, and can be finished only on this computer.",
            "{count} unfinished matches are not in it, and can be finished only on this computer.",
            count,
        )
        say(message.format(count=count))
    say(_("Without the passphrase, nobody can open it. On your other computer, run:"))
    say(f"  koikoi restore {for_shell(Path(file.name))}")
    raise typer.Exit(worst(codes))


def restore(
    file: Annotated[Path, typer.Argument(help=N_("A file that koikoi backup wrote."))],
    yes: Annotated[
        bool,
        typer.Option("--yes", "-y", help=N_("Take the backup's key in place of another, unasked.")),
    ] = False,
) -> None:
    home = Home.locate()
    try:
        source = opened(file)
    except UnreadableFile as error:
        raise UnreadableFile(_cannot_restore(file, error)) from None
    with source:
        try:
            saved = _unlock(source)
            displaced = saved.displaced_key(home)
            if displaced and not (yes or _may_displace(displaced, saved.belongings.identity)):
                return say(_("Nothing was changed."))
            saved.restore(home)
        except BadBackup as error:
            raise type(error)(_cannot_restore(file, error)) from None

    say(_("Restored to {path}, with your settings:").format(path=home.path))
    _say_contents(saved.belongings, saved.matches)
    if displaced:
        name = spare_key_name(fingerprint(displaced.public))
        say(_("The key that was here is kept as {path}.").format(path=name))


def _may_write(file: Path, yes: bool) -> bool:
    if str(file) == "-" or not file.parent.is_dir():
        message = _("cannot write {path}: it is not in a folder that exists").format(path=file)
        raise Failure(message, _("for example: koikoi backup koikoi.backup"), Exit.USAGE)
    if not file.exists():
        return True
    try:
        if not file.is_file():
            raise BadBackup
        with opened(file) as old:
            if old.read(1):  # an empty file is a script's way to reserve a name
                old.seek(0)
                read_head(old)
            else:
                return True
    except UnreadableFile:
        message = _("{path} exists, and is not a backup").format(path=file)
        raise Failure(message, _("give the name of a new file"), Exit.USAGE) from None
    # Somebody who means to restore it would lose the only copy of their key.
    if not (yes or in_terminal()):
        message = _("{path} is an earlier backup").format(path=file)
        raise Failure(message, _("add --yes to replace it, or give another name"), Exit.USAGE)
    return yes or agrees(_("That file is an earlier backup. Replace it?"))


def _new_passphrase() -> str:
    if not _is_typed():
        return _passphrase()
    say(_("Choose a passphrase of several words. Whoever has it and the file can play as you."))
    while (passphrase := _passphrase()) != read_secret(_("The same again:")):
        say(_("The two were not the same."))
    return passphrase


def _passphrase() -> str:
    if not (passphrase := os.environ.get(_VARIABLE) or read_secret(_("Passphrase:"))).strip():
        hint = _("type one, or in a script set KOIKOI_PASSPHRASE or send it to standard input")
        raise Failure(_("no passphrase was given"), hint, Exit.USAGE)
    return passphrase


def _is_typed() -> bool:
    return sys.stdin.isatty() and not os.environ.get(_VARIABLE)


def _unlock(source: BinaryIO) -> Backup:
    if not source.seekable():
        raise BadBackup(_("it is a pipe, not a file"))
    read_head(source)
    for _attempt in range(_ATTEMPTS - 1 if _is_typed() else 0):
        try:
            return Backup(source, _passphrase())
        except WrongPassphrase:
            say(_("That passphrase does not open it."))
    return Backup(source, _passphrase())


def _may_displace(ours: Identity, saved: Identity) -> bool:
    if not in_terminal():
        message = _("this computer has another key than the backup's, so nothing was changed")
        hint = _("add --yes to take the backup's key; the one that is here will be kept aside")
        raise Failure(message, hint, Exit.USAGE)
    say(_("This computer has a key of its own already."))
    rows = [[_("Here"), _shown(ours)], [_("In the backup"), _shown(saved)]]
    say_all(columns(rows))
    say(_("Friends whom you met with the key that is here will see a new key. It is kept aside."))
    return agrees(_("Play with the backup's key from now on?"))


def _say_contents(belongings: Belongings, matches: int) -> None:
    rows = [
        [_("Fingerprint"), _shown(belongings.identity)],
        [_("Friends"), str(len(belongings.friends))],
        [_("Finished matches"), str(matches)],
    ]
    say_all(columns(rows))


def _shown(identity: Identity) -> str:
    return grouped(fingerprint(identity.public))


def _cannot_restore(file: Path, cause: Exception) -> str:
    return _("cannot restore {path}: {cause}").format(path=file, cause=cause)
