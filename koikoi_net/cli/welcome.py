"""What `koikoi` alone prints. It writes nothing, and no home is too damaged for it."""

import os

from koikoi_net.language import _
from koikoi_net.storage.home import Home
from koikoi_net.terminal.lines import columns, say, say_all


def welcome() -> None:
    home = Home.locate()
    say(_("Koi-Koi, the hanafuda game for two, with a deck that nobody can stack."), "")
    beginnings = [
        ["koikoi practice", _("learn the game against a bot")],
        ["koikoi host", _("start a match, and get an invite to send to a friend")],
        ['koikoi join "INVITE"', _("play the friend who sent it")],
        ["koikoi demo", _("watch two bots play, and see their match verified")],
    ]
    say_all(columns(beginnings))
    if os.path.exists(home.matches_folder) or os.path.exists(home.friends_path):
        from koikoi_net.cli.welcome_back import welcome_back  # slow to load

        welcome_back(home)
    say("", _("koikoi --help lists the rest."))
