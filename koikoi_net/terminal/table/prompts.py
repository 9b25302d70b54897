"""What the table says to the player: who is there, the state of the link, and why it waits."""

from rich.cells import cell_len
from rich.text import Text

from koikoi_net.crypto.identity import grouped
from koikoi_net.language import _, pgettext
from koikoi_net.link.news import LinkState
from koikoi_net.link.people import Opponent, Standing
from koikoi_net.play.frontend import Opening
from koikoi_net.terminal.board.manual import BLANK
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, styled, wrapped
from koikoi_net.terminal.widgets.sheet import Block
from koikoi_net.transport.routes import Path
from koikoi_net.wording import opponent as wording
from koikoi_net.wording.names import called


def link_badge(state: LinkState | None, path: Path | None) -> Text:
    # Translators: the state of the link, in at most 10 cells.
    word, style = {
        None: (pgettext("link", "practice"), theme.MUTED),
        LinkState.BACK: (pgettext("link", "connected"), theme.GOOD),
        LinkState.WAITING: (pgettext("link", "waiting"), theme.CHOSEN),
        LinkState.LEFT: (pgettext("link", "has left"), theme.CHOSEN),
        LinkState.LOST: (pgettext("link", "link lost"), theme.ALARM),
    }[state]
    if state == LinkState.BACK and path:
        # Translators: the link goes straight to the friend, or through a relay.
        word = pgettext("link", "direct") if path.direct else pgettext("link", "relayed")
    return Text(f" {word} ", style)


def opponent_line(opponent: Opponent, width: int) -> Text:
    # Translators: whether the other player's key has been met before, in at most 12 cells.
    word, style = {
        Standing.OWN: (pgettext("opponent", "your own key"), theme.MONTH),
        Standing.KNOWN: (pgettext("opponent", "known key"), theme.MONTH),
        Standing.FIRST_TIME: (pgettext("opponent", "first time"), theme.KEY),
        Standing.NEW_KEY: (pgettext("opponent", "NEW KEY"), theme.ALARM),
    }[opponent.standing]
    badge, tally = Text.assemble((f" {word} ", style), " "), opponent.record
    words = wording.record(opponent) or called(opponent)
    if tally.played and badge.cell_len + cell_len(words) > width:
        # Translators: our record in matches, where the whole sentence has no room.
        words = _("You have won {won} and lost {lost}.").format(won=tally.won, lost=tally.lost)
    return badge + words


def introduction(opponent: Opponent, box: Box) -> list[Text]:
    """A fingerprint is never cut short."""
    lines = wrapped(Text(wording.who(opponent), theme.MUTED), box.width - 2)
    if len(lines) <= box.height:
        return lines
    return [Text(opponent.name, theme.STRONG), _fingerprint(opponent.fingerprint)]


def _fingerprint(digits: str) -> Text:
    return Text(_("fingerprint {fingerprint}").format(fingerprint=grouped(digits)), theme.MUTED)


def players(opening: Opening) -> list[Block]:
    blocks: list[Block] = []
    for seat, player in enumerate(opening.header.players):
        name = Text(player.name, theme.STRONG)
        blocks.append(styled(_("{name} (you)"), name=name) if seat == opening.seat else name)
        blocks.append(Text.assemble("  ", _fingerprint(player.fingerprint)))
    if opponent := opening.opponent:
        style = theme.DANGER if wording.is_doubtful(opponent) else theme.PLAIN
        blocks += [Text(line, style) for line in wording.introduction(opponent)]
    return [*blocks, BLANK]


def table_keys() -> list[tuple[str, str]]:
    return [
        ("← →", _("choose a card; the table shows what it would take")),
        ("1-12", _("type a month to go to your card of that month")),
        ("Enter", _("play the card, or confirm what you have chosen")),
        ("Esc", _("go back from the choice between two cards")),
        (_("mouse"), _("point to choose and click to play; keys and tabs take clicks too")),
        ("s k ↑ ↓", _("choose a stop or koi-koi, which Enter then confirms")),
        ("Space", _("hurry through the steps of a turn")),
        ("/", _("chat; there ↑ ↓ give set phrases, and Tab mutes")),
        ("h", _("a hint, in practice")),
        ("m", _("messages")),
        ("q", _("quit; the match can be resumed")),
        ("r", _("resign; the match is over and you lose it")),
    ]
