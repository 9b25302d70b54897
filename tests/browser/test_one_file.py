"""A one-file replay, opened from disk with the network off."""

import shutil

import pytest
from playwright.sync_api import expect

from koikoi_net.protocol.verify import verify_log
from koikoi_net.viewer.embedded import unwrap_page
from koikoi_net.viewer.one_file import page_of_record
from tests.support.browser import offline_page, part, saved_page, seat, watch
from tests.support.matches import ONE_ROUND, Table, vector


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


def test_awkward_names_stay_text_and_the_page_claims_no_check(page, tmp_path):
    log, names = vector("valid-awkward-names"), ["[/bold]花子", "<img src=x onerror=alert(1)>"]
    watch(page, saved_page(tmp_path, log))
    policy = page.locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    expect(page).to_have_title(f"{names[0]} vs {names[1]} · Koi-Koi")
    for place in ("h1", ".views", ".sheet", ".fingerprints", ".luck table"):
        expect(page.locator(f"{place} bdi")).to_have_text(names)
    expect(page.locator("img")).to_have_count(0)
    assert page.locator(".board use").evaluate_all("all => all.every((u) => u.getBBox().width)")

    expect(page.locator(".caveat")).to_contain_text("Only your own check with koikoi verify counts")
    expect(part(page, "command")).to_have_text("koikoi verify match.html")
    expect(page.locator("body")).not_to_contain_text("server", use_inner_text=True)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the log").click()
    assert download.value.path().read_bytes() == log

    page.keyboard.press("End")
    expect(part(page, "slip")).to_contain_text(f"{names[0]} wins the match")
    page.reload()
    expect(part(page, "place")).to_have_text("The end")


def test_names_that_would_end_a_script_or_fill_a_field_stay_text(page, tmp_path):
    names = ("</script><!--{round}", "$& {name} %(name)s")
    watch(page, saved_page(tmp_path, Table(1, ONE_ROUND, names).play().log))
    for number, name in enumerate(names):
        expect(seat(page, number)).to_have_attribute("aria-label", f"{name}'s side")


def test_a_page_that_the_browser_saved_again_still_plays_and_holds_its_log(page, tmp_path):
    log = vector("valid-lucky-four")
    watch(page, saved_page(tmp_path, log))
    archive = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
    assert unwrap_page(archive.encode()) == log
    again = tmp_path / "again.html"
    again.write_bytes(page.content().replace("\n", "\r\n").encode())
    assert unwrap_page(again.read_bytes()) == log

    # Not `page`: the policy refuses the style attributes that were saved, and says so.
    other = page.context.new_page()
    other.goto(f"{again.as_uri()}#round=9")
    expect(part(other, "place")).to_have_text("The end")


def test_the_last_slip_keeps_the_headings_order_when_the_guest_wins(page, tmp_path):
    watch(page, saved_page(tmp_path, vector("valid-resigned")) + "#round=9")
    expect(page.locator("h1")).to_have_text("Aki 4 : 0 Ben won")
    expect(page.locator(".match-heading p").first).to_contain_text("Aki resign")
    expect(part(page, "slip").get_by_role("heading")).to_have_text("Ben wins the match")
    expect(page.locator(".sides > *")).to_have_text(["Aki", "4 : 0", "Ben"])
    expect(part(page, "slip")).to_contain_text("Aki resigned, and whoever resigns loses")


def test_a_misdeal_is_shown_in_cards(page, tmp_path):
    watch(page, saved_page(tmp_path, vector("valid-misdeal")))
    expect(part(page, "slip")).to_contain_text("Misdeal")
    expect(part(page, "slip").locator(".month")).to_have_text(["9"] * 4)


def test_a_log_that_is_not_valid_says_so_first(page, tmp_path):
    page.goto(saved_page(tmp_path, vector("incomplete-header-only")))
    expect(page.locator(".caveat")).to_contain_text("Incomplete.")
    expect(page.get_by_role("heading", name="What was found")).to_be_visible()
    expect(page.locator(".board")).to_have_count(0)


def test_a_record_plays_and_says_that_it_proves_nothing(page, tmp_path):
    path = tmp_path / "record.html"
    path.write_bytes(page_of_record(verify_log(vector("valid-steps")).log.record()))
    watch(page, f"{path.as_uri()}#round=9")
    expect(part(page, "slip")).to_contain_text("wins the match")
    expect(page.locator(".caveat")).to_contain_text("proves nothing")
    expect(page.locator("body")).not_to_contain_text("koikoi verify", use_inner_text=True)


def test_a_resignation_is_held_back_in_one_players_view(page, tmp_path):
    watch(page, saved_page(tmp_path, vector("valid-resigned")) + "#round=1&view=host")
    for told in ("won", "resign"):
        expect(page.locator(".match-heading")).not_to_contain_text(told, use_inner_text=True)


def test_the_command_names_the_file_in_a_way_that_is_safe_in_any_shell(page, tmp_path):
    saved_page(tmp_path, vector("valid-lucky-four"))
    for name, argument in {
        "花子との対戦.html": "花子との対戦.html",
        "Aki vs Ben (1).html": '"Aki vs Ben (1).html"',
        "Ben's best.html": '"Ben\'s best.html"',
        "won $5!.html": "'won $5!.html'",
        "--help.html": "./--help.html",
        "'$(date)'.html": "FILE",
        "%PATH%.html": "FILE",
    }.items():
        watch(page, shutil.copy(tmp_path / "match.html", tmp_path / name).as_uri())
        expect(part(page, "command")).to_have_text(f"koikoi verify {argument}")


def test_a_browser_that_cannot_unpack_it_is_not_told_that_it_lacks_javascript(page, tmp_path):
    page.add_init_script("delete window.DecompressionStream")  # as in Safari before 16.4
    page.goto(saved_page(tmp_path, vector("valid-lucky-four")))
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("JavaScript", use_inner_text=True)
