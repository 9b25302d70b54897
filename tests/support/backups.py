"""Backups that the command would not write."""

import msgpack

from koikoi_net.backup.sealed_file import key_for, new_head, read_head, read_sealed, write_sealed

WORDS = "花見 ｗith sake\n"


def records_in(path, passphrase=WORDS):
    with path.open("rb") as file:
        records = read_sealed(file, key_for(passphrase.strip(), read_head(file)))
        return [msgpack.unpackb(record) for record in records]


def seal(path, records, passphrase=WORDS[:-1]):
    with path.open("wb") as file:
        write_sealed(
            file, head := new_head(), key_for(passphrase, head), map(msgpack.packb, records)
        )


def as_release_1_1(path, passphrase=WORDS[:-1], spoil=lambda log: log):
    """It took the passphrase and the logs as they came, and carried no other files."""
    first, *logs = records_in(path)
    del first["files"]
    logs = [{"seat": log["seat"], "time": log["time"], "log": spoil(log["log"])} for log in logs]
    seal(path, [first, *logs], passphrase)
