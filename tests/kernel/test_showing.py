import pytest

PYPLOT = "import matplotlib.pyplot as plt\n"


def text(outputs):
    return "".join(output["text"] for output in outputs if output["kind"] == "text")


def kinds(outputs):
    return [output["kind"] for output in outputs]


def test_a_print_flood_is_cut_with_one_notice(kernel):
    outputs = kernel.run("for i in range(100_000): print(i)\nfor i in range(99): display([0] * 9999)")
    assert text(outputs).split() == [str(i) for i in range(2000)]
    assert kinds(outputs).count("notice") == 1
    assert len(text(kernel.run("print('x' * 10**7)"))) == 100_000


@pytest.mark.parametrize(
    ("value", "start"),
    [
        ("list(range(10**7))", repr(list(range(3000)))[:10_000]),
        ("[[[0] * 10**4] * 10**4] * 10**4", "[[" + repr([0] * 4000)[:9998]),
        ("{'a': ('x' * 10**7,) * 10**4}", "{'a': ('" + "x" * 9992),
        ("__import__('collections').deque([[1] * 10**5] * 10**5)", "deque([" + repr([1] * 4000)[:9993]),
    ],
    ids=["flat", "nested", "strings", "deque"],
)
def test_a_huge_value_shows_its_start(kernel, value, start):
    outputs = kernel.run(value)
    assert text(outputs) == start + "\n"
    assert "only its first 10000" in outputs[-1]["text"]


def test_small_and_circular_values_keep_their_own_repr(kernel):
    assert text(kernel.run("[(1,), set(), {'a': b'x'}, 'it\\'s']")) == """[(1,), set(), {'a': b'x'}, "it's"]\n"""
    assert text(kernel.run("loop = [1]\nloop.append(loop)\nloop")) == "[1, [...]]\n"


def test_pictures_are_capped_inside_controls_too(kernel):
    code = "from pycore import *\ndef f(k):\n    for _ in range(30): plot([0, 1], [0, k]).show()\n"
    first, second = kernel.run(code + "interact(f, k=(1, 9))\ninteract(f, k=(1, 9))")
    assert kinds(first["outputs"] + second["outputs"]) == ["chart"] * 48 + ["notice"]


def test_500_figures_end_in_a_notice(kernel):
    outputs = kernel.run(PYPLOT + "for i in range(500): plt.figure(figsize=(0.2, 0.2))")
    assert kinds(outputs) == ["figure"] * 50 + ["notice"]
    assert text(kernel.run("plt.get_fignums()")) == "[]\n"


@pytest.mark.parametrize("last_line", ["fig.show()", "fig", "display(fig)", "ax.hist([1, 2])", "ax.boxplot([1, 2])"])
def test_a_figure_shows_once_and_alone(kernel, last_line):
    assert kinds(kernel.run(PYPLOT + f"fig, ax = plt.subplots(figsize=(1, 1))\n{last_line}")) == ["figure"]


def test_a_label_far_off_its_axes_does_not_stretch_the_picture(kernel):
    [figure] = kernel.run(PYPLOT + "plt.plot([0, 1])\nplt.text(500, 500, 'lost');")
    assert max(figure["width"], figure["height"]) < 700


def test_data_frames(kernel):
    code = """
import pandas as pd
index = pd.MultiIndex.from_tuples([("a", 1), ("b", 2)], names=["group", "n"])
days = pd.to_datetime(["2024-03-01", None])
display(pd.DataFrame({"x": [0.5, None], "day": days, "k": pd.array([None, 2], dtype="Int64")}, index))
display(pd.Series(range(1000)), pd.DataFrame(), pd.DataFrame([[1, 2]], columns=[["x", "x"], ["min", "max"]]))"""
    frame, series, empty, wide = kernel.run(code)
    assert [(it["name"], it["numeric"]) for it in frame["columns"]] == [
        ("group", False), ("n", True), ("x", True), ("day", False), ("k", True),
    ]  # fmt: skip
    assert frame["rows"] == [["a", "1", "0.5", "2024-03-01", "<NA>"], ["b", "2", "NaN", "NaT", "2"]]
    assert len(series["rows"]) == 40
    assert "1000" in series["notes"][0]
    assert empty["rows"] == []
    assert [it["name"] for it in wide["columns"]] == ["", "x min", "x max"]


def test_a_data_frame_has_the_digits_that_pandas_shows(kernel):
    code = "import pandas as pd\npd.DataFrame({'a': [99999.99, 1234567.5], 'b': [1 / 3, 2], 'c': [1e-12, 1]})"
    assert kernel.run(code)[0]["rows"] == [
        ["0", "99999.99", "0.333333", "1.000000e-12"],
        ["1", "1234567.50", "2.000000", "1.000000e+00"],
    ]


def test_a_warning_names_the_students_line_on_every_run(kernel):
    for _ in range(2):
        shown = text(kernel.run("import numpy as np\nx = np.mean([])\nx = np.int64(2**62) * np.int64(8)"))
        assert shown.startswith("Warning, line 2: Mean of empty slice")
        assert "Warning, line 3: overflow encountered in scalar multiply\nA number grew too large" in shown
        assert "site-packages" not in shown
    assert text(kernel.run(r"label = '\sigma'")).count("Warning") == 1


def test_a_warning_meant_for_a_librarys_authors_is_left_out(kernel):
    assert kernel.run("import warnings\nwarnings.warn_explicit('old', FutureWarning, '/lib/some.py', 1)") == []


def test_input_reads_lines_typed_beforehand_and_code_runs_once(kernel):
    code = "import sys\nprint('start')\nprint(int(input('a? ')) + int(sys.stdin.readline()))"
    assert text(kernel.run(code, typed=["1", "2"])) == "start\na? 1\n2\n3\n"
    assert kernel.run(code, typed=["1"])[-1]["kind"] == "error"


def test_sleep_and_await(kernel):
    code = "import asyncio, time\nstart = time.time()\ntime.sleep(0.03)\nawait asyncio.sleep(0.03)\n"
    assert text(kernel.run(code + "time.time() - start > 0.05")) == "True\n"


def test_notebook_commands_are_read_only_outside_strings(kernel):
    code = "%matplotlib inline\npip = 1\npip if pip else 0\nnote = '''\n%pip install x\n'''\nnote.strip()"
    assert text(kernel.run(code)) == "'%pip install x'\n"
