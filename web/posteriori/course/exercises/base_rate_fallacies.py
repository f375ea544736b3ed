from posteriori.exercises import Choice, Number, Option, Slip, Text, slips
from pycore import Odds

Number(
    "79.22",
    lesson="base-rate",
    type="modelling",
    title=Text(en="The prosecutor's fallacy", pt="A falácia do promotor"),
    given={"one_in": 1000, "suspects": 100_000},
    vary={
        "one_in": [500, 1000, 2000, 5000, 10_000, 20_000],
        "suspects": [30_000, 40_000, 50_000, 60_000, 80_000, 150_000, 200_000, 300_000, 500_000],
    },
    derived={"innocent_matches": lambda suspects, one_in: (suspects - 1) / one_in},
    answer=lambda suspects, one_in: Odds(1, suspects - 1).update(one_in).probability,
    slips=[
        Slip(
            lambda one_in: 1 - 1 / one_in,
            name=Text(en="The prosecutor's fallacy", pt="Falácia do promotor"),
            feedback=Text(
                en=r"""That is the prosecutor's own mistake. 1 in <<one_in>> is $P(\text{match} \mid \text{innocent})$,
                and not $P(\text{innocent} \mid \text{match})$. How many innocent people match?""",
                pt=r"""Esse é justamente o erro do promotor. 1 em <<one_in>> é
                a probabilidade de um inocente ser compatível, e não a de um compatível ser inocente.
                Quantos inocentes são compatíveis?""",
            ),
        ),
        Slip(
            lambda one_in: 1 / one_in,
            name=Text(en="Match rate given for guilt", pt="Frequência do perfil no lugar da probabilidade de culpa"),
            feedback=Text(
                en="That is how often an innocent person matches. Compare the one culprit with all who match.",
                pt="Essa é a frequência com que um inocente é compatível. Compare o culpado com todos os compatíveis.",
            ),
        ),
        slips.data_ignored(lambda suspects: 1 / suspects),
        slips.complement(lambda innocent_matches: innocent_matches / (1 + innocent_matches)),
    ],
    prompt=Text(
        en="""DNA from a crime scene matches 1 person in <<one_in>>. The defendant matches, and the prosecutor says:
        "So the probability that he is innocent is 1 in <<one_in>>." Suppose that the culprit is one of <<suspects>>
        people, the defendant among them, all equally suspect before the test, and that the culprit always matches.
        What is the probability that the defendant is **guilty**?

        Then, before you open the solution, say in one sentence what is wrong with the prosecutor's reasoning.""",
        pt="""O perfil de DNA achado na cena de um crime é compatível com 1 pessoa em cada <<one_in>>. O réu é
        compatível, e o promotor conclui: "A probabilidade de ele ser inocente é de 1 em <<one_in>>". Suponha que o
        culpado esteja entre <<suspects>> pessoas (o réu é uma delas), todas igualmente suspeitas antes do exame, e que
        o culpado seja sempre compatível. Qual é a probabilidade de o réu ser **culpado**?

        Depois, antes de abrir a solução, diga em uma frase qual é o erro no raciocínio do promotor.""",
    ),
    hints=[
        Text(
            en="If all <<suspects>> were tested, how many innocent people would you expect to match?",
            pt="Se as <<suspects>> pessoas fossem examinadas, quantos inocentes você esperaria achar compatíveis?",
        ),
        Text(
            en="The defendant is one of those who match, and only one of them is guilty.",
            pt="O réu é um dos compatíveis, e só um deles é o culpado.",
        ),
    ],
    solution=Text(
        en=r"""The culprit matches. Among the <<suspects - 1>> innocent people we expect about <<innocent_matches:3>>
        more matches, and nothing sets the defendant apart from them. His probability of guilt is

        $$\frac{1}{1 + <<innocent_matches:3>>} \approx <<answer:%3>>$$

        The prosecutor gave the probability that an innocent man matches as if it were the probability that a man who
        matches is innocent. The match does count, as guilt rose from 1 in <<suspects>>, but
        innocence still has probability <<1 - answer:%3>>.""",
        pt=r"""O culpado é compatível. Entre os <<suspects - 1>> inocentes, o número esperado de compatíveis é cerca de
        <<innocent_matches:3>>, e nada distingue o réu deles. A probabilidade de culpa é

        $$\frac{1}{1 + <<innocent_matches:3>>} \approx <<answer:%3>>$$

        O promotor tomou a probabilidade de um inocente ser compatível pela probabilidade de um compatível ser inocente.
        O exame pesa, pois antes dele a probabilidade de culpa era de 1 em
        <<suspects>>, mas a inocência ainda tem probabilidade de <<1 - answer:%3>>.""",
    ),
)

Choice(
    "79.29",
    lesson="base-rate",
    type="understanding",
    title=Text(en="What the fallacy is", pt="Em que consiste a falácia"),
    prompt=Text(
        en="Which of these commits the base-rate fallacy?",
        pt="Qual destas frases comete a falácia da taxa de base?",
    ),
    options=[
        Option(
            Text(
                en='"The test is right 95% of the time and mine was positive, so I am 95% likely to be ill."',
                pt='"O teste acerta 95% das vezes e o meu deu positivo; logo, estou doente com 95% de probabilidade."',
            ),
            right=True,
        ),
        Option(
            Text(
                en='"The disease is so rare that my positive test changes nothing."',
                pt='"A doença é tão rara que o meu resultado positivo não muda nada."',
            ),
            Text(
                en="That is the opposite mistake: it keeps the base rate and throws the evidence away.",
                pt="Esse é o erro oposto: fica com a taxa de base e joga fora a evidência.",
            ),
        ),
        Option(
            Text(
                en='"My last three tests were negative, so the next one is due to be positive."',
                pt='"Meus três últimos testes deram negativo; está na hora de um dar positivo."',
            ),
            Text(
                en="That is the gambler's fallacy, the belief that chance makes up for a run.",
                pt="Essa é a falácia do apostador: a crença de que o acaso compensa uma sequência.",
            ),
        ),
        Option(
            Text(
                en='"A positive means more in a patient with symptoms than in mass screening."',
                pt='"Um positivo vale mais em um paciente com sintomas do que no rastreamento em massa."',
            ),
            Text(
                en="That is sound reasoning: symptoms raise the base rate, and with it the predictive value.",
                pt="Esse raciocínio está certo: os sintomas elevam a taxa de base e, com ela, o valor preditivo.",
            ),
        ),
    ],
    hints=[
        Text(
            en="The base rate is how common the condition was before any test. Who draws a conclusion without it?",
            pt="A taxa de base é a frequência da condição antes de qualquer teste. Quem tira uma conclusão sem ela?",
        ),
    ],
    solution=Text(
        en=r"""The fallacy is to judge a hypothesis only by how well it fits the evidence, and to forget how rare it
        was to begin with. It takes $P(\text{positive} \mid \text{ill})$ for $P(\text{ill} \mid \text{positive})$.
        When a disease is rare enough, most positives come from the large healthy group, even with a good test.""",
        pt=r"""A falácia consiste em julgar uma hipótese só pelo quanto ela combina com a evidência, esquecendo o quanto
        ela era rara. Toma-se $P(\text{positivo} \mid \text{doente})$ por $P(\text{doente} \mid \text{positivo})$. Se a
        doença é rara o bastante, a maioria dos positivos vem do grande grupo dos saudáveis, mesmo com um bom teste.""",
    ),
)
