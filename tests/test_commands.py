"""`expand`, `translate` and `serve`, run as a user runs them."""

import json
import os
import signal
import subprocess
from pathlib import Path

import httpx
import psutil
import pytest

from tests.site import MANAGE, command, environment, serving, wait_for


def lines(*requests):
    return "".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in requests)


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_expand_answers_each_line_in_order_and_names_what_is_wrong_with_a_bad_one(prepared_home):
    sent = lines(
        {"text": "🚨 The World Food Programme (WFP) left."},
        "{not json",
        {"text": "The QZR met.", "context": "The Quiet Zone Register (QZR) is new."},
        {"text": "the un cut the pm level", "start": 15, "candidates": ["particulate matter"]},
        {"text": 5},
    )
    done = command(prepared_home, "expand", "--jsonl", stdin=sent, check=False)
    defined, broken, from_context, at_offset, mistyped = answers(done)
    assert defined["definitions"] == [{"abbreviation": "WFP", "expansion": "World Food Programme"}]
    assert [(m["start"], m["end"], m["basis"]) for m in defined["mentions"]] == [
        (28, 31, "defined")
    ]
    assert "Invalid JSON" in broken["error"]
    assert from_context["mentions"][0]["expansion"] == "Quiet Zone Register"
    assert [(m["text"], m["expansion"]) for m in at_offset["mentions"]] == [
        ("pm", "particulate matter")
    ]
    assert mistyped["error"].startswith("text: ")
    assert done.returncode == 1


def test_expand_answers_a_line_before_the_next_one_comes(prepared_home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*MANAGE, "expand", "--jsonl"], env=environment(prepared_home), **pipes
    ) as process:
        print(json.dumps({"text": "The UN met."}), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["mentions"][0]["expansion"] == "United Nations"
    assert process.returncode == 0


def test_translate_gives_every_method_for_a_mention_and_only_lt_without(prepared_home):
    sent = lines({"text": "The UN met on Monday.\nIt rained."}, {"text": ""}, {"text": "مرحبا"})
    done = command(prepared_home, "translate", "--to", "ar", "--jsonl", stdin=sent)
    answer, empty, foreign = answers(done)
    first, second = answer["sentences"]
    assert list(first["candidates"]) == ["LT", "ETC", "ETOC", "TT"]
    assert list(second["candidates"]) == ["LT"]
    assert first["translation"] == first["candidates"][first["choice"]]["text"]
    assert answer["translation"] == f"{first['translation']}\n{second['translation']}"
    assert "أمم المتحدة" in answer["translation"]
    assert "empty" in empty["error"]
    assert "not look like English" in foreign["error"]
    assert foreign["translation"] == "مرحبا"
    assert "only the gist" in done.stderr


def test_the_commands_print_for_a_person(prepared_home, tmp_path):
    path = tmp_path / "note.txt"
    path.write_text("The UN asked about QZR.", encoding="utf-8-sig")
    expanded = command(prepared_home, "expand", path).stdout.splitlines()
    assert expanded[0].startswith("UN         United Nations (inferred, ")
    assert expanded[1] == "QZR        unknown"
    assert "QZR" in command(prepared_home, "translate", "--to", "ar", path).stdout


def test_an_unknown_language_is_named(prepared_home):
    done = command(prepared_home, "translate", "--to", "xx", stdin="Hello.", check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "“xx”" in done.stderr


def test_ctrl_c_stops_all_that_serve_started_and_the_password_is_shown_once(home):
    with serving(home) as site:
        assert site.admin_password
        children = psutil.Process(site.process.pid).children(recursive=True)
        assert len(children) == 3
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(30) == 0
        assert not [child for child in children if child.is_running()]
        assert "Traceback" not in site.log.read_text()

    nowhere = str(Path(os.devnull).parent)
    with serving(home, PATH=nowhere) as site, httpx.Client(base_url=site.url) as client:
        assert "password" not in site.log.read_text()
        assert "No Redis was found" in site.log.read_text()
        job = client.post("/api/v1/jobs", json={"text": "The UN met."}).json()["id"]
        wait_for(lambda: client.get(f"/api/v1/jobs/{job}").json()["status"] == "finished")


@pytest.mark.parametrize(
    "name", ["DATABASE_URL", "REDIS_URL", "ICETEA_URL", "ICETEA_THREADS", "ICETEA_TIME_ZONE"]
)
def test_a_bad_setting_stops_start_up_and_is_named(tmp_path, name):
    done = command(tmp_path, "check", check=False, **{name: "nonsense"})
    assert done.stderr.startswith(f"ICE-TEA cannot start: {name} must")
