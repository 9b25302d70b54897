"""Every screen in a made-up language of wide characters, and on terminals that lack some."""

import gettext
import re
import unicodedata

import pytest
from rich.cells import cell_len

from koikoi_net import language
from koikoi_net.game.cards import parse_card
from koikoi_net.link.news import Wishes
from koikoi_net.link.people import Standing
from koikoi_net.play.frontend import Rematch
from koikoi_net.terminal.widgets.faces import label
from tests.support.full_screen import (
    VIEWING,
    Sitting,
    at_first_turn,
    at_koikoi_prompt,
    at_the_end,
    ben,
    replay,
)

# Names, the keys, commands, presets and hexadecimal digits are the same in every language.
UNTRANSLATED = re.compile(
    r"Aki|Ben|Enter|Esc|Tab|Space|Home|End|Up|Dn|koikoi \w+|same|rename|NAME|standard|nintendo"
    r"|\b[0-9a-f]{4,}\b"
)


class Wide(gettext.NullTranslations):
    """As wide as the English, and with no spaces."""

    def gettext(self, message):
        def widened(found):
            part = found[0]
            return part if part[0] == "{" else "あ" * ((len(part) + 1) // 2)

        message = re.sub(r"\{\w+\}|[A-Za-z]+", widened, message)
        return message.replace(". ", "。").replace(", ", "、").replace(" ", "")

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture
def wide(monkeypatch):
    monkeypatch.setattr(language, "_catalogue", lambda tag: Wide())
    with language.speaking("wide"):
        yield


def screens(pictures=True, encoding="utf-8", names=("Aki", "Ben")):
    def walk(desk, keys):
        desk.window.pictures, desk.window.encoding = pictures, encoding
        yield desk.canvas
        for key in keys.split():
            yield desk.press(key).think().canvas

    friend = {"friend": ben(record=(3, 2, 1)), "names": names}
    yield from walk(Sitting(VIEWING, lesson=True), "")
    yield from walk(at_first_turn(friend=ben(Standing.NEW_KEY)), "")
    yield from walk(at_first_turn(hints=True), "h 8 enter")
    yield from walk(at_first_turn(**friend), "/ down enter tab escape r escape q escape m enter x")
    yield from walk(at_koikoi_prompt(**friend), "tab" + " right" * 7 + " escape s enter")
    yield from walk(at_koikoi_prompt(**friend).press("s", "enter").settle(), "")
    yield from walk(at_the_end(rematch=Rematch(Wishes(theirs=True)), **friend), "+ q")
    yield from walk(replay("valid-host-deals", reviewed=True), "down r escape e enter escape y")


@pytest.mark.parametrize("pictures", [True, False])
def test_every_screen_is_translated_and_whole(wide, pictures):
    for canvas in screens(pictures):
        text = str(canvas)
        assert {cell_len("".join(cell for cell, _ in row)) for row in canvas.rows} == {80}
        assert not re.search("…|~|[A-Za-z]{3}", UNTRANSLATED.sub("", text)), text


@pytest.mark.parametrize("tag", language.languages()[1:])
def test_no_translation_is_cut_short(tag, monkeypatch):
    monkeypatch.setattr("koikoi_net.terminal.widgets.canvas.CUT_MARK", "§")
    with language.speaking(tag):
        for text in map(str, screens(names=("山田　はなこ", "Ben"))):
            assert "§" not in text, text


def test_a_narrow_card_keeps_both_characters_of_its_kind():
    with language.speaking("ja"):
        assert [str(label(parse_card(card), 6)) for card in ("3-3", "12-2")] == ["3 カス", "12カス"]


@pytest.mark.parametrize("encoding", ["euc-jp", "cp932", "cp1252", "ascii"])
def test_a_legacy_terminal_is_sent_only_what_it_can_show(encoding):
    for canvas in screens(False, encoding, ("山田　はなこ", "Борис Müller-Lüdenscheid")):
        for y in range(canvas.height):
            row = "".join(segment.text for segment in canvas.segments(y))
            # In these encodings a character has as many cells as bytes.
            assert len(row.encode(encoding)) == 80, row


def test_text_cards_need_no_character_of_ambiguous_width():
    for canvas in screens(False, names=("Aki", "Aleksandra-Maria Ivanova")):
        assert "A" not in set(map(unicodedata.east_asian_width, set(str(canvas))))
