"""The short sentences of the table, where a line has 54 columns and cards go by their labels."""

from rich.cells import cell_len
from rich.text import Text

from koikoi_net.game.events import Claimed, Dealt, Drew, Formed, Played, Revealed, TurnEnded
from koikoi_net.game.round import TURNS
from koikoi_net.language import _, pgettext
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.lines import padded
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import styled
from koikoi_net.terminal.widgets.faces import motif_of, named
from koikoi_net.wording import table
from koikoi_net.wording.match import Names, narrate
from koikoi_net.wording.table import CardSentence


def story(scene: Scene, names: Names, you: int | None = None) -> list[Text]:
    """The latest turn: the card from the hand, then the card from the stock."""
    if not scene.turns:
        return []
    told = table.story(scene.turns[-1], scene.round.drawn, names, you)
    return [coloured(sentence) for sentence in told]


def announcement(scene: Scene, names: Names) -> Text:
    """What is happening, unless `story` tells it."""
    event = scene.event
    if event is None or isinstance(event, Played | Drew | Revealed):
        return Text()
    said = narrate(event, names)
    if isinstance(event, Formed | Claimed | TurnEnded):
        return Text(f" {said} ", theme.ALARM if isinstance(event, TurnEnded) else theme.CHOSEN)
    return Text(said, theme.PLAIN if isinstance(event, Dealt) else theme.STRONG)


def coloured(sentence: CardSentence) -> Text:
    fields = {field: Text(words, theme.STRONG) for field, words in sentence.words.items()}
    fields |= {field: motif_of(card) for field, card in sentence.matches.items()}
    return styled(sentence.template, card=named(sentence.card), **fields)


def turn_number(turn: int) -> str:
    """Of one width throughout, or the timeline beside it would jump."""
    said = _("turn {turn}")
    width = cell_len(said.format(turn=TURNS))
    # Translators: in place of "turn 1", before the first card is played. No wider than "turn 16".
    return padded(said.format(turn=turn) if turn else pgettext("a moment", "dealt"), width)
