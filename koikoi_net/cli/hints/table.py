"""What to do about each kind of error, by its exit code. A kind with no row has its parent's."""

from koikoi_net.backup.errors import BadBackup, BadPassphrase, WrongPassphrase
from koikoi_net.errors import BadName, Exit
from koikoi_net.formats.errors import BadRules, BadRulesFile, UnreadableFile
from koikoi_net.language import N_
from koikoi_net.link import errors as link
from koikoi_net.play.frontend import Left
from koikoi_net.storage import errors as storage
from koikoi_net.transport import errors as net

HINTS: dict[Exit, dict[type, str]] = {
    Exit.LOCAL: {
        storage.CannotWrite: N_("free some space, or check the folder and its permissions"),
        storage.MatchInUse: N_("go on in the other window, or close it first"),
        link.Replaced: N_("go on in that window, or close it and run: koikoi resume"),
        net.CannotListen: N_("choose another with --port or --bind; --port 0 takes any free port"),
    },
    Exit.USAGE: {
        BadRules: N_("koikoi rules lists the presets and every option"),
        BadName: N_("choose another name"),
        storage.BadSetting: N_("koikoi config lists the settings"),
        BadPassphrase: N_("nothing was changed; use one line of ordinary words"),
        storage.NoSuchFriend: N_("koikoi friends lists your friends"),
        storage.NameTaken: N_(
            "choose another name; if they are one person: koikoi friends same KEY NAME"
        ),
        storage.NoSuchMatch: N_("koikoi matches lists your matches"),
        net.LinkCutShort: N_("copy all of the link, and put it in quotes"),
        net.BadInvite: N_(
            "ask your friend for the invite again; run koikoi join alone, and paste it whole"
        ),
        net.BadAddress: N_("check it, and give it again"),
    },
    Exit.INVALID: {
        link.Diverged: N_("ask your friend to host a new match"),
    },
    Exit.INCOMPLETE: {
        Left: N_("nothing was played; to join without being asked, add --yes"),
    },
    Exit.UNREADABLE: {
        storage.BadConfig: N_('correct the file; a line looks like name = "Aki"'),
        storage.BadDefaultRules: N_(
            "correct the file, or give --rules, or run: koikoi config rules --unset"
        ),
        BadRulesFile: N_("correct the file; koikoi rules lists every option"),
        WrongPassphrase: N_("nothing was changed; a passphrase's capitals and spaces count"),
        BadBackup: N_(
            "nothing was changed; copy the file again, or make another with koikoi backup"
        ),
        storage.DamagedKey: N_(
            "koikoi restore FILE mends it from a backup; or move it aside, to get a new key"
        ),
        storage.NewerHome: N_("upgrade koikoi"),
        storage.MissingKey: N_(
            "put identity.key back, from a copy or with koikoi restore FILE; nothing was changed"
        ),
        storage.DamagedHome: N_(
            "koikoi restore FILE mends it from a backup; or move it aside, to go on without it"
        ),
        UnreadableFile: N_("check the path, and that it is the file you mean"),
        link.StaleCopy: N_("resume where you last played; if that copy is gone, start a new match"),
        link.Damaged: N_("nothing was changed; move the file aside to go on without it"),
    },
    Exit.UNREACHABLE: {
        link.WrongCode: N_("each koikoi host makes a new invite: ask for the latest one"),
        link.WrongVersion: N_("compare koikoi --version, and upgrade the older one"),
        link.RulesDeclined: N_("agree on the rules, then both try again"),
        link.Forgotten: N_("start a new match together"),
        link.Broken: N_("check the address in the invite, and try again"),
        link.Refused: N_("ask your friend to host a new match"),
        link.PeerAbsent: N_("try again, with a longer --timeout, or with a new invite"),
        net.NoPortMapping: N_("host with --relay URL, or let your friend host"),
        net.HostNotFound: N_(
            "check that your friend is still hosting, that this is their latest invite, and that "
            "their screen says that public relays are in use; or ask them to host with --relay "
            "URL"
        ),
        net.NoPublicRelay: N_(
            "check your connection; if it is fine, this network or the relays refuse iroh, so ask"
            " your friend to host with --relay URL or --open-port"
        ),
        net.Unreachable: N_(
            "check that your friend is still hosting; if they are on another network, ask them to"
            " host with --open-port or --relay"
        ),
        net.RelayUnreachable: N_("check the relay's URL and your connection, or try later"),
        net.RoomEmpty: N_(
            "check that your friend is still hosting, or ask your friend for the invite again"
        ),
        net.RoomBusy: N_("if that was you, try again in a minute; or ask for a new invite"),
        net.LinkError: N_("check the address in the invite, and try again"),
    },
}
