"""Grid approximation, by hand and in code."""

from math import comb

import numpy as np

from posteriori.exercises import Choice, Code, Number, Option, Slip, Text, slips, steps
from pycore import Grid, binomial_likelihood

all_tosses_as_land = slips.n_for_failures(
    feedback=Text(
        en="The power of $1-p$ counts only the lands: $n-k$, not $n$.",
        pt="O expoente de $1-p$ conta só as terras: é $n-k$, e não $n$.",
    ),
    see="grid#five",
)


def share_of_middle(values, k, failures):
    weights = [p**k * (1 - p) ** failures for p in values]
    return weights[1] / sum(weights)


Number(
    "grid.1",
    lesson="grid",
    title=Text(en="Three globes", pt="Três globos"),
    given={"low": 0.2, "middle": 0.5, "high": 0.8, "k": 3, "n": 4},
    vary={"low": [0.1, 0.2, 0.3], "middle": [0.4, 0.5, 0.6], "high": [0.7, 0.8, 0.9], "k": steps(1, 4), "n": [4, 5]},
    where=lambda k, n: k < n,
    derived={
        "values": lambda low, middle, high: [low, middle, high],
        "weights": lambda values, k, n: [p**k * (1 - p) ** (n - k) for p in values],
    },
    answer=lambda weights: weights[1] / sum(weights),
    slips=[
        # Each with the binomial coefficient, as the lesson writes the likelihood, and without it, as the hint does.
        slips.not_normalised(lambda weights, k, n: comb(n, k) * weights[1] / 3),
        slips.not_normalised(lambda weights: weights[1] / 3),
        slips.conditional_reversed(lambda weights, k, n: comb(n, k) * weights[1]),
        slips.conditional_reversed(lambda weights: weights[1]),
        slips.data_ignored(lambda: 1 / 3),
        all_tosses_as_land(lambda values, k, n: share_of_middle(values, k, n)),
    ],
    prompt=Text(
        en="""You pick one of three globes at random. Their shares of water are <<low>>, <<middle>> and <<high>>. In
        <<n>> tosses, water comes up in <<k>>. What is the probability that you picked the one with <<middle>>?""",
        pt="""Você sorteia um de três globos, cujas proporções de água são <<low>>; <<middle>> e <<high>>. Em <<n>>
        lançamentos, dá água em <<k>>. Qual é a probabilidade de você ter sorteado o de proporção <<middle>>?""",
    ),
    hints=[
        Text(
            en="Work out $p^{<<k>>}(1-p)^{<<n - k>>}$ for each globe.",
            pt="Calcule $p^{<<k>>}(1-p)^{<<n - k>>}$ para cada globo.",
        ),
        Text(
            en="The priors are equal, so they cancel. Divide the middle weight by the total of the three.",
            pt="Os três globos partem empatados. Basta dividir o peso do globo do meio pela soma dos três.",
        ),
    ],
    solution=Text(
        en=r"""The prior and the number of orders are the same for all three globes, so they cancel. What remains is
        $p^{<<k>>}(1-p)^{<<n - k>>}$, which gives <<weights>>. Normalising,

        $$\frac{<<weights[1]>>}{<<sum(weights)>>} \approx <<answer:3>>.$$""",
        pt=r"""A probabilidade a priori e o número de ordens são iguais nos três globos e se cancelam. Sobra
        $p^{<<k>>}(1-p)^{<<n - k>>}$, que dá <<weights>>. Normalizando,

        $$\frac{<<weights[1]>>}{<<sum(weights)>>} \approx <<answer:3>>.$$""",
    ),
)

Choice(
    "grid.2",
    lesson="grid",
    type="understanding",
    title=Text(en="Reading a likelihood", pt="Lendo uma verossimilhança"),
    derived={"height": lambda: 84 * 0.7**6 * 0.3**3},
    prompt=Text(
        en="For 6 waters in 9 tosses, the likelihood at $p = 0.7$ is <<height:2>>. What does that mean?",
        pt="Para 6 águas em 9 lançamentos, a verossimilhança em $p = 0{,}7$ vale <<height:2>>. O que isso quer dizer?",
    ),
    options=[
        Option(
            Text(
                en="If $p$ were 0.7, about <<height:%2>> of nine-toss experiments would give exactly 6 waters.",
                pt="Se $p$ fosse 0,7, cerca de <<height:%2>> das séries de nove lançamentos dariam exatamente 6 águas.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="Given these tosses, the probability that $p$ is 0.7 is <<height:%2>>.",
                pt="Dados esses lançamentos, a probabilidade de $p$ ser 0,7 é de <<height:%2>>.",
            ),
            slips.conditional_reversed,
        ),
        Option(
            Text(
                en="If $p$ were 0.7, the next toss would be water with probability <<height:%2>>.",
                pt="Se $p$ fosse 0,7, o próximo lançamento daria água com probabilidade de <<height:%2>>.",
            ),
            Text(
                en="That probability would be 0.7 itself. The likelihood is about all nine tosses together.",
                pt="Essa probabilidade seria o próprio 0,7. A verossimilhança se refere aos nove lançamentos juntos.",
            ),
        ),
        Option(
            Text(
                en="The value 0.7 fits badly, since <<height:2>> is less than a half.",
                pt="O valor 0,7 explica mal os dados, pois <<height:2>> é menos que meio.",
            ),
            Text(
                en="A likelihood is large or small only next to another. On the curve, hardly any $p$ does better.",
                pt="Uma verossimilhança só é alta ou baixa comparada a outra, e quase nenhum $p$ se sai melhor.",
            ),
        ),
    ],
    hints=[
        Text(en="In $P(k \\mid n, p)$, what is taken as known?", pt="Em $P(k \\mid n, p)$, o que se supõe conhecido?")
    ],
    solution=Text(
        en="A likelihood supposes a value of $p$, and gives the probability of the data under it.",
        pt="A verossimilhança supõe um valor de $p$ e dá a probabilidade dos dados sob essa suposição.",
    ),
)


def post(k, n, points):
    p = np.linspace(0, 1, points)
    weights = p**k * (1 - p) ** (n - k)
    return weights / weights.sum()


def posteriori_na_grade(k, n, pontos):
    p = np.linspace(0, 1, pontos)
    pesos = p**k * (1 - p) ** (n - k)
    return pesos / pesos.sum()


def grid_weights(k, n, m):
    p = np.linspace(0, 1, m)
    return p**k * (1 - p) ** (n - k)


Code(
    "grid.3",
    lesson="grid",
    title=Text(en="The three steps, as a function", pt="Os três passos numa função"),
    prompt=Text(
        en="""Complete `post`. For `k` waters in `n` tosses and a flat prior, it returns an array of the posterior
        probabilities on a grid of so many `points` from 0 to 1. `post(1, 2, 5)` should give
        `[0, 0.3, 0.4, 0.3, 0]`.""",
        pt="""Complete `posteriori_na_grade`. Para `k` águas em `n` lançamentos, com priori uniforme, ela devolve um
        array com as probabilidades a posteriori em uma grade de 0 a 1, com o número de `pontos` pedido.
        `posteriori_na_grade(1, 2, 5)` deve dar `[0, 0.3, 0.4, 0.3, 0]`.""",
    ),
    function=post,
    function_pt=posteriori_na_grade,
    inputs=[(6, 9, 5), (1, 3, 4), (0, 2, 3), (4, 4, 6)],
    slips=[
        slips.not_normalised(grid_weights),
        slips.not_normalised(lambda k, n, m: comb(n, k) * grid_weights(k, n, m)),
        slips.not_normalised(lambda k, n, m: comb(n, k) * grid_weights(k, n, m) / m),
        all_tosses_as_land(lambda k, n, m: post(k, n + k, m)),
        Slip(
            lambda k, n, m: post(n - k, n, m),
            Text(
                en="Your curve is mirrored. Each water brings a factor $p$, and each land a factor $1-p$.",
                pt="A sua curva saiu espelhada. Cada água traz um fator $p$, e cada terra, um fator $1-p$.",
            ),
            Text(en="Successes and failures swapped", pt="Sucessos e fracassos trocados"),
        ),
    ],
    hints=[
        Text(en="`np.linspace(0, 1, points)` makes the grid.", pt="`np.linspace(0, 1, pontos)` monta a grade."),
        Text(
            en="A flat prior cancels. Compute `p**k * (1 - p)**(n - k)`, and divide it by its sum.",
            pt="Uma priori uniforme se cancela. Calcule `p**k * (1 - p)**(n - k)` e divida pela soma.",
        ),
    ],
    solution=Text(
        en="""The flat prior and `comb(n, k)` are the same at every point, so they would cancel in the division. It is
        enough to work out each point's weight, and divide by the total.""",
        pt="""A probabilidade a priori e `comb(n, k)` são iguais em todos os pontos e se cancelariam na divisão. Basta
        calcular o peso de cada ponto e dividir pela soma.""",
    ),
)


def prob(k, n, a, b):
    data = binomial_likelihood(k=k, n=n)
    rate = Grid(0, 1, points=100).update(data)
    return rate.between(a, b)


def probabilidade_entre(k, n, a, b):
    dados = binomial_likelihood(k=k, n=n)
    taxa = Grid(0, 1, points=100).update(dados)
    return taxa.between(a, b)


Code(
    "grid.4",
    lesson="grid",
    title=Text(en="The probability of a range", pt="A probabilidade de um intervalo"),
    prompt=Text(
        en="""A nursery sows `n` seeds, and `k` of them sprout. Complete `prob`, the posterior probability
        that the sprouting rate is between `a` and `b`. Use a `Grid` of 100 points, with a flat prior.
        For example, `prob(2, 10, 0.1, 0.5)` should give about `<<example>>`.""",
        pt="""Um viveiro planta `n` sementes de ipê, e `k` germinam. Complete `probabilidade_entre`, que dá a
        probabilidade a posteriori de a taxa de germinação estar entre `a` e `b`. Use um `Grid` de 100 pontos, com
        priori uniforme. Por exemplo, `probabilidade_entre(2, 10, 0.1, 0.5)` deve dar cerca de `<<example>>`.""",
    ),
    derived={"example": lambda: round(float(prob(2, 10, 0.1, 0.5)), 3)},
    function=prob,
    function_pt=probabilidade_entre,
    inputs=[(6, 9, 0.6, 0.8), (60, 90, 0.6, 0.8), (2, 10, 0.1, 0.5), (15, 20, 0.7, 0.9)],
    tolerance=0.001,
    slips=[
        slips.density_for_probability(
            lambda k, n, a, b: 99 * prob(k, n, a, b),
            feedback=Text(
                en="You added up the curve's heights, which are densities. Add up the points' probabilities.",
                pt="Você somou as alturas da curva, que são densidades. Some as probabilidades dos pontos.",
            ),
        ),
        slips.complement(lambda k, n, a, b: 1 - prob(k, n, a, b)),
        slips.data_ignored(lambda k, n, a, b: prob(0, 0, a, b)),
    ],
    hints=[
        Text(
            en="Make the grid, update it with `binomial_likelihood`, and ask the result for `.between(a, b)`.",
            pt="Monte a grade, atualize-a com `binomial_likelihood` e peça ao resultado `.between(a, b)`.",
        ),
    ],
    solution=Text(
        en="Seeds that sprout play the part of waters. `between` adds up the posterior's points from `a` to `b`.",
        pt="As sementes que germinam fazem o papel das águas. `between` soma as probabilidades de `a` a `b`.",
    ),
)

Choice(
    "grid.5",
    lesson="grid",
    type="modelling",
    title=Text(en="Too sure to be true", pt="Certeza demais"),
    prompt=Text(
        en="""In a poll, 5,300 of 10,000 people back a proposal. An analyst uses the grid 0, 0.1, 0.2, …, 1 with a flat
        prior, and finds nearly all the probability on 0.5. "So it is a dead heat," he says. What should he do?""",
        pt="""Numa pesquisa, 5.300 de 10.000 pessoas apoiam uma proposta. Um analista usa a grade 0; 0,1; 0,2; …; 1 com
        priori uniforme e encontra quase toda a probabilidade em 0,5. "Deu empate", conclui. O que ele deve fazer?""",
    ),
    options=[
        Option(Text(en="Use a much finer grid.", pt="Usar uma grade bem mais fina."), right=True),
        Option(
            Text(en="Interview more people.", pt="Entrevistar mais gente."),
            Text(
                en="More data would only make this grid surer of 0.5. It has no point near 0.53 to offer.",
                pt="Com mais dados, essa grade só teria mais certeza do 0,5. Ela não tem nenhum ponto perto de 0,53.",
            ),
        ),
        Option(
            Text(en="Use another prior on the same grid.", pt="Usar outra priori na mesma grade."),
            Text(
                en="A prior only shares weight among the points that are there. It cannot add one between them.",
                pt="Outra priori só repartiria o peso entre os pontos que existem, sem criar um ponto entre eles.",
            ),
        ),
        Option(
            Text(en="Nothing: the sample is large.", pt="Nada: a amostra é grande."),
            Text(
                en="A large sample makes a narrow posterior, which is just what slips between the points of a grid.",
                pt="Uma amostra grande dá uma curva estreita, que escapa por entre os pontos da grade.",
            ),
        ),
    ],
    hints=[
        Text(en="What share was observed? Is it on the grid?", pt="Qual foi a proporção observada? Ela está na grade?")
    ],
    solution=Text(
        en="""The exact posterior is centred on 0.53, with a standard deviation of about 0.005. It fits between two
        points of this grid. With 1,000 points he would find a majority all but certain. Nearly all the probability on
        one point is the sign of a grid that is too coarse.""",
        pt="""A distribuição a posteriori exata tem centro em 0,53 e desvio padrão de cerca de 0,005: cabe inteira
        entre dois pontos dessa grade. Com 1.000 pontos, ele veria que a maioria é praticamente certa. Quase toda a
        probabilidade num ponto só é sinal de grade grosseira demais.""",
    ),
)


def bayes_seq(tosses):
    p = np.linspace(0, 1, 200)
    belief = np.ones(200)
    means = []
    for toss in tosses:
        belief = belief * p**toss * (1 - p) ** (1 - toss)
        belief = belief / belief.sum()
        means.append((p * belief).sum())
    return means


def medias_passo_a_passo(lances):
    p = np.linspace(0, 1, 200)
    crenca = np.ones(200)
    medias = []
    for lance in lances:
        crenca = crenca * p**lance * (1 - p) ** (1 - lance)
        crenca = crenca / crenca.sum()
        medias.append((p * crenca).sum())
    return medias


def recounting(tosses):
    counted = [toss for step in range(len(tosses)) for toss in tosses[: step + 1]]
    return [bayes_seq(counted)[step * (step + 1) // 2 - 1] for step in range(1, len(tosses) + 1)]


Code(
    "grid.6",
    lesson="grid",
    type="challenge",
    title=Text(en="The loop that knows too much", pt="O laço que sabe demais"),
    prompt=Text(
        en="""`tosses` is a list with 1 for water and 0 for land. This function should return the posterior mean after
        each toss. It runs without an error, but for `[1, 0]` it ends at 0.6 where it should end at 0.5. Repair it.""",
        pt="""`lances` é uma lista com 1 para água e 0 para terra. A função deveria devolver a média a posteriori após
        cada lançamento. Ela roda sem erro, mas, para `[1, 0]`, termina em 0,6 quando deveria dar 0,5. Conserte-a.""",
    ),
    function=bayes_seq,
    function_pt=medias_passo_a_passo,
    inputs=[([1, 0],), ([0, 0, 1],), ([1, 0, 1, 1, 1, 0, 1, 0, 1],)],
    tolerance=0.003,
    starter=Text(
        en="""
        import numpy as np


        def bayes_seq(tosses):
            p = np.linspace(0, 1, 200)
            belief = np.ones(200)
            means = []
            k = 0
            n = 0
            for toss in tosses:
                k = k + toss
                n = n + 1
                belief = belief * p**k * (1 - p) ** (n - k)
                belief = belief / belief.sum()
                means.append((p * belief).sum())
            return means""",
        pt="""
        import numpy as np


        def medias_passo_a_passo(lances):
            p = np.linspace(0, 1, 200)
            crenca = np.ones(200)
            medias = []
            k = 0
            n = 0
            for lance in lances:
                k = k + lance
                n = n + 1
                crenca = crenca * p**k * (1 - p) ** (n - k)
                crenca = crenca / crenca.sum()
                medias.append((p * crenca).sum())
            return medias""",
    ),
    slips=[
        slips.data_counted_twice(recounting, see="grid#sequence"),
        slips.evidence_left_out(lambda tosses: [bayes_seq([toss])[0] for toss in tosses]),
    ],
    hints=[
        Text(
            en="By the end, how many times has the first toss been multiplied in?",
            pt="No fim, quantas vezes o primeiro lançamento entrou na multiplicação?",
        ),
    ],
    solution=Text(
        en="""The running posterior already holds the earlier tosses, and `k` and `n` bring them in again. Multiply by
        the new toss alone, as below. Anything to the power 0 is 1, so a water leaves just the factor $p$, and a land
        just $1-p$. It also works to keep the totals, and start from the flat prior each time.""",
        pt="""A crença acumulada já contém os lançamentos anteriores, e `k` e `n` os trazem de novo. Multiplique só pelo
        lançamento novo, como abaixo. Todo número elevado a 0 dá 1; assim, de uma água sobra só o fator $p$, e de uma
        terra, só $1-p$. Também funciona manter os totais e recomeçar da priori uniforme a cada passo.""",
    ),
)
