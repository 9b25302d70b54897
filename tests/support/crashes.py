"""Two real processes that are killed at random moments, and resumed."""

import subprocess
import time
from pathlib import Path
from random import Random

from koikoi_net.protocol.verify import verify_log
from tests.support.commands import BOT, HUNG, LOOPBACK, processes


def play_under_fire(folder: Path, seed: int, kills: int, rounds: int) -> int:
    """Play a match to its valid end through up to `kills` kills, and return how many there were."""
    random, homes = Random(seed), [folder / "host", folder / "guest"]
    # The timeout also bounds the wait for a last acknowledgement that a kill has swallowed.
    flags = [*BOT, "--timeout", "20"]

    def log(seat: int) -> bytes:
        return b"".join(path.read_bytes() for path in homes[seat].glob("matches/*.koikoi"))

    def unfinished(seat: int) -> bool:
        return any(homes[seat].glob("matches/*.secrets"))

    with processes() as start:
        host = start("host", *LOOPBACK, "--rounds", rounds, *flags, home=homes[0])
        peers = [host, start("join", host.event()["invite"], "--yes", *flags, home=homes[1])]
        host.event("start")
        done, before = 0, b""
        while done < kills and unfinished(0) and unfinished(1):
            # Each life gets somewhere, and then ends at a moment that nothing is aligned with.
            deadline, size = time.monotonic() + HUNG, len(log(0))
            while len(log(0)) == size and unfinished(0) and peers[0].poll() is None:
                assert time.monotonic() < deadline
                time.sleep(0.005)
            time.sleep(random.uniform(0, 0.3))
            for seat in random.choice([(0,), (1,), (0, 1)]):
                done += peers[seat].poll() is None
                peers[seat].kill()
                peers[seat].wait()
                before = max(before, log(seat), key=len)
                if unfinished(seat):
                    quiet = {"stdout": subprocess.DEVNULL}
                    peers[seat] = start("resume", *flags, home=homes[seat], **quiet)
        for peer in peers:
            peer.communicate()
    assert log(0) == log(1)
    assert log(0).startswith(before), "what was stored before a kill was changed after it"
    assert verify_log(log(0)).verdict == "valid"
    return done
