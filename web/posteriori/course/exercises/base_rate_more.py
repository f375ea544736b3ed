"""What a negative result is worth, and where false positives draw level with true ones."""

from posteriori.exercises import Number, Slip, Text, slips, steps

Number(
    "base-rate.1",
    lesson="base-rate",
    title=Text(en="Can a negative be trusted?", pt="Dá para confiar no negativo?"),
    given={"prevalence": 0.4, "sensitivity": 0.7, "specificity": 0.95},
    vary={"prevalence": steps(0.2, 0.6, 0.1), "sensitivity": steps(0.6, 0.85, 0.05), "specificity": [0.8, 0.9, 0.95]},
    derived={
        "cleared": lambda prevalence, specificity: 1000 * (1 - prevalence) * specificity,
        "missed": lambda prevalence, sensitivity: 1000 * prevalence * (1 - sensitivity),
    },
    answer=lambda cleared, missed: cleared / (cleared + missed),
    slips=[
        slips.conditional_reversed(lambda specificity: specificity),
        slips.not_normalised(lambda cleared: cleared / 1000),
        slips.complement(lambda cleared, missed: missed / (cleared + missed)),
    ],
    prompt=Text(
        en="""During a dengue outbreak, <<prevalence:%>> of a clinic's feverish patients have the disease. A rapid test
        has sensitivity <<sensitivity:%>> and specificity <<specificity:%>>. One of these patients tests **negative**.
        What is the probability that she does not have dengue, the NPV?""",
        pt="""Em um surto de dengue, <<prevalence:%>> dos pacientes com febre de uma UPA têm a doença. Um teste rápido
        tem sensibilidade de <<sensitivity:%>> e especificidade de <<specificity:%>>. Uma dessas pacientes recebe
        um **negativo**. Qual é a probabilidade de ela não ter dengue, isto é, o VPN?""",
    ),
    hints=[
        Text(
            en="Among 1,000 patients, how many test negative without dengue? How many test negative with it?",
            pt="Em 1.000 pacientes, quantos dão negativo sem ter dengue? E quantos dão negativo tendo a doença?",
        )
    ],
    solution=Text(
        en=r"""Of 1,000 patients, <<1000 * prevalence>> have dengue, and the test misses <<missed>> of them. It clears
        <<cleared>> of the other <<1000 * (1 - prevalence)>>.

        $$\text{NPV} = \frac{<<cleared>>}{<<cleared>> + <<missed>>} \approx <<answer>>$$

        A negative lowers her probability of dengue from <<prevalence:%>> to <<1 - answer:%2>>. It does not rule the
        disease out.""",
        pt=r"""De 1.000 pacientes, <<1000 * prevalence>> têm dengue, e o teste deixa passar <<missed>>. Dos outros
        <<1000 * (1 - prevalence)>>, ele libera <<cleared>>.

        $$\text{VPN} = \frac{<<cleared>>}{<<cleared>> + <<missed>>} \approx <<answer>>$$

        O negativo baixa a probabilidade de dengue de <<prevalence:%>> para <<1 - answer:%2>>, mas não descarta a
        doença.""",
    ),
)

Number(
    "base-rate.2",
    lesson="base-rate",
    type="challenge",
    title=Text(en="Right half the time", pt="Certo na metade das vezes"),
    given={"sensitivity": 0.75, "specificity": 0.85},
    vary={"sensitivity": steps(0.5, 0.9, 0.05), "specificity": steps(0.7, 0.96, 0.02)},
    derived={"false_rate": lambda specificity: 1 - specificity},
    answer=lambda sensitivity, false_rate: false_rate / (sensitivity + false_rate),
    slips=[
        slips.specificity_for_false_positives(
            lambda sensitivity, specificity: specificity / (sensitivity + specificity)
        ),
        Slip(
            lambda sensitivity, false_rate: false_rate / sensitivity,
            name=Text(en="Healthy taken for everybody", pt="Saudáveis tomados pelo grupo inteiro"),
            feedback=Text(
                en="False positives come only from the healthy, who are a share $1 - p$ of the crowd, not all of it.",
                pt="Os falsos positivos vêm só dos saudáveis, que são a fração $1 - p$ do grupo, e não o grupo todo.",
            ),
        ),
        Slip(
            lambda sensitivity, false_rate: sensitivity / (sensitivity + false_rate),
            name=Text(en="PPV at a prevalence of 50%", pt="VPP com prevalência de 50%"),
            feedback=Text(
                en="That is the PPV when the prevalence is 50%. We want the prevalence at which the PPV is 50%.",
                pt="Esse é o VPP quando a prevalência é de 50%. Queremos a prevalência em que o VPP é de 50%.",
            ),
        ),
    ],
    prompt=Text(
        en="""A test has sensitivity <<sensitivity:%>> and specificity <<specificity:%>>. At what prevalence are exactly
        half of its positives true?""",
        pt="""Um teste tem sensibilidade de <<sensitivity:%>> e especificidade de <<specificity:%>>. Com que prevalência
        exatamente metade dos seus positivos é verdadeira?""",
    ),
    hints=[
        Text(
            en="Call the prevalence $p$. What share of the crowd are true positives? What share are false positives?",
            pt="Chame a prevalência de $p$. Que fração do grupo são os verdadeiros positivos? E os falsos positivos?",
        ),
        Text(
            en=r"Solve $<<sensitivity>>\,p = <<false_rate>>\,(1 - p)$.",
            pt=r"Resolva $<<sensitivity>>\,p = <<false_rate>>\,(1 - p)$.",
        ),
    ],
    solution=Text(
        en=r"""True and false positives are level when ${<<sensitivity>>\,p = <<false_rate>>\,(1 - p)}$, so

        $$p = \frac{<<false_rate>>}{<<sensitivity>> + <<false_rate>>} \approx <<answer>>$$""",
        pt=r"""Verdadeiros e falsos positivos empatam quando
        ${<<sensitivity>>\,p = <<false_rate>>\,(1 - p)}$. Logo,

        $$p = \frac{<<false_rate>>}{<<sensitivity>> + <<false_rate>>} \approx <<answer>>$$""",
    ),
)
