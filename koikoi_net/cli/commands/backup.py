"""`koikoi backup` and `koikoi restore`: taking a home to another computer."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from koikoi_net.backup.errors import BadBackup, WrongPassphrase
from koikoi_net.backup.restoring import Backup
from koikoi_net.backup.saving import Survey
from koikoi_net.backup.sealed_file import key_for, new_head, read_head
from koikoi_net.cli.output import for_shell, progress_bar, reported
from koikoi_net.cli.passphrases import given_passphrase, is_typed, new_passphrase
from koikoi_net.cli.questions import agrees
from koikoi_net.crypto.identity import Identity, fingerprint, grouped
from koikoi_net.errors import Exit, Failure, worst
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import naming, opened
from koikoi_net.language import N_, _
from koikoi_net.storage.durable import replacing
from koikoi_net.storage.home import KEY_FILES, Home, spare_key_name
from koikoi_net.terminal.lines import columns, in_terminal, say, say_all
from koikoi_net.text import with_commas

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
    survey, codes = _surveyed(home)
    spellings = new_passphrase()
    if not _may_lose(file, _losses(file, survey, spellings)):
        say(_("Nothing was changed."))
        raise typer.Exit(worst(codes))
    with replacing(file.resolve()) as written:
        survey.write(written, head := new_head(), key_for(spellings[0], head))

    say(_("Saved in {path}, with your settings:").format(path=file))
    say_all(columns(survey.belongings.described(len(survey.finished))))
    say_all(survey.left_out())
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
    with ExitStack() as stack:
        with naming(file, UnreadableFile, N_("cannot restore {path}: {cause}")):
            saved = _unlock(stack.enter_context(opened(file)))
        displaced = saved.displaced_key(home)
        if displaced and not (yes or _may_displace(displaced, saved.belongings.identity)):
            return say(_("Nothing was changed."))
        try:
            differences = saved.restore(home)
        except BadBackup:  # whose hint would say that nothing was changed
            message = _("{path} changed while it was being read").format(path=file)
            raise Failure(message, _("run the command again"), Exit.UNREADABLE) from None

    say(_("Restored to {path}, with your settings:").format(path=home.path))
    say_all(columns(saved.belongings.described(saved.matches)))
    if displaced:
        name = spare_key_name(fingerprint(displaced.public))
        say(_("The key that was here is kept as {path}.").format(path=name))
    say_all(differences)
    raise typer.Exit(worst(_surveyed(home, _("the backup has no sound copy of it"))[1]))


def _surveyed(home: Home, hint: str | None = None) -> tuple[Survey, list[Exit]]:
    """Whatever is damaged is reported, and gives an exit code."""
    with progress_bar(_("Checking your matches")) as progress:
        survey = Survey(home, progress)
    return survey, [
        reported(Failure(str(error), hint, Exit.UNREADABLE) if hint else error)
        for error in survey.damage
    ]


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


def _losses(file: Path, survey: Survey, spellings: list[str]) -> list[str]:
    if not (file.exists() and file.stat().st_size):
        return []
    with opened(file) as earlier:
        head = read_head(earlier)
        return survey.lacks(earlier, (key_for(spelling, head) for spelling in spellings))


def _may_lose(file: Path, losses: list[str]) -> bool:
    """`--yes` is not enough: whoever wrote it into a script did not know of this."""
    if not losses:
        return True
    if not in_terminal():
        message = _("{path} was not replaced, since it holds what is lost or damaged here: {list}")
        hint = _("bring that back with koikoi restore {file}, or give the name of a new file")
        raise Failure(
            message.format(path=file, list=with_commas(losses)),
            hint.format(file=for_shell(file)),
            Exit.UNREADABLE,
        )
    say(_("The earlier backup holds what is lost or damaged here. koikoi restore brings it back."))
    say_all(f"  {loss}" for loss in losses)
    return agrees(_("Replace it all the same, and lose that?"))


def _unlock(source: BinaryIO) -> Backup:
    if not source.seekable():
        raise BadBackup(_("it is a pipe, not a file"))
    head = read_head(source)
    for _attempt in range(_ATTEMPTS - 1 if is_typed() else 0):
        try:
            return _opened_with(source, head, given_passphrase())
        except WrongPassphrase:
            say(_("That passphrase does not open it."))
    return _opened_with(source, head, given_passphrase())


def _opened_with(source: BinaryIO, head: bytes, spellings: list[str]) -> Backup:
    for spelling in spellings[:-1]:
        with suppress(WrongPassphrase):
            return Backup(source, key_for(spelling, head))
    return Backup(source, key_for(spellings[-1], head))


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


def _shown(identity: Identity) -> str:
    return grouped(fingerprint(identity.public))
