"""Odds and one likelihood ratio."""

from posteriori.exercises import Choice, Field, Number, Option, Slip, Text, slips, steps
from pycore import DiagnosticTest, Odds

Number(
    "79.12",
    lesson="odds",
    title=Text(en="How much a positive weighs", pt="Quanto pesa um positivo"),
    given={"sensitivity": 0.9, "specificity": 0.95},
    vary={"sensitivity": steps(0.6, 0.95, 0.05), "specificity": [0.75, 0.8, 0.9, 0.92, 0.95, 0.96, 0.98]},
    answer=lambda sensitivity, specificity: (
        DiagnosticTest(sensitivity=sensitivity, specificity=specificity).lr_positive
    ),
    unit="number",
    slips=[
        slips.specificity_for_false_positives(lambda sensitivity, specificity: sensitivity / specificity),
        Slip(
            lambda sensitivity, specificity: (1 - specificity) / sensitivity,
            name=Text(en="Ratio upside down", pt="Razão invertida"),
            feedback=Text(
                en="The ratio is upside down. A positive favours the disease, so its ratio is above 1.",
                pt="A razão está invertida. Um positivo favorece a doença, então a razão é maior que 1.",
            ),
        ),
        Slip(
            lambda sensitivity, specificity: specificity / (1 - sensitivity),
            name=Text(en="Sensitivity and specificity swapped", pt="Sensibilidade e especificidade trocadas"),
            feedback=Text(
                en="The two rates are swapped. Sensitivity is about the ill, and specificity about the healthy.",
                pt="As taxas estão trocadas. A sensibilidade se refere aos doentes; a especificidade, aos saudáveis.",
            ),
        ),
    ],
    prompt=Text(
        en=r"""A test has sensitivity <<sensitivity:%>> and specificity <<specificity:%>>. How many times likelier is a
        positive in an ill person than in a healthy one? That is its likelihood ratio, $\text{LR}^+$.""",
        pt=r"""Um teste tem sensibilidade de <<sensitivity:%>> e especificidade de <<specificity:%>>. Quantas vezes um
        positivo é mais provável em um doente do que em um saudável? Essa é a razão de verossimilhança,
        $\text{RV}^+$.""",
    ),
    hints=[
        Text(
            en="How often does a healthy person test positive?",
            pt="Com que frequência uma pessoa saudável recebe um positivo?",
        ),
    ],
    solution=Text(
        en=r"""Ill people test positive <<sensitivity:%>> of the time, and healthy people <<1 - specificity:%>>:

        $$\text{LR}^+ = \frac{<<sensitivity>>}{1 - <<specificity>>} \approx <<answer>>$$

        A positive multiplies the odds of the disease by this, whatever the prevalence.""",
        pt=r"""O teste dá positivo em <<sensitivity:%>> dos doentes e em <<1 - specificity:%>> dos saudáveis:

        $$\text{RV}^+ = \frac{<<sensitivity>>}{1 - <<specificity>>} \approx <<answer>>$$

        Um positivo multiplica a chance da doença por esse número, seja qual for a prevalência.""",
    ),
)

ONE_UPDATE = {
    "lesson": "odds",
    "given": {"against": 99, "ratio": 18},
    "vary": {"against": [4, 9, 19, 24, 39, 49, 79], "ratio": [3, 5, 6, 8, 10, 12, 15, 16, 20]},
    "derived": {"after": lambda against, ratio: Odds(1, against).update(ratio)},
    "hints": [
        Text(
            en="Posterior odds are prior odds times the likelihood ratio.",
            pt="A chance a posteriori é a chance a priori vezes a razão de verossimilhança.",
        ),
        Text(
            en="Odds of $a:b$ mean $a$ cases in favour out of $a + b$.",
            pt="Uma chance de $a:b$ significa $a$ casos a favor em um total de $a + b$.",
        ),
    ],
    "solution": Text(
        en=r"""The ratio multiplies the side in favour: $1:<<against>>$ becomes $<<ratio>>:<<against>>$, about
        <<float(after)>>. For a probability, divide by both sides together:

        $$\frac{<<ratio>>}{<<ratio>> + <<against>>} \approx <<after.probability:%3>>$$""",
        pt=r"""A razão multiplica o lado favorável: $1:<<against>>$ vira $<<ratio>>:<<against>>$, cerca de
        <<float(after)>>. Para obter a probabilidade, divida pela soma dos dois lados:

        $$\frac{<<ratio>>}{<<ratio>> + <<against>>} \approx <<after.probability:%3>>$$""",
    ),
}

Number(
    "79.13",
    **ONE_UPDATE,
    title=Text(en="Updating the odds", pt="Atualizando a chance"),
    fields=[
        Field(
            Text(en="Posterior odds", pt="Chance a posteriori"),
            lambda after: float(after),
            unit="odds",
            slips=[
                slips.probability_for_odds(lambda after: after.probability),
                slips.prior_ignored(lambda ratio: ratio),
                slips.data_ignored(lambda against: 1 / against),
            ],
        ),
        Field(
            Text(en="Posterior probability", pt="Probabilidade a posteriori"),
            lambda after: after.probability,
            slips=[
                slips.odds_for_probability(lambda after: float(after)),
                slips.base_rate_ignored(lambda ratio: ratio / (1 + ratio)),
            ],
        ),
    ],
    prompt=Text(
        en="""The odds that a patient has a disease are $1:<<against>>$. A test comes back positive, with likelihood
        ratio <<ratio>>. What are the odds now, and what probability is that?""",
        pt="""A chance (*odds*) de um paciente ter certa doença é de $1:<<against>>$. Um teste dá positivo, com razão de
        verossimilhança <<ratio>>. Qual é a nova chance, e a que probabilidade ela corresponde?""",
    ),
)

Choice(
    "79.14",
    **ONE_UPDATE,
    title=Text(en="Four students, four answers", pt="Quatro alunos, quatro respostas"),
    options=[
        Option("<<after.probability:3>>", right=True),
        Option("<<float(after):3>>", slips.odds_for_probability),
        Option("<<ratio / (1 + ratio):3>>", slips.base_rate_ignored),
        Option("<<1 / (1 + against):3>>", slips.data_ignored),
    ],
    prompt=Text(
        en="""Four students start from odds of $1:<<against>>$ and apply a likelihood ratio of <<ratio>>.
        Which of their results is the posterior **probability**?""",
        pt="""Quatro alunos partem de uma chance de $1:<<against>>$ e aplicam uma razão de verossimilhança de <<ratio>>.
        Qual dos resultados é a **probabilidade** a posteriori?""",
    ),
)
