"""Whole numbers in the browser's 32-bit numpy, against the 64-bit CPython that runs these tests."""

import json
from pathlib import Path

import pytest

from tests.kernel.corpus import run_snippets

CORPUS = Path(run_snippets.__file__).with_name("integers.txt").read_text("utf-8")
SNIPPETS = {number: line for number, line in enumerate(CORPUS.splitlines(), 1) if line and not line.startswith("#")}


def shown(kernel, code):
    outputs = kernel.run(f"import numpy as np\n{code}")
    return "".join(it.get("text") or it.get("message", "") for it in outputs).strip()


@pytest.fixture(scope="module")
def in_pyodide(kernel):
    assert kernel.run("import pandas, scipy, sklearn\n" + Path(run_snippets.__file__).read_text("utf-8")) == []
    return lambda snippet: json.loads(shown(kernel, f"print(report({snippet!r}))"))


@pytest.mark.parametrize("line", SNIPPETS)
def test_a_snippet_gives_what_a_desktop_gives(in_pyodide, line):
    expected = run_snippets.outcome(SNIPPETS[line])
    assert "Error: " not in str(expected)
    assert in_pyodide(SNIPPETS[line]) == expected, SNIPPETS[line]


@pytest.mark.parametrize(
    "call",
    ["binomial(10**10, 0.5)", "binomial([10**10], 0.5)", "poisson(1e10)", "geometric(1e-12)", "geometric(p=1e-9)",
     "negative_binomial(10, 1e-10, 3)", "zipf(1.1, 5)", "hypergeometric(10**10, 5, 5)",
     "multinomial(8 * 10**9, [0.5, 0.5])", "negative_binomial(2, 1e-9)", "logseries(1 - 1e-12)"],
)  # fmt: skip
def test_a_draw_that_the_old_generator_cannot_hold_is_refused(kernel, call):
    assert f"Use np.random.default_rng().{call.partition('(')[0]}" in shown(kernel, f"np.random.{call}")


def test_counts_are_not_wrapped_to_fit(kernel):
    assert "only up to 2147483647" in shown(kernel, "np.repeat([1], np.array([2**32 + 1]))")


def test_an_imported_module_has_wide_integers(kernel):
    module = "import numpy as np\ndef total(n): return sum(np.arange(n + 1)), (np.ones(2) * 3e9).astype(int)[0]"
    code = f"open('wide.py', 'w').write({module!r})\nimport importlib; importlib.invalidate_caches()\nimport wide"
    assert shown(kernel, f"{code}\nprint(*wide.total(100_000))") == "5000050000 3000000000"


def test_code_being_marked_has_wide_integers(kernel):
    code = "import numpy as np\ndef f(n): return int(np.prod(np.arange(1, n + 1)))"
    result, _ = kernel.call("grading.calls.call_function", code=code, name="f", calls=["f(15)"])
    assert result["values"] == [1_307_674_368_000]


def test_figures_take_wide_integers(kernel):
    code = """import numpy as np, matplotlib.pyplot as plt
x = np.array([0, 1, 2, 1])
_, axes = plt.subplots(2, 3)
a, b, c, d, e, f = axes.flat
a.hist(x, bins=np.arange(4)); b.bar(x, x * 10**10, yerr=x); c.scatter(x, x, c=x, s=x); d.imshow(np.outer(x, x))
e.contourf(np.outer(x, x)); f.boxplot(x); f.triplot([0, 1, 0], [0, 0, 1], np.array([[0, 1, 2]]))
import seaborn as sns
plt.figure(); sns.histplot(x=x, hue=x > 0, kde=True); sns.barplot(x=x, y=x); sns.heatmap(np.outer(x, x), annot=True);"""
    assert [it["kind"] for it in kernel.run(code) if it["kind"] != "text"] == ["figure", "figure"]
