"""What the presenter tells the page, and what it lets through. No browser is needed."""

import pytest

from koikoi_net.browser.presenter.desk import Claim, OtherRelay
from koikoi_net.game.cards import DECK
from koikoi_net.game.choices import Resign
from koikoi_net.game.round import Phase
from koikoi_net.game.rules import PRESETS, STANDARD
from koikoi_net.language import languages
from koikoi_net.link import errors as link
from koikoi_net.link.news import Offer
from koikoi_net.link.people import Standing
from koikoi_net.transport.invite import Invite, new_code
from koikoi_net.transport.routes import Relay
from tests.support.simulated_desk import SimulatedDesk, seated_until


def of_kind(messages, kind):
    return [message for message in messages if message["show"] == kind]


def offered(ask):
    ways = [way for card in ask.get("hand", []) for way in card["ways"]]
    return sorted(way["option"] for way in [*ways, *ask.get("table", []), *ask.get("calls", [])])


@pytest.mark.parametrize(("language", "preset"), list(zip(languages(), PRESETS, strict=True)))
def test_every_legal_move_is_offered_and_no_hidden_card_shown(language, preset):
    desk = SimulatedDesk(2, language)
    rules = PRESETS[preset].changed({"rounds": 3, "must_match": preset == "sdin"})
    messages = desk.do(lambda: desk.begin("Aki", rules, seat=1))
    while not desk.match.over:
        assert all(
            set(message["frame"]["seats"][0]["hand"]) <= {None}
            for message in of_kind(messages, "frame")
        )
        (ask,) = of_kind(messages, "ask")
        assert offered(ask) == list(range(len(desk.view.legal)))
        option = desk.random.choice(offered(ask))
        wanted = desk.view.legal[option]
        messages = desk.receive({"do": "choose", "ask": ask["ask"], "option": option})
        assert desk.choices[-1] == wanted
    assert of_kind(messages, "ending")[0]["totals"] == list(desk.match.totals)


def test_an_answer_counts_once_and_only_for_its_own_question():
    desk = seated_until(lambda view: view.asked)
    (ask,) = desk.do(lambda: desk.presenter.ask(desk.view))
    answer = {"do": "choose", "ask": ask["ask"], "option": 0}
    desk.receive(answer)
    assert desk.receive(answer) == [] and len(desk.choices) == 1


def test_a_resignation_out_of_turn_waits_for_the_turn():
    desk = seated_until(lambda view: view.asked)
    desk.do(desk.presenter.withdraw)
    assert of_kind(desk.receive({"do": "resign"}), "notice") and desk.choices == []
    assert not of_kind(desk.do(lambda: desk.presenter.ask(desk.view)), "ask")
    assert desk.choices == [Resign()]


def test_there_are_no_hints_against_a_person():
    desk = seated_until(lambda view: view.asked is Phase.PLAY)
    assert desk.receive({"do": "hint"}) == []


@pytest.mark.parametrize(
    ("claim", "standing", "is_agreed"),
    [
        (Claim("Ben", STANDARD), Standing.FIRST_TIME, True),
        (Claim("Ben", STANDARD), Standing.NEW_KEY, False),
        (Claim("Ben", PRESETS["sdin"]), Standing.FIRST_TIME, False),
        (Claim("Aki", STANDARD), Standing.FIRST_TIME, False),
        (Claim(), Standing.FIRST_TIME, False),
    ],
)
def test_only_an_offer_that_the_link_showed_is_accepted_unasked(claim, standing, is_agreed):
    desk = SimulatedDesk()
    desk.claim = claim
    desk.receive({"do": "look", "text": ""})
    messages = desk.do(lambda: desk.presenter.offer(Offer(desk.stranger(standing), STANDARD)))
    assert desk.calls == [("accept", True)] * is_agreed
    assert len(of_kind(messages, "offer")) == (not is_agreed)


def test_a_bad_name_or_rule_begins_nothing():
    desk = SimulatedDesk()
    for name, rounds in (("A\u202eki", 3), ("Aki", 0)):
        rules = {"preset": "standard", "options": {"rounds": rounds}}
        (trouble,) = desk.receive({"do": "host", "name": name, "rules": rules})
        assert trouble["show"] == "trouble" and trouble["cause"] and desk.calls == []


def test_a_used_link_says_where_else_the_seat_may_be():
    desk = SimulatedDesk()
    (trouble,) = desk.do(lambda: desk.presenter.failed(link.refusal("begun")))
    assert "another browser" in trouble["text"] and "already begun" in trouble["cause"]


def test_an_invite_that_the_page_cannot_dial_has_a_way_on():
    desk, code = SimulatedDesk(), new_code()
    elsewhere = Invite(code, Relay("https://example.net"), "0" * 32, True)
    (trouble,) = desk.do(lambda: desk.presenter.failed(OtherRelay(elsewhere)))
    assert trouble["link"] == elsewhere.link and "example.net" in trouble["text"]
    (trouble,) = desk.do(lambda: desk.presenter.failed(OtherRelay(Invite(code))))
    assert "--web" in trouble["quote"] and code not in str(trouble)


def test_a_right_to_left_name_is_isolated():
    desk = SimulatedDesk(opponent="דן")
    messages = desk.do(lambda: desk.begin("Aki", STANDARD.changed({"first_dealer": "guest"})))
    assert messages[0]["players"][1]["name"] == "דן" and len(messages[0]["cards"]) == len(DECK)
    assert of_kind(messages, "frame")[0]["frame"]["story"].startswith("\u2068דן\u2069")
