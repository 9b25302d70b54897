"""What a terminal sends, as it arrives: keys, pastes with and without brackets, and sequences."""

from random import Random

import pytest
from textual.events import Key, MouseMove, Paste

from koikoi_net.terminal.fullscreen import bursts
from koikoi_net.terminal.fullscreen.app import name_of
from koikoi_net.terminal.fullscreen.driver import key_reader
from tests.support.full_screen import at_first_turn, at_koikoi_prompt, ben

LEFT, RIGHT, MOTION, CLICK = "\x1b[D", "\x1b[C", "\x1b[<35;5;5M", "\x1b[<0;5;5M\x1b[<0;5;5m"
SEQUENCES = [
    "\x1b[27;2;13~",  # Shift+Enter, from xterm and Ghostty
    "\x1b[27;5;97~",
    "\x1b[27;2;65~",
    "\x1b[13;2u",  # from kitty and tmux
    "\x1b[97u",
    "\x1b[32u",
    "\x1b[97:65;2u",
    "\x1b[99999999999u",
    "\x1b[" + "1;" * 40 + "m",
    "\x1b\r",  # from VS Code, and Alt+Enter
    "\x1bb",
    "\x1b[[A",  # the Linux console's F1
    "\x1b[2$",  # rxvt's Shift+Insert
    "\x1bO2P",
    "\x1b[?62;4c",
    "\x1b[31m",
    "\x9b31m",
    "\x1b(B",
    "\x1b]11;rgb:0000/0000/0000\x07",
    "\x1b]8;;https://example.org\x1b\\",
    "\x1bP>|tmux 3.3\x1b\\",
]


class Wire:
    """From a terminal to a table, on a clock of its own."""

    def __init__(self):
        self.now, self.reader = 0.0, key_reader()

    def events(self, chunks, gap=0.001):
        """After a pause, and with a pause after them."""
        heard = []
        for chunk in chunks:
            heard += self.reader.feed(chunk)
            self.now += gap
            heard += self.reader.tick()
        self.now += 1
        return heard + self.reader.tick()

    def send(self, sitting, *bursts, gap=0.001):
        """A string comes at once, and a list in its pieces."""
        for burst in bursts:
            began = self.now
            for event in self.events([burst] if isinstance(burst, str) else burst, gap):
                if isinstance(event, Key):
                    sitting.viewer.press(name_of(event), began)
                elif isinstance(event, Paste):
                    sitting.viewer.paste(event.text)
            self.now += 1
        return sitting


@pytest.fixture
def wire(monkeypatch):
    wire = Wire()
    monkeypatch.setattr(bursts, "monotonic", lambda: wire.now)
    return wire


def bracketed(text):
    return f"\x1b[200~{text}\x1b[201~"


def chatting():
    return at_first_turn(friend=ben()).press("/")


def said(sitting):
    return [text for text, _ in sitting.sent]


PLACES = {
    "chat": chatting,
    "turn": at_first_turn,
    "two matches": lambda: at_first_turn().press("8", "enter"),
    "koi-koi": lambda: at_koikoi_prompt().press("s"),
    "resign": lambda: at_first_turn().press("r", "right"),
    "help": lambda: at_first_turn().press("?"),
}
PASTES = [
    "hello\r\r\rsecond paragraph",
    *("\r\r", "\r\n", "\rx", "12\r", "2\r", " \r", "s\r", "q\r", "\t\r\r", "\x7f\r", "\r\x1b"),
    *(f"r{RIGHT}\r", f"{LEFT}\r", "\x1b\x1b[D\r", "a\x1bOM\x1bOM\x1bOM", "\x1b[201~\r\r\r"),
    "x" * 300 + "\r" * 300,
]


@pytest.mark.parametrize("place", PLACES)
def test_no_burst_of_text_makes_a_move(wire, place):
    for text in PASTES:
        for burst in (text, list(text), bracketed(text), list(bracketed(text))):
            sitting = PLACES[place]()
            made = list(sitting.choices)
            assert wire.send(sitting, burst).choices == made, burst


def test_random_bursts_make_no_move_and_type_no_sequence(wire):
    random = Random(0)
    pieces = [*SEQUENCES, *"\r\r\r\r\n\t 28sk", LEFT, RIGHT, "\x7f"]
    for _ in range(300):
        text = "".join(random.choices(pieces, k=6)) + random.choice(["\r", "2\r", "\r\r"])
        events = wire.events([text])
        assert "enter" not in [event.key for event in events if isinstance(event, Key)], text
        pasted = "".join(event.text for event in events if isinstance(event, Paste))
        assert set(pasted) <= set("\r\n\t 28sk"), text


def test_paragraphs_become_one_line_which_waits_to_be_sent(wire):
    sitting = wire.send(chatting(), "hello\r\r\rsecond\tparagraph\r")
    assert "> hello second paragraph" in sitting.text
    assert sitting.sent == []
    assert said(wire.send(sitting, "\r")) == ["hello second paragraph"]


def test_a_paste_as_slow_as_typing_makes_no_move_either():
    assert chatting().type("hello" + "\n" * 40 + "second paragraph\n", gap=0.03).choices == []


def test_what_a_slow_link_runs_together_still_chats_and_quits(wire):
    sitting = wire.send(chatting(), "hel", "p\x7flo ", "you\r")
    assert said(sitting) == ["hello you"]
    assert wire.send(sitting, "\x1b", "q\r").left == [False]


def test_a_month_and_enter_together_only_point_and_the_next_enter_plays(wire):
    sitting = wire.send(at_first_turn(), "9\r")
    assert "takes the table's sake cup" in sitting.words
    assert sitting.choices == []
    assert len(wire.send(sitting, "\r").choices) == 1


@pytest.mark.parametrize("sequence", SEQUENCES, ids=ascii)
def test_no_sequence_becomes_text(wire, sequence):
    text = f"c{sequence}d"
    sitting = wire.send(chatting(), "a", sequence, list(sequence), "b", text, list(text))
    assert said(wire.send(sitting, bracketed(text), "\r")) == ["abcdcdcd"]


@pytest.mark.parametrize("sequence", [LEFT, "\x1b[H", "\x1b[3~", "\x1b[A", "\x1bOD", CLICK])
def test_a_pasted_key_moves_nothing(wire, sequence):
    text = f"a{sequence}{sequence}b"
    for burst in (text, bracketed(text)):
        assert {type(event) for event in wire.events([burst])} == {Paste}
    sitting = wire.send(chatting(), text, list(text), bracketed(text), list(bracketed(text)), "\r")
    assert said(sitting) == ["ab" * 4]


@pytest.mark.parametrize(
    ("chunks", "keys"),
    [
        (["\r"], "enter"),
        (["\x1b"], "escape"),
        (["\x1bOM"], "enter"),
        (["\t"], "tab"),
        (["\x1b[Z"], "shift+tab"),
        (["花"], "花"),
        ([RIGHT * 3], "right right right"),
        (["\x1b", "[", "D"], "left"),
        (["\x7f\x7f"], "backspace backspace"),
        (["\x1b[27u", "\x1b[99;5u"], "escape ctrl+c"),
        (["\x1b[200~never ended", "\x03"], "ctrl+c"),
        (["\x1b]never ended\x03"], "ctrl+c"),
        (["\x1b[12"], ""),
        ([MOTION, "\r", MOTION], "enter"),
    ],
)
def test_keys_are_still_keys(wire, chunks, keys):
    assert [name_of(e) for e in wire.events(chunks) if isinstance(e, Key)] == keys.split()


def test_a_held_key_is_no_paste(wire):
    assert [event.key for event in wire.events("\r\r\r", gap=0.03)] == ["enter"] * 3


def test_the_mouse_gets_through_and_no_report_of_a_size_does(wire):
    sizes = ["\x1b[?2048;2$y", "\x1b[48;0;0;0;0t"]
    assert [type(event) for event in wire.events([*sizes, MOTION])] == [MouseMove]
