"""Whole matches between real browsers and real terminals, from each seat."""

import os

import pytest

from koikoi_net.transport.invite import Invite
from tests.support.computers import BOT, ONE_ROUND
from tests.support.firefox import firefox
from tests.support.needs import require
from tests.support.nginx import behind_nginx
from tests.support.play_page import Phone, assert_one_valid_log, require_runtime
from tests.support.server import running_server
from tests.support.webkit import webkit

RELEASE = os.environ.get("KOIKOI_TEST_RELEASE")


@pytest.fixture(scope="module")
def server():
    with running_server() as server:
        yield server


def test_two_browsers_behind_nginx_under_a_prefix(server, new_phone, terminal, tmp_path):
    with behind_nginx(tmp_path, server.url) as proxy:
        host = new_phone().open(f"{proxy.url}/play")
        link = host.host()
        assert link.startswith(f"{proxy.url}/play#")
        guest = new_phone().join(link)
        first = assert_one_valid_log(terminal, host.play(), guest.play())

        for player in (host, guest):
            player.press("[data-part=rematch]")
        for player in (host, guest):
            player.sees(".board:not(:has(.slip.ending))")
        assert assert_one_valid_log(terminal, host, guest) != first
    assert Invite.parse(link).code not in server.output.read_text()


def test_a_browser_invites_a_terminal(server, new_phone, terminal):
    host = new_phone().open(f"{server.url}/play")
    guest = terminal.koikoi("join", host.host(), "--yes", *BOT)
    assert_one_valid_log(terminal, host.play(), guest)


@pytest.mark.parametrize("other_browser", [firefox, webkit])
def test_a_terminal_invites_another_browser(server, terminal, other_browser):
    require_runtime()
    with other_browser() as page:
        host = terminal.koikoi("host", "--relay", server.url, *ONE_ROUND, *BOT)
        guest = Phone(page).join(host.event("invite")["link"])
        assert_one_valid_log(terminal, guest.play(), host)


def test_webkit_survives_measuring_a_changed_hand_on_its_side(server):
    require_runtime()
    with webkit() as page:
        page.set_viewport_size({"width": 844, "height": 390})
        phone = Phone(page).open(f"{server.url}/play")
        phone.choose_rules()
        phone.press("[data-part=practise]")
        phone.press("dialog[open] [data-close]")
        phone.hand()
        assert page.evaluate("""() => [...document.querySelectorAll(".hand")].every((hand) => {
          const width = hand.firstElementChild.offsetWidth;
          hand.lastElementChild.style.order = -1;
          return width > 0 && hand.firstElementChild.offsetWidth === width;
        })""")


def test_a_browser_is_told_of_an_older_terminal_in_either_seat(server, new_phone, terminal):
    require(RELEASE, "the released koikoi command in KOIKOI_TEST_RELEASE")
    phone = new_phone().open(f"{server.url}/play")
    guest = terminal.start(RELEASE, "join", Invite.parse(phone.host()), "--yes", "--json", *BOT)
    phone.sees(".send-on blockquote", "koikoi")
    assert guest.wait() == 6

    host = terminal.start(RELEASE, "host", "--relay", server.url, "--json", *BOT)
    phone.press("[data-home]")
    phone.sees("[data-screen=home]")
    phone.page.fill("[data-part=pasted]", host.event("invite")["invite"])
    phone.page.press("[data-part=pasted]", "Enter")
    phone.press("[data-screen=invited] [data-next]")
    phone.sees(".send-on blockquote", "koikoi")
