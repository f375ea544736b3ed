"""Choosing a Beta prior, and reporting its posterior."""

import numpy as np

from posteriori.exercises import Choice, Code, Field, Number, Option, Slip, Text, slips, steps
from pycore import Beta

SHARE_FOR_COUNT = Text(
    en="That is the share. Multiply it by the number of observations that the prior is worth.",
    pt="Essa é a proporção. Multiplique-a pelo número de observações que a opinião vale.",
)
SHARE_NAME = Text(en="Strength left out", pt="Peso da priori esquecido")

Number(
    "beta.1",
    lesson="beta",
    type="modelling",
    title=Text(en="From an opinion to a prior", pt="Uma opinião vira priori"),
    given={"mean": 0.75, "worth": 20, "k": 3, "n": 10},
    vary={"mean": [0.6, 0.7, 0.75, 0.8, 0.85], "worth": [20, 40, 60], "k": steps(2, 6), "n": [10, 12, 15]},
    derived={"alpha": lambda mean, worth: round(mean * worth), "beta": lambda alpha, worth: worth - alpha},
    fields=[
        Field(
            Text(en=r"Prior $\alpha$", pt=r"$\alpha$ da priori"),
            lambda alpha: alpha,
            [Slip(lambda mean: mean, SHARE_FOR_COUNT, SHARE_NAME)],
            unit="count",
        ),
        Field(
            Text(en=r"Prior $\beta$", pt=r"$\beta$ da priori"),
            lambda beta: beta,
            [
                slips.n_for_failures(
                    lambda worth: worth,
                    feedback=Text(
                        en=r"<<worth>> is the total, $\alpha + \beta$. Only the kicks expected to miss go to $\beta$.",
                        pt=r"<<worth>> é o total, $\alpha + \beta$. Só os erros esperados vão para $\beta$.",
                    ),
                    see="beta#mean",
                )
            ],
            unit="count",
        ),
        Field(
            Text(en="Posterior mean", pt="Média a posteriori"),
            lambda alpha, worth, k, n: (alpha + k) / (worth + n),
            [
                slips.prior_ignored(lambda k, n: k / n),
                slips.data_ignored(lambda mean: mean),
                Slip(
                    lambda mean, k, n: (mean + k / n) / 2,
                    Text(
                        en="That is the halfway point. Weigh the prior and the data by their numbers of observations.",
                        pt="Esse é o ponto médio. Pondere a opinião e os dados pelos seus números de observações.",
                    ),
                    Text(en="Unweighted average", pt="Média sem pesos"),
                ),
            ],
        ),
    ],
    prompt=Text(
        en="""A coach expects a new player to score <<mean:%>> of her penalties, and wants that opinion to weigh as much
        as <<worth>> kicks. Which Beta prior is that? She then scores <<k>> of <<n>>. What is the posterior mean?""",
        pt="""Um técnico espera que a nova atacante converta <<mean:%>> dos pênaltis e quer que essa opinião pese como
        <<worth>> cobranças. Que priori Beta é essa? Ela então converte <<k>> de <<n>>. Qual é a média a posteriori?""",
    ),
    hints=[r"$\alpha + \beta = <<worth>>, \quad \alpha / (\alpha + \beta) = <<mean>>$"],
    solution=Text(
        en=r"""$\alpha = <<mean>> \times <<worth>> = <<alpha>>$, which leaves $\beta = <<beta>>$. The posterior is
        Beta(<<alpha + k>>, <<beta + n - k>>), with mean <<(alpha + k) / (worth + n):3>>.""",
        pt=r"""$\alpha = <<mean>> \times <<worth>> = <<alpha>>$, e sobra $\beta = <<beta>>$. Com as cobranças,
        chegamos à Beta(<<alpha + k>>, <<beta + n - k>>), com média <<(alpha + k) / (worth + n):3>>.""",
    ),
)


def after_batches(alpha, beta, batches):
    for k, n in batches:
        alpha += k
        beta += n - k
    return alpha, beta


def apos_os_lotes(alfa, beta, lotes):
    for k, n in lotes:
        alfa += k
        beta += n - k
    return alfa, beta


Code(
    "beta.2",
    lesson="beta",
    title=Text(en="One batch after another", pt="Um lote após o outro"),
    prompt=Text(
        en="""`batches` is a list of pairs `(k, n)`: `k` faulty parts among `n`. Starting from Beta(`alpha`, `beta`),
        return the two numbers of the posterior after all the batches, as in `return alpha, beta`.
        `after_batches(2, 8, [(4, 20)])` should give `<<example>>`.""",
        pt="""`lotes` é uma lista de pares `(k, n)`: `k` peças defeituosas entre `n`. Partindo da Beta(`alfa`,
        `beta`), devolva os dois números da Beta que resulta de todos os lotes, como em `return alfa, beta`.
        `apos_os_lotes(2, 8, [(4, 20)])` deve dar `<<example>>`.""",
    ),
    derived={"example": lambda: after_batches(2, 8, [(4, 20)])},
    function=after_batches,
    function_pt=apos_os_lotes,
    inputs=[(2, 8, [(4, 20)]), (1, 1, [(1, 5), (0, 10), (3, 4)]), (0.5, 0.5, [(2, 2), (1, 7)]), (3, 5, [])],
    slips=[
        slips.n_for_failures(lambda alpha, beta, batches: after_batches(alpha, beta, [(k, n + k) for k, n in batches])),
        slips.prior_ignored(lambda alpha, beta, batches: after_batches(0, 0, batches)),
        slips.evidence_left_out(lambda alpha, beta, batches: after_batches(alpha, beta, batches[-1:])),
    ],
    hints=[
        Text(
            en="Loop with `for k, n in batches:`. Each posterior is the prior for the next batch.",
            pt="Percorra com `for k, n in lotes:`. O resultado de um lote é o ponto de partida do seguinte.",
        ),
    ],
    solution=Text(
        en="""Each pass adds one batch's faulty parts to `alpha`, and its good parts, `n - k`, to `beta`. Only the
        totals matter, so the order of the batches makes no difference.""",
        pt="""Cada volta soma a `alfa` as peças defeituosas de um lote, e a `beta`, as boas, que são `n - k`. Como só os
        totais importam, a ordem dos lotes não faz diferença.""",
    ),
)

Choice(
    "beta.3",
    lesson="beta",
    type="understanding",
    title=Text(en="What an interval says", pt="O que o intervalo diz"),
    prompt=Text(
        en="""A 90% credible interval for a line's fault rate runs from 20% to 48%. Which of these follows? As always
        in this course, odds are odds *in favour*.""",
        pt="O intervalo de credibilidade de 90% de uma taxa de defeitos vai de 20% a 48%. O que se conclui?",
    ),
    options=[
        Option(
            Text(
                en="A bet that the true rate is in that range is fair at odds of 9 to 1.",
                pt="A chance de a taxa verdadeira estar nessa faixa é de 9 para 1.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="In 90% of future batches, from 20% to 48% of the parts will be faulty.",
                pt="Em 90% dos próximos lotes, de 20% a 48% das peças terão defeito.",
            ),
            Text(
                en="The interval is about the rate. A batch adds luck of its own, so batches vary more than that.",
                pt="O intervalo se refere à taxa. Cada lote tem ainda o seu próprio acaso, e por isso varia mais.",
            ),
        ),
        Option(
            Text(en="The rate cannot be 50%.", pt="A taxa não pode ser de 50%."),
            Text(
                en="A tenth of the probability lies outside. And 50% is nearly as plausible as 48%.",
                pt="Um décimo da probabilidade fica de fora. E 50% é quase tão plausível quanto 48%.",
            ),
        ),
        Option(
            Text(
                en="All the rates in that range are equally plausible.",
                pt="Toda taxa nessa faixa é igualmente plausível.",
            ),
            Text(
                en="The curve is much higher in the middle than at the ends. An interval hides that shape.",
                pt="A curva é bem mais alta no meio do que nas pontas. O intervalo esconde essa forma.",
            ),
        ),
    ],
    hints=[Text(en="The shaded area is a probability. Of what?", pt="A área sombreada é uma probabilidade. De quê?")],
    solution=Text(
        en="The rate is inside with probability 0.9 and outside with probability 0.1: odds of 9 to 1 in favour.",
        pt="A taxa está dentro com probabilidade 0,9 e fora com probabilidade 0,1, o que dá uma chance de 9 para 1.",
    ),
)


def normal_interval(alpha, beta):
    mean = alpha / (alpha + beta)
    sd = np.sqrt(mean * (1 - mean) / (alpha + beta + 1))
    return mean - 1.645 * sd, mean + 1.645 * sd


def intervalo_normal(alfa, beta):
    media = alfa / (alfa + beta)
    dp = np.sqrt(media * (1 - media) / (alfa + beta + 1))
    return media - 1.645 * dp, media + 1.645 * dp


def around_the_mean(half_width):
    def interval(alpha, beta):
        curve = Beta(alpha, beta)
        return curve.mean() - half_width(curve), curve.mean() + half_width(curve)

    return interval


Code(
    "beta.4",
    lesson="beta",
    title=Text(en="The calculator's interval", pt="O intervalo da calculadora"),
    prompt=Text(
        en="""Write `normal_interval`, which returns the two ends of the normal approximation to the 90% interval of
        Beta(`alpha`, `beta`). Leave an end as it comes, even if it falls outside 0 to 1.
        `normal_interval(6, 24)` should give about `<<example>>`.""",
        pt="""Escreva `intervalo_normal`, que devolve as duas pontas da aproximação normal para o intervalo de 90% da
        Beta(`alfa`, `beta`). Deixe as pontas como saírem, mesmo fora da faixa de 0 a 1.
        `intervalo_normal(6, 24)` deve dar cerca de `<<example>>`.""",
    ),
    derived={"example": lambda: tuple(round(float(end), 3) for end in normal_interval(6, 24))},
    function=normal_interval,
    function_pt=intervalo_normal,
    inputs=[(6, 24), (7, 4), (2, 28), (42, 168)],
    tolerance=0.001,
    slips=[
        slips.variance_for_sd(around_the_mean(lambda curve: 1.645 * curve.var())),
        Slip(
            around_the_mean(lambda curve: 1.96 * curve.sd()),
            Text(en="1.96 gives 95%. For 90%, use 1.645.", pt="Com 1,96, o intervalo é de 95%. Para 90%, use 1,645."),
            Text(en="95% for 90%", pt="95% no lugar de 90%"),
        ),
        Slip(
            lambda alpha, beta: Beta(alpha, beta).interval(0.9),
            Text(
                en="That is the exact interval. Here we want the approximation, to see how far off it is.",
                pt="Esse é o intervalo exato. Aqui queremos a aproximação, para ver o quanto ela erra.",
            ),
            Text(en="Exact for approximate", pt="Exato no lugar do aproximado"),
        ),
    ],
    hints=[
        Text(
            en="Find the mean and the standard deviation, then go 1.645 standard deviations each way.",
            pt="Calcule a média e o desvio padrão; depois, ande 1,645 desvio padrão para cada lado.",
        ),
    ],
    solution=Text(
        en="""The first two lines are the formulas for a Beta's mean and standard deviation. The last returns both ends
        at once, with a comma between them. For Beta(2, 28) the lower end is negative, which shows that a bell fits
        badly so near to zero.""",
        pt="""As duas primeiras linhas são as fórmulas da média e do desvio padrão da Beta. A última devolve as duas
        pontas de uma vez, separadas por vírgula. Na Beta(2, 28), a ponta inferior sai negativa, sinal de que o sino
        serve mal tão perto do zero.""",
    ),
)
