"""The full-screen table and replay.

A `Viewer` holds all the state and paints it on a `Canvas`; only `app.py` knows Textual.
"""

from koikoi_net.terminal.fullscreen.run import play_full_screen, replay_full_screen

__all__ = ["play_full_screen", "replay_full_screen"]
