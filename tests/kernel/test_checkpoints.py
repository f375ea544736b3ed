"""Going back to the state after an earlier cell."""

import itertools

import pytest

from posteriori.builder.toolchain.kernel_process import KernelProcess

KEYS = map(str, itertools.count())

# A cell, a cell that changes what the first has made, and an expression that must read as before the change.
RESTORED = [
    ("x = 1", "x = 2\nsum = 3", "x, sum([1])"),
    ("a = [1]\nb = {'a': a}", "b['a'].append(2)\nb['c'] = 1", "a, b, b['a'] is a"),
    ("s, q = {1}, collections.deque([1], 2)", "s.add(2)\nq.extend([2, 3])", "s, q"),
    ("c = collections.Counter('aab')", "c.update('abc')", "c"),
    ("o = collections.OrderedDict(a=1, b=2)", "o.move_to_end('a')", "o"),
    ("d = collections.defaultdict(list, a=[1])", "d['a'] += [2]\nd['b']", "d"),
    ("w = np.ones(4)\nhalf = w[:2]", "w /= w.sum()", "w, half"),
    ("t = np.arange(6).reshape(2, 3).T", "t[0] = 9", "t"),
    ("m = np.ma.array([1, 2], mask=[0, 1])", "m[1] = 5", "m"),
    ("things = np.array([[1], 'a'], object)", "things[0].append(2)\nthings[1] = 0", "things"),
    ("def f(seen=[]):\n    seen.append(1)\n    return seen\npush = f", "f()", "push.__defaults__"),
    ("def g():\n    n = 0\n    def h():\n        nonlocal n\n        n += 1\n        return n\n    return h\nh = g()",
     "h()", "h()"),
    ("class A:\n    count = 0\na = A()\na.v = [1]", "A.count += 1\nA.z = 1\na.v += [2]", "A.count, dir(A)[-1], a.v"),
    ("@dataclasses.dataclass(slots=True)\nclass P:\n    x: int\np = P(1)", "p.x = 2", "p"),
    ("k = 1\n@functools.cache\ndef f(n):\n    return n * k", "k = 2\nf(3)", "f(3)"),
    ("rng = np.random.default_rng(1)", "rng.random(5)", "rng.random()"),
    ("rng = np.random.RandomState(1)\nrng.randn();", "rng.randn(3)", "rng.randn()"),
    ("np.random.seed(1)", "np.random.rand(5)\nnp.random.seed(7)", "np.random.rand()"),
    ("random.seed(1)\nr = random.Random(2)", "random.random(), r.gauss()", "random.random(), r.gauss()"),
    ("from pycore.r import rnorm, set_seed\nset_seed(1)", "rnorm(2)\nset_seed(5)\nrnorm(1)", "rnorm(1)"),
    ("from pycore import *\nbelief = Grid(0, 1)", "belief = belief.update(binomial_likelihood(6, 9))", "belief.mean()"),
    ("with open('a.txt', 'w') as file:\n    file.write('a')", "file = 1", "file.closed"),
    ("import pandas as pd\ndf = pd.DataFrame({'a': [1, 2], 'b': ['x', 'y']})",
     "df.loc[0, 'a'] = 9\ndf['c'] = 1\ndf.columns = [*'pqr']\ndf.drop(1, inplace=True)", "df.to_csv()"),
    ("import pandas as pd\ns = pd.Series([1.0, None])", "s.fillna(0, inplace=True)\ns.name = 'n'", "repr(s)"),
    ("import matplotlib.pyplot as plt\nfig, ax = plt.subplots()\nplt.close()",
     "ax.set_title('t')\nplt.style.use('ggplot')\nplt.rcParams['font.size'] = 30",
     "ax.get_title(), plt.rcParams['axes.facecolor'], plt.rcParams['font.size']"),
]  # fmt: skip
# Here the first cell has to run again.
RERUN = [
    ("it = iter([1, 2])", "next(it)"),
    ("squares = (n * n for n in range(9))", "next(squares)"),
    ("a = np.zeros(4)", "a.resize(8, refcheck=False)"),
    ("text = io.StringIO('ab')", "text.read()"),
    ("open('log', 'w').close()", "with open('log', 'a') as log:\n    log.write('x')"),
    ("@functools.lru_cache\ndef f(n):\n    return n", "f(1)"),
]
NEW_WORKER = [
    "np.pi = 3",
    "import numpy as other\nother.e = 2\ndel other",
    "np.set_printoptions(precision=2)",
    "import os\nos.chdir('/tmp')",
    "from pycore import Beta\nBeta.mean = 3",
    "def harm():\n    import math\n    math.pi = 3",
    "from decimal import getcontext\ngetcontext().prec = 3",
    "import warnings\nwarnings.simplefilter('ignore')",
    "setattr(random, 'random', 1)",
]
IMPORTS = "import collections, dataclasses, functools, io, random\nimport numpy as np"


def step(kernel, code, seed="1"):
    """Gives the key of the new state, what was printed, and whether chance played no part."""
    key = next(KEYS)
    outcome, outputs = kernel.call("session.steps.step", code=code, seed=seed, key=key)
    assert outcome["ok"], outputs
    return key, "".join(each.get("text", "") for each in outputs), outcome["isCertain"]


def resume(kernel, *keys):
    return kernel.call("session.steps.resume", keys=keys, unwanted=[])[0]


@pytest.fixture
def start(kernel):
    assert resume(kernel, "") == 0
    return step(kernel, IMPORTS)[0]


@pytest.mark.parametrize(("first", "change", "probe"), RESTORED, ids=[each[1] for each in RESTORED])
def test_a_later_cells_changes_are_undone_without_running_anything(kernel, start, first, change, probe):
    after_first = step(kernel, first)[0]
    untouched = step(kernel, probe)[1]
    for _ in range(2):
        assert resume(kernel, "", start, after_first) == 2
        after_change = step(kernel, change)[0]
        changed = step(kernel, probe if "sum =" not in change and "file = 1" not in change else "'changed'")[1]
        assert changed != untouched
        assert resume(kernel, "", start, after_first) == 2
        assert step(kernel, probe)[1] == untouched
    assert resume(kernel, "", start, after_first, after_change) == 3


@pytest.mark.parametrize(("first", "change"), RERUN)
def test_what_cannot_be_undone_falls_back_to_an_earlier_cell(kernel, start, first, change):
    after_first = step(kernel, first)[0]
    step(kernel, change)
    assert resume(kernel, "", start, after_first) == 1


def test_unseeded_draws_follow_the_pages_seed_and_seeded_ones_do_not(kernel, start):
    makers = "a, b, c = np.random.default_rng(), random.Random(), np.random.RandomState()\nfixed = random.Random(1)"
    made = step(kernel, makers)[0]
    draws = "a.random(), b.random(), c.randn(), random.random(), np.random.rand(), np.random.default_rng().random()"

    def drawn(code, seed):
        assert resume(kernel, made) == 0
        _, text, is_certain = step(kernel, f"print({code})", seed)
        return text.split(), is_certain

    (first, is_certain), (second, _) = drawn(draws, "a"), drawn(draws, "b")
    assert not is_certain and len({*first, *second}) == 12
    assert drawn(draws, "a")[0] == first
    assert drawn("fixed.random()", "a") == drawn("fixed.random()", "b") == (["0.13436424411240122"], True)


def test_the_same_seeds_repeat_a_run_in_a_new_worker(site, kernel, start):
    code = f"{IMPORTS}\nprint(np.random.default_rng().random(), np.random.rand(), random.random())"
    with KernelProcess(site.runtime, site.bundle, "en") as other:
        assert step(other, code, "c")[1] == step(kernel, code, "c")[1]


def test_a_module_of_the_folder_is_saved_too_and_never_hides_a_library(kernel):
    assert resume(kernel, "") == 0
    write = "open('tally.py', 'w').write('seen = []\\nprint(1)')\nopen('statistics.py', 'w').write('1 / 0');"
    written = step(kernel, write)[0]
    imported, text, _ = step(kernel, "import tally, statistics\nstatistics.mean([2, 4])")
    assert text == "1\n3\n"
    step(kernel, "tally.seen.append(1)")
    assert resume(kernel, written, imported) == 1
    assert step(kernel, "tally.seen")[1] == "[]\n"
    assert resume(kernel, written) == 0
    assert step(kernel, "import tally")[1] == "1\n"


def test_a_change_to_a_library_rules_out_going_back(site):
    with KernelProcess(site.runtime, site.bundle, "en") as kernel:
        for change in sorted(NEW_WORKER, key=lambda code: ("setattr" in code, code.startswith("def "))):
            before = step(kernel, IMPORTS)[0]
            step(kernel, "x = 1")
            assert resume(kernel, before) == 0 or "setattr" in change, change
            step(kernel, change)
            assert resume(kernel, "", before) == -1, change
