"""What a terminal sends to the full-screen table."""

from pathlib import Path

from textual.events import Key, MouseEvent, Paste

from fuzz.target import Target
from koikoi_net.terminal.fullscreen.driver import key_reader


def keys(folder: Path) -> Target:
    def run(data: bytes) -> None:
        text = data.decode(errors="ignore")
        key_reader().feed(text)
        # Among other text, nothing is Enter, an arrow or a click, and no sequence is typed.
        for event in key_reader().feed(f"some text{text}"):
            assert not isinstance(event, MouseEvent)
            assert not isinstance(event, Key) or event.key not in ("enter", "left", "right")
            assert not isinstance(event, Paste) or "\x1b" not in event.text

    seeds = [
        "hello\r\r\rsecond paragraph",
        "\x1b[27;2;13~\x1b[13;2u\x1bOM\x1b[D",
        "\x1b[200~a\x1b[31m🇯🇵\r\x1b[201~",
        "\x1b[<0;5;5M\x1b[48;24;80;0;0t\x1b[?2026;2$y\x1b]11;rgb:0/0/0\x07",
    ]
    return Target(run, [seed.encode() for seed in seeds])
