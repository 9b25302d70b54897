"""`koikoi drill`, in JSON and in lines."""

import json

from koikoi_net.formats.asks import choice_json
from koikoi_net.storage.home import Home
from tests.support.careers import keep, review_of_vector
from tests.support.commands import assert_fails, json_lines


def test_each_ask_is_graded_and_a_wrong_line_is_asked_again(start):
    keep("steps", 0, reviewed=False)
    first, second = review_of_vector("steps").worst(2, seat=0)
    drill = start("drill", "--json", "--count", 2)
    ask = drill.event()
    assert (ask["event"], ask["kind"], ask["seat"]) == ("ask", "decide", 0)
    assert not {"best", "loss", "played", "reason"} & set(ask)
    drill.send("nonsense")
    assert (drill.event()["fatal"], drill.event()) == (False, ask)

    drill.send(json.dumps(choice_json(first.chosen.choice)))
    graded = drill.event()
    assert (graded["event"], graded["right"], graded["loss"]) == ("graded", False, first.loss)
    assert graded["best"] == {"decide": "stop"} and graded["days_owed"] == 2

    assert drill.event()["kind"] == "play"
    drill.send(json.dumps(choice_json(second.best.choice)))
    code, out, err = drill.finish()
    graded, done = json_lines(out)
    assert (graded["right"], graded["loss"], graded["played_loss"]) == (True, 0, second.loss)
    assert (code, err, done) == (0, "", {"event": "done", "answered": 2, "right": 1, "ready": 2})


def test_in_lines_it_shows_the_table_and_gives_the_reason(start):
    keep("steps", 0)
    drill = start("drill")
    asked = drill.read_until("q to leave):")
    assert "Position 1 of 3: From your match against Ben" in asked and "Stop or koi-koi?" in asked
    assert "Best" not in asked
    drill.send("maybe")
    assert "Type the number" in drill.read_until("q to leave):")
    drill.send("こいこい")
    told = drill.read_until("q to leave):")
    for words in ("Not this time.", "Best: stop.", "In the match: call koi-koi, which cost 7.2"):
        assert words in told
    drill.stdin.close()
    code, out, err = drill.finish()
    assert (code, err) == (0, "") and "You got 0 of 1 right. 3 positions are ready" in out


def test_with_nothing_to_set_it_says_why(koikoi):
    assert "finish a match first" in koikoi("drill")[1]
    keep("exhausted", 0)
    assert "no clear mistake" in koikoi("drill")[1]
    assert json_lines(koikoi("drill", "--json")[1])[0]["event"] == "done"


def test_bad_input_is_named(koikoi):
    assert_fails(koikoi("drill", "--count", 0), 2, "--count")
    keep("steps", 0)
    Home.locate().drills_path.write_text("[]")
    result = koikoi("drill", "--json")
    assert_fails(result, 5, "drills.json", "move it aside")
    assert json.loads(result[1])["fatal"]
