import re
from pathlib import Path

from posteriori.exercises.compiler import compile_folder
from posteriori.exercises.text import fill

MANUAL = Path(__file__).parents[2] / "docs" / "exercises.md"


def test_the_manuals_examples_compile_to_one_exercise_of_each_kind(tmp_path):
    for number, source in enumerate(re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)):
        (tmp_path / f"{number}.py").write_text(source, "utf-8")
    exercises = {name: found.data["pt-BR"] for name, found in compile_folder(tmp_path, ["pt-BR"]).items()}

    assert [data["kind"] for data in exercises.values()] == ["number", "choice", "code", "written", "proof"]
    spam = exercises["spam"]
    assert len(spam["variants"]) == 31
    assert fill(spam["solution"], spam["variants"][0]["values"]) == r"$\frac{{0,3} \times {0,6}}{{0,215}} = {0,8372}$"
