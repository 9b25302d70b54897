"""Refusals that no log can tell from a later one."""

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from koikoi_net.crypto import group, primitives
from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.identity import Identity, is_signed
from koikoi_net.crypto.shuffle import N, check_shuffle
from tests.support.matches import Table

ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")


@pytest.fixture(scope="module")
def first_shuffle():
    player = Table().play(until="shuffle").players[0]
    deal = player.referee.deal
    return deal, group.split(b"".join(player._shuffle(deal)))


@pytest.mark.parametrize("place", [0, 1, 2 * N, 3 * N], ids=["a", "b", "C", "D"])
def test_each_kind_of_point_in_a_shuffle_must_be_in_the_subgroup(first_shuffle, place):
    deal, sent = first_shuffle
    sent = [*sent[:place], group.add(sent[place], ORDER_TWO), *sent[place + 1 :]]
    new = list(zip(sent[: 2 * N : 2], sent[1 : 2 * N : 2], strict=True))
    with pytest.raises(group.BadProof) as raised:
        check_shuffle(deal.context, 0, deal.deck_before(0), new, b"".join(sent[2 * N :]))
    assert raised.value.cause.kind is group.Unproved.POINT


def test_a_point_of_another_length_is_not_valid():
    assert not any(map(group.is_valid_point, (b"", group.base_mul(1) + b"\0")))


def test_a_signature_holds_for_one_key_and_one_message():
    ours, theirs = Identity.generate(), Identity.generate()
    signature = ours.sign("entry", 1)
    assert is_signed(ours.public, hash32("entry", 1), signature)
    assert not is_signed(theirs.public, hash32("entry", 1), signature)
    assert not is_signed(ours.public, hash32("entry", 2), signature)
    assert not is_signed(ours.public, hash32("link-identity", 1), signature)


def test_a_longer_signature_cannot_stand_in_for_the_start_of_the_message():
    ours, digest = Identity.generate(), hash32("entry", 1)
    assert not is_signed(ours.public, digest[1:], ours.sign("entry", 1) + digest[:1])


def test_a_changed_ciphertext_does_not_open():
    key, nonce = bytes(32), bytes(12)
    sealed = primitives.encrypt(key, nonce, b"cards", b"head")
    assert sealed == ChaCha20Poly1305(key).encrypt(nonce, b"cards", b"head")
    assert primitives.decrypt(key, nonce, sealed, b"head") == b"cards"
    assert primitives.decrypt(key, nonce, sealed, b"other") is None


def test_scrypt_is_the_one_that_the_releases_used():
    released = Scrypt(b"salt", length=32, n=2**10, r=8, p=1).derive(b"code")
    assert primitives.scrypt(b"code", b"salt", 2**10) == released
