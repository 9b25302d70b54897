"""The home's finished matches, and making the reviews that they lack on every core."""

import signal
import sys
from collections.abc import Callable, Generator
from contextlib import closing

from koikoi_net.bots.review import Review
from koikoi_net.cli.choosing import with_name_meant
from koikoi_net.cli.listing import listed_friends, listed_matches
from koikoi_net.cli.output import progress_bar
from koikoi_net.crypto.parallel import usable_cores
from koikoi_net.errors import Exit, worst
from koikoi_net.language import _
from koikoi_net.processes import elsewhere, guard_workers
from koikoi_net.safe_text import printable
from koikoi_net.storage.career import Career, OwnMatch, review_stored
from koikoi_net.storage.home import Home
from koikoi_net.storage.selection import Selection
from koikoi_net.wording.stats import unsound


def own_career(selection: Selection, *, ask: bool = False) -> tuple[Career, Exit]:
    """What is damaged is named. If it cannot be read at all, that gives an exit code."""
    home = Home.locate()
    matches, codes = listed_matches(home)
    friends, more_codes = listed_friends(home)
    selection = with_name_meant(selection, matches, friends, ask=ask)
    career = Career(home, selection.among(matches, friends), friends)
    for path in career.unsound:
        print(printable(unsound(str(path))), file=sys.stderr)
    return career, worst([*codes, *more_codes])


def make_reviews(
    career: Career, matches: list[OwnMatch], enough: Callable[[], bool] = lambda: False
) -> None:
    """In order. Each is kept as it is made, so an interruption loses only those under way."""
    if not matches:
        return
    with progress_bar(_("Reviewing")) as progress, closing(_reviews(matches)) as reviews:
        progress(0, len(matches))
        for done, (match, found) in enumerate(zip(matches, reviews, strict=True), 1):
            career.keep(match, found)
            progress(done, len(matches))
            if enough():
                return


def _reviews(matches: list[OwnMatch]) -> Generator[Review, None, None]:
    logs = [match.stored for match in matches]
    if len(logs) == 1 or usable_cores() == 1:
        yield from map(review_stored, logs)
        return
    from multiprocessing import get_context  # slow to load, and mostly all is reviewed

    guard_workers()
    with elsewhere():
        workers, ignore_interrupts = min(usable_cores(), len(logs)), (signal.SIGINT, signal.SIG_IGN)
        pool = get_context("spawn").Pool(workers, signal.signal, ignore_interrupts)
    with pool:  # which, unlike an executor, does not wait for the reviews under way
        yield from pool.imap(review_stored, logs)
