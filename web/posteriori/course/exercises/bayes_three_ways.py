"""The theorem with three hypotheses."""

from posteriori.exercises import Choice, Field, Number, Option, Slip, Text, slips, steps
from pycore import Pmf


def line(index, name):
    return Field(
        Text(en=f"Line {name}", pt=f"Linha {name}"),
        lambda after: after[name],
        slips=[
            slips.conditional_reversed(lambda defects: defects[index]),
            slips.not_normalised(lambda joint: joint[index]),
            slips.prior_ignored(lambda defects: defects[index] / sum(defects)),
        ],
    )


Number(
    "79.28",
    lesson="bayes",
    type="modelling",
    title=Text(en="Three production lines", pt="Três linhas de produção"),
    given={"shares": [0.4, 0.35, 0.25], "defects": [0.02, 0.03, 0.05]},
    vary={
        "shares": [[0.5, 0.3, 0.2], [0.6, 0.25, 0.15], [0.2, 0.25, 0.55], [0.45, 0.45, 0.1], [0.15, 0.6, 0.25]],
        "defects": [[a, b, c] for a in (0.01, 0.02, 0.04) for b in (0.03, 0.05, 0.06) for c in (0.02, 0.07, 0.08)],
    },
    derived={
        "joint": lambda shares, defects: [share * rate for share, rate in zip(shares, defects, strict=True)],
        "after": lambda shares, defects: Pmf(["A", "B", "C"], shares).update(defects),
    },
    fields=[line(0, "A"), line(1, "B"), line(2, "C")],
    prompt=Text(
        en="""An inspector finds a faulty part in a factory's mixed output. For each line, what is the probability
        that it made this part?

        | Line | Share of output | Faulty |
        |---|--:|--:|
        | A | <<shares[0]:%>> | <<defects[0]:%>> |
        | B | <<shares[1]:%>> | <<defects[1]:%>> |
        | C | <<shares[2]:%>> | <<defects[2]:%>> |""",
        pt="""No estoque de uma fábrica, onde a produção das três linhas se mistura, a inspeção acha uma peça com
        defeito. Qual é a probabilidade de ela ter saído de cada linha?

        | Linha | Parte da produção | Com defeito |
        |---|--:|--:|
        | A | <<shares[0]:%>> | <<defects[0]:%>> |
        | B | <<shares[1]:%>> | <<defects[1]:%>> |
        | C | <<shares[2]:%>> | <<defects[2]:%>> |""",
    ),
    hints=[
        Text(
            en="Multiply along each row. That gives the share of all parts that are from that line *and* faulty.",
            pt="Multiplique os dois valores de cada linha. Isso dá a fração das peças que vêm dela *e* têm defeito.",
        ),
        Text(
            en="Divide each product by the sum of the three. Your answers should add up to 1.",
            pt="Divida cada produto pela soma dos três. As respostas devem somar 1.",
        ),
    ],
    solution=Text(
        en="""| Line | Share × faulty | Posterior |
        |---|--:|--:|
        | A | <<joint[0]>> | <<after["A"]>> |
        | B | <<joint[1]>> | <<after["B"]>> |
        | C | <<joint[2]>> | <<after["C"]>> |

        The products add up to <<sum(joint)>>, the probability of a faulty part. Each posterior is a product divided
        by that total.""",
        pt="""| Linha | Parte × defeito | A posteriori |
        |---|--:|--:|
        | A | <<joint[0]>> | <<after["A"]>> |
        | B | <<joint[1]>> | <<after["B"]>> |
        | C | <<joint[2]>> | <<after["C"]>> |

        Os produtos somam <<sum(joint)>>, a probabilidade de uma peça ter defeito. Cada probabilidade a posteriori é
        um produto dividido por esse total.""",
    ),
)

Choice(
    "79.21",
    lesson="bayes",
    type="modelling",
    title=Text(en="Three diagnoses", pt="Três diagnósticos"),
    given={"prevalence": [0.1, 0.05, 0.01], "symptom": [0.3, 0.9, 0.9]},
    vary={
        "prevalence": [[a, b, c] for a in (0.08, 0.1, 0.12) for b in (0.04, 0.05, 0.06) for c in (0.01, 0.02, 0.03)],
        "symptom": [[a, b, c] for a in (0.1, 0.2, 0.3) for b in (0.4, 0.5, 0.7) for c in (0.9, 0.95)],
    },
    derived={
        "joint": lambda prevalence, symptom: [p * s for p, s in zip(prevalence, symptom, strict=True)],
        "best": lambda joint: "ABC"[joint.index(max(joint))],
    },
    where=lambda joint: max(joint) > 1.1 * sorted(joint)[1],
    shuffle=False,
    # B wins in most variants, which assignments already use. Practice gets bayes.3, whose answers are evenly spread.
    standalone=False,
    options=[
        Option(
            Text(en="Disease A", pt="A doença A"),
            Text(
                en="A is the commonest, but that is only the prior. Ask also how often it causes the symptom.",
                pt="A doença A é a mais comum, mas veja também com que frequência ela causa o sintoma.",
            ),
            right=lambda best: best == "A",
        ),
        Option(
            Text(en="Disease B", pt="A doença B"),
            Text(
                en="Multiply the two columns: B gives <<joint[1]>>, and another disease gives more.",
                pt="Multiplique as duas colunas: B dá <<joint[1]>>, e outra doença dá mais.",
            ),
            right=lambda best: best == "B",
        ),
        Option(
            Text(en="Disease C", pt="A doença C"),
            Text(
                en="C explains the symptom well, but that is only the likelihood. It is also the rarest.",
                pt="A doença C explica bem o sintoma (é a verossimilhança), mas é a mais rara das três.",
            ),
            right=lambda best: best == "C",
        ),
        Option(
            Text(
                en="We cannot tell without the symptom's rate among everyone else",
                pt="Não dá para saber sem a frequência do sintoma no resto da população",
            ),
            Text(
                en="That rate changes the denominator, which the three diseases share. It cannot change their order.",
                pt="Essa frequência muda o denominador, que é o mesmo para as três doenças. A ordem não muda.",
            ),
        ),
    ],
    prompt=Text(
        en="""A patient has a symptom that three diseases can cause. Nobody has two of them at once.
        Which of the three is now the most probable?

        | Disease | People who have it | Of those, with the symptom |
        |---|--:|--:|
        | A | <<prevalence[0]:%>> | <<symptom[0]:%>> |
        | B | <<prevalence[1]:%>> | <<symptom[1]:%>> |
        | C | <<prevalence[2]:%>> | <<symptom[2]:%>> |""",
        pt="""Um paciente tem um sintoma que pode vir de três doenças. Ninguém tem duas delas ao mesmo tempo.
        Qual das três passa a ser a mais provável?

        | Doença | Pessoas que a têm | Destas, com o sintoma |
        |---|--:|--:|
        | A | <<prevalence[0]:%>> | <<symptom[0]:%>> |
        | B | <<prevalence[1]:%>> | <<symptom[1]:%>> |
        | C | <<prevalence[2]:%>> | <<symptom[2]:%>> |""",
    ),
    hints=[
        Text(
            en="To rank hypotheses, prior × likelihood is enough.",
            pt="Para ordenar hipóteses, basta comparar priori × verossimilhança.",
        ),
    ],
    solution=Text(
        en="""Prior × likelihood is <<joint[0]>> for A, <<joint[1]>> for B and <<joint[2]>> for C, so **<<best>>**
        leads.

        Its *probability* is another matter, because <<1 - sum(prevalence):%>> of people have none of the three. If
        they never show the symptom, <<best>> has <<max(joint) / sum(joint):%3>>. If they all do, it has only
        <<max(joint) / (sum(joint) + 1 - sum(prevalence)):%3>>.""",
        pt="""Priori × verossimilhança dá <<joint[0]>> para A, <<joint[1]>> para B e <<joint[2]>> para C: a doença
        **<<best>>** fica na frente.

        Já a *probabilidade* dela depende dos <<1 - sum(prevalence):%>> que não têm nenhuma das três. Se eles nunca
        apresentam o sintoma, <<best>> fica com <<max(joint) / sum(joint):%3>>. Se todos o apresentam, fica com apenas
        <<max(joint) / (sum(joint) + 1 - sum(prevalence)):%3>>.""",
    ),
)


def frog(index, name, en, pt):
    reason = Text(
        en=f"{en} Its product is <<joint[{index}]>>, and another species has more.",
        pt=f"{pt} O produto dela é <<joint[{index}]>>, e outra espécie tem mais.",
    )
    return Option(Text(en=f"Species {name}", pt=f"A espécie {name}"), reason, right=lambda best: best == name)


Choice(
    "bayes.3",
    lesson="bayes",
    type="modelling",
    title=Text(en="Which frog?", pt="Qual é a perereca?"),
    given={"shares": [0.6, 0.3, 0.1], "striped": [0.1, 0.15, 0.9]},
    vary={
        "shares": [[0.6, 0.3, 0.1], [0.5, 0.3, 0.2], [0.55, 0.3, 0.15], [0.65, 0.25, 0.1], [0.45, 0.35, 0.2]],
        "striped": [[a, b, c] for a in (0.1, 0.2, 0.25) for b in (0.3, 0.45, 0.55) for c in (0.6, 0.8, 0.9)],
    },
    derived={
        "joint": lambda shares, striped: [share * rate for share, rate in zip(shares, striped, strict=True)],
        "best": lambda joint: "ABC"[joint.index(max(joint))],
    },
    where=lambda joint: max(joint) > 1.05 * sorted(joint)[1],
    shuffle=False,
    options=[
        frog(0, "A", "A is the commonest, but is seldom striped.", "Ela é a mais comum, mas raramente tem listras."),
        frog(1, "B", "Multiply along its row.", "Multiplique os dois valores da linha."),
        frog(2, "C", "C is most often striped, but is the rarest.", "Ela costuma ter listras, mas é a mais rara."),
    ],
    prompt=Text(
        en="""Three species of tree frog live round an imaginary pond. You catch one frog at random, and it is striped.
        Which species is the most probable?

        | Species | Share of the frogs | Of those, striped |
        |---|--:|--:|
        | A | <<shares[0]:%>> | <<striped[0]:%>> |
        | B | <<shares[1]:%>> | <<striped[1]:%>> |
        | C | <<shares[2]:%>> | <<striped[2]:%>> |""",
        pt="""Três espécies de perereca vivem em uma lagoa fictícia. Você captura uma ao acaso, e ela tem listras. Qual
        é a espécie mais provável?

        | Espécie | Parte das pererecas | Destas, com listras |
        |---|--:|--:|
        | A | <<shares[0]:%>> | <<striped[0]:%>> |
        | B | <<shares[1]:%>> | <<striped[1]:%>> |
        | C | <<shares[2]:%>> | <<striped[2]:%>> |""",
    ),
    hints=[
        Text(
            en="Among 1,000 frogs, how many are striped ones of each species?",
            pt="Em 1.000 pererecas, quantas são listradas de cada espécie?",
        )
    ],
    solution=Text(
        en="""Prior × likelihood is <<joint[0]>> for A, <<joint[1]>> for B and <<joint[2]>> for C. All three are divided
        by the same total, so the largest wins: **<<best>>**, with probability <<max(joint) / sum(joint):%2>>.""",
        pt="""Priori × verossimilhança dá <<joint[0]>> para A, <<joint[1]>> para B e <<joint[2]>> para C. Os três
        produtos são divididos pelo mesmo total, e o maior vence: **<<best>>**, com <<max(joint) / sum(joint):%2>> de
        probabilidade.""",
    ),
)

TWO_DOORS_LEFT = Slip(
    lambda: 1 / 2,
    name=Text(en="Two doors, so half each", pt="Duas portas, meio a meio"),
    feedback=Text(
        en="Two doors are left, but they are not alike. Monty was free to open door 2, and never free to open yours.",
        pt="Sobram duas portas, mas elas não se equivalem. Monty podia ter aberto a porta 2; a sua, nunca.",
    ),
)

Number(
    "79.37",
    lesson="bayes",
    type="challenge",
    title=Text(en="Monty Hall", pt="Monty Hall"),
    given={"prefers_door_3": 0.5},
    vary={"prefers_door_3": steps(0.05, 0.9, 0.01)},
    derived={"after": lambda prefers_door_3: Pmf.uniform([1, 2, 3]).update([prefers_door_3, 1, 0])},
    fields=[
        Field(
            Text(en="Door 1 (stay)", pt="Porta 1 (ficar)"),
            lambda after: after[1],
            slips=[
                TWO_DOORS_LEFT,
                slips.not_normalised(lambda prefers_door_3: prefers_door_3 / 3),
                Slip(
                    lambda: 1 / 3,
                    name=Text(en="The famous answer, for another host", pt="A resposta famosa, com outro apresentador"),
                    feedback=Text(
                        en="""1/3 for staying and 2/3 for switching need a host who chooses evenly. This one opens
                        door 3 with probability <<prefers_door_3:%>> when he may choose, and that is a likelihood.""",
                        pt="""1/3 para ficar e 2/3 para trocar supõem um apresentador sem preferência. Este, podendo
                        escolher, abre a 3 com probabilidade <<prefers_door_3:%>>, e isso é uma verossimilhança.""",
                    ),
                ),
            ],
        ),
        Field(
            Text(en="Door 2 (switch)", pt="Porta 2 (trocar)"),
            lambda after: after[2],
            slips=[TWO_DOORS_LEFT, slips.data_ignored(lambda: 1 / 3), slips.conditional_reversed(lambda: 1)],
        ),
        Field(Text(en="Door 3", pt="Porta 3"), lambda after: after[3], slips=[slips.data_ignored(lambda: 1 / 3)]),
    ],
    prompt=Text(
        en="""A car is hidden at random behind one of three doors, and you pick door 1. Monty knows where the car is,
        and always opens an empty door that you did not pick. When he has both 2 and 3 to choose from, he opens door 3
        with probability <<prefers_door_3:%>>. He opens door 3. How probable is each door now?""",
        pt="""Um carro é escondido ao acaso atrás de uma de três portas, e você escolhe a porta 1. Monty sabe onde está
        o carro e sempre abre uma porta vazia que não seja a sua. Quando pode escolher entre a 2 e a 3, abre a 3 com
        probabilidade <<prefers_door_3:%>>. Ele abre a porta 3. Qual é, agora, a probabilidade de cada porta?""",
    ),
    hints=[
        Text(
            en="The evidence is *Monty opened door 3*. How likely is that for each place the car could be?",
            pt="A evidência é *Monty abriu a porta 3*. Qual é a probabilidade disso para cada posição do carro?",
        ),
        Text(
            en="With the car behind door 2, he has no choice at all.",
            pt="Com o carro na porta 2, ele não tem escolha.",
        ),
    ],
    solution=Text(
        en=r"""Monty opens door 3 with probability <<prefers_door_3>> if the car is behind door 1, for certain if it is
        behind door 2, and never if it is behind door 3. The equal priors cancel, and door 1 is left with

        $$\frac{<<prefers_door_3>>}{<<prefers_door_3>> + 1 + 0} \approx <<after[1]>>$$

        Door 2 has the other <<after[2]>>, and door 3 has 0. **Switch.** The famous 2/3 needs a host who chooses
        evenly; whatever his habit, switching is never worse.""",
        pt=r"""Monty abre a porta 3 com probabilidade <<prefers_door_3>> se o carro está na 1, com certeza se está na 2,
        e nunca se está na 3. As probabilidades a priori são iguais e se cancelam. A porta 1 fica com

        $$\frac{<<prefers_door_3>>}{<<prefers_door_3>> + 1 + 0} \approx <<after[1]>>$$

        A porta 2 leva o restante, <<after[2]>>, e a porta 3, nada. **Vale trocar.** Os famosos 2/3 supõem um
        apresentador sem preferência; qualquer que seja o hábito dele, trocar nunca é pior.""",
    ),
)
