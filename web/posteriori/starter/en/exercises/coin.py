from posteriori.exercises import Number, slips

Number(
    "coin",
    title="The next toss",
    given={"k": 3, "n": 4},
    vary={"k": [0, 1, 2, 3, 4, 5, 6, 7], "n": [3, 4, 5, 6, 7, 8]},
    where=lambda k, n: k <= n,
    answer=lambda k, n: (k + 1) / (n + 2),
    slips=[slips.prior_ignored(lambda k, n: k / n)],
    prompt="Start from Beta(1, 1). Heads came up in <<k>> of <<n>> tosses. What is the posterior mean of $p$?",
    hints=["Add the heads to the first parameter, and the tails to the second."],
    solution=r"The posterior is Beta(<<k + 1>>, <<n - k + 1>>), with mean $\frac{<<k + 1>>}{<<n + 2>>} = <<answer>>$.",
)
