"""Judges `vectors/sealed-channel.json`. A browser runs this file too, so it imports no other."""

from koikoi_net.crypto.channel import BadChannel, SealedChannel


def judge(vectors):
    """What each seat makes of the recorded bytes, in the form of the vectors."""
    seeds, sent = (list(map(bytes.fromhex, vectors[key])) for key in ("seeds", "sent"))
    host, guest = (SealedChannel(seat, seed) for seat, seed in enumerate(seeds))
    plain = [guest.receive(sent[0]).decode(), host.receive(sent[1]).decode()]
    refused = {}
    for name, data in vectors["refused_by_the_guest"].items():
        try:
            SealedChannel(1, seeds[1]).receive(bytes.fromhex(data))
        except BadChannel:
            refused[name] = data
    return vectors | {
        "public_keys": [channel.outgoing()[8:40].hex() for channel in (host, guest)],
        "cert": host.binding.hex() if host.binding == guest.binding else None,
        "plain": plain,
        "refused_by_the_guest": refused,
    }
