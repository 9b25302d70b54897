"""A home with a few finished matches, from the vectors and from short games that are kept."""

from functools import cache

from koikoi_net.bots.review import review
from koikoi_net.protocol.verify import skim_log
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.home import Home
from koikoi_net.storage.matches import StoredMatch
from koikoi_net.storage.reviews import keep_review
from tests.support.matches import vector


@cache
def skimmed(name):
    return skim_log(vector(f"valid-{name}")).log


@cache
def review_of_vector(name):
    return review(skimmed(name).record())


def keep(name, seat, home=None, reviewed=True):
    """As if this home had played that seat of a valid vector."""
    home, log = home or Home.locate(), skimmed(name)
    stored = StoredMatch(home.matches_folder, log.header.id, seat)
    write_file(stored.log_path, vector(f"valid-{name}"))
    if reviewed:
        keep_review(home, log.head.hex(), review_of_vector(name))
    return stored
