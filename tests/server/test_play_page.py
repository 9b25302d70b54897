"""The page that plays, as a server gives it out, and the fetching of its runtime."""

import html
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile

import pytest

from koikoi_net.browser import installed, runtime, site
from koikoi_net.browser.bundle import python_archive
from koikoi_net.viewer.readers import POLICY
from tests.support.archives import client_of, threaded_server
from tests.support.matches import ROOT
from tests.support.server import COMMAND, environment


@pytest.fixture(autouse=True)
def npm(tmp_path, monkeypatch):
    """An empty cache, and an npm whose every file holds its own name. Returns its calls."""
    calls = []

    def pretend(program, arguments, cwd):
        calls.append([program, *arguments])
        assert (cwd / "package-lock.json").exists()
        for name, source in runtime.FILES.items():
            (cwd / "node_modules" / source).parent.mkdir(parents=True, exist_ok=True)
            (cwd / "node_modules" / source).write_text(f'{name} from "libsodium-sumo"')
        return subprocess.CompletedProcess(arguments, 0)

    monkeypatch.setenv("KOIKOI_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "_has_npm", lambda: True)
    monkeypatch.setattr(runtime, "_run", pretend)
    return calls


@pytest.fixture
def client(sqlite_archive):
    settings = {"public_url": "https://example.org/koikoi"}
    with threaded_server(sqlite_archive, **settings) as server, client_of(server) as client:
        yield client


def config_of(page):
    return json.loads(re.search(r'id="engine-config">(.*?)</script>', page.text, re.DOTALL)[1])


def test_without_the_runtime_the_page_gives_the_command_and_nothing_is_fetched(client, npm):
    page = client.get("/play")
    assert "fetch-runtime" in page.text
    assert str(ROOT) not in page.text
    assert client.get(f"/{next(iter(site.runtime_files()))}").status_code == 404
    assert npm == []


def test_the_runtime_is_fetched_once_without_scripts_and_served_with_no_restart(client, run, npm):
    assert client.get("/play").status_code == 200
    for _ in range(2):
        assert run("fetch-runtime").out == f"The runtime is in {runtime.folder()}.\n"
    assert [call[:3] for call in npm] == [
        ["npm", "ci", "--ignore-scripts"],
        ["node", "precompile.mjs"],
    ]
    assert list(runtime.folder().parent.iterdir()) == [runtime.folder()]
    wrappers = config_of(client.get("/play"))["runtime"] + "libsodium-wrappers.js"
    assert client.get(wrappers).text.endswith('from "./libsodium-sumo.js"')


@pytest.mark.parametrize("prefix", ["", "/koikoi"])
@pytest.mark.parametrize("encoding", ["gzip, br", "identity", "gzip;q=0"])
def test_every_file_is_as_long_as_the_page_says_and_kept_for_good(client, prefix, encoding):
    runtime.fetch()
    page = client.get(f"{prefix}/play")
    assert page.headers["cache-control"] == "no-cache"
    for path, size in config_of(page)["sizes"].items():
        answer = client.get(f"{prefix}/{path}", headers={"accept-encoding": encoding})
        assert len(answer.content) == size
        assert "immutable" in answer.headers["cache-control"]
        assert ("content-encoding" in answer.headers) == (encoding == "gzip, br")


def test_a_file_of_another_version_is_never_served(client):
    version = client.get(f"/{site.VERSION_FILE}")
    assert version.headers["cache-control"] == "no-cache"
    worker = "/play-files/{}/page/js/engine/worker.js".format
    assert client.get(worker(version.text)).headers["content-type"].startswith("text/javascript")
    for path in (worker("0" * 16), f"/play-files/runtime-{runtime.version()}/..%2F..%2Fdb"):
        answer = client.get(path)
        assert (answer.status_code, answer.headers["cache-control"]) == (404, "no-cache")


def test_the_policy_adds_only_webassembly_and_only_where_the_engine_runs(client):
    worker = f"/play-files/{site.release().version}/page/js/engine/worker.js"
    for path in ("/play", worker):
        policy = client.get(path).headers["content-security-policy"]
        assert policy == f"{POLICY}; script-src 'self' 'wasm-unsafe-eval'"
    assert client.get("/").headers["content-security-policy"] == POLICY


def test_all_that_the_service_worker_keeps_is_served(client):
    runtime.fetch()
    kept = json.loads(re.search("{.*}", client.get("/service-worker.js").text, re.DOTALL)[0])
    assert {"play", "verify", *site.runtime_files()} < {*kept["lasting"], *kept["changing"]}
    assert all(client.get(f"/{path}").status_code == 200 for path in kept["changing"])
    manifest = client.get("/manifest.json").json()
    assert manifest["start_url"] in kept["changing"]
    assert manifest["icons"][0]["src"] in kept["lasting"]


def test_two_exports_are_the_same_bytes_with_the_policy_in_each_page(run, tmp_path):
    relay = ("--relay", "HTTPS://Example.org:443/koikoi/")
    assert "through https://example.org/koikoi," in run("export-page", "first", *relay).out
    another_process = environment(PYTHONHASHSEED="1", LANG="ja_JP.UTF-8", TZ="Asia/Tokyo")
    subprocess.run([*COMMAND, "export-page", "second", *relay], env=another_process, check=True)
    first, second = (
        {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}
        for folder in (tmp_path / "first", tmp_path / "second")
    )
    assert first == second
    pages = [page.decode() for path, page in first.items() if path.suffix == ".html"]
    policies = [re.search('Policy" content="(.*?)"', html.unescape(page))[1] for page in pages]
    assert len(pages) == 11
    assert all(policy.endswith("connect-src 'self' wss://example.org") for policy in policies)


def test_a_copy_with_no_relay_offers_only_practice_and_checking(run, tmp_path):
    assert "only practice and checking" in run("export-page", "copy").out
    page = (tmp_path / "copy" / "index.html").read_text()
    assert 'data-part="practise"' in page and 'href="verify.en.html"' in page
    assert "Invite a friend" not in page and "connect-src 'self'\"" in html.unescape(page)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["full"], "full is not an empty folder"),
        (["full/notes.txt"], "notes.txt is not an empty folder"),
        (["copy", "--relay", ""], "begins with https://"),
        (["copy", "--relay", "https://me:hunter2@example.org"], "cannot hold a user name"),
        (["copy", "--relay", "https://example.org;script-src"], "no valid host"),
        (["copy", "--relay", "http://[::1]:8048"], "IPv6"),
    ],
)
def test_an_export_that_cannot_be_made_writes_nothing(run, tmp_path, arguments, says):
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "notes.txt").touch()
    outcome = run("export-page", *arguments)
    assert (outcome.code, says in outcome.err, "hunter2" in outcome.err) == (2, True, False)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["full", "notes.txt"]


def test_the_front_page_offers_playing_first(client):
    assert re.search(r'class="button[^"]*" href="([^"]*)"', client.get("/").text)[1] == "./play"


def test_the_python_that_is_served_names_no_time_and_no_user():
    with tarfile.open(fileobj=io.BytesIO(python_archive())) as archive:
        members = archive.getmembers()
    names = [member.name for member in members]
    assert names == sorted(names)
    assert {"koikoi_net/protocol/referee.py", "msgpack/fallback.py"} <= set(names)
    assert {(member.mtime, member.uid, member.uname) for member in members} == {(0, 0, "")}


@pytest.mark.parametrize("lock", ["koikoi_net/browser/npm", ".ci/eslint"])
def test_a_lock_has_a_hash_for_every_package_and_names_no_host(lock):
    text = (ROOT / lock / "package-lock.json").read_text()
    assert "://" not in text
    assert all("integrity" in about for name, about in json.loads(text)["packages"].items() if name)


def test_a_failed_download_is_named_without_the_registry_and_leaves_nothing(run, monkeypatch):
    said = b"npm error code ENOTFOUND\nnpm error request to https://me:hunter2@npm.test failed\n"
    failed = subprocess.CompletedProcess([], 1, b"", said)
    monkeypatch.setattr(runtime, "_run", lambda *arguments: failed)
    outcome = run("fetch-runtime")
    assert (outcome.code, "ENOTFOUND" in outcome.err, "hunter2" in outcome.err) == (6, True, False)
    assert list(runtime.folder().parent.iterdir()) == []


def test_a_cache_that_cannot_be_written_is_named(run, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert "KOIKOI_CACHE" in run("fetch-runtime").err


def test_a_cache_that_has_lost_a_file_is_fetched_again(run):
    runtime.fetch()
    (runtime.folder() / "pyodide.asm.wasm.gz").unlink()
    assert not runtime.is_fetched()
    assert run("fetch-runtime").code == 0
    assert runtime.is_fetched()


@pytest.mark.parametrize(
    ("mark", "has_pip", "command"),
    [
        ("pipx_metadata.json", False, "pipx inject koikoi-net"),
        ("uv-receipt.toml", False, "uv pip install --python {python}"),
        ("pyvenv.cfg", True, "{python} -m pip install"),
    ],
)
def test_with_no_npm_the_command_fits_the_installer(
    run, tmp_path, monkeypatch, mark, has_pip, command
):
    (tmp_path / mark).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(installed, "find_spec", lambda name: has_pip)
    monkeypatch.setattr(runtime, "_has_npm", lambda: False)
    wanted = f"{command.format(python=sys.executable)} {installed.NPM_PACKAGE}"
    assert run("fetch-runtime").err.endswith(f"{wanted}\n")
    assert runtime.fetch_command().startswith(f"{wanted} && ")


def test_a_program_on_the_path_is_named_by_itself(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name, path=None: __file__)
    assert installed.server_command("fetch-runtime") == "koikoi-server fetch-runtime"
