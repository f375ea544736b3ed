from posteriori.exercises import Choice, Code, Number, Option, Slip, Text, Written, slips, steps
from pycore import Beta, probability_greater

Choice(
    "your-data.1",
    lesson="your-data",
    type="understanding",
    title=Text(en="What the 95% means", pt="O que os 95% querem dizer"),
    prompt=Text(
        en="The analysis gave P(tutoring > alone) = 0.95. Given the model and the data, what has that probability?",
        pt="A análise deu P(monitoria > sozinho) = 0,95. Segundo o modelo, qual afirmação tem essa probabilidade?",
    ),
    options=[
        Option(
            Text(
                en="The underlying pass rate is higher among students who choose tutoring.",
                pt="A verdadeira proporção de aprovados é maior entre os que escolhem a monitoria.",
            ),
            right=True,
        ),
        Option(
            Text(en="A student who goes to tutoring will pass.", pt="Um estudante que vai à monitoria é aprovado."),
            Text(
                en="That is the mean of the group's own posterior, 25/32, or about 78%.",
                pt="Isso é a média a posteriori do próprio grupo, 25/32, ou cerca de 78%.",
            ),
        ),
        Option(
            Text(en="Going to tutoring makes passing likelier.", pt="Ir à monitoria causa um aumento na aprovação."),
            Text(
                en="The students chose their groups, so the groups may differ in more than tutoring.",
                pt="Os estudantes escolheram o grupo, então os grupos podem diferir em mais coisas que a monitoria.",
            ),
        ),
        Option(
            Text(
                en="The difference between the groups is large enough to matter.",
                pt="A diferença entre os grupos é grande o bastante para importar.",
            ),
            Text(
                en="The 95% counts every difference above zero, however tiny.",
                pt="Os 95% incluem qualquer diferença acima de zero, por menor que seja.",
            ),
        ),
    ],
    hints=[
        Text(
            en="What did the two curves of the first picture describe?",
            pt="O que as duas curvas da primeira figura descreviam?",
        )
    ],
    solution=Text(
        en="It is about the direction of the difference between two rates: not its size, its cause or any one student.",
        pt="Os 95% falam do sentido da diferença entre duas proporções: não do tamanho, da causa ou de um estudante.",
    ),
)


def a_beats_b(k_a, n_a, k_b, n_b):
    a = Beta(1 + k_a, 1 + n_a - k_a)
    b = Beta(1 + k_b, 1 + n_b - k_b)
    return probability_greater(a, b)


Code(
    "your-data.2",
    lesson="your-data",
    title=Text(en="Any two groups", pt="Dois grupos quaisquer"),
    function=a_beats_b,
    inputs=[(24, 30, 31, 50), (3, 4, 5, 10), (0, 5, 2, 6), (45, 100, 50, 100)],
    tolerance=0.02,
    slips=[
        slips.n_for_failures(
            lambda k_a, n_a, k_b, n_b: probability_greater(Beta(1 + k_a, 1 + n_a), Beta(1 + k_b, 1 + n_b))
        ),
        slips.complement(lambda k_a, n_a, k_b, n_b: a_beats_b(k_b, n_b, k_a, n_a)),
    ],
    prompt=Text(
        en="""Group A had `k_a` successes in `n_a` cases, and group B had `k_b` in `n_b`. Write `a_beats_b`, the
        probability that A's proportion is the higher, from flat priors. If you simulate, use 20,000 draws or more.""",
        pt="""O grupo A teve `k_a` sucessos em `n_a` casos, e o grupo B, `k_b` em `n_b`. Escreva `a_beats_b`, a
        probabilidade de a proporção de A ser a maior, com priori uniforme nos dois grupos. Se for simular, use pelo
        menos 20.000 sorteios.""",
    ),
    hints=[
        Text(
            en="Each posterior is `Beta(1 + successes, 1 + failures)`. Give both to `probability_greater`.",
            pt="Cada posteriori é `Beta(1 + sucessos, 1 + fracassos)`. Passe as duas a `probability_greater`.",
        )
    ],
)

Number(
    "your-data.3",
    lesson="your-data",
    title=Text(en="Power cuts", pt="Quedas de energia"),
    given={"a": 4, "b": 2, "first": 9, "second": 5, "long": 6, "short": 2},
    vary={"a": steps(4, 8, 1), "first": steps(3, 10, 1), "second": steps(2, 7, 1), "long": steps(5, 9, 1)},
    derived={"k": lambda first, second: first + second, "t": lambda long, short: long + short},
    unit="number",
    digits=3,
    answer=lambda a, b, k, t: (a + k) / (b + t),
    slips=[
        slips.prior_ignored(lambda k, t: k / t),
        slips.data_ignored(lambda a, b: a / b),
        Slip(
            lambda a, b, k: (a + k) / (b + 2),
            Text(
                en="You added the number of records. The second parameter grows by the time watched.",
                pt="Você somou o número de registros. O segundo parâmetro cresce com o tempo de observação.",
            ),
        ),
    ],
    prompt=Text(
        en="""Your prior for the rate of power cuts in your street, per month, is Gamma(<<a>>, <<b>>). You record
        <<first>> cuts in <<long>> months, and later <<second>> more in <<short>> months. What is the posterior mean of
        the rate?""",
        pt="""Sua distribuição a priori para a taxa mensal de quedas de energia na sua rua é Gama(<<a>>, <<b>>). Você
        registra <<first>> quedas em <<long>> meses e, depois, mais <<second>> em <<short>> meses. Qual é a média a
        posteriori da taxa?""",
    ),
    hints=[
        Text(
            en="Add all the events to the first number, and all the months to the second.",
            pt="Some todos os eventos ao primeiro número, e todos os meses ao segundo.",
        )
    ],
    solution=Text(
        en=r"""There were <<k>> cuts in <<t>> months, so the posterior is Gamma(<<a + k>>, <<b + t>>). Its mean is
        $<<a + k>>/<<b + t>> = <<answer>>$ cuts a month.""",
        pt=r"""Foram <<k>> quedas em <<t>> meses, então a distribuição a posteriori é Gama(<<a + k>>, <<b + t>>). A
        média é $<<a + k>>/<<b + t>> = <<answer>>$ por mês.""",
    ),
)


def rate_mean(a, b, counts, times):
    events, exposure = a, b
    for count, time in zip(counts, times, strict=True):
        if count is not None:
            events += count
            exposure += time
    return events / exposure


Code(
    "your-data.4",
    lesson="your-data",
    title=Text(en="A rate, with gaps", pt="Uma taxa, com lacunas"),
    function=rate_mean,
    inputs=[(1, 1, [3, 5], [2, 4]), (2, 1, [4, None, 6], [1, 5, 2]), (3, 2, [0, None, 2], [4, 3, 1])],
    slips=[
        Slip(
            lambda a, b, counts, times: rate_mean(a, b, [count or 0 for count in counts], times),
            Text(
                en="You treated a missing count as zero events. Leave out that row's time as well.",
                pt="Você tratou a contagem em branco como zero eventos. Deixe de fora também o tempo dessa linha.",
            ),
        ),
        Slip(
            lambda a, b, counts, times: rate_mean(a, b, [count or None for count in counts], times),
            Text(
                en="You dropped the zeros too. A zero is an observation: test with `is None`.",
                pt="Você descartou também os zeros. Zero é uma observação: teste com `is None`.",
            ),
        ),
    ],
    prompt=Text(
        en="""Write `rate_mean`, the posterior mean of a rate from a Gamma(`a`, `b`) prior. Each of the `counts` was
        observed over the matching entry of `times`. A count of `None` means that nobody wrote it down.""",
        pt="""Escreva `rate_mean`, a média a posteriori de uma taxa com priori Gama(`a`, `b`). Cada contagem de
        `counts` foi observada durante o tempo correspondente em `times`. Uma contagem `None` significa que ninguém a
        anotou.""",
    ),
    hints=[
        Text(
            en="`for count, time in zip(counts, times):` goes through the rows. Skip all of one with a gap.",
            pt="`for count, time in zip(counts, times):` percorre as linhas. Pule inteira a que tiver lacuna.",
        )
    ],
)

Choice(
    "your-data.5",
    lesson="your-data",
    type="understanding",
    title=Text(en="A hundred times the data", pt="Cem vezes mais dados"),
    prompt=Text(
        en="You survey 100 times as many students, from the same population. What becomes about ten times narrower?",
        pt="Você entrevista 100 vezes mais estudantes, da mesma população. O que fica umas dez vezes mais estreito?",
    ),
    options=[
        Option(Text(en="The interval for the mean.", pt="O intervalo para a média."), right=True),
        Option(
            Text(en="The range that holds 90% of the students.", pt="A faixa que contém 90% dos estudantes."),
            Text(
                en="People do not sleep more alike because you asked more of them.",
                pt="As pessoas não passam a dormir de forma mais parecida porque você entrevistou mais gente.",
            ),
        ),
        Option(
            Text(en="Both of those ranges.", pt="As duas faixas."),
            Text(
                en="Only one of them measures your ignorance. The other measures real differences between people.",
                pt="Só uma delas mede a sua ignorância. A outra mede diferenças reais entre as pessoas.",
            ),
        ),
    ],
    shuffle=False,
    hints=[
        Text(
            en="Which range would still be wide if you had asked everybody?",
            pt="Qual faixa continuaria larga mesmo que você entrevistasse todo mundo?",
        )
    ],
    solution=Text(
        en=r"The doubt about the mean shrinks like $1/\sqrt{n}$. The spread among students is a fact about them.",
        pt=r"A incerteza sobre a média cai como $1/\sqrt{n}$. A variação entre os estudantes é um fato sobre eles.",
    ),
)

Written(
    "your-data.6",
    lesson="your-data",
    type="modelling",
    title=Text(en="Your own report", pt="O seu relato"),
    prompt=Text(
        en="Report one result from your own file in three or four sentences. With no file, report the hours of sleep.",
        pt="Relate um resultado do seu arquivo em três ou quatro frases. Se não tiver arquivo, relate o do sono.",
    ),
    points=[
        Text(
            en="Where the data came from, how many rows were used, and how many were left out.",
            pt="De onde vieram os dados, quantas linhas foram usadas e quantas ficaram de fora.",
        ),
        Text(en="The model and the prior.", pt="O modelo e a distribuição a priori."),
        Text(en="The estimate and its interval, with units.", pt="A estimativa e o seu intervalo, com as unidades."),
        Text(
            en="One reason for doubt that the interval does not cover.",
            pt="Um motivo de dúvida que o intervalo não leva em conta.",
        ),
    ],
    solution=Text(
        en="""In a made-up class of 80 students, 77 reported their usual hours of sleep. With a Normal model and a flat
        prior for the mean, the average is 6.8 hours (90% credible interval: 6.6 to 7.0). The hours were reported, not
        measured, and the three who did not answer may sleep differently.""",
        pt="""Numa turma inventada de 80 estudantes, 77 informaram quantas horas costumam dormir. Com modelo normal e
        priori uniforme para a média, a estimativa é de 6,8 horas (intervalo de credibilidade de 90%: 6,6 a 7,0). As
        horas foram declaradas, não medidas, e os três que não responderam podem dormir de outro jeito.""",
    ),
)
