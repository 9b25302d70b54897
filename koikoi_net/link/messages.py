"""The kinds of message, and the stages of a link in which each may come.

                     guest                        host
    GREETING ─> NAMING ─> IDLE ─> JOINED          EXPECTING ─> WISHED
                           │        │                 │  │       │
                           │    CONSIDERING           │  └─> CONSIDERING
                           │        │                 │          │
                           │     ACCEPTED             │       OFFERED
                           v        │                 │          │
                         STATED <───┘                 │        HEADED
                           │                          v          │
                       LEVELLING                  LEVELLING <────┘
                           │                          │
                   IDLE, for a rematch        AFTERWARDS, as EXPECTING

`NAMING` is only for friends who meet by name. Any stage may end in `PARTING`.
"""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import Any, TypeAlias

from koikoi_net.link.errors import Broken, Why

Message: TypeAlias = list[Any]  # it begins with its kind


class Stage(Enum):
    GREETING = auto()
    NAMING = auto()  # our unfinished matches are named, and theirs are awaited
    CONSIDERING = auto()  # our player has yet to accept the rules
    LEVELLING = auto()
    PARTING = auto()  # our last message is sent, and the other side has a moment to close first
    # A guest's.
    IDLE = auto()
    JOINED = auto()
    ACCEPTED = auto()
    STATED = auto()
    # A host's.
    EXPECTING = auto()
    WISHED = auto()  # the guest has joined a rematch, which our player has yet to want
    OFFERED = auto()
    HEADED = auto()
    AFTERWARDS = auto()


# After the handshake, `refuse` may come in any stage.
AWAITED: Mapping[Stage, tuple[str, ...]] = {
    Stage.GREETING: ("koikoi", "proof", "wrong-code", "identity"),
    Stage.NAMING: ("meet",),
    Stage.LEVELLING: ("entry", "done"),
    Stage.JOINED: ("offer",),
    Stage.ACCEPTED: ("header",),
    Stage.STATED: ("state",),
    Stage.EXPECTING: ("join", "state"),
    Stage.OFFERED: ("accept", "decline"),
    Stage.HEADED: ("state",),
    Stage.AFTERWARDS: ("join",),
}
# One of these in the wrong stage ends the link. A kind that is not here or below is passed over.
STAGED = frozenset(kind for kinds in AWAITED.values() for kind in kinds)


class Capability(StrEnum):
    """What an older peer may lack. Each is used only if both sides name it in their greeting."""

    CHAT = "chat"
    LEAVE = "leave"
    REMATCH = "rematch"
    FRIEND = "friend"
    MEET = "meet"  # named only where the code is the friends' secret


# Messages that nobody waits for.
ASIDES: Mapping[str, Capability] = {
    "chat": Capability.CHAT,
    "leave": Capability.LEAVE,
    "rematch": Capability.REMATCH,
    "friend": Capability.FRIEND,
    "secret": Capability.FRIEND,
}


def fields_of(message: Message, kind: str, count: int) -> list[Any]:
    """The first `count` fields. A later release may add more, which are ignored."""
    if message[0] != kind or len(message) <= count:
        raise Broken(Why.NOT_DUE)
    return message[1 : count + 1]
