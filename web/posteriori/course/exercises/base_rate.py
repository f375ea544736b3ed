"""Positive predictive values. The exercises share their working, and differ in the story."""

from posteriori.exercises import Field, Number, Slip, Text, slips, steps
from pycore import DiagnosticTest

WORKING = {
    "cases": lambda population, prevalence: population * prevalence,
    "true_positives": lambda cases, sensitivity: cases * sensitivity,
    "false_positives": lambda population, cases, specificity: (population - cases) * (1 - specificity),
    "ppv": lambda prevalence, sensitivity, specificity: DiagnosticTest(
        sensitivity=sensitivity, specificity=specificity
    ).ppv(prevalence),
}
PPV_SLIPS = [
    slips.conditional_reversed(lambda sensitivity: sensitivity),
    slips.base_rate_ignored(
        lambda sensitivity, specificity: sensitivity / (sensitivity + 1 - specificity), see="base-rate#crowd"
    ),
    slips.not_normalised(lambda prevalence, sensitivity: prevalence * sensitivity),
    Slip(
        lambda true_positives, false_positives: true_positives / false_positives,
        name=Text(en="Divided by the rest, not by the whole", pt="Divisão pelo resto, e não pelo todo"),
        feedback=Text(
            en="You divided the true positives by the false ones. Divide them by *all* the positives.",
            pt="Você dividiu os verdadeiros positivos pelos falsos. Divida-os por *todos* os positivos.",
        ),
    ),
]
# With a rare condition this slip gives almost the same number as stopping at the numerator, unless the test is poor.
SPECIFICITY_SLIP = slips.specificity_for_false_positives(
    lambda true_positives, population, cases, specificity: (
        true_positives / (true_positives + (population - cases) * specificity)
    ),
    see="base-rate#terms",
)
HINTS = [
    Text(
        en="Split <<population>> <<crowd>> into <<affected>> and <<others>>. Count each group's positives.",
        pt="Separe <<population>> <<crowd>> em <<affected>> e <<others>>. Conte os positivos de cada grupo.",
    ),
    Text(
        en="There are <<true_positives>> true positives and <<false_positives>> false ones. What share are true?",
        pt="São <<true_positives>> verdadeiros positivos e <<false_positives>> falsos. Que fração é verdadeira?",
    ),
]


def working_among(crowd, affected, others):
    """The working, with this story's names for everybody, for those whom the test seeks, and for the rest."""
    return {**WORKING, "crowd": lambda: crowd, "affected": lambda: affected, "others": lambda: others}


AMONG_PATIENTS = working_among(
    Text(en="people", pt="pessoas"), Text(en="ill", pt="doentes"), Text(en="healthy", pt="saudáveis")
)


def by_counting(en, pt):
    """The count that solves all of these, followed by what this story has to add."""
    return Text(
        en=r"""Out of <<population>> <<crowd>>:

        - <<cases>> are <<affected>>, and <<sensitivity:%>> of them test positive: <<true_positives>>.
        - <<population - cases>> are <<others>>, yet <<1 - specificity:%>> of them test positive: <<false_positives>>.

        The share of positives that are true, the PPV, is

        $$\frac{<<true_positives>>}{<<true_positives>> + <<false_positives>>} \approx <<ppv:%3>>$$

        """
        + en,
        pt=r"""De <<population>> <<crowd>>:

        - <<cases>> são <<affected>>, e <<sensitivity:%>> desse grupo dá positivo: <<true_positives>>.
        - <<population - cases>> são <<others>>, mas <<1 - specificity:%>> desse grupo dá positivo: <<false_positives>>.

        A fração dos positivos que é verdadeira, o VPP, é

        $$\frac{<<true_positives>>}{<<true_positives>> + <<false_positives>>} \approx <<ppv:%3>>$$

        """
        + pt,
    )


PPV = {
    "lesson": "base-rate",
    "answer": lambda ppv: ppv,
    "slips": [*PPV_SLIPS, SPECIFICITY_SLIP],
    "hints": HINTS,
}

Number(
    "79.5",
    **PPV,
    derived=AMONG_PATIENTS,
    title=Text(en="A good test for a rare disease", pt="Um bom teste para uma doença rara"),
    given={"prevalence": 0.005, "sensitivity": 0.95, "specificity": 0.95, "population": 20_000},
    vary={
        "prevalence": steps(0.005, 0.025, 0.005),
        "sensitivity": steps(0.8, 0.99, 0.01),
        "specificity": steps(0.85, 0.96, 0.01),
    },
    prompt=Text(
        en="""A disease affects <<prevalence:%>> of people. Its test has sensitivity <<sensitivity:%>> and specificity
        <<specificity:%>>. Imagine screening <<population>> people. What share of those who test positive are ill?
        That is the positive predictive value (PPV).""",
        pt="""Uma doença atinge <<prevalence:%>> das pessoas. O teste tem sensibilidade de <<sensitivity:%>> e
        especificidade de <<specificity:%>>. Imagine testar <<population>> pessoas. Que fração dos positivos está de
        fato doente? Esse é o valor preditivo positivo (VPP).""",
    ),
    solution=by_counting(
        en="The test seldom errs, but it has far more healthy people to err on than ill people to find.",
        pt="O teste erra pouco, mas há muito mais gente saudável em quem errar do que gente doente a encontrar.",
    ),
)

Number(
    "79.6",
    **PPV,
    derived=AMONG_PATIENTS,
    title=Text(en="The same test where the disease is common", pt="O mesmo teste onde a doença é comum"),
    given={"prevalence": 0.5, "sensitivity": 0.95, "specificity": 0.95, "population": 10_000},
    vary={
        "prevalence": [0.25, 0.3, 0.35, 0.4, 0.6, 0.7],
        "sensitivity": steps(0.8, 0.98, 0.02),
        "specificity": steps(0.8, 0.96, 0.02),
    },
    prompt=Text(
        en="""A test with sensitivity <<sensitivity:%>> and specificity <<specificity:%>> moves from mass screening to a
        specialist clinic, where <<prevalence:%>> of the patients have the disease. What is its PPV there?

        Then, before you open the solution, compare: would the PPV be higher or lower in mass screening, with a
        prevalence of 0.5%, and why?""",
        pt="""Um teste com sensibilidade de <<sensitivity:%>> e especificidade de <<specificity:%>> sai do rastreamento
        em massa e vai para um ambulatório especializado, onde <<prevalence:%>> dos pacientes têm a doença. Qual é o VPP
        nesse ambulatório?

        Depois, antes de abrir a solução, compare: no rastreamento em massa, com prevalência de 0,5%, o VPP seria maior
        ou menor? Por quê?""",
    ),
    solution=by_counting(
        en="""At a prevalence of 0.5% this very test has a PPV of only
        <<sensitivity / (sensitivity + 199 * (1 - specificity)):%3>>. The test is no worse there, but far more
        of the people tested are healthy, and so far more of its positives are false.""",
        pt="""Com prevalência de 0,5%, esse mesmo teste tem VPP de apenas
        <<sensitivity / (sensitivity + 199 * (1 - specificity)):%3>>. O teste não piorou: é que há muito mais
        gente saudável entre os testados e, por isso, muito mais positivos falsos.""",
    ),
)

Number(
    "79.24",
    **PPV,
    derived=working_among(
        Text(en="women like her", pt="mulheres como ela"),
        Text(en="pregnant", pt="gestantes"),
        Text(en="not pregnant", pt="não gestantes"),
    ),
    type="modelling",
    title=Text(en="A pregnancy test", pt="Um teste de gravidez"),
    given={"prevalence": 0.3, "sensitivity": 0.99, "specificity": 0.98, "population": 10_000},
    vary={
        "prevalence": steps(0.1, 0.4, 0.05),
        "sensitivity": steps(0.9, 0.99, 0.01),
        "specificity": steps(0.92, 0.99, 0.01),
    },
    prompt=Text(
        en="""Before taking a pregnancy test, a woman puts her probability of being pregnant at <<prevalence:%>>. The
        test has sensitivity <<sensitivity:%>> and specificity <<specificity:%>>, and it is positive. What should that
        probability be now?""",
        pt="""Antes de fazer um teste de gravidez, uma mulher estima em <<prevalence:%>> a probabilidade de estar
        grávida. O teste tem sensibilidade de <<sensitivity:%>> e especificidade de <<specificity:%>>, e dá positivo.
        Para quanto deve ir essa probabilidade?""",
    ),
    solution=by_counting(
        en="The prior here is her own, and not the whole population's: she had reasons to take the test.",
        pt="Aqui a probabilidade a priori é a dela, e não a da população: ela tinha motivos para fazer o teste.",
    ),
)

Number(
    "79.19",
    **PPV,
    derived=AMONG_PATIENTS,
    type="modelling",
    title=Text(en="Isolate every positive?", pt="Isolar todos os positivos?"),
    given={"prevalence": 0.05, "sensitivity": 0.8, "specificity": 0.95, "population": 10_000},
    vary={
        "prevalence": steps(0.02, 0.1, 0.01),
        "sensitivity": steps(0.7, 0.9, 0.05),
        "specificity": steps(0.85, 0.97, 0.01),
    },
    prompt=Text(
        en="""Suppose that <<prevalence:%>> of a town has COVID-19, and that a rapid test has sensitivity
        <<sensitivity:%>> and specificity <<specificity:%>>. Find the PPV by counting among <<population>> people. Then
        think: what else would you need to know before isolating everyone who tests positive?""",
        pt="""Suponha que <<prevalence:%>> de uma cidade esteja com covid-19 e que um teste rápido tenha sensibilidade
        de <<sensitivity:%>> e especificidade de <<specificity:%>>. Calcule o VPP imaginando <<population>> pessoas.
        Depois pense: o que mais seria preciso saber antes de isolar todos os positivos?""",
    ),
    solution=by_counting(
        en="""A probability cannot make the decision; that needs costs. Isolating all the positives pays if leaving one
        ill person at large costs more than <<false_positives / true_positives:2>> times a needless isolation.""",
        pt="""A probabilidade sozinha não decide: faltam os custos. Isolar todos os positivos compensa se o custo de
        deixar um doente circular, dividido pelo de isolar alguém à toa, passar de
        <<false_positives / true_positives:2>>.""",
    ),
)

Number(
    "79.25",
    **PPV,
    derived=working_among(
        Text(en="such suspects", pt="suspeitos como esse"),
        Text(en="guilty", pt="culpados"),
        Text(en="innocent", pt="inocentes"),
    ),
    type="modelling",
    title=Text(en="The polygraph", pt="O polígrafo"),
    given={"prevalence": 0.05, "sensitivity": 0.7, "specificity": 0.8, "population": 10_000},
    vary={
        "prevalence": steps(0.03, 0.12, 0.01),
        "sensitivity": steps(0.6, 0.85, 0.05),
        "specificity": steps(0.65, 0.85, 0.05),
    },
    prompt=Text(
        en="""Say that a polygraph flags <<sensitivity:%>> of guilty people and clears <<specificity:%>> of innocent
        ones. A suspect whose probability of guilt was <<prevalence:%>> is flagged. What is that probability now?
        Would it meet a standard of "beyond reasonable doubt"?""",
        pt="""Admita que um polígrafo acuse <<sensitivity:%>> dos culpados e libere <<specificity:%>> dos inocentes. Um
        suspeito cuja probabilidade de culpa era de <<prevalence:%>> é acusado pelo aparelho. Qual passa a ser essa
        probabilidade? Ela bastaria para condenar "além de dúvida razoável"?""",
    ),
    solution=by_counting(
        en="""The suspect is still more likely innocent than guilty, which is far short of that standard. Whether a
        court may hear such a test is for the law to say.""",
        pt="""A inocência continua mais provável que a culpa, o que fica muito longe daquele padrão. Se um teste assim
        pode ser aceito como prova é questão para o direito.""",
    ),
)

Number(
    "79.23",
    lesson="base-rate",
    type="modelling",
    title=Text(en="Fraud alerts", pt="Alertas de fraude"),
    given={"prevalence": 0.001, "sensitivity": 0.95, "specificity": 0.999, "population": 1_000_000},
    vary={
        "prevalence": steps(0.001, 0.005, 0.001),
        "sensitivity": steps(0.8, 0.97, 0.01),
        "specificity": [0.99, 0.992, 0.995, 0.997, 0.998],
    },
    derived=working_among(
        Text(en="payments", pt="compras"), Text(en="fraudulent", pt="fraudulentas"), Text(en="genuine", pt="legítimas")
    ),
    fields=[
        Field(
            Text(en="Share of alerts that are fraud", pt="Fração dos alertas que são fraude"),
            lambda ppv: ppv,
            PPV_SLIPS,
        ),
        Field(
            Text(en="False alerts for each true one", pt="Alertas falsos para cada verdadeiro"),
            lambda true_positives, false_positives: false_positives / true_positives,
            unit="odds",
            slips=[
                Slip(
                    lambda true_positives, false_positives: true_positives / false_positives,
                    name=Text(en="Ratio upside down", pt="Razão invertida"),
                    feedback=Text(
                        en="That is true alerts for each false one. Turn the fraction over.",
                        pt="Esse é o número de alertas verdadeiros para cada falso. Inverta a fração.",
                    ),
                ),
                slips.specificity_for_false_positives(
                    lambda population, cases, specificity, true_positives: (
                        (population - cases) * specificity / true_positives
                    )
                ),
            ],
        ),
    ],
    prompt=Text(
        en="""At a bank, <<prevalence:%>> of card payments are fraud. Its detector has sensitivity <<sensitivity:%>> and
        specificity <<specificity:%>>. What share of its alerts are fraud? How many false alerts does it raise for each
        true one?""",
        pt="""Em um banco, <<prevalence:%>> das compras no cartão são fraudes. O detector tem sensibilidade de
        <<sensitivity:%>> e especificidade de <<specificity:%>>. Que fração dos alertas é mesmo fraude? Quantos alertas
        falsos ele dispara para cada verdadeiro?""",
    ),
    hints=HINTS,
    solution=by_counting(
        en=r"False alerts per true one: $<<false_positives>> / <<true_positives>> \approx <<1 / ppv - 1:3>>$.",
        pt=r"Alertas falsos por verdadeiro: $<<false_positives>> / <<true_positives>> \approx <<1 / ppv - 1:3>>$.",
    ),
)
