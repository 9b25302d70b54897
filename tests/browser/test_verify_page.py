"""The page that checks a dropped file, on a server that has no runtime and so checks it itself."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.protocol.verify import verify_log
from koikoi_net.wording.verdicts import headline
from replay_server.archive.schema import contents
from tests.support.archives import checked, opened, store
from tests.support.browser import PUBLIC, part, press
from tests.support.dropping import choose, drop
from tests.support.matches import vector
from tests.support.server import running_server


@pytest.fixture(scope="module", autouse=True)
def no_runtime(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KOIKOI_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def status(page):
    return page.locator("[data-part=status]")


def test_a_cheats_log_names_the_cheat_and_replays_up_to_the_fault(page, site):
    data = vector("cheat-wrong-month")
    verdict = verify_log(data)
    assert "Ben cheated" in headline(verdict)
    page.goto(f"{site}/verify")
    drop(page, data, "<b>$(sent).koikoi")
    expect(status(page)).to_contain_text(headline(verdict))
    expect(status(page)).to_contain_text("<b>$(sent).koikoi · Checked by this server")
    expect(status(page).get_by_text("confirm the fingerprint")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Publish")).to_have_count(0)
    expect(page.locator("[data-part=command]")).to_have_text("koikoi verify FILE")

    page.locator(".board").scroll_into_view_if_needed()
    page.keyboard.press("End")
    expect(page.locator(".slip")).to_contain_text("Ben cheated")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("[data-part=place]")).to_have_text("Round 1, turn 3")
    expect(page.locator("[data-part=says]")).to_contain_text("Ben turns up 4-4 wisteria chaff")
    expect(page.locator(".hand .back")).to_have_count(13)
    expect(page.locator(".hand [data-card]")).to_have_count(0)


def test_a_checked_log_is_published_only_when_asked_and_then_linked_to(page, site):
    page.goto(f"{site}/verify")
    logs = [vector("valid-lucky-pairs"), vector("valid-both-lucky")]
    ids = [verify_log(log).log.header.id for log in logs]
    choose(page, *logs)
    public, hidden = (page.locator(".result").nth(number) for number in (0, 1))
    expect(public.get_by_text("Publishing shows both names")).to_be_in_viewport()
    hidden.get_by_label("Unlisted").check()
    assert page.request.get(f"{site}/api/matches/{ids[0]}").status == 404
    for result, match_id in zip((public, hidden), ids, strict=True):
        result.get_by_role("button", name="Publish").click()
        expect(result.get_by_role("link")).to_have_text(f"{PUBLIC}/m/{match_id}")
    expect(hidden).to_contain_text("Published, and unlisted")
    hidden.get_by_role("button", name="Copy the link").click()
    assert page.evaluate("navigator.clipboard.readText()") == f"{PUBLIC}/m/{ids[1]}"
    listed = page.request.get(f"{site}/api/matches").json()["matches"]
    assert [match["id"] for match in listed] == ids[:1]

    hidden.get_by_role("button", name="Watch").click()
    expect(page.locator("[data-part=command]")).to_have_text("koikoi verify 1.koikoi")
    drop(page, logs[0])
    expect(status(page)).to_contain_text(f"already listed here: {PUBLIC}/m/{ids[0]}")
    expect(hidden.get_by_role("link")).to_have_text(f"{PUBLIC}/m/{ids[1]}")
    expect(page.get_by_role("button", name="Publish")).to_have_count(0)


def test_space_plays_the_match_and_does_not_open_the_picker_again(page, site):
    page.goto(f"{site}/verify")
    choose(page, vector("valid-steps"))
    place = page.locator("[data-part=place]")
    expect(place).to_have_text("Round 1, the deal")
    pickers = []
    page.on("filechooser", lambda picker: pickers.append(picker))
    page.keyboard.press("Space")
    expect(place).not_to_have_text("Round 1, the deal")
    assert pickers == []

    page.keyboard.press("Space")
    paused = page.get_by_role("slider").input_value()
    with page.expect_file_chooser():
        page.locator("[type=file]").press("Space")
    assert page.get_by_role("slider").input_value() == paused


def test_a_slow_check_shows_can_be_cancelled_and_holds_up_no_later_file(page, site):
    page.goto(f"{site}/verify")
    page.route("**/api/verify?*", lambda route: None, times=1)  # It is never answered.
    drop(page, vector("incomplete-header-only"), "slow.koikoi")
    expect(status(page)).to_contain_text("Checking every signature")
    drop(page, vector("unreadable-empty"), "second.koikoi")
    slow, second = (page.locator(".result").nth(number) for number in (0, 1))
    expect(second).to_contain_text("Waiting for its turn")
    slow.get_by_role("button", name="Cancel").click()
    expect(slow).to_contain_text("You cancelled it")
    expect(slow.get_by_role("button", name="Try again")).to_be_focused()
    expect(second).to_contain_text("the file is empty")
    slow.get_by_role("button", name="Try again").click()
    expect(slow).to_contain_text("Incomplete")


def test_each_file_takes_the_stage_and_leaves_the_earlier_cards(page, site):
    page.goto(f"{site}/verify")
    headlines = []
    for name, boards in [
        ("valid-lucky-four", 1),
        ("incomplete-header-only", 0),
        ("altered-bit", 1),
        ("unreadable-empty", 0),
    ]:
        choose(page, vector(name))
        headlines.append(headline(verify_log(vector(name))))
        expect(status(page).get_by_role("heading")).to_have_text(headlines)
        expect(status(page).get_by_role("heading").last).to_be_in_viewport()
        expect(page.locator(".board")).to_have_count(boards)
    drop(page, b"!", padding=MAX_LOG)
    expect(status(page)).to_contain_text("at most 8 MiB")


def test_a_server_with_a_token_asks_for_it(page):
    flags = ("--upload-token", "open-sesame", "--public-url", "https://example.org/koikoi")
    with running_server(*flags) as server:
        page.goto(f"{server.url}/koikoi/verify")
        asked = []
        page.on("request", lambda request: request.method == "POST" and asked.append(request))
        choose(page, vector("valid-lucky-four"), vector("unreadable-empty"), b"junk")
        for token, says in [("合言葉", "only from people who"), ("open-sesame", "did not accept")]:
            expect(page.get_by_role("alert")).to_contain_text(says)
            page.keyboard.type(token, delay=30)
            expect(page.get_by_label("upload token")).to_have_value(token)
            page.keyboard.press("Enter")
        expect(page.locator(".result.unreadable")).to_have_count(2)
        assert len(asked) == 2 + 3
        page.get_by_role("button", name="Publish").click()
        expect(status(page)).to_contain_text("Published:")
        assert "sesame" not in page.url + server.output.read_text()


def test_refusals_are_explained_and_can_be_retried(page, site):
    page.goto(f"{site}/verify")
    for code, body, says in [
        (413, "<html>", "larger than this server accepts"),
        (429, "{}", "Too many files have come from your address. Try again in 7 s."),
        (502, "<html>", "answered with status 502"),
        (503, '{"cause": "overran"}', "took longer than this server allows"),
        (503, "null", "not available just now"),
        (503, '{"cause": "busy"}', "too busy"),
    ]:
        refusal = {"status": code, "headers": {"Retry-After": "7"}, "body": body}
        page.route("**/api/verify?*", lambda route, _, r=refusal: route.fulfill(**r), times=1)
        drop(page, vector("incomplete-header-only"))
        expect(page.locator(".result").last).to_contain_text(says)
    page.get_by_role("button", name="Try again").last.click()
    expect(status(page)).to_contain_text("Incomplete")


def ready_to_publish(page, site, name):
    """Gives a function that says whether the archive has the match."""
    page.goto(f"{site}/verify")
    choose(page, vector(name))
    expect(page.get_by_role("button", name="Publish")).to_be_enabled()
    expect(part(page, "progress")).to_be_hidden()
    return lambda: page.request.get(f"{site}/api/matches/{checked(name).id}").ok


def test_only_the_button_publishes(page, site):
    is_stored = ready_to_publish(page, site, "valid-stake-lost")
    box = page.get_by_label("Unlisted")
    box.press("Enter")
    box.check()
    box.press("Enter")
    expect(part(page, "progress")).to_be_hidden()
    assert not is_stored()
    page.get_by_role("button", name="Publish").press("Enter")
    expect(status(page)).to_contain_text("Published, and unlisted")
    expect(page.get_by_role("button", name="Copy the link")).to_be_focused()


def test_publishing_says_so_and_ends_when_it_is_cancelled_or_late(page, site):
    page.clock.install()
    is_stored = ready_to_publish(page, site, "valid-lucky-off")
    page.route("**/api/matches?*", lambda route: None)  # It is never answered.
    for end, says in [
        (lambda: press(page, "Cancel"), "You cancelled it."),
        (lambda: page.clock.run_for(70_000), "The server did not answer in time."),
    ]:
        press(page, "Publish this match")
        expect(status(page).get_by_role("progressbar", name="Publishing")).to_be_visible()
        end()
        expect(part(page, "cause")).to_contain_text(f"{says} The archive does not have the match")
        expect(part(page, "headline")).to_be_focused()
    assert not is_stored()


def test_when_the_answer_to_publish_is_lost_the_page_looks_the_match_up(page, site):
    def stop_after_storing(route):
        route.fetch()
        page.route("**/api/matches/**", lambda route: route.abort(), times=1)
        route.abort()

    is_stored = ready_to_publish(page, site, "valid-pairs-played")
    page.route("**/api/matches?*", stop_after_storing)
    press(page, "Publish this match")
    expect(status(page)).to_contain_text("may or may not have been published")
    assert is_stored()
    press(page, "Ask again")
    expect(status(page)).to_contain_text(f"Published: {PUBLIC}/m/")


def test_a_damaged_match_is_mended_from_the_page(page, site, database):
    with opened(database) as archive:
        match_id = store(archive, "valid-guest-deals")
        with archive.engine.begin() as connection:
            connection.execute(update(contents).filter_by(id=match_id).values(log=b"rot"))
        page.goto(f"{site}/m/{match_id}")
        expect(page.get_by_role("alert")).to_contain_text("Uploading the log again may mend that")
        page.goto(f"{site}/verify")
        choose(page, vector("valid-guest-deals"))
        press(page, "Send my copy")
        expect(status(page)).to_contain_text("already listed here")
        assert archive.log(match_id) == vector("valid-guest-deals")


def test_a_file_that_is_chosen_before_the_scripts_come_is_checked(page, site):
    held = []
    page.route("**/verify-page.js", lambda route: held.append(route))
    page.goto(f"{site}/verify", wait_until="commit")
    choose(page, vector("unreadable-empty"))
    held[0].continue_()
    expect(status(page)).to_contain_text("the file is empty")


def test_another_language_keeps_the_cards_and_an_unlisted_link(page, site):
    ready_to_publish(page, site, "valid-host-deals")
    page.get_by_label("Unlisted").check()
    press(page, "Publish this match")
    link = f"{PUBLIC}/m/{checked('valid-host-deals').id}"
    expect(status(page).get_by_role("link")).to_have_text(link)
    choose(page, b"junk")
    expect(page.locator(".result.unreadable")).to_be_visible()
    # The link must not hang on the second check.
    page.route("**/api/verify?*", lambda route: route.fulfill(status=429), times=1)
    page.locator(".languages summary").click()
    page.get_by_role("link", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page.locator(".result.unreadable")).to_contain_text("ログ")
    expect(status(page).get_by_role("link")).to_have_text(link)
    expect(page).to_have_url(f"{site}/verify")
