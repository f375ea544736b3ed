"""`new`, `check` and `build`, as a teacher runs them."""

import json
import re
import subprocess
import sys

import pytest
import yaml

from posteriori.builder.support.cache import files_under
from posteriori.cli import main
from posteriori.new import public_source
from pycore import Beta
from pycore.language import set_language
from tests.support.courses import notebook, write_files, write_flat_course


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs in an empty folder, and gives the exit status and all that was printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    yield lambda *words, language="en": (main([*words, "--language", language]), "".join(capsys.readouterr()))
    set_language("en")


def source_in_workflow(course):
    return yaml.safe_load((course / ".github/workflows/pages.yml").read_bytes())["env"]["POSTERIORI_SOURCE"]


@pytest.mark.parametrize(("language", "verdict"), [("en", "Nothing is broken"), ("pt-BR", "Nada está quebrado")])
def test_a_new_course_is_sound(command, tmp_path, language, verdict):
    source = "git+https://example.org/a/b@1 #: $(x)"
    assert command("new", "mine", "--source", source, language=language)[0] == 0
    assert source_in_workflow(tmp_path / "mine") == source
    status, printed = command("check", "mine" if language == "en" else "mine/data/jogadas.csv", language=language)
    assert (status, printed[: len(verdict)]) == (0, verdict)
    status, printed = command("new", "mine")
    assert (status, "is not empty" in printed) == (1, True)


def test_the_workflow_of_a_local_install_carries_a_wheel_that_works(command, tmp_path):
    command("new", ".")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([*pip, "--target", "installed", source_in_workflow(tmp_path)], check=True)
    script = "import pycore, posteriori.cli as cli; print(pycore.__file__, cli.__file__); exit(cli.main(['build']))"
    prefix = "import sys; sys.path.insert(0, 'installed'); "
    printed = subprocess.run([sys.executable, "-c", prefix + script], check=True, capture_output=True, text=True).stdout
    assert printed.count("installed") == 2
    assert "Posterior mean: 0.70" in (tmp_path / "site/en/lessons/01-coin/index.html").read_text()  # Beta(7, 3)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://example.org/a/b", "git+https://example.org/a/b@c0ffee"),
        ("https://token@example.org/a/b", None),
        ("ssh://git@example.org/a/b", None),
        ("file:///a/b", None),
    ],
)
def test_only_a_public_origin_goes_into_the_workflow(url, expected):
    assert public_source(json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "c0ffee"}})) == expected


BROKEN_LESSON = r"""
    ```{python}
    a = 1
    a / 0
    ```
    ```{python}
    #| time-limit: 2
    #| label: forever
    while True: pass
    ```
    ```{python}
    #| error: true
    undefined
    ```
    ```{python}
    assert a == 1
    after_the_loop
    ```
    [gone](gone.qmd) [fine](../../playground/) [fine](two.ipynb)
    [no section](two.ipynb#nowhere) and
    $\fraq{1}{2}$ and
    ![](gone.png)

    {{< exercise missing >}}
    {{< exercize a >}}
    """
OVERFLOWING = """
    import sys
    from posteriori.exercises import Code

    def shift(n):
        return min(n << 20, sys.maxsize)  # The browser's Python counts its memory in 32 bits.

    Code("shift", prompt="Shift it.", function=shift, inputs=[(3,), (100_000,)])
    """


def test_check_lists_everything_by_file_and_line(command, tmp_path):
    files = {
        "lessons/one.qmd": BROKEN_LESSON,
        "lessons/two.ipynb": notebook(("markdown", "Text"), ("markdown", "Text\n$\\oops$")),
        "lessons/three.ipynb": "{",
        "exercises/shift.py": OVERFLOWING,
    }
    write_flat_course(tmp_path, files)
    status, printed = command("check")
    found = dict(re.findall(r"(?m)^(?:error|broken): \w+.(\S+(?: \(cell.*?\))?):? (.*)", printed))
    expected = {
        "one.qmd:3:": "ZeroDivisionError",
        "one.qmd:8:": "`forever` was stopped after 2 s",
        "one.qmd:16:": "after_the_loop",
        "one.qmd:18:": "gone.qmd",
        "one.qmd:19:": "#nowhere",
        "one.qmd:20:": "fraq",
        "one.qmd:21:": "gone.png",
        "one.qmd:23:": "missing",
        "one.qmd:24:": "Did you mean `exercise`?",
        "two.ipynb (cell 2, line 2)": "oops",
        "three.ipynb": "not a notebook",
        "shift.py:7:": "`shift(100000)` gives",
    }
    assert (status, found.keys()) == (1, expected.keys())
    assert all(expected[place] in text for place, text in found.items())


def test_check_gives_each_cause_once_in_the_authors_language(command, tmp_path):
    codes = ["import pymc as pm", "model = pm.Model()", "model", "from pycore import Beta\nBeta(-1, 1)"]
    lesson = "".join(f"```{{python}}\n{code}\n```\n" for code in codes)
    write_flat_course(tmp_path, {"lessons/week1/b.md": lesson}, language="pt-BR")
    status, printed = command("check")
    with pytest.raises(ValueError) as in_english:
        Beta(-1, 1)
    first, second = re.findall(r"(?m)^error: .*", printed)
    assert (status, "`Model`" in first, "`packages`" in first, first.endswith(": 2.")) == (1, True, False, True)
    assert second.endswith(f"b.md:12: ValueError: {in_english.value}")


def test_check_names_each_broken_exercise_file_once(command, tmp_path):
    files = {"lessons/one.md": "{{< exercise a >}}", "exercises/a.py": "\n# A\n1 / 0", "exercises/b.py": "def"}
    write_flat_course(tmp_path, files)
    status, printed = command("check")
    assert (status, re.findall(r"\w+\.\w+:\d+", printed)) == (1, ["a.py:2", "b.py:1"])


def test_a_build_on_github_puts_its_errors_on_the_runs_first_page(command, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    write_flat_course(tmp_path, {"lessons/one.md": "$\\oops$\n\n$\\again$"})
    status, printed = command("build")
    assert status == 1
    assert re.search(r"(?m)^::error::\S*one.md:1.*%0A\S*one.md:3", printed)


def test_a_build_harms_neither_a_strangers_folder_nor_the_last_good_site(command, tmp_path):
    write_flat_course(tmp_path, {"lessons/one.md": "[gone](gone.md)", "lessons/two.md": "", "thesis/a.txt": "Mine"})
    status, printed = command("build", "--out", "thesis")
    assert (status, "no build made it" in printed, list(files_under(tmp_path / "thesis"))) == (1, True, ["a.txt"])

    status, printed = command("build")
    assert (status, "gone.md" in printed) == (0, True)
    write_files(tmp_path, {"site/CNAME": "example.org", "lessons/one.md": "$\\oops$"})
    (tmp_path / "lessons/two.md").unlink()

    def contents():
        return {name: hash(path.read_bytes()) for name, path in files_under(tmp_path / "site").items()}

    good = contents()
    assert (command("build")[0], contents()) == (1, good)
    write_files(tmp_path, {"lessons/one.md": "Mended"})
    assert command("build")[0] == 0
    assert "CNAME" in contents()
    assert "en/lessons/two/index.html" in good.keys() - contents().keys()
