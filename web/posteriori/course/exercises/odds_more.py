"""Converting odds, results that disagree, evidence that repeats itself, and a chain of updates as code."""

import math

from posteriori.exercises import Choice, Code, Field, Number, Option, Slip, Text, slips, steps
from pycore import DiagnosticTest, Odds

Number(
    "odds.1",
    lesson="odds",
    title=Text(en="There and back", pt="Ida e volta"),
    given={"rain": 0.8, "wins": 2, "fails": 3},
    vary={"rain": [0.2, 0.25, 0.4, 0.6, 0.75, 0.9], "wins": steps(1, 5), "fails": steps(6, 11)},
    fields=[
        Field(
            Text(en="Odds of rain", pt="Chance de chuva"),
            lambda rain: rain / (1 - rain),
            unit="odds",
            slips=[
                slips.probability_for_odds(
                    lambda rain: rain,
                    feedback=Text(
                        en="That is still the probability. For odds, divide it by the probability of no rain.",
                        pt="Essa ainda é a probabilidade. Para ter a chance, divida-a pela de não chover.",
                    ),
                    see="odds#odds",
                ),
                Slip(
                    lambda rain: (1 - rain) / rain,
                    name=Text(en="Odds against", pt="Chance contra"),
                    feedback=Text(
                        en="Those are the odds against rain. Put the cases in favour first.",
                        pt="Essa é a chance de não chover. Os casos a favor vêm primeiro.",
                    ),
                ),
            ],
        ),
        Field(
            Text(en="Probability of winning", pt="Probabilidade de vitória"),
            lambda wins, fails: wins / (wins + fails),
            slips=[
                slips.odds_for_probability(lambda wins, fails: wins / fails, see="odds#odds"),
                slips.complement(lambda wins, fails: fails / (wins + fails)),
            ],
        ),
    ],
    prompt=Text(
        en="""1. The probability of rain tomorrow is <<rain:%>>. Write that as odds.
        2. The odds that your team wins are $<<wins>>:<<fails>>$. Write that as a probability.""",
        pt="""1. A probabilidade de chover amanhã é de <<rain:%>>. Converta-a em chance (*odds*).
        2. A chance de o seu time vencer é $<<wins>>:<<fails>>$. Converta-a em probabilidade.""",
    ),
    hints=[
        Text(
            en="Odds are *for* to *against*. A probability is *for* out of *all*.",
            pt="A chance compara *a favor* com *contra*. A probabilidade compara *a favor* com *todos*.",
        )
    ],
    solution=Text(
        en="""Of 100 such days, <<100 * rain>> are wet and <<100 - 100 * rain>> are dry: odds of
        $<<100 * rain>>:<<100 - 100 * rain>>$, or <<rain / (1 - rain)>>. The team wins <<wins>> in every
        <<wins + fails>> matches, a probability of <<wins / (wins + fails)>>.""",
        pt="""Em 100 dias assim, chove em <<100 * rain>> e não chove em <<100 - 100 * rain>>: chance de
        $<<100 * rain>>:<<100 - 100 * rain>>$, ou <<rain / (1 - rain)>>. O time vence <<wins>> em cada
        <<wins + fails>> jogos, uma probabilidade de <<wins / (wins + fails)>>.""",
    ),
)


def after(against, *ratios):
    return Odds(1, against).update(math.prod(ratios)).probability


Number(
    "odds.2",
    lesson="odds",
    title=Text(en="The results disagree", pt="Os resultados discordam"),
    given={"against": 9, "sensitivity": 0.6, "specificity": 0.95},
    vary={"against": [3, 4, 9, 19, 24], "sensitivity": steps(0.5, 0.8, 0.05), "specificity": [0.9, 0.95, 0.96, 0.98]},
    derived={
        "up": lambda sensitivity, specificity: DiagnosticTest(sensitivity, specificity).lr_positive,
        "down": lambda sensitivity, specificity: DiagnosticTest(sensitivity, specificity).lr_negative,
    },
    answer=lambda against, up, down: after(against, up, down),
    slips=[
        slips.evidence_left_out(lambda against, up: after(against, up)),
        slips.odds_for_probability(lambda against, up, down: up * down / against),
        Slip(
            lambda against: after(against),
            name=Text(en="Results cancelled out", pt="Resultados anulados"),
            feedback=Text(
                en="You are back at the prior, as if the results cancelled. A negative has a ratio of its own.",
                pt="Você voltou ao início, como se os resultados se anulassem. O negativo tem a sua própria razão.",
            ),
        ),
    ],
    prompt=Text(
        en="""A patient's odds of being ill are $1:<<against>>$. She takes a test with sensitivity <<sensitivity:%>> and
        specificity <<specificity:%>> twice: one positive, one negative. The results are independent among the ill, and
        also among the healthy. What is her **probability** of being ill now?""",
        pt="""A chance de uma paciente estar doente é $1:<<against>>$. Ela faz duas vezes um teste com sensibilidade de
        <<sensitivity:%>> e especificidade de <<specificity:%>>: dá um positivo e um negativo. Os resultados são
        independentes entre os doentes e também entre os saudáveis. Qual é, agora, a **probabilidade** da doença?""",
    ),
    hints=[
        Text(
            en="How often do the ill test negative? And the healthy? Divide one by the other.",
            pt="Com que frequência os doentes dão negativo? E os saudáveis? Divida uma pela outra.",
        ),
        Text(
            en="Multiply the odds by both ratios, and only then turn them into a probability.",
            pt="Multiplique a chance pelas duas razões e só então a converta em probabilidade.",
        ),
    ],
    solution=Text(
        en=r"""$\text{LR}^+ = <<sensitivity>>/<<1 - specificity>> = <<up>>$ and
        $\text{LR}^- = <<1 - sensitivity>>/<<specificity>> \approx <<down>>$. Together they make the odds
        $<<up * down>>:<<against>>$, and the probability is

        $$\frac{<<up * down>>}{<<up * down>> + <<against>>} \approx <<answer>>$$

        This test misses the ill more often than it flags the healthy, so its positive outweighs its negative.""",
        pt=r"""$\text{RV}^+ = <<sensitivity>>/<<1 - specificity>> = <<up>>$ e
        $\text{RV}^- = <<1 - sensitivity>>/<<specificity>> \approx <<down>>$. Juntas, elas levam a chance a
        $<<up * down>>:<<against>>$, e a probabilidade é

        $$\frac{<<up * down>>}{<<up * down>> + <<against>>} \approx <<answer>>$$

        Esse teste erra mais com os doentes do que com os saudáveis, e por isso o positivo pesa mais que o negativo.""",
    ),
)

Choice(
    "odds.3",
    lesson="odds",
    type="understanding",
    title=Text(en="Three sites, one source", pt="Três sites, uma só fonte"),
    prompt=Text(
        en="""A reporter says that a striker is about to change clubs. Her word has a likelihood ratio of 5. Two other
        sites, which copy whatever she writes, then say the same. By how much do the three reports multiply the
        odds?""",
        pt="""Uma repórter anuncia que um atacante vai mudar de clube. A palavra dela tem razão de verossimilhança 5.
        Dois outros sites, que copiam tudo o que ela escreve, dão a mesma notícia. Por quanto as três notícias
        multiplicam a chance?""",
    ),
    shuffle=False,
    options=[
        Option(
            "1",
            Text(
                en="The copies add nothing, but they do not undo the first report.",
                pt="As cópias não acrescentam nada, mas não desfazem a primeira notícia.",
            ),
        ),
        Option("5", right=True),
        Option(
            "15",
            Text(
                en="Ratios are never added. And what does a copy tell you that you did not already know?",
                pt="Razões de verossimilhança nunca se somam. E o que uma cópia conta que você ainda não sabia?",
            ),
        ),
        Option(
            "125",
            Text(
                en="That needs three independent reports. Here it counts one report three times.",
                pt="Isso valeria para três notícias independentes. Aqui, é contar a mesma notícia três vezes.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Once she has published, how likely is a copy if the story is true? And if it is false?",
            pt="Depois que ela publica, qual é a probabilidade de uma cópia se a notícia é verdadeira? E se é falsa?",
        )
    ],
    solution=Text(
        en=r"""Once she has written it, the copies are certain, whether or not the story is true. Each has a ratio of
        $1/1$, and $5 \times 1 \times 1 = 5$.""",
        pt=r"""Depois que ela publica, as cópias são certas, seja a notícia verdadeira ou falsa. Cada uma tem razão
        $1/1$, e $5 \times 1 \times 1 = 5$.""",
    ),
)


def final(p, ratios):
    odds = p / (1 - p)
    for ratio in ratios:
        odds = odds * ratio
    return odds / (1 + odds)


def probabilidade_final(p, razoes):
    chance = p / (1 - p)
    for razao in razoes:
        chance = chance * razao
    return chance / (1 + chance)


Code(
    "odds.4",
    lesson="odds",
    title=Text(en="Any number of clues", pt="Quantas pistas vierem"),
    function=final,
    function_pt=probabilidade_final,
    inputs=[(0.2, [8]), (0.01, [8, 8]), (0.02, [18, 10.625]), (0.6, [4, 0.5, 0.1])],
    slips=[
        slips.odds_for_probability(lambda p, rs: p / (1 - p) * math.prod(rs)),
        slips.probability_for_odds(lambda p, rs: after(1 / p, *rs)),
        slips.ratios_added(
            lambda p, rs: final(p, [sum(rs)]),
            feedback=Text(
                en="You added the ratios. Each one multiplies the odds that the one before it left.",
                pt="Você somou as razões. Cada uma multiplica a chance deixada pela anterior.",
            ),
        ),
        slips.evidence_left_out(lambda p, rs: final(p, rs[-1:])),
        Slip(
            lambda p, rs: p * math.prod(rs),
            name=Text(en="Probability multiplied", pt="Probabilidade multiplicada"),
            feedback=Text(
                en="You multiplied the probability, which can then pass 1. Convert to odds first, and back at the end.",
                pt="Você multiplicou a probabilidade, que assim pode passar de 1. Converta em chance e volte no fim.",
            ),
        ),
    ],
    prompt=Text(
        en="""`p` is a prior probability, and `ratios` lists the likelihood ratios of conditionally independent clues.
        Return the final probability, without rounding it. `final(0.2, [8])` should give 2/3, which Python writes as
        `0.6666666666666666`.""",
        pt="""`p` é uma probabilidade a priori, e `razoes` lista as razões de verossimilhança de pistas
        condicionalmente independentes. Devolva a probabilidade final, sem arredondar. `probabilidade_final(0.2, [8])`
        deve dar 2/3, que o Python escreve como `0.6666666666666666`.""",
    ),
    hints=[
        Text(
            en="Convert before the loop, multiply inside it, and convert back after it. Do not round.",
            pt="Converta antes do laço, multiplique dentro dele e converta de volta depois. Não arredonde.",
        )
    ],
    solution=Text(
        en="Turn the probability into odds, multiply by each ratio in turn, and turn the odds back.",
        pt="Converta a probabilidade em chance, multiplique por uma razão de cada vez e converta de volta.",
    ),
)
