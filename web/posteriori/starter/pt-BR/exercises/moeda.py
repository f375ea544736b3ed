from posteriori.exercises import Number, slips

Number(
    "moeda",
    title="A próxima jogada",
    given={"k": 3, "n": 4},
    vary={"k": [0, 1, 2, 3, 4, 5, 6, 7], "n": [3, 4, 5, 6, 7, 8]},
    where=lambda k, n: k <= n,
    answer=lambda k, n: (k + 1) / (n + 2),
    slips=[slips.prior_ignored(lambda k, n: k / n)],
    prompt="Parta de uma Beta(1, 1). Deu cara em <<k>> de <<n>> jogadas. Qual é a média a posteriori de $p$?",
    hints=["Some as caras ao primeiro parâmetro, e as coroas ao segundo."],
    solution=r"A posteriori é Beta(<<k + 1>>, <<n - k + 1>>), de média $\frac{<<k + 1>>}{<<n + 2>>} = <<answer>>$.",
)
