"""Updating a Beta prior with a count."""

from posteriori.exercises import Field, Number, Slip, Text, slips, steps
from pycore import Beta, binomial_likelihood

UPDATE = {
    "lesson": "beta",
    "derived": {"after": lambda alpha, beta, k, n: Beta(alpha, beta).update(binomial_likelihood(k=k, n=n))},
    "where": lambda k, n: k < n,
}
COIN = {
    "given": {"alpha": 2, "beta": 2, "k": 7, "n": 10},
    "vary": {"alpha": steps(2, 6), "beta": steps(2, 6), "k": steps(2, 15), "n": steps(8, 20)},
}

SWAPPED = Text(
    en=r"Successes and failures are swapped. Successes add to $\alpha$, and failures to $\beta$.",
    pt=r"Sucessos e fracassos estão trocados. Os sucessos somam-se a $\alpha$, e os fracassos, a $\beta$.",
)
SWAPPED_NAME = Text(en="Successes and failures swapped", pt="Sucessos e fracassos trocados")
ALPHA_SLIPS = [
    slips.prior_ignored(lambda k: k),
    Slip(lambda alpha, k, n: alpha + n - k, SWAPPED, SWAPPED_NAME),
]
BETA_SLIPS = [
    slips.prior_ignored(lambda k, n: n - k),
    Slip(lambda beta, k: beta + k, SWAPPED, SWAPPED_NAME),
    slips.data_counted_twice(lambda beta, k, n: beta + 2 * (n - k)),
]
MEAN_SLIPS = [
    slips.prior_ignored(lambda k, n: k / n, see="beta#mean"),
    slips.data_ignored(lambda alpha, beta: alpha / (alpha + beta), see="beta#mean"),
    slips.odds_for_probability(
        lambda after: after.alpha / after.beta,
        feedback=Text(
            en=r"You divided $\alpha$ by $\beta$, as for odds. The mean divides $\alpha$ by $\alpha + \beta$.",
            pt=r"Você dividiu $\alpha$ por $\beta$, como numa chance. A média divide $\alpha$ por $\alpha + \beta$.",
        ),
    ),
]
# These two change nothing when k is 0.
N_IN_BETA = slips.n_for_failures(lambda beta, n: beta + n, see="beta#conjugacy")
N_IN_MEAN = slips.n_for_failures(lambda alpha, beta, k, n: (alpha + k) / (alpha + k + beta + n))

ALPHA_LABEL = Text(en=r"Posterior $\alpha$", pt=r"$\alpha$ da posteriori")
BETA_LABEL = Text(en=r"Posterior $\beta$", pt=r"$\beta$ da posteriori")
ALPHA = Field(ALPHA_LABEL, lambda after: after.alpha, ALPHA_SLIPS, unit="count")
MEAN_LABEL = Text(en="Posterior mean", pt="Média a posteriori")


def beta_field(*more_slips):
    return Field(BETA_LABEL, lambda after: after.beta, [*BETA_SLIPS, *more_slips], unit="count")


def mean_field(*more_slips):
    return Field(MEAN_LABEL, lambda after: after.mean(), [*MEAN_SLIPS, *more_slips])


UPDATE_HINT = Text(
    en=r"Add the successes to $\alpha$ and the failures to $\beta$. How many failures were there?",
    pt=r"Some os sucessos a $\alpha$ e os fracassos a $\beta$. Quantos foram os fracassos?",
)
MEAN_HINT = Text(
    en=r"The mean of a $\text{Beta}(\alpha, \beta)$ is $\alpha/(\alpha + \beta)$.",
    pt=r"A média de uma $\text{Beta}(\alpha, \beta)$ é $\alpha/(\alpha + \beta)$.",
)
POSTERIOR = r"""

        $$\text{Beta}(<<alpha>> + <<k>>,\; <<beta>> + <<n - k>>) = \text{Beta}(<<after.alpha>>,\; <<after.beta>>)$$

        """
MEAN = r"$<<after.alpha>>/<<after.alpha + after.beta>> \approx <<after.mean()>>$"


def worked(en, pt):
    return Text(
        en=rf"The successes (<<k>>) add to $\alpha$, and the failures (<<n - k>>) to $\beta$:{POSTERIOR}{en}",
        pt=rf"Os sucessos (<<k>>) somam-se a $\alpha$, e os fracassos (<<n - k>>), a $\beta$:{POSTERIOR}{pt}",
    )


Number(
    "79.15",
    **UPDATE,
    **COIN,
    title=Text(en="From one Beta to the next", pt="De uma Beta à seguinte"),
    fields=[ALPHA, beta_field(N_IN_BETA)],
    prompt=Text(
        en=r"""Your prior for a coin's probability of heads is Beta(<<alpha>>, <<beta>>). In <<n>> tosses you see <<k>>
        heads. The posterior is a $\text{Beta}(\alpha, \beta)$ too. Which one?""",
        pt=r"""Sua priori para a probabilidade de cara de uma moeda é Beta(<<alpha>>, <<beta>>). Em <<n>> lançamentos,
        saem <<k>> caras. A distribuição a posteriori também é uma $\text{Beta}(\alpha, \beta)$. Qual?""",
    ),
    hints=[UPDATE_HINT],
    solution=worked(
        en=r"To check: $\alpha + \beta$ has grown by <<n>>, one for each toss.",
        pt=r"Para conferir: $\alpha + \beta$ aumentou <<n>>, uma unidade por lançamento.",
    ),
)

Number(
    "79.17",
    **UPDATE,
    **COIN,
    title=Text(en="The mean as a compromise", pt="A média como meio-termo"),
    answer=lambda after: after.mean(),
    slips=[
        *MEAN_SLIPS,
        N_IN_MEAN,
        Slip(
            lambda after: after.mode(),
            name=Text(en="Mode given for the mean", pt="Moda no lugar da média"),
            feedback=Text(
                en="That is the mode, where the curve peaks. The mean is its balance point.",
                pt="Essa é a moda, o pico da curva. A média é o ponto de equilíbrio.",
            ),
        ),
    ],
    prompt=Text(
        en="""With a Beta(<<alpha>>, <<beta>>) prior for a coin's probability of heads, you see <<k>> heads in <<n>>
        tosses. What is the posterior mean?""",
        pt="""Com priori Beta(<<alpha>>, <<beta>>) para a probabilidade de cara de uma moeda, você observa <<k>> caras
        em <<n>> lançamentos. Qual é a média a posteriori?""",
    ),
    hints=[UPDATE_HINT, MEAN_HINT],
    solution=worked(
        en=f"Its mean is {MEAN}, between the prior's <<alpha / (alpha + beta)>> and the observed <<k / n>>.",
        pt=f"A média é {MEAN}, entre a da priori, <<alpha / (alpha + beta)>>, e a proporção observada, <<k / n>>.",
    ),
)

Number(
    "79.16",
    **UPDATE,
    title=Text(en="Not a single head", pt="Nenhuma cara"),
    given={"alpha": 1, "beta": 1, "k": 0, "n": 5},
    vary={"n": steps(3, 40)},
    fields=[ALPHA, beta_field(), Field(MEAN_LABEL, lambda after: after.mean(), MEAN_SLIPS[:2])],
    prompt=Text(
        en=r"""You start from the flat prior, Beta(1, 1), for a coin's probability of heads. All <<n>> tosses land
        tails. Find the posterior $\text{Beta}(\alpha, \beta)$ and its mean.""",
        pt=r"""Você parte da priori uniforme, Beta(1, 1), para a probabilidade de cara de uma moeda. Os <<n>>
        lançamentos dão coroa. Encontre a $\text{Beta}(\alpha, \beta)$ a posteriori e a sua média.""",
    ),
    hints=[UPDATE_HINT, MEAN_HINT],
    solution=worked(
        en=f"Its mean is {MEAN}. The observed share is 0, but <<n>> tosses cannot show that heads is impossible.",
        pt=f"A média é {MEAN}. A proporção observada é 0, mas <<n>> lançamentos não provam que cara é impossível.",
    ),
)

Number(
    "79.18",
    **UPDATE,
    title=Text(en="A new batch", pt="Um novo lote"),
    given={"alpha": 2, "beta": 8, "k": 6, "n": 30},
    vary={"alpha": steps(1, 4), "beta": steps(8, 20), "k": steps(2, 14), "n": steps(20, 40, 5)},
    fields=[ALPHA, beta_field(N_IN_BETA), mean_field(N_IN_MEAN)],
    prompt=Text(
        en=r"""Past experience of a machine's fault rate is summed up by a Beta(<<alpha>>, <<beta>>) prior. In a new
        batch, <<k>> of <<n>> parts are faulty. Find the posterior $\text{Beta}(\alpha, \beta)$ and its mean.""",
        pt=r"""A experiência com a taxa de defeitos de uma máquina está resumida na priori Beta(<<alpha>>, <<beta>>). Em
        um novo lote, <<k>> de <<n>> peças têm defeito. Encontre a $\text{Beta}(\alpha, \beta)$ a posteriori e a sua
        média.""",
    ),
    hints=[
        Text(
            en="We are estimating the fault rate, so a faulty part counts as a success.",
            pt="Como estimamos a taxa de defeitos, uma peça defeituosa conta como sucesso.",
        ),
        UPDATE_HINT,
        MEAN_HINT,
    ],
    solution=worked(
        en=f"""Its mean is {MEAN}. That is a weighted average of the prior's <<alpha / (alpha + beta)>> and the batch's
        <<k / n>>, with weights <<alpha + beta>> and <<n>>.""",
        pt=f"""A média é {MEAN}. Trata-se da média ponderada entre o valor da priori, <<alpha / (alpha + beta)>>, e o do
        lote, <<k / n>>, com pesos <<alpha + beta>> e <<n>>.""",
    ),
)
