import pytest

from tests.support.kernel import forget_variables, run_afresh

GRID = "import numpy as np\np = np.linspace(0, 1, 101)\n"
PANDAS = "import numpy as np, pandas as pd\n"
BIRDS = PANDAS + "df = pd.DataFrame({'sp': ['a', 'b', 'b'], 'm': [1.0, 2.0, 4.0]})\n"


def caution(kernel, *cells):
    forget_variables(kernel)
    for at, code in enumerate(cells):
        outputs = kernel.run(code, label=str(at))
    assert all(it["kind"] != "error" for it in outputs), outputs
    return "".join(it["text"] for it in outputs if it.get("stream") == "stderr")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([GRID + "w = p**6000 * (1 - p)**3000; w / w.sum()"], "line 3: w / w.sum() is nan, because every value is 0"),
        ([GRID + "w = p**6000 * (1 - p)**3000\nw /= sum(w)"], "line 4: w /= sum(w) is nan"),
        ([GRID + "w = p**6000 * (1 - p)**3000\nw = w / np.sum(w)\nprint(f'{p @ w:.2f}')"], "line 4"),
        ([GRID + "w = p**6000 * (1 - p)**3000", "print((p * w / w.sum()).sum())"], "line 1"),
        ([GRID + "w = p**6000 * (1 - p)**3000", "w /= w.sum()"], "underflow"),
        ([GRID + "w = np.ones(101)\nfor _ in range(3000): w *= p * (1 - p)\npost = w / w.sum()"], "line 5"),
        (
            [GRID + "def post(n):\n    w = (p * (1 - p))**n\n    return w / w.sum()", "post(3000)[3]"],
            "underflow",
        ),
        ([GRID + "log_w = -2000 - p\nw = np.exp(log_w)\nw / w.max()"], "underflow"),
        ([PANDAS + "t = pd.DataFrame({'w': [0.1, 0.2]}) ** 900\nt['post'] = t['w'] / t['w'].sum()\nt"], "underflow"),
        ([GRID + "1 / p"], "1 / p divides by 0"),
        ([GRID + "p**-1"], "divides by 0"),
        ([GRID + "(p / p).mean()"], "p / p divides 0 by 0"),
        ([GRID + "np.log(p)"], "log of 0"),
        ([GRID + "x = np.sqrt(p - 2)"], "np.sqrt(p - 2) takes a root"),
        ([GRID + "w = np.exp(1000 + p)\nw / w.sum()"], "line 3: np.exp(1000 + p) is larger"),
        (["print(1e200 * 1e200)"], "larger than"),
        ([GRID + "(0 * np.log(p)).max()"], "0 * inf"),
        (["from scipy import stats\nstats.norm.pdf(0, scale=-1)"], "impossible parameter"),
        ([GRID + "def f(x): return 1 / x\nprint(f(p))"], "A result is inf"),
        ([BIRDS + "df[df.sp == 'A'].m.mean()"], "the selection is empty"),
        ([BIRDS, "df.loc[(df.m > 1) & ~(df.m > 0), 'm'].max()"], "the selection is empty"),
        ([GRID + "p[p > 5].mean()"], "line 3: p[p > 5].mean() is nan (not a number), because the selection is empty"),
        ([GRID + "m = np.median(p[200:])"], "the selection is empty"),
        ([GRID + "np.std([3.0], ddof=1)"], "only one value"),
        ([PANDAS + "pd.Series([3.0]).std()"], "only one value"),
        ([BIRDS + "df.groupby('sp').std()"], "a group with only one value"),
        ([BIRDS + "print(df.groupby('sp')['m'].agg(['mean', 'std']))"], "a group with only one value"),
        ([BIRDS + "for sp in 'ax': print(df[df.sp == sp].m.mean())"], "the mean of an empty selection"),
    ],
)
def test_a_nan_or_an_inf_is_explained(kernel, cells, expected):
    assert expected in caution(kernel, *cells)


@pytest.mark.parametrize(
    "cells",
    [
        [GRID + "log_w = 6000 * np.log(p) + 3000 * np.log(1 - p)\nw = np.exp(log_w - log_w.max())\np @ w / w.sum()"],
        [GRID + "x = np.array([1, np.nan])\nprint(x / x.sum(), x.mean())"],
        [GRID + "x = np.array([1, np.nan])", "m = x.mean()\nx / x.sum()"],
        [GRID + "best, results = -np.inf, np.full(3, np.nan)\nprint(best, results)"],
        [PANDAS + "t = pd.DataFrame({'a': [1, None], 'b': [0, 2]})", "t['c'] = t.a / t.a.sum()\nprint(t.a[1])\nt"],
        [PANDAS + "s = pd.Series([1.0, 2.0])", "s / s[:1]"],
        ["from pycore import Table\nt = Table({'a': [1.0, float('nan')]})", "print(t['a'])"],
        [BIRDS + "df.loc[0, 'm'] = None", "df.groupby('sp').mean()"],
        [BIRDS + "df.m.diff()"],
        ["print('lim inf:', 0.3, 'banana')"],
        ["import numpy as np\nhelp(np.percentile)"],
        ["from pycore import Normal\nNormal(0, 1).summary()"],
    ],
)
def test_missing_data_and_intended_values_raise_no_alarm(kernel, cells):
    assert caution(kernel, *cells) == ""


def test_finding_the_cause_repeats_nothing_of_the_students(kernel):
    code = """calls = []
class Loud:
    def sum(self): calls.append(1); return 0.0
    def __rmul__(self, other): calls.append(2); return other
rng = np.random.default_rng(1)
draws = iter([1.0, 2.0])
x = np.log(-rng.random(2) + -1.0 * Loud() + Loud().sum() - sum(draws))"""
    assert "nan" in caution(kernel, GRID + code)
    printed = kernel.run("print(calls, rng.random() == np.random.default_rng(1).random(3)[2])")
    assert "".join(it["text"] for it in printed) == "[2, 1] True\n"


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("def f(k):\n    kept = p[p > k]\n    return kept.mean()\ninteract(f, k=(0, 2))", 6),
        ("interact(lambda k: print(p[p > k].mean()), k=(0, 2))", 4),
    ],
)
def test_a_nan_under_a_slider_is_explained_there_while_it_lasts(kernel, code, line):
    def said(outputs):
        return "".join(it["text"] for it in outputs)

    [picture] = run_afresh(kernel, f"{GRID}from pycore import interact\n{code}")
    moves = [kernel.call("session.controls.update", index=0, values=[k])[0] for k in (2, 0)]
    assert f"line {line}: " in said(moves[0])
    assert "the selection is empty" in said(moves[0])
    assert "Warning" not in said(moves[1])
    assert said(picture["outputs"]) == said(moves[0] if picture["fields"][0]["value"] else moves[1])


@pytest.mark.parametrize(
    ("code", "advice"), [("df['m'][0] = 5", 'df.loc[0, "m"] = 5'), ("df['m'].fillna(0, inplace=True)", "no inplace")]
)
def test_a_change_to_a_copy_is_explained_in_one_line(kernel, code, advice):
    [warning] = caution(kernel, BIRDS + code).splitlines()
    assert warning.startswith("Warning, line 3: Nothing changed")
    assert advice in warning
