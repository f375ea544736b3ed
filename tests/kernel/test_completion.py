import pytest

from tests.support.kernel import run_afresh


def names(kernel, above="", **question):
    return {name for name, _ in kernel.call("assistance.completion.complete", above=above, **question)[0]}


def describe(kernel, expression, above=""):
    return kernel.call("assistance.completion.describe", above=above, expression=expression)[0]


@pytest.mark.parametrize(
    ("above", "expression", "expected"),
    [
        ("import numpy as np", "np", {"linspace", "random"}),
        ("import numpy as np\nx = np.linspace(0, 1)", "x", {"mean", "shape"}),
        ("from pycore import *", "Beta(1, 1)", {"alpha", "update", "hdi"}),
        ("from pycore import Grid\nprior = Grid(0, 1)\nafter = prior.update(x)\nif (", "after", {"density", "mean"}),
        ("from pycore import Beta\nd = Beta(1, 1)\nd = d.update(x)", "d.plot()", {"vline"}),
        ("", "'text'", {"upper"}),
        ("xs = [1]", "xs", {"append"}),
    ],
)
def test_code_that_has_not_run_yet_is_understood(kernel, above, expression, expected):
    assert expected <= names(kernel, above, expression=expression)


def test_names_come_from_the_live_namespace(kernel):
    run_afresh(kernel, "import types\nbox, total = types.SimpleNamespace(inner={'a': 1}, _hidden=1), 3")
    assert {"box", "total", "print", "while"} <= names(kernel)
    assert names(kernel, expression="box") == {"inner"}
    assert "keys" in names(kernel, expression="box.inner")
    assert "upper" in names(kernel, "box = 'edited since'", expression="box")
    assert names(kernel, expression="nothing.here") == set()


def test_imports_and_argument_names(kernel):
    assert {"numpy", "math"} <= names(kernel, module="")
    assert "binomial_likelihood" in names(kernel, module="pycore")
    assert "dbinom" in names(kernel, module="pycore.r")
    assert {"k=", "n="} <= names(kernel, "from pycore import *", callee="binomial_likelihood")


@pytest.mark.parametrize(
    ("expression", "start", "summary"),
    [
        ("Beta", ["alpha", "beta"], ""),
        ("Beta(1, 1).quantile", ["q"], ""),
        ("np.linspace", ["start", "stop", "num=50"], "evenly spaced"),
        ("round", ["number", "ndigits=None"], "Round a number"),
        ("'a'.split", ["sep=None"], "substrings"),
        ("mine", ["a", "b=2", "*rest"], "Adds up."),
    ],
)
def test_signatures(kernel, expression, start, summary):
    above = "import numpy as np\nfrom pycore import Beta\ndef mine(a, b=2, *rest):\n    'Adds up.'"
    found = describe(kernel, expression, above)
    assert found["parameters"][: len(start)] == start
    assert found["summary"]
    assert summary in found["summary"]


def test_asking_runs_none_of_the_students_code(kernel):
    code = """
ran = []
def note(what="annotation"):
    ran.append(what)
class Lively:
    def __getattribute__(self, name): note(name)
    def __dir__(self): note("dir")
    def __repr__(self): note("repr")
    def __call__(self): note("call")
    @property
    def value(self): note("property")
it = Lively()
def f(x: note() = it) -> note(): note("f")
open("module_of_mine.py", "w").write("import __main__; __main__.note('import')")
ran.clear()"""
    assert run_afresh(kernel, code) == []
    for expression in ["it", "it.value", "it.missing", "it()", "f", "f()", "f().x", "Lively", "module_of_mine"]:
        names(kernel, "import module_of_mine\ny = f()", expression=expression)
        names(kernel, callee=expression)
        describe(kernel, expression)
    assert names(kernel, expression="it") == {"value"}
    assert describe(kernel, "f")["parameters"] == ["x=…"]
    assert "".join(output["text"] for output in kernel.run("ran")) == "[]\n"


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("", "help(print)"),
        ("Beta", "quantile(q)"),
        ("Beta(1, 2)", "Beta(alpha, beta"),
        ("Beta(1, 2).hdi", ">>>"),
        ("'Grid'", "Grid(low"),
        ("'pycore'", "binomial_likelihood(k"),
        ("np.linspace", "evenly spaced"),
        ("np.exp", "exponential"),
        ("[]", "append("),
        ("'dbinom'", "dbinom(x, size"),
        ("'Beta.interval'", "interval("),
        ("'linspace'", "evenly spaced"),
        ("'Betta'", 'Try help("Beta")'),
        ("'Beta.intreval'", 'help("Beta.interval")'),
        ("'while'", "one of Python's own words"),
        ("'sns.histplot'", "import seaborn first"),
        ("'what is this?'", "Nothing is called"),
    ],
)
def test_help(kernel, topic, expected):
    outputs = run_afresh(kernel, f"import numpy as np\nfrom pycore import Beta\nhelp({topic})")
    text = "".join(output["text"] for output in outputs)
    assert expected in text
    assert "__init__" not in text
