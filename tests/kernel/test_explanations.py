import pytest

from tests.support.kernel import run_afresh

NUMPY = "import numpy as np\n"
# Each mistake is on its last line.
MISTAKES = [
    ("print(“oi”)", "curly quotes"),
    ("x = 3 − 1", "does not read"),
    (">>> 1 + 1", "prompt"),
    ("f <- function(x) {", "`def f(x):`"),
    ("?dbinom", "`help(dbinom)`"),
    ("d$height", '`d["height"]`'),
    ("if (x > 0) {", "not with braces"),
    ("for i in 1:10:", "`range(1, 10 + 1)`"),
    ("a && b", "`and`"),
    ("seq(0, 1, length.out=5)", "`length_out`"),
    ("if x>1 e x<5:", "`if x>1 and x<5:`"),
    ("para i em range(3):", "`for i in range(3):`"),
    ("se e > se ou não ok: print('a e b')", "`if e > se or not ok: print('a e b')`"),
    ("if 1: pass\nsenão:", "`else:`"),
    ("if e > se", "colon"),
    ("p = 0,05", "`0.05`"),
    ("f(sigma=0,5)", "`0.5`"),
    ("p = 0,5\n1 - p", "`0.5`"),
    ("p = 5%", "`5 / 100`"),
    ("y = 2p", "`2 * p`"),
    ("24 x 60 x 60", "`24 * 60`"),
    ("print 'a'", "needs brackets"),
    ("if 1: pass\nelse if 2: pass", "`elif`"),
    ("if x = 1: pass", "`==`"),
    ("for i in range(3)", "colon"),
    ("x = (1 + 2", "never closed"),
    ("x = 1 + 2)", "no partner"),
    ("x = 'a", "same kind of quote"),
    ("[1 2]", "comma"),
    ("if 1:\nx = 1", "four more spaces"),
    ("x = 1\n  y = 2", "line up"),
    ("lambda = 3", "`lambda_`"),
    ("P(A|B) = 0.3", "must be a name"),
    ("x = 1 +", "could not read"),
    ("x <- 5", "`x = …`"),
    ("c(1, 2)", "`np.array([1, 2])`"),
    ("library(rethinking)", "`import`"),
    ("set.seed(1)", "`set_seed(1)`"),
    ("x = TRUE", "`True`"),
    ("np.ones(2)", "`import numpy as np`"),
    ("Beta(1, 1)", "`from pycore import Beta`"),
    ("dbinom(1, 2, 0.5)", "`from pycore.r import dbinom`"),
    ("posterior", "Nothing is called `posterior`"),
    ("p = 0.5\np^2", "not a power"),
    (NUMPY + "np.ones(2)^2", "not a power"),
    ("float('0,5')", "accept a comma"),
    ("int('2.5')", "whole numbers only"),
    (NUMPY + "np.ones(2).mean * 2", "Add brackets"),
    ("x = [2, 1].sort()\nx[0]", "`None`"),
    ("[1, 2] / 3", "`np.array(values)`"),
    ("'3' + 1", "text with a number"),
    ("p = 0.5\np(1 - p)", "`p * (1 - p)`"),
    ("len[1]", "round brackets"),
    ("for i in 10: pass", "`for i in range(10):`"),
    ("range(1e4)", "whole number"),
    (NUMPY + "import math\nmath.log(np.ones(2))", "`np.log`"),
    ("def f(a): pass\nf()", "`f` takes"),
    (NUMPY + "np.ones(2) * np.ones(3)", "different lengths"),
    (NUMPY + "if np.ones(2) > 0: pass", "many answers"),
    ("a, b = 1, 2, 3", "number of names"),
    ("import math\nmath.log(0)", "log of zero"),
    ("import math\nprint(math.factorial(5000))", "too many digits"),
    ("[1, 2, 3][3]", "counts from 0"),
    ("{'a': 1}['A']", "Capitals"),
    ("[].lenght", "no `lenght`"),
    ("from pycore import beta", "`pycore` has nothing called `beta`"),
    ("1 / 0", "divided by zero"),
    ("10.0**400", "logs"),
    ("open('C:/dados.csv')", "add the file"),
    ("import skimage", "`%pip install scikit-image`"),
    ("import nunpy", "Did you mean `numpy`?"),
    ("import pymc", "does not run in a browser"),
    ("import pycore.Beta", "`from pycore import Beta`"),
    ("import IPython.parallel", "not IPython"),
    ("import sns", "`import seaborn as sns`"),
    ("sns.histplot([1])", "`import seaborn as sns`"),
    ("import seaborm", "Did you mean `seaborn`?"),
    ("import helpers", "add `helpers.py` to the page"),
    ("import scikit-learn", "`sklearn`"),
    ("if 1: pass\nelse print(1)", "colon"),
    ("open('notas.csv', 'w').close()\nopen('C:/aula/Notas.csv')", '`"notas.csv"`'),
    ("open('turma.csv', 'w').close()\nopen('chuva.csv')", "add the file"),
    ("open('C:/aula/saida.txt', 'w')", "name alone"),
    ("len(range(10**10))", "only up to 2,147,483,647"),
    ("input()", "Type the answers"),
]


@pytest.mark.parametrize(("code", "explanation"), MISTAKES)
def test_a_common_mistake_is_placed_and_explained(kernel, code, explanation):
    error = run_afresh(kernel, code)[-1]
    assert explanation in error["explanation"], error["message"]
    assert error["line"] == code.count("\n") + 1


@pytest.mark.parametrize(
    "code",
    [
        "from pycore import Pmf\nPmf({'A': 1})['B']",
        "raise KeyError('mine')",
        "class Odd(Exception):\n    def __str__(self): return 1 / 0\nraise Odd",
    ],
)
def test_an_error_that_speaks_for_itself_gets_no_gloss(kernel, code):
    assert run_afresh(kernel, code)[-1]["explanation"] == ""


def test_importing_a_saved_script_never_suggests_a_strangers_package(kernel):
    kernel.run("from posteriori.kernel.host import scripts\nscripts.names = ['Minhas contas']")
    explanation = kernel.run("import minhas_contas")[-1]["explanation"]
    assert '"Minhas contas" is one of your saved scripts' in explanation
    assert "pip" not in explanation


def test_runaway_recursion_gives_a_short_traceback(kernel):
    [error] = kernel.run("def a(): b()\ndef b(): a()\na()")
    assert "kept calling itself" in error["explanation"]
    assert error["traceback"].count("File") == 10


def test_explanations_follow_the_language(kernel):
    [error] = kernel.run("import pycore\npycore.set_language('pt-BR')\n0.5^2")
    kernel.run("pycore.set_language('en')")
    assert "não é potência" in error["explanation"]
