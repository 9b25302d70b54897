"""What may be typed for a choice in plain play."""

from types import SimpleNamespace

import pytest

from koikoi_net.game.cards import parse_card
from koikoi_net.game.choices import KOIKOI, STOP, Play
from koikoi_net.terminal.plain.asking import choices_meant

MOON, CHAFF, OTHER_CHAFF = (Play(parse_card(code), None) for code in ("8-1", "1-3", "1-4"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, [MOON]) for typed in ("1", "１", "8-1", "８ー１", " Moon ")),
        ("pine", [CHAFF, OTHER_CHAFF]),
        *((typed, [STOP]) for typed in ("s", "STOP", "勝負", "胜负", "收手")),
        *((typed, [KOIKOI]) for typed in ("ｋ", "koi-koi", "こいこい", "来来", "來來")),
        *((typed, []) for typed in ("", "0", "6", "sorry", "stop it", "okay", "crane")),
    ],
)
def test_an_answer_is_a_number_a_code_or_a_name_and_nothing_else(typed, meant):
    assert (
        choices_meant(typed, SimpleNamespace(legal=[MOON, CHAFF, OTHER_CHAFF, STOP, KOIKOI]))
        == meant
    )
