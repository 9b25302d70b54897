from itertools import combinations

import pytest
from rich.color import Color
from rich.segment import Segment

from koikoi_net.terminal.art.render import CardSize, card_rows, inks

FACES_AND_BACK = (*range(48), None)

each_size = pytest.mark.parametrize("size", CardSize)


def card(name):
    month, place = map(int, name.split("-"))
    return 4 * (month - 1) + place - 1


def pixels(face, size):
    return tuple(tuple(ink.lit for ink in row) for row in inks(face, size))


def flat(picture):
    return [colour for row in picture for colour in row]


def shown(rows):
    """The pixels that a terminal would show for these half blocks."""
    picture = []
    for row in rows:
        assert {cell.text for cell in row} == {"▀"}
        picture.append(tuple(cell.style.color.number for cell in row))
        picture.append(tuple(cell.style.bgcolor.number for cell in row))
    return tuple(picture)


def rgb(colour):
    return Color.from_ansi(colour).get_truecolor()


def brightness(picture):
    return sum(0.3 * r + 0.59 * g + 0.11 * b for r, g, b in map(rgb, flat(picture)))


def middle(name, size):
    """The colours down the centre of a card, where its ribbon hangs."""
    return {rgb(row[size.columns // 2]) for row in pixels(card(name), size)[2 : size.rows + 2]}


@pytest.mark.parametrize(
    ("size", "columns", "rows"), [(CardSize.SMALL, 8, 5), (CardSize.LARGE, 12, 8)]
)
def test_every_card_fills_its_cells(size, columns, rows):
    assert (size.columns, size.rows) == (columns, rows)
    for face in FACES_AND_BACK:
        assert [len(row) for row in pixels(face, size)] == [columns] * 2 * rows, face
        assert [Segment.get_line_length(row) for row in card_rows(face, size)] == [columns] * rows


@each_size
def test_half_blocks_show_the_pixels(size):
    for face in FACES_AND_BACK:
        assert shown(card_rows(face, size)) == pixels(face, size), face


@each_size
@pytest.mark.parametrize("dim", [False, True])
def test_no_colour_depends_on_the_terminal_theme(size, dim):
    for face in FACES_AND_BACK:
        assert set(flat(shown(card_rows(face, size, dim=dim)))) <= set(range(16, 256)), face


@each_size
@pytest.mark.parametrize("dim", [False, True])
def test_any_two_cards_differ_in_a_fifth_of_their_pixels(size, dim):
    pictures = {face: flat(shown(card_rows(face, size, dim=dim))) for face in FACES_AND_BACK}
    for one, other in combinations(pictures, 2):
        differing = sum(a != b for a, b in zip(pictures[one], pictures[other], strict=True))
        assert differing >= len(pictures[one]) / 5, (one, other)


@each_size
def test_a_dimmed_card_is_clearly_darker_but_not_black(size):
    for face in FACES_AND_BACK:
        dimmed = brightness(shown(card_rows(face, size, dim=True)))
        assert 0.4 < dimmed / brightness(pixels(face, size)) < 0.7, face


@each_size
@pytest.mark.parametrize("name", ["1-2", "2-2", "3-2"])
def test_poetry_ribbons_are_red_with_gold_writing(name, size):
    assert middle(name, size) == {(215, 0, 0), (255, 215, 0)}


@each_size
@pytest.mark.parametrize("name", ["4-2", "5-2", "7-2", "11-3"])
def test_plain_ribbons_are_all_red(name, size):
    assert all(red > green + blue for red, green, blue in middle(name, size))


@each_size
@pytest.mark.parametrize("name", ["6-2", "9-2", "10-2"])
def test_blue_ribbons_are_all_blue(name, size):
    assert all(blue > red + green for red, green, blue in middle(name, size))


def test_rows_are_built_once():
    assert card_rows(0, CardSize.SMALL) is card_rows(0, CardSize.SMALL)


@pytest.mark.parametrize("draw", [pixels, card_rows])
@pytest.mark.parametrize("number", [-1, 48])
def test_a_number_outside_the_deck_is_refused(draw, number):
    with pytest.raises(ValueError, match=f"no card {number}"):
        draw(number, CardSize.SMALL)
