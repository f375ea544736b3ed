"""The theorem with two hypotheses."""

from posteriori.exercises import Number, Slip, Text, slips, steps
from pycore import Pmf

# Each exercise here names three figures: `prior`, and the evidence's probability `if_true` and `if_false`.
WORKING = {
    "true_route": lambda prior, if_true: prior * if_true,
    "false_route": lambda prior, if_false: (1 - prior) * if_false,
}
REVERSED = slips.conditional_reversed(lambda if_true: if_true)
NOT_NORMALISED = slips.not_normalised(lambda true_route: true_route)
BY_THE_REST = Slip(
    lambda true_route, false_route: true_route / false_route,
    name=Text(en="Divided by the rest, not by the whole", pt="Divisão pelo resto, e não pelo todo"),
    feedback=Text(
        en="You divided one hypothesis's product by the other's. Divide it by the sum of the two products.",
        pt="Você dividiu o produto de uma hipótese pelo da outra. Divida-o pela soma dos dois produtos.",
    ),
)
NO_PRIOR = slips.prior_ignored(
    lambda if_true, if_false: if_true / (if_true + if_false),
    feedback=Text(
        en="That treats the two hypotheses as equally probable at the start. Multiply each likelihood by its prior.",
        pt="""Assim, as duas hipóteses partem empatadas. Multiplique cada verossimilhança pela sua probabilidade a
        priori.""",
    ),
    see="bayes#theorem",
)


def posterior(prior, if_true, if_false):
    return Pmf({"true": prior, "false": 1 - prior}).update([if_true, if_false])["true"]


Number(
    "79.8",
    lesson="bayes",
    title=Text(en="Which urn?", pt="De qual urna?"),
    given={"red_a": 2, "blue_a": 3, "red_b": 5, "blue_b": 1},
    vary={"red_a": steps(1, 7), "blue_a": steps(1, 7), "red_b": steps(1, 7), "blue_b": steps(1, 7)},
    derived={
        "prior": lambda: 1 / 2,
        "if_true": lambda red_a, blue_a: red_a / (red_a + blue_a),
        "if_false": lambda red_b, blue_b: red_b / (red_b + blue_b),
        **WORKING,
    },
    answer=posterior,
    slips=[
        REVERSED,
        NOT_NORMALISED,
        BY_THE_REST,
        Slip(
            lambda red_a, red_b: red_a / (red_a + red_b),
            name=Text(en="Urns poured together", pt="Urnas misturadas"),
            feedback=Text(
                en="""You counted the red balls as if each were equally likely to come out. The urn is picked first,
                so a ball in the smaller urn is likelier to be drawn.""",
                pt="""Você contou as bolas vermelhas como se todas tivessem a mesma probabilidade de sair. A urna é
                sorteada antes, e por isso cada bola da urna menor tem probabilidade maior.""",
            ),
        ),
    ],
    prompt=Text(
        en="""Out of your sight, a friend tosses a fair coin to pick one of these urns, and draws a ball from it. It is
        red. What is the probability that it came from urn A?

        | Urn | Red | Blue |
        |---|--:|--:|
        | A | <<red_a>> | <<blue_a>> |
        | B | <<red_b>> | <<blue_b>> |""",
        pt="""Sem que você veja, uma colega escolhe uma destas urnas no cara ou coroa e tira dela uma bola. A bola é
        vermelha. Qual é a probabilidade de ela ter vindo da urna A?

        | Urna | Vermelhas | Azuis |
        |---|--:|--:|
        | A | <<red_a>> | <<blue_a>> |
        | B | <<red_b>> | <<blue_b>> |""",
    ),
    hints=[
        Text(
            en="How likely is red from each urn? Mind that the urns hold different totals.",
            pt="Qual é a probabilidade de sair vermelha em cada urna? Note que os totais são diferentes.",
        ),
        Text(
            en="Multiply each by the prior, 1/2, and find A's share of the sum.",
            pt="Multiplique cada uma pela probabilidade a priori, 1/2, e veja que parte da soma cabe a A.",
        ),
    ],
    solution=Text(
        en=r"""- A, then red: $\frac12 \times \frac{<<red_a>>}{<<red_a + blue_a>>}
          = \frac{<<red_a>>}{<<2 * (red_a + blue_a)>>}$.
        - B, then red: $\frac12 \times \frac{<<red_b>>}{<<red_b + blue_b>>}
          = \frac{<<red_b>>}{<<2 * (red_b + blue_b)>>}$.

        A's share of their sum is

        $$\frac{<<true_route>>}{<<true_route>> + <<false_route>>} \approx <<answer>>$$""",
        pt=r"""- Urna A e vermelha: $\frac12 \times \frac{<<red_a>>}{<<red_a + blue_a>>}
          = \frac{<<red_a>>}{<<2 * (red_a + blue_a)>>}$.
        - Urna B e vermelha: $\frac12 \times \frac{<<red_b>>}{<<red_b + blue_b>>}
          = \frac{<<red_b>>}{<<2 * (red_b + blue_b)>>}$.

        A parte de A na soma das duas é

        $$\frac{<<true_route>>}{<<true_route>> + <<false_route>>} \approx <<answer>>$$""",
    ),
)

Number(
    "79.9",
    lesson="bayes",
    title=Text(en="The two-headed coin", pt="A moeda de duas caras"),
    given={"coins": 3, "two_headed": 1},
    vary={"coins": steps(4, 20), "two_headed": steps(1, 5)},
    where=lambda coins, two_headed: two_headed < coins - 1,
    derived={
        "fair": lambda coins, two_headed: coins - two_headed,
        "prior": lambda coins, two_headed: two_headed / coins,
        "if_true": lambda: 1,
        "if_false": lambda: 1 / 2,
    },
    answer=posterior,
    slips=[REVERSED, NO_PRIOR, slips.data_ignored(lambda prior: prior)],
    prompt=Text(
        en="""A bag holds <<coins>> coins: <<two_headed>> with heads on both sides, and the rest fair. You take one
        without looking and toss it once. It lands heads. How probable is it that the other side is heads too?""",
        pt="""Um cofrinho tem <<coins>> moedas: <<two_headed>> com cara dos dois lados, e as demais honestas. Você pega
        uma sem olhar, joga para o alto e vê cara. Qual é a probabilidade de o outro lado também ser cara?""",
    ),
    hints=[
        Text(
            en="A two-headed coin always shows heads, and a fair one half the time.",
            pt="A moeda de duas caras sempre dá cara; a honesta, em metade das vezes.",
        ),
        Text(
            en="Or count faces: every face in the bag was equally likely to come up. Which of them are heads?",
            pt="Outro caminho é contar faces: todas tinham a mesma probabilidade de sair. Quais delas são caras?",
        ),
    ],
    solution=Text(
        en=r"""There are two ways to get heads:

        - a two-headed coin: $\frac{<<two_headed>>}{<<coins>>} \times 1 = \frac{<<2 * two_headed>>}{<<2 * coins>>}$;
        - a fair coin: $\frac{<<fair>>}{<<coins>>} \times \frac12 = \frac{<<fair>>}{<<2 * coins>>}$.

        The first way's share is $\frac{<<2 * two_headed>>}{<<2 * two_headed>> + <<fair>>}$, or <<answer>>. To check,
        count faces: of the <<coins + two_headed>> heads in the bag, <<2 * two_headed>> have another head behind.""",
        pt=r"""Há duas maneiras de sair cara:

        - moeda de duas caras: $\frac{<<two_headed>>}{<<coins>>} \times 1 = \frac{<<2 * two_headed>>}{<<2 * coins>>}$;
        - moeda honesta: $\frac{<<fair>>}{<<coins>>} \times \frac12 = \frac{<<fair>>}{<<2 * coins>>}$.

        A parte da primeira é $\frac{<<2 * two_headed>>}{<<2 * two_headed>> + <<fair>>}$, ou <<answer>>. Para conferir,
        conte as faces: das <<coins + two_headed>> caras do cofrinho, <<2 * two_headed>> têm outra cara no verso.""",
    ),
)

Number(
    "79.10",
    lesson="bayes",
    title=Text(en="From effect back to cause", pt="Do efeito para a causa"),
    given={"smokers": 0.2, "risk_if_smoker": 0.1, "risk_if_not": 0.01},
    vary={
        "smokers": steps(0.1, 0.35, 0.05),
        "risk_if_smoker": steps(0.06, 0.16, 0.02),
        "risk_if_not": [0.005, 0.01, 0.015, 0.02],
    },
    derived={
        "prior": lambda smokers: smokers,
        "if_true": lambda risk_if_smoker: risk_if_smoker,
        "if_false": lambda risk_if_not: risk_if_not,
        **WORKING,
    },
    answer=posterior,
    slips=[REVERSED, NO_PRIOR, NOT_NORMALISED, BY_THE_REST],
    prompt=Text(
        en="""In an imaginary town <<smokers:%>> of adults smoke. A certain cancer strikes <<risk_if_smoker:%>> of the
        smokers and <<risk_if_not:%>> of everyone else. A patient has this cancer. What is the probability that
        the patient smokes?""",
        pt="""Em uma cidade fictícia, <<smokers:%>> dos adultos fumam. Certo câncer atinge <<risk_if_smoker:%>> dos
        fumantes e <<risk_if_not:%>> dos não fumantes. Uma pessoa recebe o diagnóstico desse câncer. Qual é a
        probabilidade de ela ser fumante?""",
    ),
    hints=[
        Text(
            en="Among 100,000 adults, how many smokers have the cancer? How many non-smokers?",
            pt="Em 100.000 adultos, quantos fumantes têm o câncer? E quantos não fumantes?",
        ),
    ],
    solution=Text(
        en=r"""Among 100,000 adults, <<100_000 * prior>> smoke, and <<100_000 * true_route>> of them have the cancer.
        Of the other <<100_000 * (1 - prior)>>, <<100_000 * false_route>> have it. Among the patients, smokers are

        $$\frac{<<100_000 * true_route>>}{<<100_000 * true_route>> + <<100_000 * false_route>>} \approx <<answer>>$$""",
        pt=r"""Em 100.000 adultos, <<100_000 * prior>> fumam, e <<100_000 * true_route>> deles têm o câncer. Dos outros
        <<100_000 * (1 - prior)>>, <<100_000 * false_route>> o têm. Entre os doentes, a fração de fumantes é

        $$\frac{<<100_000 * true_route>>}{<<100_000 * true_route>> + <<100_000 * false_route>>} \approx <<answer>>$$""",
    ),
)

Number(
    "79.27",
    lesson="bayes",
    type="modelling",
    title=Text(en="The witness", pt="A testemunha"),
    given={"prior": 0.7, "if_true": 0.9, "if_false": 0.15},
    vary={"prior": steps(0.1, 0.8, 0.1), "if_true": steps(0.6, 0.95, 0.05), "if_false": steps(0.1, 0.3, 0.05)},
    derived=WORKING,
    answer=posterior,
    slips=[REVERSED, NO_PRIOR, NOT_NORMALISED, BY_THE_REST],
    prompt=Text(
        en="""Before a line-up, the other evidence gives the red-haired suspect a <<prior:%>> probability of being
        guilty. If he is guilty, the witness will point to him with probability <<if_true:%>>; if he is innocent, she
        will still point to him with probability <<if_false:%>>. She points to him. How probable is his guilt now?""",
        pt="""Antes do reconhecimento, as demais provas dão ao suspeito ruivo uma probabilidade de <<prior:%>> de ser o
        culpado. Se ele for culpado, a testemunha o aponta com probabilidade <<if_true:%>>; se for inocente, ainda assim
        o aponta com probabilidade <<if_false:%>>. A testemunha o aponta. Qual passa a ser a probabilidade de culpa?""",
    ),
    hints=[
        Text(
            en="The hypotheses are *guilty* and *innocent*. The evidence is *she points to him*.",
            pt="As hipóteses são *culpado* e *inocente*. A evidência é *a testemunha o aponta*.",
        ),
        Text(
            en="For each hypothesis, multiply its prior by the probability that she points to him.",
            pt="Para cada hipótese, multiplique a probabilidade a priori pela probabilidade de ele ser apontado.",
        ),
    ],
    solution=Text(
        en=r"""- Guilty and pointed at: ${<<prior>> \times <<if_true>> = <<true_route>>}$.
        - Innocent and pointed at: ${<<1 - prior>> \times <<if_false>> = <<false_route>>}$.

        Guilt's share of the two is

        $$\frac{<<true_route>>}{<<true_route>> + <<false_route>>} \approx <<answer>>$$""",
        pt=r"""- Culpado e apontado: ${<<prior>> \times <<if_true>> = <<true_route>>}$.
        - Inocente e apontado: ${<<1 - prior>> \times <<if_false>> = <<false_route>>}$.

        A parte da culpa na soma das duas é

        $$\frac{<<true_route>>}{<<true_route>> + <<false_route>>} \approx <<answer>>$$""",
    ),
)
