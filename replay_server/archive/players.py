"""Who beat whom, over the listed matches that are not practice.

A player is a key, shown under its name in the latest match that it played.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, Select, bindparam, case, func, select

from replay_server.archive.query import KEY_DIGITS, Period, begins, key_in
from replay_server.archive.schema import seats
from replay_server.errors import Refusal

PAGE_SIZE = 50
# Players whose records are added up at once.
_BATCH = 200

_IS_RESULT = seats.c.result.is_not(None)
_NAME = (
    select(seats.c.name)
    .where(seats.c.key == bindparam("key"))
    .order_by(seats.c.played.desc(), seats.c.uploaded.desc(), seats.c.id)
    .limit(1)
)


class Record(NamedTuple):
    """Of some matches, from one player's side."""

    played: int = 0
    won: int = 0
    lost: int = 0
    points: int = 0
    rounds: int = 0
    # Two for an opponent whom they are ahead of, by however many matches, and one if level.
    half_leads: int = 0

    @property
    def tied(self) -> int:
        return self.played - self.won - self.lost

    @property
    def points_a_round(self) -> float:
        return self.points / self.rounds if self.rounds else 0

    @property
    def leads(self) -> float:
        return self.half_leads / 2


class Standing(NamedTuple):
    key: str
    record: Record
    name: str = ""
    place: int = 0

    @property
    def merit(self) -> tuple[float, float]:
        return self.record.leads, self.record.points_a_round


class Table(NamedTuple):
    rows: list[Standing]  # one page of them
    total: int


class Player(NamedTuple):
    standing: Standing
    practice: int  # matches
    last: int  # the latest upload


def resolve(engine: Engine, typed: str) -> str:
    """The key that a person means. Raises a 404 unless it is the only one with a listed match."""
    if start := key_in(typed):
        fitting = select(seats.c.key).where(begins(seats.c.key, start, KEY_DIGITS)).distinct()
        with engine.connect() as connection:
            if len(found := connection.scalars(fitting.limit(2)).all()) == 1:
                return str(found[0])
    raise Refusal(404, "this archive lists no match of that key")


def name_of(connection: Connection, key: str) -> str | None:
    name: bytes | None = connection.scalar(_NAME, {"key": key})
    return None if name is None else name.decode()


def names_of(engine: Engine, keys: Iterable[str]) -> dict[str, str]:
    with engine.connect() as connection:
        return {key: name_of(connection, key) or "" for key in keys}


def standing_of(engine: Engine, key: str, period: Period) -> Standing:
    with engine.connect() as connection:
        (standing,) = _standings(connection, [key], period)
        return standing._replace(name=name_of(connection, key) or "")


def player(engine: Engine, key: str, period: Period) -> Player:
    is_practice = case((seats.c.result.is_(None), 1))
    others = select(func.count(is_practice), func.max(seats.c.uploaded)).filter_by(key=key)
    with engine.connect() as connection:
        practice, last = connection.execute(others.where(*period.holds(seats.c.played))).one()
    return Player(standing_of(engine, key, period), practice, last or 0)


def meetings(engine: Engine, keys: Sequence[str], period: Period) -> dict[str, dict[str, Record]]:
    """Each of those keys' records, by the opponent's key."""
    against: dict[str, dict[str, Record]] = {key: {} for key in keys}
    with engine.connect() as connection:
        for key, opponent, *figures in connection.execute(_meetings(keys, period)):
            against[key][opponent] = Record(*map(int, figures))
    return against


def opponents(engine: Engine, of: str, period: Period, page: int) -> Table:
    """Each row has the player's own record against that opponent. The most played come first."""
    against = meetings(engine, [of], period)[of]
    ordered = sorted(against.items(), key=lambda pair: (-pair[1].played, pair[1].lost, pair[0]))
    shown = dict(ordered[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])
    names = names_of(engine, shown)
    rows = [Standing(key, record, names[key]) for key, record in shown.items()]
    return Table(rows, len(ordered))


def table(engine: Engine, period: Period, page: int) -> Table:
    """By leads, and then by points a round. Those who are equal in both share a place."""
    wanted = page * PAGE_SIZE
    with engine.connect() as connection:
        ranked, total = _best(connection, period, wanted)
    places: dict[tuple[float, float], int] = {}
    for place, standing in enumerate(ranked, 1):
        places.setdefault(standing.merit, place)
    shown = ranked[wanted - PAGE_SIZE : wanted]
    names = names_of(engine, (standing.key for standing in shown))
    return Table([s._replace(name=names[s.key], place=places[s.merit]) for s in shown], total)


def _best(connection: Connection, period: Period, wanted: int) -> tuple[list[Standing], int]:
    """The first `wanted` in order, and how many there are in all.

    Adding up every pair of players is slow. Nobody has more leads than wins and half their ties,
    so those are counted first, and only the players whom they leave a chance are added up.
    """
    halves = func.sum(seats.c.result + 1).label("halves")
    counted = select(seats.c.key, halves).where(_IS_RESULT, *period.holds(seats.c.played))
    hopes = connection.execute(counted.group_by(seats.c.key).order_by(halves.desc())).all()
    ranked: list[Standing] = []
    for start in range(0, len(hopes), _BATCH):
        if len(ranked) >= wanted and hopes[start].halves < ranked[wanted - 1].record.half_leads:
            break
        ranked += _standings(connection, [row.key for row in hopes[start : start + _BATCH]], period)
        ranked.sort(key=lambda standing: (standing.merit, standing.key), reverse=True)
        del ranked[wanted:]
    return ranked, len(hopes)


def _standings(connection: Connection, keys: Sequence[str], period: Period) -> list[Standing]:
    """With no names and no places yet."""
    key, _, *figures = _meetings(keys, period).subquery().c
    sums = connection.execute(select(key, *map(func.sum, figures)).group_by(key))
    records = {key: Record(*map(int, figures)) for key, *figures in sums}
    return [Standing(key, records.get(key, Record())) for key in keys]


def _meetings(keys: Sequence[str], period: Period) -> "Select[*tuple[Any, ...]]":
    """A key, an opponent, and the fields of a `Record`."""
    balance = func.sum(seats.c.result)
    return (
        select(
            seats.c.key,
            seats.c.opponent,
            func.count(),
            func.count(case((seats.c.result > 0, 1))),
            func.count(case((seats.c.result < 0, 1))),
            func.sum(seats.c.points),
            func.sum(seats.c.rounds),
            case((balance > 0, 2), (balance == 0, 1), else_=0),
        )
        .where(seats.c.key.in_(keys), _IS_RESULT, *period.holds(seats.c.played))
        .group_by(seats.c.key, seats.c.opponent)
    )
