"""Giving files to the page that checks them."""

from koikoi_net.game.choices import Resign
from tests.support.matches import Table, vector


def drop(page, data, name="match.koikoi", padding=0):
    page.evaluate(
        """([hex, name, padding]) => {
            const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([bytes, new Uint8Array(padding)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [data.hex(), name, padding],
    )


def choose(page, *logs):
    files = [
        {"name": f"{number}.koikoi", "mimeType": "application/octet-stream", "buffer": data}
        for number, data in enumerate(logs)
    ]
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Choose a file").click()
    chooser.value.set_files(files)


def files_of_every_verdict():
    """By name. The two valid ones are two histories of one match."""
    played, resigned = Table().play(until="play"), Table().play(until="play")
    resigned.step(Resign())
    return {
        "valid": played.play().log,
        "cheating": vector("cheat-wrong-month"),
        "forked": resigned.play().log,
        "cut-short": played.log[:-9],
        "foreign": b"%PDF-1.7",
    }
