"""Hints for a match that cannot begin or go on."""

from koikoi_net.cli.hints.table import Hints
from koikoi_net.errors import Exit
from koikoi_net.language import N_
from koikoi_net.link import errors as play
from koikoi_net.play.frontend import Left

HINTS: Hints = (
    (
        play.WrongCode,
        Exit.UNREACHABLE,
        N_("each koikoi host makes a new invite: ask for the latest one"),
    ),
    (
        play.WrongVersion,
        Exit.UNREACHABLE,
        N_("compare koikoi --version, and upgrade the older one"),
    ),
    (play.Diverged, Exit.INVALID, N_("ask your friend to host a new match")),
    (play.Replaced, Exit.LOCAL, N_("go on in that window, or close it and run: koikoi resume")),
    (play.RulesDeclined, Exit.UNREACHABLE, N_("agree on the rules, then both try again")),
    (
        play.StaleCopy,
        Exit.UNREADABLE,
        N_("resume where you last played; if that copy is gone, start a new match"),
    ),
    (play.Forgotten, Exit.UNREACHABLE, N_("start a new match together")),
    (
        play.Damaged,
        Exit.UNREADABLE,
        N_("nothing was changed; move the file aside to go on without it"),
    ),
    (play.Broken, Exit.UNREACHABLE, N_("check the address in the invite, and try again")),
    (play.Refused, Exit.UNREACHABLE, N_("ask your friend to host a new match")),
    (
        play.PeerAbsent,
        Exit.UNREACHABLE,
        N_("try again, with a longer --timeout, or with a new invite"),
    ),
    (Left, Exit.INCOMPLETE, N_("nothing was played; to join without being asked, add --yes")),
)
