"""A first use of each hosted package, with no install line, and what it prints."""

FIRST_USES = {
    "zoneinfo": (
        "from datetime import datetime\nfrom zoneinfo import ZoneInfo\n"
        "print(datetime(2018, 1, 15, tzinfo=ZoneInfo('America/Sao_Paulo')))",
        "2018-01-15 00:00:00-02:00",  # Brazil still had summer time.
    ),
    "time zones": (
        "import pandas as pd\nprint(pd.Timestamp('2024-01-15 12:00', tz='America/Sao_Paulo').tz_convert('UTC'))",
        "2024-01-15 15:00:00+00:00",
    ),
    "workbooks": (
        "import pandas as pd\npd.DataFrame({'nota': [7.5, 9], 'nome': ['João', 'Zé']}).to_excel('turma.xlsx')\n"
        "table = pd.read_excel('turma.xlsx')\nprint(table['nota'].sum(), table['nome'][0])",
        "16.5 João",
    ),
    "styles": (
        "import pandas as pd\nprint(pd.DataFrame({'p': [0.125]}).style.format('{:.1%}').to_string())",
        "12.5%",
    ),
    "pandas' plots": (
        "import pandas as pd\nprint(len(pd.Series([3, 1, 2]).plot.bar().patches), 'bars')",
        "3 bars",
    ),
    "seaborn": (
        "import matplotlib.pyplot as plt, seaborn as sns\n"
        "axes = sns.histplot([1, 1, 2, 3, 3, 3], discrete=True, kde=True, ax=plt.figure().gca())\n"
        "print([int(bar.get_height()) for bar in axes.patches])",
        "[2, 1, 3]",
    ),
    "scikit-learn": (
        "from sklearn.datasets import load_iris\nfrom sklearn.naive_bayes import GaussianNB\n"
        "X, y = load_iris(return_X_y=True, as_frame=True)\nprint(GaussianNB().fit(X, y).score(X, y))",
        "0.96",
    ),
    "sympy": (
        "import sympy as sp\np = sp.Symbol('p')\nprint(sp.integrate(p**6 * (1 - p)**3, (p, 0, 1)))",
        "1/840",
    ),
}
