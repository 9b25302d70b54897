"""A link as a QR code, for a phone to scan from the terminal."""

from io import StringIO

import segno
from rich.console import Console

from koikoi_net.terminal.widgets.glyphs import is_unicode

# Half of the standard's margin, so that the usual link's code fits 24 rows.
_MARGIN = 2


def print_qr_code(link: str) -> bool:
    """Unless it would come out unreadable. Returns whether it was printed."""
    drawn, console = StringIO(), Console()
    segno.make_qr(link, error="l").terminal(drawn, border=_MARGIN, compact=True)
    rows = drawn.getvalue().splitlines()
    if not is_unicode(console.encoding) or len(rows[0]) > console.width:
        return False
    # The blocks are the light squares, whatever the terminal's own colours.
    console.out("\n".join(rows), style="bright_white on black", highlight=False)
    return True
