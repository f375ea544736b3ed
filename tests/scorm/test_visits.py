"""What a package tells the platform, in the page's own TypeScript."""

import base64
import json
import random
import zlib
from pathlib import Path

import pytest

from tests.support.typescript import calling

SCORE, STATE, STATUS = "cmi.core.score.raw", "cmi.suspend_data", "cmi.core.lesson_status"


@pytest.fixture(scope="module")
def logic(tmp_path_factory):
    return calling(Path(__file__).with_name("visits.ts"), tmp_path_factory.mktemp("scorm"))


@pytest.fixture
def play(logic):
    return lambda *steps, room=64_000, **settings: logic({"plays": [{"steps": steps, "room": room, **settings}]})[0]


def noise(size, seed=0):
    """Text that does not compress."""
    return base64.b64encode(random.Random(seed).randbytes(size * 3 // 4)).decode()


def stored(step):
    """The state, read as docs/formats.md describes it."""
    name, version, data = step["server"][STATE].split(".")
    assert (name, version) == ("posteriori", "1")
    return json.loads(zlib.decompress(base64.b64decode(data)))


def responses(step, question):
    values = step["server"]
    ids = [name for name, value in values.items() if name.endswith(".id") and value.startswith(f"Q{question}-")]
    return "".join(values.get(name.replace(".id", ".student_response"), "") for name in ids)


def test_the_score_weighs_the_points_leaves_out_written_answers_and_waits_for_code(play):
    steps = [("answer", "why", "So."), ("answer", "pick", 0), ("answer", "code", "right"), ("run",)]
    steps += [("answer", "pick", 1), ("answer", "code", "wrong"), ("run",), ("leave",)]
    log = play(("lab", "open"), *[("lab", *step) for step in steps])
    assert [step["server"].get(SCORE) for step in log] == [None, None, 33.33, 33.33, 100, 66.67, 0, 0, 0]
    assert (log[-1]["server"][STATUS], log[-1]["server"]["cmi.core.exit"]) == ("incomplete", "suspend")


def test_what_a_failed_commit_carried_is_sent_again(play):
    answers = [("lab", "answer", "pick", 0), ("lab", "answer", "why", "Because")]
    *_, failed, last = play(("lab", "open"), ("lab", "down"), *answers, ("lab", "up"))
    assert (failed["outcome"], SCORE in failed["server"]) == ("failed", False)
    assert (last["outcome"], last["server"][SCORE], responses(last, 3)) == ("saved", 33.33, "Because")
    assert stored(last)["works"]["why"]["answer"]["text"] == "Because"


@pytest.mark.parametrize(("room", "cuts"), [(64_000, False), (4096, False), (4096, True)])
def test_an_answer_that_does_not_fit_is_named_and_still_counts_elsewhere(play, room, cuts):
    code = "right" + noise(room)
    lab = [("answer", "pick", 0), ("answer", "code", code), ("scratch", "pick", noise(room, 1)), ("run",)]
    phone = [("open",), ("answer", "why", "Short")]
    steps = [("lab", "open"), *[("lab", *step) for step in lab], *[("phone", *step) for step in phone]]
    log = play(*steps, ("lab", "open"), ("phone", "open"), ("phone", "answer", "code", "no"), room=room, cuts=cuts)
    at_lab, _, on_phone, back, _, replaced = log[4:]
    assert at_lab["leftOut"] == ["answer code", "scratch pick"]
    assert (on_phone["away"], on_phone["server"][SCORE]) == (["code"], 100)
    assert (back["works"]["code"]["answer"]["code"], back["asked"]) == (code, [])
    assert (back["works"]["why"]["answer"]["text"], back["works"]["pick"]["attempts"]) == ("Short", 1)
    assert (replaced["away"], replaced["server"][SCORE]) == ([], 33.33)


def test_with_no_room_at_all_the_score_still_goes_and_all_is_named(play):
    last = play(("lab", "open"), ("lab", "answer", "pick", 0), room=50)[-1]
    assert (last["server"][SCORE], last["leftOut"]) == (33.33, ["answer pick", "attempts"])


def test_written_answers_reach_the_report_whole_and_a_shorter_one_leaves_no_tail(play):
    long, endless = "😀" * 300 + " probabilidade é" * 40, "word " * 6000
    steps = [("answer", "why", long), ("answer", "how", "a\n\nb"), ("open",), ("answer", "why", "No.")]
    log = play(("lab", "open"), *[("lab", *step) for step in steps], ("lab", "answer", "how", endless))
    assert (responses(log[2], 3), responses(log[2], 4)) == (long, "a b")
    assert (responses(log[4], 3), log[4]["cut"]) == ("No.", [])
    assert (log[5]["cut"], responses(log[5], 4)[-3:]) == (["how"], "[…]")


def test_a_preview_does_not_complete_the_attempt(play):
    last = play(("lab", "open"), ("lab", "leave"), mode="browse")[-1]
    assert (last["server"][STATUS], "cmi.core.exit" in last["server"]) == ("browsed", False)


def test_no_answer_is_lost_between_two_devices_left_open_on_a_network_that_fails(logic):
    def steps_of(seed):
        generator = random.Random(seed)
        steps = [("lab", "open"), ("phone", "open")]
        for turn in range(20):
            action = generator.choice(["answer"] * 4 + ["open", "open", "down", "up"])
            text = f"{turn} {noise(generator.choice([4, 4, 2400]), turn)}"
            steps.append((generator.choice(["lab", "phone"]), action, generator.choice(["why", "how"]), text))
        return [*steps, ("lab", "up"), *[(device, "open") for device in ["lab", "phone", "lab"]]]

    plays = [{"steps": steps_of(seed), "room": [4096, 64_000][seed % 2]} for seed in range(16)]
    for each, log in zip(plays, logic({"plays": plays}), strict=True):
        # An answer may go only if she typed over it, or was shown it beside another.
        unsettled, seen = set(), {}
        for (device, action, *given), step in zip(each["steps"], log, strict=True):
            if action == "answer":
                unsettled = unsettled - {seen[device][given[0]]} | {given[1]}
            unsettled -= {incoming[0]["text"] for _, incoming in step["asked"]}
            seen[device] = {name: work.get("answer", {}).get("text") for name, work in step["works"].items()}
            assert unsettled <= {text for texts in seen.values() for text in texts.values()}
        if each["room"] == 64_000:
            assert seen["lab"] == seen["phone"]
            assert responses(log[-1], 3) == (seen["lab"]["why"] or "")


def test_addresses_that_students_cannot_open(logic):
    local = ["http://localhost:8000/", "https://localhost/", "https://192.168.0.7/", "https://[::1]/", "http://a.br/"]
    published = ["https://ana.github.io/curso/", "https://localhost.example.org/"]
    assert logic({"addresses": local + published}) == [True] * 5 + [False] * 2
