"""Which of this home's results a replay server lacks, whoever sent it the others."""

from functools import partial

from koikoi_net.archive_client.client import Search, holds, list_matches
from koikoi_net.archive_client.errors import ServerRefused
from koikoi_net.cli.archives import ask
from koikoi_net.cli.output import progress_bar
from koikoi_net.language import _
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import IndexedMatch
from koikoi_net.storage.uploads import note_uploads

# Of one key's matches. Any that are older are asked for one by one.
_MOST_LISTED = 10_000


def unsent(home: Home, server: str, matches: list[IndexedMatch]) -> list[IndexedMatch]:
    """Without those that its operator took down."""
    listed: set[str] = set()
    for key in {match.summary.fingerprints[match.seats[0].seat] for match in matches}:
        listing = ask(partial(list_matches, server, Search(key=key), limit=_MOST_LISTED))
        listed.update(match.id for match in listing.matches)
    is_held, lacked = {}, []
    with progress_bar(_("Asking the server")) as progress:
        for done, match in enumerate(matches):
            progress(done, len(matches))
            try:
                is_held[match.id] = match.id in listed or ask(partial(holds, server, match.id))
            except ServerRefused as refusal:
                if refusal.status != 410:
                    raise
                is_held[match.id] = False
            else:
                if not is_held[match.id]:
                    lacked.append(match)
    note_uploads(home, server, is_held)
    return lacked
