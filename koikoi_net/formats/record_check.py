"""Reading a record from JSON: the engine checks every move and every stated result."""

import json
from collections.abc import Mapping
from typing import Any

from koikoi_net.errors import BadName
from koikoi_net.formats.errors import BadRules, InvalidRecord, MalformedRecord
from koikoi_net.formats.json_shapes import field, json_object, list_field, misshapen
from koikoi_net.formats.koikoi_ai import in_our_layout, is_their_layout
from koikoi_net.formats.rule_options import find_preset, flattened, whole_number, with_options
from koikoi_net.game.cards import DECK, Card, Cards, codes, matching, parse_card
from koikoi_net.game.choices import Decide, Play, Take
from koikoi_net.game.deal import HAND_SIZE, STOCK_POSITIONS, TABLE_POSITIONS, Deal
from koikoi_net.game.errors import Breach, IllegalMove
from koikoi_net.game.match import Match
from koikoi_net.game.records import PlayedDeal, Record
from koikoi_net.game.round import Phase, Turn
from koikoi_net.game.rules import STANDARD, Rules
from koikoi_net.game.simulation import open_round
from koikoi_net.game.view import view_of
from koikoi_net.language import _
from koikoi_net.text import check_name, narrowed, quoted
from koikoi_net.wording.cards import title
from koikoi_net.wording.causes import why


class _Untrue(Exception):
    """What a record states is not what the cards give."""


def check_record(data: object, rules: Rules | None = None, *, rescore: bool = False) -> Record:
    """Raises `MalformedRecord` or `InvalidRecord`.

    `rules` overrides the record's own, and `rescore` ignores the results that it states.
    """
    record = json_object(data, _("a record"))
    if is_their_layout(record):
        record = in_our_layout(record)
    rules = rules or read_rules(record.get("rules"))
    rounds = [json_object(item, _("a round")) for item in list_field(record, "rounds")]
    resigned = None if record.get("resigned") is None else _seat(record, "resigned")
    match = Match.begin(rules, 0)
    deals = []
    for number, round in enumerate(rounds, 1):
        try:
            if number == 1:
                match = Match.begin(rules, rules.agreed_dealer(_seat(round, "dealer")))
            played = _play_round(match, round, number)
        except MalformedRecord as error:
            raise MalformedRecord(
                _("round {round}: {cause}").format(round=number, cause=error)
            ) from None
        match = played.steps[-1]
        if played.result is None and (resigned is None or number < len(rounds)):
            turn = len(match.round.turns) + 1
            raise InvalidRecord(_("the turns end before the round does"), number, turn)
        if (result := played.result) and not rescore:
            results = {"winner": result.winner, "points": result.points, "totals": result.totals}
            _check_stated(round, results, number)
        deals.append(played)

    if resigned is not None:
        if match.over:
            raise InvalidRecord(_("a player resigns after the match is over"))
        match = match.resign(resigned)
    if not rescore:
        _check_stated(record, {"final": match.totals, "winner": match.winner}, None)
    return Record(match, tuple(deals), _players(record))


def _play_round(match: Match, round: Mapping[str, Any], number: int) -> PlayedDeal:
    deal, dealer = _deal(round), _seat(round, "dealer")
    turns = list_field(round, "turns")
    try:
        if sorted((*deal.hands[0], *deal.hands[1], *deal.table, *deal.stock)) != list(DECK):
            raise _Untrue(_("the deal does not hold each of the 48 cards once"))
        steps = open_round(match, deal)
        if dealer != match.dealer:
            said = _("seat {seat} deals, not seat {other}")
            raise _Untrue(said.format(seat=match.dealer, other=dealer))
        if steps[-1].round.phase is Phase.OVER and len(steps[-1].results) < number:
            raise _Untrue(_("this is a misdeal, which a record leaves out"))
    except (IllegalMove, _Untrue) as error:
        raise InvalidRecord(why(error), number) from None
    for index, item in enumerate(turns, 1):
        try:
            steps += _play_turn(steps[-1], deal, _turn(item))
        except (IllegalMove, _Untrue) as error:
            raise InvalidRecord(why(error), number, index) from None
        except MalformedRecord as error:
            raise MalformedRecord(
                _("turn {turn}: {cause}").format(turn=index, cause=error)
            ) from None
    return PlayedDeal(deal, tuple(steps))


def _play_turn(match: Match, deal: Deal, stated: Turn) -> list[Match]:
    round = match.round
    if round.phase is Phase.OVER:
        raise IllegalMove(Breach.ROUND_OVER)
    if stated.seat != round.mover:
        raise _Untrue(_("it is seat {seat}'s turn").format(seat=round.mover))
    view = view_of(match, stated.seat, deal.hands[stated.seat])
    if stated.play not in view.hand:
        raise _Untrue(_("{card} is not in the hand").format(card=title(stated.play)))
    has_choice = len(matching(stated.play, round.table)) == 2
    play = Play(stated.play, next(iter(stated.play_captures), None) if has_choice else None)
    steps = [match.choose(play)]
    if play not in view.legal:
        raise IllegalMove(Breach.MUST_MATCH, stated.play)

    drawn = deal.stock[len(round.turns)]
    if stated.draw != drawn:
        raise _Untrue(_("the top of the stock is {card}").format(card=title(drawn)))
    steps.append(steps[-1].draw(drawn))
    if steps[-1].round.phase is Phase.TAKE:
        if not stated.draw_captures:
            raise IllegalMove(Breach.CAPTURE_NOT_CHOSEN, drawn)
        steps.append(steps[-1].choose(Take(stated.draw_captures[0])))

    turn = steps[-1].round.current or steps[-1].round.turns[-1]
    for card, actual, said in (
        (turn.play, turn.play_captures, stated.play_captures),
        (drawn, turn.draw_captures, stated.draw_captures),
    ):
        if sorted(actual) != sorted(said):
            truth = _("{card} captures {taken}") if actual else _("{card} captures nothing")
            raise _Untrue(truth.format(card=title(card), taken=" ".join(codes(actual))))
    if steps[-1].round.phase is Phase.DECIDE:
        if stated.decision is None:
            raise _Untrue(_("a yaku is made, and the decision is missing"))
        steps.append(steps[-1].choose(Decide(stated.decision)))
    elif stated.decision != turn.decision:
        raise _Untrue(_("the stop is forced") if turn.decision else _("there is nothing to decide"))
    return steps


def _check_stated(
    stated: Mapping[str, Any], results: Mapping[str, object], round: int | None
) -> None:
    for key, result in results.items():
        expected = list(result) if isinstance(result, tuple) else result
        said = stated.get(key, expected)
        said = list(map(whole_number, said)) if isinstance(said, list) else whole_number(said)
        if said != expected or isinstance(said, bool):
            shown = quoted(said)
            if isinstance(said, list) and len(said) == 2:
                shown = f"[{', '.join(map(quoted, said))}]"
            wrong = _("{key} should be {right}, not {value}")
            raise InvalidRecord(
                wrong.format(key=key, right=json.dumps(expected), value=shown), round
            )


def read_rules(stated: object) -> Rules:
    """A preset's name, or options over `standard`."""
    try:
        if isinstance(stated, Mapping):
            return with_options(STANDARD, flattened(stated))
        return STANDARD if stated is None else find_preset(stated)
    except BadRules as error:
        raise MalformedRecord(f"rules: {error}") from None


def _players(record: Mapping[str, Any]) -> tuple[str, str] | None:
    if record.get("players") is None:
        return None
    first, second = list_field(record, "players", 2)
    try:
        return check_name(first), check_name(second)
    except BadName as error:
        raise MalformedRecord(f"players: {error}") from None


def _deal(round: Mapping[str, Any]) -> Deal:
    hands, name = list_field(round, "hands", 2), _("a hand")
    first, second = (_cards({name.lower(): hand}, name, HAND_SIZE) for hand in hands)
    table = _cards(round, "table", len(TABLE_POSITIONS))
    return Deal((first, second), table, _cards(round, "stock", len(STOCK_POSITIONS)))


def _turn(item: object) -> Turn:
    turn = json_object(item, _("a turn"))
    decision = turn.get("decision")
    if isinstance(decision, str):
        decision = narrowed(decision).strip().lower().replace("-", "")
    if decision not in (None, "stop", "koikoi"):
        raise misshapen(_("{key} must be stop, koikoi or null, not {value}"), "decision", decision)
    return Turn(
        _seat(turn, "seat"),
        read_card(field(turn, "play")),
        _cards(turn, "play_captures"),
        read_card(field(turn, "draw")),
        _cards(turn, "draw_captures"),
        decision,
    )


def _seat(parent: Mapping[str, Any], key: str) -> int:
    value = whole_number(field(parent, key))
    if type(value) is not int or value not in (0, 1):
        raise misshapen(_("{key} must be 0 or 1, not {value}"), key, value)
    return value


def read_card(value: object) -> Card:
    try:
        return parse_card(value)
    except ValueError:
        raise misshapen(_("{value} is not a card; cards run from 1-1 to 12-4"), "", value) from None


def _cards(parent: Mapping[str, Any], key: str, length: int | None = None) -> Cards:
    return tuple(read_card(item) for item in list_field(parent, key, length))
