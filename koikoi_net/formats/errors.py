"""What can be wrong with the files, rules and records that people write."""

from koikoi_net.errors import KoiKoiError


class UnreadableFile(KoiKoiError):
    """A file that is missing, too large, or not what it should be."""


class BadRulesFile(UnreadableFile):
    """A rules file cannot be understood."""


class BadRules(KoiKoiError):
    """An unknown preset or option, or a value out of range."""


class MalformedRecord(KoiKoiError):
    """JSON that does not have the shape of a record."""


class InvalidRecord(KoiKoiError):
    """A record with an illegal move or a wrong result. Rounds and turns count from 1."""

    def __init__(self, message: str, round: int | None = None, turn: int | None = None) -> None:
        super().__init__(message)
        self.round = round
        self.turn = turn
