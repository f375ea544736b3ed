"""Running a model forwards: binomial tails, predictive distributions and checks."""

import numpy as np

from posteriori.exercises import Code, Number, Slip, Text, Written, slips, steps
from pycore import Binomial

plugged_in = slips.named(
    Text(en="Uncertainty about p left out", pt="Incerteza sobre p ignorada"),
    Text(
        en="That treats one estimate of $p$ as if it were certain. The forecast must allow for all its values.",
        pt="Isso trata uma estimativa de $p$ como se fosse certa. A previsão tem de considerar todos os valores.",
    ),
    see="predictive#posterior-predictive",
)

Number(
    "predictive.1",
    lesson="predictive",
    title=Text(en="At least so many", pt="Pelo menos tantas"),
    given={"n": 10, "p": 0.8, "k": 8},
    vary={"n": steps(8, 14), "p": [0.6, 0.7, 0.75, 0.8], "k": steps(6, 11)},
    where=lambda k, n, p: k < n and abs(k - n * p) < 2,
    derived={"count": lambda n, p: Binomial(n, p)},
    answer=lambda count, k: count.at_least(k),
    slips=[
        Slip(
            lambda count, k: count.at_least(k + 1),
            Text(
                en='That leaves out <<k>> itself. The opposite of "at least <<k>>" is "<<k - 1>> or fewer".',
                pt='Assim o próprio <<k>> fica de fora. O contrário de "pelo menos <<k>>" é "<<k - 1>> ou menos".',
            ),
            Text(en="Boundary on the wrong side", pt="Valor da fronteira do lado errado"),
        ),
        Slip(
            lambda count, k: count.pmf(k),
            Text(
                en="That is exactly <<k>>. Larger counts qualify too.",
                pt="Essa é a probabilidade de exatamente <<k>>. As contagens maiores também servem.",
            ),
            Text(en="Exactly for at least", pt="Exatamente no lugar de pelo menos"),
        ),
        slips.complement(lambda count, k: count.at_most(k - 1)),
    ],
    prompt=Text(
        en="""Each seed sprouts with probability <<p>>, independently of the others. You sow <<n>>. What is the
        probability that at least <<k>> sprout?""",
        pt="""Cada semente de feijão germina com probabilidade <<p>>, independentemente das outras. Você planta <<n>>.
        Qual é a probabilidade de pelo menos <<k>> germinarem?""",
    ),
    hints=[
        Text(
            en="The count is binomial. Which counts qualify? A `Binomial` has a method that adds them up.",
            pt="A contagem é binomial. Quais contagens servem? Uma `Binomial` tem um método que as soma.",
        ),
    ],
    solution=Text(
        en="Add up the counts from <<k>> to <<n>>: `Binomial(<<n>>, <<p>>).at_least(<<k>>)` gives <<answer:3>>.",
        pt="Some as contagens de <<k>> a <<n>>: `Binomial(<<n>>, <<p>>).at_least(<<k>>)` dá <<answer:3>>.",
    ),
)


def probability_of_count(k, n, low, high):
    rng = np.random.default_rng(1)
    p = rng.uniform(low, high, size=100000)
    counts = rng.binomial(n, p)
    return (counts == k).mean()


def prob_da_contagem(k, n, minimo, maximo):
    rng = np.random.default_rng(1)
    p = rng.uniform(minimo, maximo, size=100000)
    contagens = rng.binomial(n, p)
    return (contagens == k).mean()


Code(
    "predictive.2",
    lesson="predictive",
    title=Text(en="Simulate a prior predictive", pt="Simule uma preditiva a priori"),
    prompt=Text(
        en="""The prior for $p$ is flat from `low` to `high`. Write `probability_of_count`, which estimates by
        simulation the probability of exactly `k` successes in `n` trials. You must be within 0.02, so run
        10,000 experiments or more.""",
        pt="""A distribuição a priori de $p$ é uniforme entre `minimo` e `maximo`. Escreva `prob_da_contagem`, que
        estima por simulação a probabilidade de exatamente `k` sucessos em `n` tentativas. A tolerância é 0,02: faça ao
        menos 10.000 experimentos.""",
    ),
    function=probability_of_count,
    function_pt=prob_da_contagem,
    formerly="chance_of_count",
    inputs=[(4, 9, 0, 1), (6, 9, 0.6, 0.8), (0, 5, 0, 0.6), (3, 3, 0.2, 1)],
    tolerance=0.02,
    slips=[
        plugged_in(lambda k, n, low, high: Binomial(n, (low + high) / 2).pmf(k)),
        Slip(
            lambda k, n, low, high: probability_of_count(k, n, 0, 1),
            Text(
                en="You drew $p$ from 0 to 1. Use `low` and `high`.",
                pt="Você sorteou $p$ de 0 a 1. Use `minimo` e `maximo`.",
            ),
            Text(en="Another prior used", pt="Outra priori usada"),
        ),
    ],
    hints=[
        Text(
            en="Draw an array of values of $p$, then one count for each, then take `(counts == k).mean()`.",
            pt="Sorteie vários valores de $p$ e uma contagem para cada um. Calcule `(contagens == k).mean()`.",
        ),
    ],
    solution=Text(
        en="""Draw the parameter, and then the data: many values of `p` from the prior, and one count for each. The
        mask marks the experiments that gave exactly `k`, and its mean is their share.""",
        pt="""Sorteie o parâmetro e depois os dados: muitos valores de `p` e uma contagem para cada um. A máscara marca
        os experimentos que deram exatamente `k`, e a média dela é a fração desses experimentos.""",
    ),
)

Written(
    "predictive.3",
    lesson="predictive",
    type="modelling",
    title=Text(en="A prior for a maternity ward", pt="Uma priori para a maternidade"),
    prompt=Text(
        en="""To estimate the share of girls among newborn babies, a colleague proposes a flat prior. What does it
        predict for the next 99 births? Is that believable, and what would you propose?""",
        pt="""Para estimar a proporção de meninas entre os recém-nascidos, um colega propõe uma priori uniforme. O que
        ela prevê para os próximos 99 bebês? Dá para acreditar nisso? O que você proporia?""",
    ),
    hints=[
        Text(
            en="With nine tosses, each of the ten counts had the same probability.",
            pt="Com nove lançamentos, as dez contagens tinham a mesma probabilidade.",
        ),
    ],
    points=[
        Text(
            en="Every count from 0 to 99 has probability 1/100.",
            pt="Cada contagem de 0 a 99 tem probabilidade 1/100.",
        ),
        Text(
            en="No girls at all is far less believable than about half.",
            pt="É muito mais fácil acreditar em cerca de 50 meninas do que em zero.",
        ),
        Text(
            en="A prior concentrated near 0.5 predicts better, and can be checked in the same way.",
            pt="Uma priori concentrada perto de 0,5 prevê melhor e pode ser checada do mesmo jeito.",
        ),
    ],
    solution=Text(
        en="""It makes no girls in 99 births as probable as 49, and gives fewer than 10 girls a probability of 10%.
        Nobody who has been near a maternity ward believes that. A curve that peaks at 0.5, such as Beta(50, 50),
        predicts counts near half, and still leaves room for the data to move it.""",
        pt="""Para ela, não vir nenhuma menina é tão provável quanto virem 49, e há 10% de probabilidade de virem
        menos de 10. Ninguém que já passou por uma maternidade acredita nisso. Uma curva com pico em 0,5, como a
        Beta(50, 50), prevê contagens perto da metade e ainda deixa espaço para os dados a deslocarem.""",
    ),
)

Number(
    "predictive.4",
    lesson="predictive",
    type="challenge",
    title=Text(en="Two more in a row", pt="Mais duas seguidas"),
    given={"k": 2, "n": 3},
    vary={"k": steps(1, 8), "n": steps(2, 10)},
    where=lambda k, n: k < n,
    derived={"first": lambda k, n: (k + 1) / (n + 2), "second": lambda k, n: (k + 2) / (n + 3)},
    answer=lambda first, second: first * second,
    digits=3,
    slips=[
        plugged_in(lambda first: first**2),
        slips.prior_ignored(lambda k, n: (k / n) ** 2),
        Slip(
            lambda first: first,
            Text(en="That is for one toss. We want two.", pt="Essa vale para um lançamento. Queremos dois."),
            Text(en="One toss for two", pt="Um lançamento no lugar de dois"),
        ),
    ],
    prompt=Text(
        en="""From a flat prior, you toss a globe <<n>> times, and water comes up in <<k>>. What is the probability that
        the next two tosses are both water?""",
        pt="""Partindo da priori uniforme, você lança um globo <<n>> vezes, e dá água em <<k>>. Qual é a probabilidade
        de os dois próximos lançamentos darem água?""",
    ),
    hints=[
        Text(
            en="For the next toss, the probability is the posterior mean.",
            pt="Para o próximo lançamento, a probabilidade é a média a posteriori.",
        ),
        Text(
            en="If that toss is water, you have learnt something. Update before predicting the second.",
            pt="Se ele der água, você terá aprendido algo. Atualize antes de prever o segundo.",
        ),
    ],
    solution=Text(
        en=r"""The posterior is Beta(<<k + 1>>, <<n - k + 1>>). One more water would make it Beta(<<k + 2>>,
        <<n - k + 1>>). Multiply their means:

        $$\frac{<<k + 1>>}{<<n + 2>>} \times \frac{<<k + 2>>}{<<n + 3>>} \approx <<answer:3>>.$$

        The second factor is the larger, because one more water would make a high $p$ more plausible.""",
        pt=r"""Os dados levam à Beta(<<k + 1>>, <<n - k + 1>>). Com mais uma água, ela viraria a Beta(<<k + 2>>,
        <<n - k + 1>>). Multiplique as duas médias:

        $$\frac{<<k + 1>>}{<<n + 2>>} \times \frac{<<k + 2>>}{<<n + 3>>} \approx <<answer:3>>.$$

        O segundo fator é maior, porque mais uma água tornaria mais plausível um $p$ alto.""",
    ),
)


def probability_of_no_faults(k, n, future):
    p = np.linspace(0, 1, 2000)
    weights = p**k * (1 - p) ** (n - k)
    posterior = weights / weights.sum()
    return (posterior * (1 - p) ** future).sum()


def prob_sem_defeito(k, n, futuras):
    p = np.linspace(0, 1, 2000)
    pesos = p**k * (1 - p) ** (n - k)
    posteriori = pesos / pesos.sum()
    return (posteriori * (1 - p) ** futuras).sum()


Code(
    "predictive.5",
    lesson="predictive",
    title=Text(en="A box with no faults", pt="Uma caixa sem defeitos"),
    prompt=Text(
        en="""You found `k` faulty parts in `n`, starting from a flat prior. Write `probability_of_no_faults`: the
        probability that none of the next `future` parts is faulty, to within 0.02. Use a grid, a
        simulation or `predictive`.""",
        pt="""Partindo da priori uniforme, você achou `k` peças defeituosas em `n`. O argumento `futuras` diz quantas
        peças vão na próxima caixa. Escreva `prob_sem_defeito`, que devolve a probabilidade de nenhuma delas ter
        defeito, com tolerância de 0,02. Vale usar grade, simulação ou `predictive`.""",
    ),
    function=probability_of_no_faults,
    function_pt=prob_sem_defeito,
    formerly="chance_of_no_faults",
    inputs=[(0, 10, 10), (1, 5, 4), (4, 20, 1), (1, 20, 30)],
    tolerance=0.02,
    slips=[
        plugged_in(lambda k, n, future: (1 - (k + 1) / (n + 2)) ** future),
        slips.prior_ignored(lambda k, n, future: (1 - k / n) ** future),
        slips.data_ignored(lambda k, n, future: 1 / (future + 1)),
    ],
    hints=[
        Text(
            en="For one value of $p$, it is `(1 - p)**future`. Average that over the posterior.",
            pt="Para um valor de $p$, ela é `(1 - p)**futuras`. Faça a média disso, pesando cada $p$.",
        ),
    ],
    solution=Text(
        en="""If we knew `p`, the answer would be `(1 - p) ** future`. We do not, so we work that out at every point of
        the grid, multiply by the point's posterior probability, and add. With pycore, the same number is
        `Beta(k + 1, n - k + 1).predictive(future).pmf(0)`.""",
        pt="""Se conhecêssemos `p`, a resposta seria `(1 - p) ** futuras`. Como não conhecemos, fazemos essa conta em
        cada ponto da grade, multiplicamos pela probabilidade a posteriori do ponto e somamos. Com o pycore, o mesmo
        número sai de `Beta(k + 1, n - k + 1).predictive(futuras).pmf(0)`.""",
    ),
)


def longest_run(tosses):
    current = 1
    longest = 1
    for i in range(1, len(tosses)):
        if tosses[i] == tosses[i - 1]:
            current += 1
        else:
            current = 1
        longest = max(longest, current)
    return longest


def maior_trecho(lances):
    atual = 1
    recorde = 1
    for i in range(1, len(lances)):
        if lances[i] == lances[i - 1]:
            atual += 1
        else:
            atual = 1
        recorde = max(recorde, atual)
    return recorde


Code(
    "predictive.6",
    lesson="predictive",
    title=Text(en="Another thing to check", pt="Outra coisa para checar"),
    prompt=Text(
        en="""A globe that is barely spun between tosses gives long runs of the same result.
        Write `longest_run`: the length of the longest stretch of equal
        results, water or land, in a list of one or more tosses. For `[1, 0, 0, 0, 1]` it is 3.""",
        pt="""Um globo que mal é girado entre os lançamentos produz longas repetições.
        Escreva `maior_trecho`: o tamanho do maior trecho de
        resultados iguais e seguidos, água ou terra, numa lista de um ou mais lançamentos.
        Para `[1, 0, 0, 0, 1]`, dá 3.""",
    ),
    function=longest_run,
    function_pt=maior_trecho,
    inputs=[([1, 0, 0, 0, 1],), ([1, 0, 1, 1, 1, 0, 1, 0, 1],), ([0, 0, 1, 1, 1, 1],), ([1, 0, 1, 0],), ([0],)],
    slips=[
        Slip(
            lambda tosses: longest_run(tosses) - 1,
            Text(
                en="You counted the repeats. A run includes its first toss too.",
                pt="Você contou as repetições. O trecho inclui também o seu primeiro lançamento.",
            ),
            Text(en="One short", pt="Um a menos"),
        ),
        Slip(
            lambda tosses: max(map(len, "".join(map(str, tosses)).split("0"))),
            Text(en="Runs of land count too.", pt="Os trechos de terra também contam."),
            Text(en="Only successes counted", pt="Só sucessos contados"),
        ),
    ],
    hints=[
        Text(
            en="Keep the length of the current run, and the best so far. A switch sets the first back to 1.",
            pt="Guarde o tamanho do trecho atual e o recorde. A cada troca, o primeiro volta a 1.",
        ),
        Text(
            en="In `for i in range(1, len(tosses)):`, ask whether `tosses[i] == tosses[i - 1]`.",
            pt="Dentro de `for i in range(1, len(lances)):`, pergunte se `lances[i] == lances[i - 1]`.",
        ),
    ],
    solution=Text(
        en="""From the second toss on, compare each with the one before. A repeat lengthens the current run, and a
        switch starts a new one. After each toss, keep the best so far.

        To make it a check, apply it to your data and to thousands of simulated sequences, and compare.""",
        pt="""Do segundo lançamento em diante, compare cada um com o anterior. Uma repetição alonga o trecho atual, e
        uma troca começa outro. Depois de cada lançamento, atualize o recorde.

        Para fazer a checagem, aplique a função aos seus dados e a milhares de sequências simuladas, e compare.""",
    ),
)
