"""Before a match, in lines. The full-screen table uses this too."""

from koikoi_net.language import _
from koikoi_net.link.news import Offer
from koikoi_net.play.frontend import Invitation
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.lines import say
from koikoi_net.terminal.plain.asking import confirm
from koikoi_net.terminal.plain.invitation import print_invitation
from koikoi_net.wording import opponent as wording
from koikoi_net.wording.rules import rules_summary


class PlainLobby:
    def __init__(self, answers: Answers, *, accept_all: bool = False) -> None:
        self._answers = answers
        self._accept_all = accept_all

    def invite(self, invitation: Invitation) -> None:
        if not invitation.resumed:
            print_invitation(invitation)

    def notice(self, text: str) -> None:
        say(text)

    async def accept(self, offer: Offer) -> bool:
        say(_("{name} invites you to a match.").format(name=offer.opponent.name))
        say(*wording.introduction(offer.opponent), "", *rules_summary(offer.rules), "")
        say(_("Either player may publish the log, which holds both names and every card."))
        if self._accept_all:
            return True
        self._answers.forget_typing()
        return await confirm(self._answers, _("Play?"))
