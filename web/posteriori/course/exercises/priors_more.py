"""What a prior does to a posterior, and what data can do to a prior."""

import numpy as np

from posteriori.exercises import Choice, Code, Number, Option, Slip, Text, slips, steps

Number(
    "priors.1",
    lesson="priors",
    title=Text(en="Cutting off the prior", pt="Cortando metade dos valores"),
    given={"below": 0.3, "above": 0.14},
    vary={"below": steps(0.15, 0.5, 0.05), "above": steps(0.06, 0.24, 0.02)},
    answer=lambda below, above: above / (1 - below),
    slips=[
        slips.not_normalised(
            lambda above: above,
            feedback=Text(
                en="That is the area before the cut. What is left of the curve must be scaled up to total 1 again.",
                pt="Essa é a área de antes do corte. O que sobrou da curva precisa ser ampliado para voltar a somar 1.",
            ),
            see="priors#example",
        ),
        Slip(
            lambda below, above: above + below,
            Text(
                en="That hands all the removed probability to the values above 0.8. All that survive get a share.",
                pt="Assim, toda a probabilidade retirada vai para cima de 0,8. Ela se reparte por tudo o que sobrou.",
            ),
            Text(en="Removed probability added on", pt="Probabilidade retirada somada"),
        ),
        Slip(
            lambda above: 2 * above,
            Text(
                en="Doubling assumes that the cut removes half the area. It removes <<below>>: divide by the rest.",
                pt="Dobrar valeria se o corte tirasse metade da área, mas ele tira <<below>>. Divida pelo que sobrou.",
            ),
            Text(en="Normalised by the prior", pt="Normalização pela priori"),
        ),
    ],
    prompt=Text(
        en="""With a flat prior, some data give $P(p < 0.5) = <<below>>$ and $P(p > 0.8) = <<above>>$. What would
        $P(p > 0.8)$ be with the same data and a prior that is zero below 0.5 and flat above?""",
        pt="""Com priori uniforme, certos dados levam a $P(p < 0{,}5) = <<below>>$ e $P(p > 0{,}8) = <<above>>$. Quanto
        valeria $P(p > 0{,}8)$ com os mesmos dados e uma priori nula abaixo de 0,5 e plana dali para cima?""",
    ),
    hints=[
        Text(
            en="Above 0.5 the curve keeps its shape. How much area is left, and how much must there be?",
            pt="Acima de 0,5, a curva mantém a forma. Quanta área sobrou, e quanta precisa haver?",
        ),
    ],
    solution=Text(
        en=r"""The cut leaves an area of <<1 - below>>, and normalising divides everything by it:
        $<<above>> / <<1 - below>> \approx <<answer:3>>$.""",
        pt=r"""O corte deixa uma área de <<1 - below>>, e a normalização divide tudo por ela:
        $<<above>> / <<1 - below>> \approx <<answer:3>>$.""",
    ),
)


def mean_with_prior(prior, k, n):
    p = np.linspace(0, 1, len(prior))
    weights = np.array(prior) * p**k * (1 - p) ** (n - k)
    posterior = weights / weights.sum()
    return (p * posterior).sum()


def media_com_priori(priori, k, n):
    p = np.linspace(0, 1, len(priori))
    pesos = np.array(priori) * p**k * (1 - p) ** (n - k)
    posteriori = pesos / pesos.sum()
    return (p * posteriori).sum()


Code(
    "priors.2",
    lesson="priors",
    title=Text(en="Any prior you like", pt="Com os pesos que você quiser"),
    prompt=Text(
        en="""`prior` is a list of weights, one for each of some evenly spaced values from 0 to 1, both included. They
        need not add up to 1. Write `mean_with_prior`, the posterior mean after `k` successes in `n` trials.
        `mean_with_prior([1, 1, 2], 0, 0)` should give `<<example>>`.""",
        pt="""`priori` é uma lista de pesos, um para cada ponto de uma grade de 0 a 1, incluindo as pontas. Os pesos não
        precisam somar 1. Escreva `media_com_priori`, a média a posteriori após `k` sucessos em `n` tentativas.
        `media_com_priori([1, 1, 2], 0, 0)` deve dar `<<example>>`.""",
    ),
    derived={"example": lambda: float(mean_with_prior([1, 1, 2], 0, 0))},
    function=mean_with_prior,
    function_pt=media_com_priori,
    inputs=[([0, 0, 1, 1, 1], 6, 9), ([1, 2, 3, 2, 1], 1, 4), ([5, 4, 3, 2, 1, 0], 3, 3), ([1, 1, 2], 0, 0)],
    slips=[
        slips.prior_ignored(lambda prior, k, n: mean_with_prior([1] * len(prior), k, n)),
        slips.data_ignored(lambda prior, k, n: mean_with_prior(prior, 0, 0)),
    ],
    hints=[
        Text(en="The grid has `len(prior)` points.", pt="A grade tem `len(priori)` pontos."),
        Text(
            en="Multiply `np.array(prior)` by the likelihood, and normalise. The mean is `(p * posterior).sum()`.",
            pt="Multiplique `np.array(priori)` pela verossimilhança e normalize. A média é `(p * posteriori).sum()`.",
        ),
    ],
    solution=Text(
        en="""These are the three steps, on a grid with one point for each weight in the list. Normalising takes care of
        the weights' total. The mean is then each value of `p` times its probability, added up.""",
        pt="""São os três passos, numa grade com um ponto para cada peso da lista. A normalização resolve o fato de os
        pesos não somarem 1. A média é a soma de cada valor de `p` vezes a sua probabilidade.""",
    ),
)


def waters_to_convince(doubt, target):
    odds = (1 - doubt) / doubt
    waters = 0
    while odds / (1 + odds) < target:
        odds = odds * 0.7 / 0.3
        waters += 1
    return waters


def aguas_para_convencer(duvida, meta):
    chance = (1 - duvida) / duvida
    aguas = 0
    while chance / (1 + chance) < meta:
        chance = chance * 0.7 / 0.3
        aguas += 1
    return aguas


Code(
    "priors.3",
    lesson="priors",
    type="challenge",
    title=Text(en="Convincing a sceptic", pt="Convencendo um cético"),
    prompt=Text(
        en="""A planet is either dry ($p = 0.3$) or wet ($p = 0.7$). A sceptic gives "dry" the prior probability
        `doubt`, between 0 and 1. Write `waters_to_convince`: the fewest waters in a row that bring his probability
        of "wet" to at least `target`. It may be 0. `waters_to_convince(0.5, 0.95)` should give `<<even>>`.""",
        pt="""Um planeta é seco ($p = 0{,}3$) ou úmido ($p = 0{,}7$). O argumento `duvida`, entre 0 e 1, é a
        probabilidade a priori que um cético dá a "seco". Escreva `aguas_para_convencer`, que devolve o menor número de
        águas seguidas para que a probabilidade de "úmido" atinja a `meta`. A resposta pode ser 0.
        `aguas_para_convencer(0.5, 0.95)` deve dar `<<even>>`.""",
    ),
    function=waters_to_convince,
    function_pt=aguas_para_convencer,
    inputs=[(0.5, 0.95), (0.99, 0.95), (0.999999, 0.95), (0.9, 0.6), (0.2, 0.75)],
    slips=[
        slips.base_rate_ignored(lambda doubt, target: waters_to_convince(0.5, target)),
        Slip(
            lambda doubt, target: waters_to_convince(1 - doubt, target),
            Text(
                en='`doubt` is the prior of "dry". "Wet" starts at `1 - doubt`.',
                pt='`duvida` é a probabilidade a priori de "seco". "Úmido" começa em `1 - duvida`.',
            ),
            Text(en="Priors swapped", pt="Prioris trocadas"),
        ),
    ],
    hints=[
        Text(
            en='What are the odds of "wet" at the start? What likelihood ratio does each water bring?',
            pt='Qual é a chance de "úmido" no início? Qual é a razão de verossimilhança de cada água?',
        ),
        Text(
            en="In a `while` loop, multiply the odds by `0.7 / 0.3` and count, until the probability is high enough.",
            pt="Num laço `while`, multiplique a chance por `0.7 / 0.3` e conte, até a probabilidade bastar.",
        ),
    ],
    derived={"even": lambda: waters_to_convince(0.5, 0.95), "stubborn": lambda: waters_to_convince(0.999999, 0.95)},
    solution=Text(
        en="""Each water multiplies the odds of "wet" by 0.7/0.3, and the loop goes on while the probability is still
        short of the target.

        Reaching 95% takes <<even>> waters from even odds, and only <<stubborn>> from one in a million. Evidence
        multiplies, so it soon overtakes any doubt short of certainty.""",
        pt="""Cada água multiplica a chance de "úmido" por 0,7/0,3, e o laço continua enquanto a probabilidade ainda não
        atingiu a meta.

        Para chegar a 95%, bastam <<even>> águas partindo do meio a meio, e só <<stubborn>> partindo de um em um
        milhão. A evidência se multiplica e logo vence qualquer dúvida que não seja certeza.""",
    ),
)

Choice(
    "priors.4",
    lesson="priors",
    type="modelling",
    title=Text(en="Against the wall", pt="Contra a parede"),
    prompt=Text(
        en="""An engineer's prior for a fault rate is flat from 0 to 10%, and zero above. She tests 1,000 parts, and 250
        are faulty. Where is her posterior?""",
        pt="""Para uma taxa de defeitos, uma engenheira usa uma distribuição a priori plana de 0 a 10% e nula acima
        disso. Ela testa 1.000 peças, e 250 têm defeito. Onde fica a distribuição a posteriori?""",
    ),
    options=[
        Option(Text(en="Piled up just below 10%.", pt="Amontoada logo abaixo de 10%."), right=True),
        Option(
            Text(
                en="Around 25%: so many data outweigh the prior.", pt="Em torno de 25%: tantos dados vencem a priori."
            ),
            Text(
                en="The likelihood peaks there, but it is multiplied by a prior of zero.",
                pt="O pico da verossimilhança fica ali, mas é multiplicado por uma priori igual a zero.",
            ),
        ),
        Option(
            Text(en="Around 15%, between the prior and the data.", pt="Em torno de 15%, entre a priori e os dados."),
            Text(
                en="The posterior is a product, not an average of curves. The prior is zero at 15% too.",
                pt="As curvas se multiplicam, não se tira a média delas. E em 15% o peso a priori também é zero.",
            ),
        ),
        Option(
            Text(en="Still flat from 0 to 10%.", pt="Ainda plana de 0 a 10%."),
            Text(
                en="All those values predict the data badly, but not equally badly, and only the ratios count.",
                pt="Todos esses valores preveem mal os dados, mas não igualmente mal, e só as razões contam.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Among the values that she allows, which best explains 250 in 1,000?",
            pt="Entre os valores que ela admite, qual explica melhor 250 em 1.000?",
        ),
    ],
    solution=Text(
        en="""The likelihood climbs steeply all the way to 10%, where the prior cuts it off. The narrow posterior looks
        like precision, but is a sign that the prior and the data are in conflict.""",
        pt="""A verossimilhança sobe muito depressa até 10%, onde é cortada. A curva estreita que resulta parece
        precisão, mas é sinal de conflito entre a distribuição a priori e os dados.""",
    ),
)
