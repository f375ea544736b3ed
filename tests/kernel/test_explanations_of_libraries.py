"""Beginners' mistakes with numpy, pandas, matplotlib and scipy, each with the words that would mend it."""

import pytest

SETUP = """import io, math, numpy as np, pandas as pd, matplotlib.pyplot as plt
from scipy import stats
x = np.array([1.0, 2.0, 3.0])
df = pd.DataFrame({"nome": ["Ana", "Bia", "Caio"], "turma": ["A", "A", "B"], "nota": [7.0, 8.5, 9.0]})
plt.title = title = globals().get("title", plt.title)
"""
REPORTED = [
    ('open("w.csv", "wb").write("nome\\nJoão".encode("cp1252")); pd.read_csv("w.csv")', "cp1252"),
    ('pd.Series(["7,5", "8,0"]).mean()', 'decimal=","'),
    ('pd.Series(["7,5", "8,0"], dtype=object).mean()', 'decimal=","'),
    ('pd.Series(["7,5"]).astype(float)', 'decimal=","'),
    ("len(5)", "single number"),
    ('name = "ana"; name[0] = "A"', "cannot be changed in place"),
    ("math.sqrt([1, 4])", "`np.sqrt`"),
    ("np.array(0.1, 0.2)", "`np.array([1, 2, 3])`"),
    ("np.array(1, 2, 3)", "`np.array([1, 2, 3])`"),
    ("np.zeros(3, 4)", "`np.zeros((3, 4))`"),
    ("x[5, 1]", "has 1 dimension"),
    ("np.random.choice(2, p=[0.5, 0.6])", "add up to 1"),
    ("np.random.default_rng().choice(3, p=[0.5, 0.5])", "one probability for each"),
    ("np.random.choice(2, p=[1.5, -0.5])", "negative or nan"),
    ('pd.DataFrame({"a": [1], "b": [1, 2]})', "same length"),
    ('df["k"] = [1, 2]', "3 rows"),
    ("plt.scatter([1], [1, 2])", "one x and one y"),
    ('plt.plot(x, color="vermelho")', '`"red"`'),
    ('plt.bar(x, x, color="azul")', '`"blue"`'),
    ("np.trapz(x)", "`np.trapezoid`"),
    ("from numpy import trapz", "`np.trapezoid`"),
    ("if x[0] > 1: pass\nelse x[0] < 1: pass", "use `elif`"),
    ("stats.beta.pdf(0.5)", "`a, b, loc=0, scale=1`"),
    ("stats.norm(mean=1)", "`loc` is the mean"),
    ('pd.read_csv("C:\\Users\\ana\\dados.csv")', "Add the file to the page"),
    ('pd.read_csv(r"C:\\aula\\dados.csv")', "add the file to the page"),
]
# Written before seeing what any of them gave.
SIXTY = [
    ("np.array[1, 2, 3]", "`np.array([1, 2, 3])`"),
    ("np.array([[1, 2], [3]])", "same length"),
    ("np.mean(1, 2, 3)", "`np.mean([1, 2, 3])`"),
    ("np.linspace(0, 1, 0.1)", "how many points"),
    ("np.arange(12).reshape(5, 3)", "multiply to 12"),
    ("x.append(4)", "`x = np.append(x, 4)`"),
    ("x.shape()", "write `.shape`"),
    ("np.concatenate(x, x)", "`np.concatenate([a, b])`"),
    ("np.ones((2, 3)) @ np.ones((2, 3))", "as many columns"),
    ("x.sum(axis=1)", "no axis 1"),
    ("x[x > 1 & x < 3.5]", "each comparison in brackets"),
    ("x[np.array([True, False])]", "2 values of True or False"),
    ('np.array(["1", "2"]).mean()', "`x.astype(float)`"),
    ('np.array(["1", "2"]) / 2', "`x.astype(float)`"),
    ("n = np.array([1, 2]); n /= 2", "`x = x / 2`"),
    ("np.array([1, 2]) ** -1", "`x ** -1.0`"),
    ("np.random.choice(3, 5, replace=False)", "`replace=True`"),
    ("np.random.normal(0, -1)", "cannot be negative"),
    ("np.random.binomial(10, 50)", "`0.5` for 50%"),
    ("np.random(5)", "`np.random.random(5)`"),
    ("np.random.rand((2, 3))", "`np.random.rand(2, 3)`"),
    ("np.NaN", "`np.nan`"),
    ("np.float(3)", "Today it is `float`"),
    ("x[x > 9].max()", "array is empty"),
    ("x.median()", "`np.median(x)`"),
    ("notas = [7, 8]; notas.mean()", "`x = np.array(x)`"),
    ("notas = [7, 8]; notas[notas > 7]", "`x = np.array(x)`"),
    ('np.loadtxt(io.StringIO("nota\\n7\\n8"))', "`skiprows=1`"),
    ('df["Nota"]', "Did you mean `'nota'`"),
    ('df["nome", "nota"]', "`df[['nome', 'nota']]`"),
    ("df[0]", "`df.iloc[0]`"),
    ('df.iloc[0, "nota"]', "use `.loc`"),
    ("df.loc[10]", "No row has that label"),
    ("df[df.nota > 7 and df.nota < 9]", "`(x > 0) & (x < 1)`"),
    ('df[df["nome"] == "Ana" | df["nota"] > 7]', "each comparison in brackets"),
    ("df.mean()", "`numeric_only=True`"),
    ('df.groupby("turma").mean()', "`numeric_only=True`"),
    ('df.append({"nome": "Caio"})', "`pd.concat([a, b])`"),
    ('df.drop("nota")', "`.drop(columns='nota')`"),
    ('df.sort("nota")', "`.sort_values(…)`"),
    ('df["nome"].upper()', "`.str.upper(…)`"),
    ("df.head[3]", "round brackets"),
    ("df.columns()", "write `.columns`"),
    ('pd.dataframe({"a": [1]})', "write `DataFrame`"),
    ('pd.DataFrame({"a": 1, "b": 2})', "must be a list"),
    ("pd.Series([1.0, None]).astype(int)", "`.dropna()`"),
    ("pd.concat(df, df)", "`pd.concat([a, b])`"),
    ('pd.read_csv(io.StringIO("a;b\\n1;2"))["a"]', "`sep=';'`"),
    ('pd.to_datetime(pd.Series(["01/02/2024", "25/02/2024"]))', "%d/%m/%Y"),
    ('df["nome"].dt.year', "`pd.to_datetime(column)`"),
    ("import matplotlib as plt; plt.plot(x)", "`import matplotlib.pyplot as plt`"),
    ('fig, ax = plt.subplots(); ax.xlabel("x")', "`ax.set_xlabel(…)`"),
    ("fig, ax = plt.subplots(1, 2); ax.plot(x)", "`ax[0].plot(…)`"),
    ('plt.title = "Notas"; plt.title("Notas")', "Change that line to `plt.title(…)`"),
    ('plt.plot(x, colour="red")', "`color=`"),
    ("plt.hist(x, bins=0.5)", "how many bars"),
    ('plt.bar(["a", "b"])', "names and their sizes"),
    ('plt.plot(x, x, "dashed red")', 'linestyle="dashed"'),
    ("plt.subplot(1, 2, 0)", "from 1 to 2"),
    ('plt.legend(loc="top right")', 'loc="upper right"'),
]
RELATIVES = [
    ("stats.poisson.pdf(1, 2)", "`pmf`"),
    ("np.log(10**30)", "`math.log`"),
    ("df.nome.mean()", "holds text"),
    ("df.notas", "Did you mean `'nota'`"),
    ('df.sort_values("idade")', "`'nome'`, `'turma'`, `'nota'`"),
    ("df[df.nota > 8].nota[0]", "`.iloc[0]`"),
    ('pd.read_csv(io.StringIO("a\\n1\\n1,2,3"))', "Line 3 of the file"),
    ("round(x, 2)", "`np.round(x, 2)`"),
    ('plt.plot(x, title="a")', "`plt.title(…)`"),
    ("np.random.default_rng().randint(3)", "`integers`"),
    ("from sklearn.naive_bayes import GaussianNB; GaussianNB().fit(x, [0, 1, 1])", "reshape(-1, 1)"),
    ('import seaborn as sns; sns.histplot(df, x="idade")', "`data=df`"),
]


@pytest.mark.parametrize(("code", "advice"), REPORTED + SIXTY + RELATIVES)
def test_a_mistake_gets_the_advice_that_mends_it(kernel, code, advice):
    kernel.run(SETUP)
    error = kernel.run(code)[-1]
    assert advice in error["explanation"], error["message"]
