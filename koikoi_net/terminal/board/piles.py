"""The panel that shows a player's captures by kind, and how near they are to each yaku."""

from rich.cells import cell_len
from rich.text import Text

from koikoi_net.game.cards import OF_KIND, SAKE_CUP, Card, Kind, kind, month
from koikoi_net.game.progress import Progress, progress
from koikoi_net.game.yaku import YAKU, Score, score
from koikoi_net.language import _, ngettext, pgettext
from koikoi_net.terminal.board.layout import NAME_WIDTH
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.lines import padded
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, styled
from koikoi_net.terminal.widgets.faces import Face, paint_row
from koikoi_net.wording.cards import kind_plural
from koikoi_net.wording.yaku import yaku_name

# The yaku that only count cards of one kind. Their progress stands on that kind's own line.
_COUNTING = {
    yaku.id: wanted
    for yaku in YAKU
    for wanted, cards in OF_KIND.items()
    if yaku.among == cards or (yaku.rivals and yaku.among <= cards)
}
# The name, the four kinds and two yaku come before any picture.
_TEXT_HEIGHT = 7
# A narrower slice of a card is hard to recognise, so only the best of a pile are pictured.
_SLICE_PITCH = 7


def by_kind(scene: Scene, seat: int) -> dict[Kind, list[Card]]:
    held = scene.pile(seat)
    groups = {wanted: [card for card in sorted(held) if kind(card) is wanted] for wanted in Kind}
    if scene.match.rules.cup_is_chaff and SAKE_CUP in held:
        groups[Kind.CHAFF].append(SAKE_CUP)
    return groups


def formed(scene: Scene, seat: int) -> Score:
    return score(
        scene.pile(seat),
        scene.match.rules,
        called=scene.round.calls[seat] > 0,
        round=scene.round.number,
    )


def begun(scene: Scene, seat: int) -> list[Progress]:
    return progress(scene.pile(seat), scene.pile(1 - seat), scene.match.rules, scene.round.number)


def formed_line(id: str, points: int) -> Text:
    return Text(f"{f'+{points}':>4} {yaku_name(id)}", theme.GOLD)


def progress_line(item: Progress) -> Text:
    if item.have == item.needs:
        # Translators: a yaku that has all its cards, but counts only beside another yaku.
        waits = _("{yaku} waits").format(yaku=yaku_name(item.yaku.id))
        return Text(f"{f'{item.have}/{item.needs}':>4} {waits}", theme.STRONG)
    style = theme.STRONG if item.needs - item.have == 1 else theme.MUTED
    return Text(f"{f'{item.have}/{item.needs}':>4} {yaku_name(item.yaku.id)}", style)


def paint_pile(canvas: Canvas, box: Box, scene: Scene, seat: int, name: str, face: Face) -> None:
    canvas.fill(box, theme.PANEL)
    canvas.targets.append((box, "p"))
    _paint_name(canvas, box._replace(height=1), scene, seat, name)
    groups, y = by_kind(scene, seat), box.y + 1
    if face.pictures and box.height >= _TEXT_HEIGHT + face.size.rows and scene.pile(seat):
        best = list(dict.fromkeys(card for cards in groups.values() for card in cards))
        room = Box(box.x + 1, y, box.width - 2, face.size.rows)
        paint_row(canvas, room, best[: (room.width + 1) // _SLICE_PITCH], face)
        y = room.bottom

    nearest = begun(scene, seat)
    counting = {
        wanted: item
        for item in nearest
        if (wanted := _COUNTING.get(item.yaku.id)) and item.have == len(groups[wanted])
    }
    lines = [_kind_line(it, cards, counting.get(it), box.width) for it, cards in groups.items()]
    yaku = formed(scene, seat)
    others = [progress_line(item) for item in nearest if item not in counting.values()]
    if len(yaku) > 1 and len(yaku) + bool(others) > box.bottom - y - len(lines):
        # Translators: after their points, as in "+7 from 2 yaku".
        source = ngettext("from {count} yaku", "from {count} yaku", len(yaku))
        total = f"+{sum(yaku.values())}"
        lines.append(Text(f"{total:>4} {source.format(count=len(yaku))}", theme.GOLD))
    else:
        lines += [formed_line(id, points) for id, points in yaku.items()]
    for row, line in zip(range(y, box.bottom), lines + others, strict=False):
        canvas.write(box.x, row, line, box.width)


def _paint_name(canvas: Canvas, box: Box, scene: Scene, seat: int, name: str) -> None:
    canvas.fill(box, theme.BAR)
    calls, total = scene.round.calls[seat], scene.totals[seat]
    role, times = Text(), ""
    if calls:
        # Translators: beside the name of a player who has called, in at most 8 cells.
        role, times = Text(pgettext("badge", "KOI-KOI"), theme.ALARM), f" x{calls}" * (calls > 1)
    elif scene.match.number and scene.round.dealer == seat:
        role = Text(pgettext("badge", "dealer"), theme.MUTED)
    points = ngettext("{count} pt", "{count} pts", total).format(count=total)
    # The name comes first, and what stands beside it gives way.
    room = box.width - 2 - min(cell_len(name), NAME_WIDTH)
    for more, score_words in ((times, f" {points} "), (times, f" {total} "), ("", f" {total}")):
        facts = Text.assemble(role, (more, role.style), (score_words, theme.GOLD))
        if facts.cell_len <= room:
            break
    width = max(box.width - facts.cell_len - 2, min(NAME_WIDTH, box.width - facts.cell_len - 1))
    canvas.write(box.x + 1, box.y, Text(name, theme.STRONG), width)
    canvas.write(box.right - facts.cell_len, box.y, facts)


def _kind_line(wanted: Kind, cards: list[Card], toward: Progress | None, width: int) -> Text:
    """`2/3 brights months 1 8`: how many, of how many needed, and which."""
    count = f"{len(cards)}/{toward.needs}" if toward else str(len(cards))
    word = padded(kind_plural(wanted), max(cell_len(kind_plural(other)) for other in Kind))
    near = toward is not None and toward.needs - toward.have == 1
    line = Text.assemble(
        (f"{count:>4} ", theme.STRONG if near else theme.PLAIN if cards else theme.MUTED),
        (word, theme.of_kind(wanted) if cards else theme.MUTED),
    )
    if wanted is Kind.CHAFF or not cards:
        return line
    months = Text(" ").join(Text(str(month(it)), theme.TOKEN + theme.of_card(it)) for it in cards)
    # Translators: the months of the cards in a pile, such as "1 8". The fewer cells the better.
    said = ngettext("month {months}", "months {months}", len(cards))
    named = styled(said, months=months)
    return Text.assemble(line, " ", named if line.cell_len + named.cell_len < width else months)
