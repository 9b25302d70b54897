"""Hints for what is wrong with a file or a setting."""

from koikoi_net.backup.errors import BadBackup, BadPassphrase, WrongPassphrase
from koikoi_net.cli.hints.table import Hints
from koikoi_net.errors import Exit
from koikoi_net.formats.errors import BadRulesFile, UnreadableFile
from koikoi_net.language import N_
from koikoi_net.storage import errors as storage

HINTS: Hints = (
    (storage.BadSetting, Exit.USAGE, N_("koikoi config lists the settings")),
    (storage.BadConfig, Exit.UNREADABLE, N_('correct the file; a line looks like name = "Aki"')),
    (
        storage.BadDefaultRules,
        Exit.UNREADABLE,
        N_("correct the file, or give --rules, or run: koikoi config rules --unset"),
    ),
    (
        BadRulesFile,
        Exit.UNREADABLE,
        N_("correct the file; koikoi rules lists every option"),
    ),
    (BadPassphrase, Exit.USAGE, N_("nothing was changed; use one line of ordinary words")),
    (
        WrongPassphrase,
        Exit.UNREADABLE,
        N_("nothing was changed; a passphrase's capitals and spaces count"),
    ),
    (
        BadBackup,
        Exit.UNREADABLE,
        N_("nothing was changed; copy the file again, or make another with koikoi backup"),
    ),
    (
        storage.DamagedKey,
        Exit.UNREADABLE,
        N_("koikoi restore FILE mends it from a backup; or move it aside, to get a new key"),
    ),
    (storage.NewerHome, Exit.UNREADABLE, N_("upgrade koikoi")),
    (
        storage.MissingKey,
        Exit.UNREADABLE,
        N_("put identity.key back, from a copy or with koikoi restore FILE; nothing was changed"),
    ),
    (
        storage.DamagedHome,
        Exit.UNREADABLE,
        N_("koikoi restore FILE mends it from a backup; or move it aside, to go on without it"),
    ),
    (
        UnreadableFile,
        Exit.UNREADABLE,
        N_("check the path, and that it is the file you mean"),
    ),
    (
        storage.CannotWrite,
        Exit.LOCAL,
        N_("free some space, or check the folder and its permissions"),
    ),
    (storage.MatchInUse, Exit.LOCAL, N_("go on in the other window, or close it first")),
    (storage.NoSuchFriend, Exit.USAGE, N_("koikoi friends lists your friends")),
    (
        storage.NameTaken,
        Exit.USAGE,
        N_("choose another name; if they are one person: koikoi friends same KEY NAME"),
    ),
    (storage.NoSuchMatch, Exit.USAGE, N_("koikoi matches lists your matches")),
)
