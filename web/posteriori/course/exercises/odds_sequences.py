"""Two tests in a row."""

from posteriori.exercises import Choice, Number, Option, Text, slips, steps
from pycore import DiagnosticTest, Odds


def ratio_of(sensitivity, specificity):
    return DiagnosticTest(sensitivity=sensitivity, specificity=specificity).lr_positive


added = slips.ratios_added(
    feedback=Text(
        en="Likelihood ratios are not added. The second multiplies the odds that the first one left.",
        pt="Razões de verossimilhança não se somam. A segunda multiplica a chance deixada pela primeira.",
    ),
    see="odds#sequence",
)
WORKING = {
    "before": lambda prevalence: Odds.from_probability(prevalence),
    "between": lambda before, first: before.update(first),
    "after": lambda between, second: between.update(second),
}
SLIPS = [
    slips.evidence_left_out(lambda between: between.probability, see="odds#sequence"),
    slips.odds_for_probability(lambda after: float(after)),
    added(lambda before, first, second: before.update(first + second).probability),
    slips.base_rate_ignored(lambda first, second: first * second / (1 + first * second)),
    slips.data_counted_twice(lambda after, first: after.update(first).probability, see="odds#independence"),
]
TWO_POSITIVES = {
    "lesson": "odds",
    "answer": lambda after: after.probability,
    "slips": SLIPS,
    "hints": [
        Text(
            en="Deal with the first positive alone. Its posterior is the prior for the second.",
            pt="Comece só com o primeiro positivo. O resultado dessa conta é o ponto de partida para o segundo.",
        ),
        Text(
            en="In odds, each positive is one multiplication: by <<first>>, and then by <<second>>.",
            pt="Com chances, cada positivo é uma multiplicação: por <<first>> e, depois, por <<second>>.",
        ),
    ],
    "solution": Text(
        en="""Each positive multiplies the odds by its likelihood ratio: the sensitivity over the false-positive
        rate.

        | Step | Ratio | Odds | Probability |
        |---|--:|--:|--:|
        | Before | | <<float(before)>> | <<prevalence:%>> |
        | First positive | <<first>> | <<float(between)>> | <<between.probability:%3>> |
        | Second positive | <<second>> | <<float(after)>> | **<<answer:%3>>** |

        The second ratio counts in full only because the results are independent among the ill *and* among the
        healthy. If whatever fooled one test also fools the other, it adds less.""",
        pt="""Cada positivo multiplica a chance pela sua razão de verossimilhança: a sensibilidade dividida
        pela taxa de falsos positivos.

        | Etapa | Razão | Chance | Probabilidade |
        |---|--:|--:|--:|
        | Antes | | <<float(before)>> | <<prevalence:%>> |
        | 1º positivo | <<first>> | <<float(between)>> | <<between.probability:%3>> |
        | 2º positivo | <<second>> | <<float(after)>> | **<<answer:%3>>** |

        A segunda razão só vale por inteiro porque os resultados são independentes entre os doentes *e* entre os
        saudáveis. Se o que engana um teste engana também o outro, ele acrescenta menos.""",
    ),
}

Number(
    "79.11",
    **TWO_POSITIVES,
    title=Text(en="Positive twice", pt="Positivo duas vezes"),
    given={"prevalence": 0.01, "sensitivity": 0.9, "specificity": 0.9},
    vary={
        "prevalence": [0.002, 0.005, 0.01, 0.02, 0.03],
        "sensitivity": steps(0.7, 0.95, 0.05),
        "specificity": [0.8, 0.85, 0.9, 0.92],
    },
    derived={"first": ratio_of, "second": ratio_of, **WORKING},
    prompt=Text(
        en="""A disease has prevalence <<prevalence:%>>. Someone takes a test with sensitivity <<sensitivity:%>> and
        specificity <<specificity:%>> twice, and is positive both times. Assume that the two results are independent
        among the ill, and also among the healthy. What is the probability of the disease?""",
        pt="""Uma doença tem prevalência de <<prevalence:%>>. Uma pessoa faz duas vezes um teste com sensibilidade de
        <<sensitivity:%>> e especificidade de <<specificity:%>>, e os dois dão positivo. Suponha que os resultados sejam
        independentes entre os doentes e também entre os saudáveis. Qual é a probabilidade da doença?""",
    ),
)

Number(
    "79.26",
    **TWO_POSITIVES,
    type="modelling",
    title=Text(en="A second, different test", pt="Um segundo teste, diferente"),
    given={
        "prevalence": 0.02,
        "sensitivity_1": 0.9,
        "specificity_1": 0.95,
        "sensitivity_2": 0.85,
        "specificity_2": 0.9,
    },
    vary={
        "prevalence": [0.002, 0.005, 0.01, 0.02],
        "sensitivity_1": steps(0.8, 0.95, 0.05),
        "specificity_1": [0.8, 0.9, 0.95],
        "sensitivity_2": steps(0.7, 0.9, 0.05),
        "specificity_2": [0.75, 0.8, 0.9],
    },
    derived={
        "first": lambda sensitivity_1, specificity_1: ratio_of(sensitivity_1, specificity_1),
        "second": lambda sensitivity_2, specificity_2: ratio_of(sensitivity_2, specificity_2),
        **WORKING,
    },
    prompt=Text(
        en="""A patient from a group with prevalence <<prevalence:%>> is positive on both of these tests. Their results
        are independent among the ill, and also among the healthy. How probable is the disease?

        | Test | Sensitivity | Specificity |
        |---|--:|--:|
        | First | <<sensitivity_1:%>> | <<specificity_1:%>> |
        | Second | <<sensitivity_2:%>> | <<specificity_2:%>> |""",
        pt="""Um paciente de um grupo com prevalência de <<prevalence:%>> tem resultado positivo nos dois testes abaixo.
        Os resultados são independentes entre os doentes e também entre os saudáveis. Qual é a probabilidade da doença?

        | Teste | Sensibilidade | Especificidade |
        |---|--:|--:|
        | Primeiro | <<sensitivity_1:%>> | <<specificity_1:%>> |
        | Segundo | <<sensitivity_2:%>> | <<specificity_2:%>> |""",
    ),
)

Choice(
    "79.31",
    lesson="odds",
    type="understanding",
    title=Text(en="Two ratios together", pt="Duas razões juntas"),
    prompt=Text(
        en="""Two tests are positive, with likelihood ratios $r_1$ and $r_2$. They are independent among the ill, and
        also among the healthy. What do they do together?""",
        pt="""Dois testes dão positivo, com razões de verossimilhança $r_1$ e $r_2$. Eles são independentes entre os
        doentes e também entre os saudáveis. Qual é o efeito conjunto?""",
    ),
    options=[
        Option(Text(en="Multiply the odds by $r_1 r_2$", pt="Multiplicar a chance por $r_1 r_2$"), right=True),
        Option(Text(en="Multiply the odds by $r_1 + r_2$", pt="Multiplicar a chance por $r_1 + r_2$"), added),
        Option(
            Text(en="Multiply the probability by $r_1 r_2$", pt="Multiplicar a probabilidade por $r_1 r_2$"),
            slips.probability_for_odds,
        ),
        Option(
            Text(en="Multiply the odds by the larger ratio", pt="Multiplicar a chance pela maior das razões"),
            slips.evidence_left_out,
        ),
    ],
    hints=[
        Text(
            en="Apply the first test. What does the second one then start from?",
            pt="Aplique o primeiro teste. De onde parte o segundo?",
        ),
    ],
    solution=Text(
        en=r"""The first test multiplies the odds by $r_1$, and the second multiplies the result by $r_2$. Together they
        multiply by $r_1 r_2$, in either order.""",
        pt=r"""O primeiro teste multiplica a chance por $r_1$, e o segundo multiplica o resultado por $r_2$. Juntos,
        multiplicam por $r_1 r_2$, em qualquer ordem.""",
    ),
)
