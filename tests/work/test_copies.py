"""The rule for two copies meeting, and hand-ins as text, in the page's own TypeScript."""

import base64
import html
import json
import random
import textwrap
import zlib
from pathlib import Path

import pytest

from tests.support.typescript import calling

HAND_IN = (Path(__file__).parent / "release" / "hand-in.json").read_text("utf-8")
SIDES = ["here", "incoming"]
ACTIONS = ["answer"] * 4 + ["hear"] * 3 + ["load"] * 2 + ["scratch", "check", "reload", "handIn", "export"]


@pytest.fixture(scope="module")
def logic(tmp_path_factory):
    return calling(Path(__file__).with_name("logic.ts"), tmp_path_factory.mktemp("work"))


def steps_of(seed):
    """Tabs 0 and 1 are on one device, and 2 and 3 on another whose clock is a day behind. At the end, all meet."""
    generator = random.Random(seed)
    moves = [(generator.choice(ACTIONS), generator.randrange(4)) for _ in range(40)]
    hear_all = [("hear", tab) for tab in range(4)] * 2
    ending = [*hear_all, ("export", 0), ("load", 2), *hear_all, ("handIn", 2), ("load", 0), *hear_all]
    steps = []
    for at, (action, tab) in enumerate(moves + ending):
        age = generator.randrange(3) if at < len(moves) else 0
        time = 10**12 + 1000 * at - 86_400_000 * (tab // 2)
        steps.append([action, tab, age if action == "load" else f"{action} {at}", time, generator.choice(SIDES)])
    return steps


def test_in_random_sequences_nothing_goes_unless_she_typed_over_it_or_chose_against_it(logic):
    sequences = [steps_of(seed) for seed in range(300)]
    questions = 0
    for seed, (steps, life) in enumerate(zip(sequences, logic([["live", steps] for steps in sequences]), strict=True)):
        last = life["tabs"][0]
        assert life["tabs"] == [last] * 4, seed
        assert last["attempts"] == sum(step[0] == "check" for step in steps), seed

        typed = {text for event, text, _ in life["log"] if event == "typed"}
        # What is left descends, through her own typing and choices, from everything that she ever typed.
        reached, waiting = set(), [last["answer"], last["scratch"]]
        while waiting:
            if (text := waiting.pop()) not in reached:
                reached.add(text)
                waiting += [before for _, after, before in life["log"] if after == text]
        assert typed <= reached, seed
        questions += sum(event == "chose" for event, *_ in life["log"])
    assert questions > 300


def test_work_carried_back_and_forth_is_never_asked_about_and_an_old_file_undoes_nothing(logic):
    moves = []
    for turn in range(12):
        tab = 2 * (turn % 2)
        moves += [("load", tab, 0), ("answer", tab, f"answer {turn}"), ("handIn", tab, None)]
    moves += [("load", 2, 5), ("load", 0, 0), ("load", 0, 11)]
    [life] = logic([["live", [[*move, 10**12 - at, "here"] for at, move in enumerate(moves)]]])
    assert [event for event, *_ in life["log"]] == ["typed"] * 12
    assert life["tabs"][0]["answer"] == life["tabs"][2]["answer"] == "answer 11"


def test_any_value_meets_by_its_stamp_and_without_one_a_difference_is_asked_about(logic):
    def draft(code, *edits):
        return {"code": code, "stamp": {"changedAt": "2027-03-15T12:00:00Z", "edits": edits}}

    cases = [
        (draft("a", ["x", 1]), draft("b", ["x", 2]), 0, "b"),
        (draft("a", ["x", 1], ["y", 1]), draft("b", ["x", 1]), 0, "a"),
        (draft("a", ["x", 2]), draft("b", ["x", 1], ["y", 1]), 1, "b"),
        (draft("a", ["x", 1]), draft("edited by hand", ["x", 1]), 1, "edited by hand"),
        (draft("a", ["x", 1]), draft("a", ["y", 1]), 0, "a"),
        (draft("a", ["x", 1]), draft("b", "damaged"), 1, "b"),
        ({"code": "a"}, {"code": "b"}, 1, "b"),
    ]
    results = logic([["meet", *case[:2]] for case in cases])
    assert [(result["asked"], result["kept"]["code"]) for result in results] == [case[2:] for case in cases]


def test_a_hand_in_as_text_survives_mail_and_chat_and_a_cut_one_is_refused(logic):
    [text] = logic([["asText", HAND_IN]])
    lines = text.splitlines()
    assert lines[0] == "Week 3: Ana Souza (2027001)"
    assert json.loads(zlib.decompress(base64.b64decode("".join(lines[2:-1]))))["version"] == 2
    whole = [
        HAND_IN,
        text,
        f"Professora, segue a tarefa.\r\n\r\n{text.replace(chr(10), chr(13) + chr(10))}\r\nAbraço, Ana",
        textwrap.indent(text, "> > "),
        textwrap.fill(" ".join(lines), 40),
        "".join(f'<p dir="ltr">{html.escape(line)}&nbsp;<br></p>' for line in lines),
    ]
    answers = [response.get("answer") for response in json.loads(HAND_IN)["responses"]]
    for [found] in logic([["inText", each] for each in whole]):
        assert [response.get("answer") for response in found["responses"]] == answers

    bomb = base64.b64encode(zlib.compress(b" " * 6 * 2**20)).decode()
    cut, altered = "\n".join(lines[:-3]), text.replace(lines[5], lines[5].swapcase())
    [found, nothing] = logic([["inText", f"{cut} {text} {altered} [POSTERIORI]{bomb}"], ["inText", "Bom dia"]])
    assert [each if isinstance(each, str) else "read" for each in found] == ["damaged", "read", "damaged", "too_large"]
    assert nothing == []
