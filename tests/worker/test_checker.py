"""The checker's Python, beside `koikoi verify`."""

import json
from types import SimpleNamespace

import pytest

from koikoi_net.browser.worker.checker import answer
from koikoi_net.cli.main import run
from koikoi_net.protocol.verify import verify_log
from koikoi_net.viewer.one_file import page_of_log
from tests.support.dropping import files_of_every_verdict
from tests.support.matches import vector


def ask(job, file, **fields):
    given = SimpleNamespace(to_bytes=lambda: file)
    return json.loads(answer(json.dumps({"do": job, **fields}), given, lambda done, total: None))


def test_each_file_gets_the_terminals_verdict_and_sentences(tmp_path, monkeypatch, capsys):
    files = files_of_every_verdict()
    page = page_of_log(files["valid"], verify_log(files["valid"]))
    files |= {"page": page, "cut-page": page[: page.index(b"match;base64,") + 99]}
    monkeypatch.chdir(tmp_path)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    run(["verify", "--json", *files])
    reports = map(json.loads, capsys.readouterr().out.splitlines())
    earlier, found = [], {}
    for (name, data), report in zip(files.items(), reports, strict=True):
        it = found[name] = ask("check", data, name=name, earlier=earlier)
        earlier += [it["seen"]] if "seen" in it else []
        assert (it["verdict"], it.get("head")) == (report["verdict"], report.get("head"))
        assert bool(it.get("accusation")) == ("fork" in report)
        reason = " ".join(filter(None, [it.get("accusation"), it.get("reason")]))
        assert reason == report.get("reason", "")
    assert "one here and one in valid." in found["forked"]["accusation"]
    assert [name for name, it in found.items() if it.get("caveat")] == ["page"]
    assert ask("review", page)["review"]["decisions"]


@pytest.mark.parametrize(
    ("heading", "replay", "says"),
    [
        ({}, {}, None),
        ({}, {"review": None, "luck": {}}, None),
        ({}, {"totals": [99, 0]}, "not what the match's log says"),
        ({"players": ["Mallory", "Ben"]}, {}, "not what the match's log says"),
        ({"resigned": 1}, {}, "not what the match's log says"),
        ({"id": "0" * 16}, {}, f"not the {'0' * 16} that was asked for"),
    ],
)
def test_what_a_server_shows_is_held_against_the_log(heading, replay, says):
    log = vector("valid-lucky-four")
    true = ask("check", log, name="log")
    honest = {key: true.get(key) for key in ("id", "players", "totals", "resigned")}
    served = {"heading": honest | heading, "replay": true["replay"] | replay}
    found = ask("check", log, name="log", served=served)
    assert found["replay"] == true["replay"]
    assert says in found["accusation"] if says else found["accusation"] is None
