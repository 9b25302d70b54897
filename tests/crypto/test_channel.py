import hashlib
import json
import os

import pytest
from nacl import bindings

from koikoi_net.crypto.channel import MAGIC, MAX_RECORD, BadChannel, SealedChannel
from koikoi_net.crypto.hashes import hash32
from tests.support.channel_vectors import judge
from tests.support.matches import ROOT

VECTORS = json.loads((ROOT / "tests/vectors/sealed-channel.json").read_bytes())


def joined():
    host, guest = (SealedChannel(seat, os.urandom(32)) for seat in (0, 1))
    host.receive(guest.outgoing())
    guest.receive(host.outgoing())
    host.receive(guest.outgoing())
    return host, guest


def test_the_vectors_are_opened_and_refused_as_recorded():
    assert judge(VECTORS) == VECTORS


def test_the_vectors_keys_follow_from_the_words_of_the_protocol():
    host, guest = map(bytes.fromhex, VECTORS["public_keys"])
    secret = hashlib.blake2b(bytes.fromhex(VECTORS["seeds"][0]), digest_size=32).digest()
    keys = hashlib.blake2b(bindings.crypto_scalarmult(secret, guest) + guest + host).digest()
    assert bindings.crypto_scalarmult_base(secret) == host
    assert [keys[:32].hex(), keys[32:].hex()] == VECTORS["sending_keys"]
    assert hash32("link-sealed", MAGIC, host, guest).hex() == VECTORS["cert"]


def test_bytes_may_come_one_at_a_time():
    guest = SealedChannel(1, bytes.fromhex(VECTORS["seeds"][1]))
    opened = [guest.receive(bytes([byte])) for byte in bytes.fromhex(VECTORS["sent"][0])]
    assert list(filter(None, opened)) == [b"from the host", b", twice"]


@pytest.mark.parametrize(("length", "records"), [(0, 0), (MAX_RECORD, 1), (MAX_RECORD + 1, 2)])
def test_a_write_is_one_record_if_it_fits(length, records):
    host, guest = joined()
    data = os.urandom(length)
    guest.send(data)
    sealed = guest.outgoing()
    assert len(sealed) == length + 19 * records
    assert host.receive(sealed) == data


def test_nothing_is_opened_after_a_bad_record():
    host, guest = joined()
    guest.send(b"a move")
    sealed = guest.outgoing()
    for data in (sealed[:-1] + bytes([sealed[-1] ^ 1]), sealed):
        with pytest.raises(BadChannel):
            host.receive(data)


def test_a_host_says_nothing_to_another_protocol():
    host = SealedChannel(0, os.urandom(32))
    with pytest.raises(BadChannel):
        host.receive(b"GET / HTTP/1.1\r\n" * 4)
    assert (host.outgoing(), host.binding) == (b"", None)
