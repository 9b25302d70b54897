"""A whole match as readable text."""

from collections.abc import Iterator, Sequence

from koikoi_net.game.cards import title
from koikoi_net.game.events import Dealt, Misdealt, Played, Revealed, RoundEnded
from koikoi_net.game.narration import Names, narrate
from koikoi_net.protocol.frames import Frame
from koikoi_net.terminal.board_text import labelled, score_lines, score_sheet


def replay_lines(frames: Sequence[Frame], names: Names) -> Iterator[str]:
    for frame in frames:
        for event in frame.match.events:
            sentence = narrate(event, names)
            if isinstance(event, RoundEnded):
                yield from score_lines(event, names)
            elif isinstance(event, Dealt):
                yield sentence
                yield from _deal(frame, names)
            elif isinstance(event, Misdealt):
                yield sentence
            elif sentence and not isinstance(event, Revealed):
                turn = f"{len(frame.match.round.turns) + 1}." if isinstance(event, Played) else ""
                yield f"  {turn:>3} {sentence}"
    if frames and frames[-1].match.results:
        yield from score_sheet(frames[-1].match.results, names)


def _deal(frame: Frame, names: Names) -> Iterator[str]:
    for name, hand in zip(names, frame.hands, strict=True):
        yield from labelled(f"{name}:", ("face down" if c is None else title(c) for c in hand))
    yield from labelled("Table:", map(title, sorted(frame.match.round.table)))
