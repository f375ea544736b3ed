import re

from posteriori.builder.build import make_site
from posteriori.builder.course import folder
from tests.support.courses import write_files

SETTINGS = 'format = 1\ntitle = "Test"\nlanguages = ["en"]\n'
EXERCISE = 'from posteriori.exercises import Written\n\nWritten("{}", prompt="Why?", solution="So.")\n'


def test_a_courses_own_exercises_come_before_the_built_in_ones_and_keep_their_ids(tmp_path, monkeypatch):
    # It stands in for the built-in course, which is slow to compile.
    ready = {f"exercises/{name}.py": EXERCISE.format(name) for name in ("ready", "mine")}
    stand_in = write_files(tmp_path / "built-in", ready | {"course.toml": SETTINGS})
    monkeypatch.setattr(folder, "BUILT_IN", stand_in)
    files = {
        "course.toml": f"{SETTINGS}builtin_exercises = true\n",
        "lessons/one.md": "# One\n\n{{< exercise ready >}}\n",
        "exercises/z.py": EXERCISE.format("mine"),
    }
    page = make_site(write_files(tmp_path / "own", files)).files["en/teacher/index.html"].decode()
    assert re.findall(r'data-exercise="(\w+)"', page) == ["mine", "ready"]
