"""The page that checks a dropped file."""

from playwright.sync_api import expect

from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.protocol.verify import verify_log
from tests.support.matches import vector
from tests.support.server import running_server


def drop(page, data, name="match.koikoi", padding=0):
    page.evaluate(
        """([hex, name, padding]) => {
            const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([bytes, new Uint8Array(padding)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [data.hex(), name, padding],
    )


def choose(page, data):
    file = {"name": "match.koikoi", "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("Choose a file").set_input_files(file)


def status(page):
    return page.locator("[data-part=status]")


def test_a_cheats_log_names_the_cheat_and_replays_up_to_the_fault(page, site):
    data = vector("cheat-wrong-month")
    reason = verify_log(data).reason
    assert reason.startswith("In round 1, turn 3, Ben ")
    page.goto(f"{site}/verify")
    drop(page, data, "<b>$(sent).koikoi")
    expect(status(page)).to_contain_text(f"Invalid. {reason}")
    expect(status(page)).to_contain_text("<b>$(sent).koikoi")
    expect(page.locator("[data-part=command]")).to_have_text("koikoi verify FILE")

    page.keyboard.press("End")
    expect(page.locator(".slip")).to_contain_text(reason)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("[data-part=place]")).to_have_text("Round 1, turn 3")
    expect(page.locator("[data-part=says]")).to_contain_text("Ben turns up 4-4 wisteria chaff")
    expect(page.locator(".hand .back")).to_have_count(13)
    expect(page.locator(".hand [data-card]")).to_have_count(0)


def test_each_file_replaces_the_one_before(page, site):
    page.goto(f"{site}/verify")
    for name, says, boards in [
        ("valid-lucky-four", "Valid. ", 1),
        ("incomplete-header-only", "Incomplete. The log ends where Aki's coin", 0),
        ("altered-bit", "Invalid. The file was altered", 1),
        ("unreadable-empty", "Unreadable: the file is empty", 0),
    ]:
        choose(page, vector(name))
        expect(status(page)).to_contain_text(says)
        expect(page.locator(".board")).to_have_count(boards)
    drop(page, b"!", padding=MAX_LOG)
    expect(status(page)).to_contain_text("at most 8 MiB")


def test_a_server_with_a_token_asks_for_it(page):
    flags = ("--upload-token", "open-sesame", "--public-url", "https://example.org/koikoi")
    with running_server(*flags) as server:
        page.goto(f"{server.url}/koikoi/verify")
        drop(page, vector("incomplete-header-only"))
        for token, says in [
            ("合言葉", "did not accept that token"),
            ("open-sesame", "Incomplete."),
        ]:
            page.get_by_label("upload token").fill(token)
            page.keyboard.press("Enter")
            expect(status(page)).to_contain_text(says)
        assert "sesame" not in page.url + server.output.read_text()


def test_refusals_are_explained_and_can_be_retried(page, site):
    page.goto(f"{site}/verify")
    for code, says in [
        (413, "larger than this server accepts"),
        (429, "Too many files have come from your address. Try again in 7 seconds."),
        (502, "could not check it: status 502"),
        (503, "too busy"),
    ]:
        refusal = {"status": code, "headers": {"Retry-After": "7"}, "body": "<html>"}
        page.route("**/api/verify", lambda route, _, r=refusal: route.fulfill(**r), times=1)
        drop(page, vector("incomplete-header-only"))
        expect(status(page)).to_contain_text(says)
    page.get_by_role("button", name="Try again").click()
    expect(status(page)).to_contain_text("Incomplete.")
