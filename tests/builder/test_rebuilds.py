"""What cells and exercises read, and what a change makes run again."""

import re
import uuid

from posteriori.builder.build import make_site, run_course
from posteriori.builder.course.exercises import compile_exercises
from posteriori.builder.course.folder import load_course
from posteriori.builder.render.cells.rehearsal import Rehearsal
from tests.support.courses import page_of, write_files, write_flat_course

EXERCISE = """
from posteriori.exercises import Written
{}
print("compiling", __name__)
Written(__name__, prompt=f"Why {{value}}?", solution="So.")
"""


def cells(*codes):
    return "".join(f"```{{python}}\n{code}\n```\n" for code in codes)


def test_a_data_file_reruns_only_the_lessons_that_read_it(tmp_path, capsys):
    new = uuid.uuid4().hex  # The cache outlives the test.
    files = {
        "lessons/one.md": cells("print('Rain:', open(f'rain{2000 + 24}.txt').read())"),
        "lessons/two.md": cells("import helper\nprint('Rows:', helper.rows())"),
        "data/helper.py": "from kit.tables import rows",
        "data/kit/tables.py": "import pandas\nrows = lambda: len(pandas.read_csv('large.csv'))",
        "data/large.csv": "n\n" + "1\n" * 200_000,
        "data/rain2024.txt": "dry",
    }
    site = make_site(write_flat_course(tmp_path, files))
    assert "Rain: dry" in page_of(site) and "Rows: 200000" in page_of(site, "two")
    capsys.readouterr()
    site = make_site(write_files(tmp_path, {"data/rain2024.txt": new, "data/another.csv": new}))
    assert re.findall(r"Running (\S+)", capsys.readouterr().err) == ["one.md"]
    assert f"Rain: {new}" in page_of(site)


def test_exercises_read_data_as_lessons_do_and_are_compiled_once(tmp_path, monkeypatch, capfd):
    reading = {
        "by_name": "value = open('coin' + 's.txt').read()",
        "by_path": "value = open('data/coins.txt').read()",
        "first_helped": "from helper import value",
        "next_helped": "from helper import value",
        "plain": "value = 0",
    }
    files = {f"exercises/{name}.py": EXERCISE.format(code) for name, code in reading.items()}
    files |= {"data/helper.py": "from deeper import value", "data/deeper.py": "value = 1", "data/coins.txt": "heads"}
    write_flat_course(tmp_path / "course", files | {"lessons/one.md": ""})
    monkeypatch.chdir(tmp_path)

    def compiled_after(changes):
        exercises, errors = compile_exercises(load_course(write_files(tmp_path / "course", changes)))
        assert not errors
        return [each.data["en"]["prompt"][4:-1] for each in exercises], re.findall(
            r"compiling (\w+)", capfd.readouterr().err
        )

    monkeypatch.setenv("POSTERIORI_CACHE", str(tmp_path / "cache"))
    assert compiled_after({}) == (["heads", "heads", "1", "1", "0"], list(reading))
    assert compiled_after({"data/new.csv": ""})[1] == []
    assert compiled_after({"data/coins.txt": "tails"}) == (["tails", "tails", "1", "1", "0"], ["by_name", "by_path"])
    assert compiled_after({"data/deeper.py": "value = 2"})[0] == ["tails", "tails", "2", "2", "0"]


def test_an_exercise_file_that_ends_python_does_not_take_the_others_with_it(tmp_path):
    files = {"exercises/a.py": "import os; os._exit(0)", "exercises/b.py": EXERCISE.format("value = 0")}
    exercises, errors = compile_exercises(load_course(write_flat_course(tmp_path, files | {"lessons/one.md": ""})))
    assert ([each.id for each in exercises], [each.place.path.name for each in errors]) == (["b"], ["a.py"])


def test_the_lesson_on_show_reruns_from_the_edited_cell_as_a_new_python_would(tmp_path):
    first = "import time\ntosses = [1]\ntime.time_ns()"
    runner = Rehearsal()

    def shown(*codes):
        site = run_course(load_course(write_flat_course(tmp_path, {"lessons/one.md": cells(*codes)})), runner)
        return [
            outputs[-1].get("text", "").strip() or outputs[-1]["message"]
            for outputs in site.outputs[tmp_path / "lessons/one.md", "en"].values()
        ]

    try:
        shown(first, "tosses.append(0)\nlost = 1\ntosses")
        runner.get_ready("en/lessons/one/")
        ran_at, *rest = shown(first, "tosses.append(2)\ntosses")
        assert rest == ["[1, 2]"]
        assert "NameError" in shown(first, "lost")[1]
        assert shown(first, "tosses.append(3)\ntosses", "len(tosses)") == [ran_at, "[1, 3]", "2"]
    finally:
        runner.close()
