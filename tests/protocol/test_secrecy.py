"""No share or seed leaves a player before its time."""

import pytest

from koikoi_net.crypto import deck, group, proofs
from koikoi_net.game.choices import Play
from koikoi_net.game.deal import HAND_POSITIONS, STOCK_POSITIONS, TABLE_POSITIONS
from koikoi_net.game.errors import IllegalMove
from koikoi_net.game.round import Phase
from tests.support.matches import Table


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_each_entry_gives_away_only_what_the_rules_then_show(seed):
    table, moments = Table(seed), []
    while table.due:
        due, round = table.due, table.players[0].referee.match.round
        table.step()
        moments.append((due, round, table.frames[-1]))

    (deal,) = table.players[0].referee.deals
    position_of = {card: position for position, card in deal.cards.items()}
    keys = [deck.secret_key(deal.id, seat, deal.seeds[seat]) for seat in (0, 1)]
    shares = [[group.mul(key, a) for a, _ in deal.decks[1]] for key in keys]
    # The search below is for the right bytes: both shares of a position do give its card.
    assert proofs.decrypt(deal.decks[1][0][1], shares[0][0], shares[1][0]) == deck.card_point(
        deal.cards[0]
    )

    turns = table.players[0].referee.match.round.turns
    assert turns
    for (seat, kind), round, frame in moments:
        allowed = set()
        if kind in ("deal", "table"):
            allowed = {*HAND_POSITIONS[1 - seat], *TABLE_POSITIONS}
        if kind in ("play", "flip"):
            allowed = {STOCK_POSITIONS[len(round.turns)]}
        if kind == "play":
            allowed.add(position_of[turns[len(round.turns)].play])
        assert {p for p, share in enumerate(shares[seat]) if share in frame} == allowed
        assert (deal.seeds[seat] in frame) == (kind == "open")
        assert kind != "open" or round.phase is Phase.OVER
        for secret in (table.masters[seat], group.write_scalars(keys[seat])):
            assert secret not in frame


def test_a_referee_and_a_view_know_no_hidden_card():
    table = Table().play(until="play")
    for seat, player in enumerate(table.players):
        assert sorted(player.referee.deal.cards) == list(TABLE_POSITIONS)
        assert len(player.view.hand) == 8
        assert not set(player.view.hand) & set(table.players[1 - seat].view.hand)


def test_an_illegal_choice_makes_no_entry():
    table = Table().play(until="play")
    mover = table.players[table.due.seat]
    head = mover.referee.head
    with pytest.raises(IllegalMove):
        mover.act(Play(mover.view.table[0]))
    assert mover.referee.head == head
