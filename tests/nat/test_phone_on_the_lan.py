"""`koikoi host --web` and a browser on another machine, where plain HTTP is no secure context."""

from tests.support.browser import chromium
from tests.support.computers import BOT, ONE_ROUND
from tests.support.networks import HOST_ADDRESS, PLAYER_ADDRESS
from tests.support.play_page import assert_one_valid_log, phones, require_runtime


def test_a_phone_plays_a_laptop_and_both_come_back_from_a_restart(network, tmp_path):
    require_runtime()
    home = network.home(HOST_ADDRESS)
    laptop, handset = home.player, network.player(home.router, "192.168.1.21")
    launcher = tmp_path / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec ip netns exec {handset.name} chromium "$@"\n')
    launcher.chmod(0o755)

    host = laptop.koikoi("host", "--web", *ONE_ROUND, *BOT)
    link = host.event("invite")["link"]
    assert link.startswith(f"http://{PLAYER_ADDRESS}:")
    with chromium(launcher) as browser, phones(browser) as new_phone:
        phone = new_phone().join(link)
        hand = phone.play_until_asked()
        lacking = "[isSecureContext, navigator.locks, crypto.subtle, navigator.clipboard]"
        assert not any(phone.page.evaluate(lacking))

        host.kill()
        host = laptop.koikoi("resume", *BOT)
        host.event("invite")
        phone.page.reload()
        assert phone.play_until_asked() == hand
        assert_one_valid_log(laptop, phone.play(), host)
