"""Each card is equally likely at each position, even when one player never changes their seed."""

from collections import Counter
from random import Random

import pytest

from koikoi_net.crypto import deck
from koikoi_net.crypto.hashes import hash64

DEALS = 3_000
# Over permutations, Pearson's statistic for the 48 x 48 table is 48/47 times a chi-squared with
# 47 x 47 degrees of freedom: a mean of 2,256 and a standard deviation of 68. This allows four.
SOUND = (2_256 - 272, 2_256 + 272)


def chi_squared(fixed_seat):
    random, seen = Random(1), Counter()
    # The context is held still too, so that all the chance must come from the other seed.
    context = deck.DealContext(b"context", (b"", b""), b"")
    for _ in range(DEALS):
        seeds = [bytes(32) if seat == fixed_seat else random.randbytes(32) for seat in (0, 1)]
        seen.update(enumerate(deck.dealt_order(context, seeds)))
    expected = DEALS / 48
    return sum((seen[p, c] - expected) ** 2 / expected for p in range(48) for c in range(48))


@pytest.mark.parametrize("fixed_seat", [None, 0, 1])
def test_the_deal_is_uniform(fixed_seat):
    assert SOUND[0] < chi_squared(fixed_seat) < SOUND[1]


@pytest.mark.parametrize("reach", [lambda i: 48, lambda i: i], ids=["any card", "never itself"])
def test_the_classic_slips_in_a_shuffle_fail_this_test(monkeypatch, reach):
    def biased(label, *items):
        order = list(range(48))
        for i in reversed(range(1, 48)):
            j = int.from_bytes(hash64(label, *items, i), "little") % reach(i)
            order[i], order[j] = order[j], order[i]
        return order

    monkeypatch.setattr(deck, "permutation", biased)
    assert chi_squared(fixed_seat=0) > SOUND[1]
