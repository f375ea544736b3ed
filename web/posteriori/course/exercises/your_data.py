# Students read these solutions, and have not met zip's `strict`.
# ruff: noqa: B905

from posteriori.exercises import Choice, Code, Number, Option, Text, Written, slips, steps
from pycore import Beta, probability_greater

wrong_model = slips.named(
    Text(en="Model does not suit the column", pt="Modelo que não serve para a coluna"),
    Text(
        en="Ask what one row holds: a yes or no, a count of events, or a measurement.",
        pt="Veja o que há em cada linha: um sim ou não, uma contagem de eventos ou uma medida.",
    ),
    see="your-data#choose",
)
gaps_for_zeros = slips.named(
    Text(en="Missing values and zeros confused", pt="Confusão entre valor ausente e zero"),
    Text(
        en="You treated a missing count as zero events. Leave out that row's time as well.",
        pt="Você tratou a contagem em branco como zero eventos. Deixe de fora também o tempo dessa linha.",
    ),
    see="your-data#load",
)
rows_not_independent = slips.named(
    Text(en="Related rows taken as independent", pt="Linhas aparentadas tomadas por independentes"),
    Text(
        en="Leaves of one tree share its soil, light and genes, so they largely repeat each other.",
        pt="As folhas de uma árvore têm o mesmo solo, a mesma luz e os mesmos genes, e por isso quase se repetem.",
    ),
    see="your-data#report",
)

Choice(
    "your-data.1",
    lesson="your-data",
    type="understanding",
    title=Text(en="What the 95% means", pt="O que os 95% querem dizer"),
    prompt=Text(
        en="""Of 30 students who chose tutoring, 24 passed, against 31 of 50 who studied alone. Comparing the two pass
        rates gives P(tutoring > alone) = 0.95. Given the model and the data, what has that probability?""",
        pt="""Dos 30 estudantes que escolheram a monitoria, 24 passaram, contra 31 dos 50 que estudaram sozinhos. A
        comparação das duas proporções dá P(monitoria > sozinho) = 0,95. Segundo o modelo, qual afirmação tem essa
        probabilidade?""",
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
            slips.named(
                Text(en="A difference taken for a cause", pt="Diferença tomada por causa"),
                Text(
                    en="The students chose their groups, so the groups may differ in more than tutoring.",
                    pt="Cada um escolheu o seu grupo, então os grupos podem diferir em mais coisas que a monitoria.",
                ),
            ),
        ),
        Option(
            Text(
                en="The difference between the groups is large enough to matter.",
                pt="A diferença entre os grupos é grande o bastante para importar.",
            ),
            slips.named(
                Text(en="A sure effect taken for a large one", pt="Efeito certo tomado por efeito grande"),
                Text(
                    en="The 95% counts every difference above zero, however tiny.",
                    pt="Os 95% incluem qualquer diferença acima de zero, por menor que seja.",
                ),
            ),
        ),
    ],
    hints=[
        Text(
            en="Each posterior describes the pass rate of a whole group. What does comparing them tell you?",
            pt="Cada distribuição descreve a proporção de aprovados de um grupo inteiro. O que a comparação diz?",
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


def a_supera_b(k_a, n_a, k_b, n_b):
    a = Beta(1 + k_a, 1 + n_a - k_a)
    b = Beta(1 + k_b, 1 + n_b - k_b)
    return probability_greater(a, b)


Code(
    "your-data.2",
    lesson="your-data",
    title=Text(en="Any two groups", pt="Dois grupos quaisquer"),
    function=a_beats_b,
    function_pt=a_supera_b,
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
        pt="""O grupo A teve `k_a` sucessos em `n_a` casos, e o grupo B, `k_b` em `n_b`. Escreva `a_supera_b`, a
        probabilidade de a proporção de A ser a maior, com distribuição a priori uniforme nos dois grupos. Se for
        sortear, faça pelo menos 20.000 sorteios.""",
    ),
    hints=[
        Text(
            en="Each posterior is `Beta(1 + successes, 1 + failures)`.",
            pt="Cada distribuição a posteriori é `Beta(1 + sucessos, 1 + fracassos)`.",
        ),
        Text(
            en="Subtract B's posterior from A's, and ask the result for `at_least(0)`.",
            pt="Subtraia a distribuição de B da de A, e peça ao resultado `at_least(0)`.",
        ),
    ],
    solution=Text(
        en="""Build each group's Beta, remembering that the failures are the cases minus the successes. Then
        `(a - b).at_least(0)` is the answer, and so is the share of draws in which A is higher. The code below uses
        pycore's `probability_greater`, which finds the same number without drawing.""",
        pt="""Monte a Beta de cada grupo, lembrando que os fracassos são os casos menos os sucessos. A resposta é
        `(a - b).at_least(0)`, ou a fração dos sorteios em que A é maior. O código abaixo usa `probability_greater`, do
        pycore, que chega ao mesmo número sem sortear.""",
    ),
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
        slips.exposure_ignored(
            lambda a, b, k: (a + k) / (b + 2),
            feedback=Text(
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
    for count, time in zip(counts, times):
        if count is not None:
            events += count
            exposure += time
    return events / exposure


def taxa_media(a, b, contagens, tempos):
    eventos, exposicao = a, b
    for contagem, tempo in zip(contagens, tempos):
        if contagem is not None:
            eventos += contagem
            exposicao += tempo
    return eventos / exposicao


Code(
    "your-data.4",
    lesson="your-data",
    title=Text(en="A rate, with gaps", pt="Uma taxa, com lacunas"),
    function=rate_mean,
    function_pt=taxa_media,
    inputs=[(1, 1, [3, 5], [2, 4]), (2, 1, [4, None, 6], [1, 5, 2]), (3, 2, [0, None, 2], [4, 3, 1])],
    slips=[
        gaps_for_zeros(lambda a, b, counts, times: rate_mean(a, b, [count or 0 for count in counts], times)),
        gaps_for_zeros(
            lambda a, b, counts, times: rate_mean(a, b, [count or None for count in counts], times),
            feedback=Text(
                en="You dropped the zeros too. A zero is an observation: test with `is None`.",
                pt="Você descartou também os zeros. Zero é uma observação: teste com `is None`.",
            ),
        ),
    ],
    prompt=Text(
        en="""Write `rate_mean`, the posterior mean of a rate from a Gamma(`a`, `b`) prior. Each of the `counts` was
        observed over the matching entry of `times`. A count of `None` means that nobody wrote it down.""",
        pt="""Escreva `taxa_media`, a média a posteriori de uma taxa cuja distribuição a priori é Gama(`a`, `b`).
        Cada uma das `contagens` foi observada durante o tempo correspondente em `tempos`. Uma contagem `None` significa
        que ninguém a anotou.""",
    ),
    hints=[
        Text(
            en="`for count, time in zip(counts, times):` goes through the rows, one pair at a time.",
            pt="`for contagem, tempo in zip(contagens, tempos):` percorre as linhas, um par de cada vez.",
        ),
        Text(
            en="Under `if count is not None:`, add the count to one running total and the time to another.",
            pt="Dentro de `if contagem is not None:`, some a contagem a um total e o tempo a outro.",
        ),
    ],
    solution=Text(
        en="""Start the two totals at the prior's numbers. A row with a count adds both its count and its time, even if
        the count is zero. A row with a gap adds neither, since we do not know what happened in that time. The mean is
        the events divided by the exposure.""",
        pt="""Comece os dois totais com os números da distribuição a priori. Uma linha com contagem soma a contagem e o
        tempo, mesmo que a contagem seja zero. Uma linha com lacuna não soma nada, pois não sabemos o que aconteceu
        naquele tempo. A média é o total de eventos dividido pela exposição.""",
    ),
)

Choice(
    "your-data.5",
    lesson="your-data",
    type="understanding",
    title=Text(en="A hundred times the data", pt="Cem vezes mais dados"),
    prompt=Text(
        en="""You ask some students how long they sleep. Then you ask 100 times as many, from the same population. What
        becomes about ten times narrower?""",
        pt="""Você pergunta a alguns estudantes quanto eles dormem. Depois pergunta a 100 vezes mais estudantes, da
        mesma população. O que fica umas dez vezes mais estreito?""",
    ),
    options=[
        Option(Text(en="The interval for the mean.", pt="O intervalo para a média."), right=True),
        Option(
            Text(en="The range that holds 90% of the students.", pt="A faixa que contém 90% dos estudantes."),
            slips.mean_for_prediction(
                feedback=Text(
                    en="People do not sleep more alike because you asked more of them.",
                    pt="As pessoas não passam a dormir de forma mais parecida porque você entrevistou mais gente.",
                )
            ),
        ),
        Option(
            Text(en="Both of those ranges.", pt="As duas faixas."),
            slips.mean_for_prediction(
                feedback=Text(
                    en="Only one of them measures your doubt. The other measures real differences between people.",
                    pt="Só uma delas mede a sua dúvida. A outra mede diferenças reais entre as pessoas.",
                )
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
    standalone=False,
    hints=[
        Text(
            en="Write one sentence each for the data, the model and its result, and your main doubt.",
            pt="Escreva uma frase para os dados, uma para o modelo e o resultado, e uma para a sua principal dúvida.",
        )
    ],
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
        en="""In an invented class of 80 students, 77 reported their usual hours of sleep. With a Normal model and a
        Normal(7, 1.5) prior for the mean, the average is 6.8 hours (90% credible interval: 6.6 to 7.0). The hours were
        reported, not measured, and the three who did not answer may sleep differently.""",
        pt="""Numa turma inventada de 80 estudantes, 77 informaram quantas horas costumam dormir. Com o modelo normal,
        e a Normal(7; 1,5) a priori para a média, a estimativa é de 6,8 horas (intervalo de credibilidade de 90%: 6,6 a
        7,0). As horas foram declaradas, não medidas, e os três que não responderam podem dormir de outro jeito.""",
    ),
)

COLUMNS = [
    Text(en="whether each egg hatched", pt="se cada ovo eclodiu"),
    Text(en="whether each dog has had its vaccine", pt="se cada cão foi vacinado"),
    Text(en="whether each seedling survived the dry season", pt="se cada muda sobreviveu à seca"),
    Text(en="how many snakes were seen on each walk", pt="quantas cobras foram vistas em cada caminhada"),
    Text(en="how many colonies grew on each Petri dish", pt="quantas colônias cresceram em cada placa de Petri"),
    Text(en="how many times a frog calls in each recording", pt="quantas vezes um sapo coaxa em cada gravação"),
    Text(en="the wingspan of each bat", pt="a envergadura de cada morcego"),
    Text(en="the pH of each stream", pt="o pH de cada riacho"),
    Text(en="the mass of each seed", pt="a massa de cada semente"),
]
KINDS = [
    Text(en="a yes or a no, so we estimate a proportion", pt="um sim ou um não, então estimamos uma proporção"),
    Text(
        en="a count of events with no fixed number of trials, so we estimate a rate",
        pt="uma contagem de eventos, sem número fixo de tentativas, então estimamos uma taxa",
    ),
    Text(en="a measurement, so we estimate a mean", pt="uma medida, então estimamos uma média"),
]

Choice(
    "your-data.7",
    lesson="your-data",
    type="modelling",
    title=Text(en="Which model?", pt="Qual modelo?"),
    given={"case": 3, "rows": 30},
    vary={"case": range(len(COLUMNS)), "rows": steps(20, 50, 5)},
    derived={"column": lambda case: COLUMNS[case], "kind": lambda case: KINDS[case // 3]},
    prompt=Text(
        en="Your spreadsheet has <<rows>> rows, and one column records <<column>>. Which analysis suits it?",
        pt="A sua planilha tem <<rows>> linhas, e uma coluna registra <<column>>. Qual análise serve para ela?",
    ),
    options=[
        Option(
            Text(en="A proportion, with the Beta.", pt="Uma proporção, com a Beta."),
            wrong_model,
            right=lambda case: case // 3 == 0,
        ),
        Option(
            Text(en="A rate, with the Poisson and the Gamma.", pt="Uma taxa, com a Poisson e a Gama."),
            wrong_model,
            right=lambda case: case // 3 == 1,
        ),
        Option(
            Text(en="A mean, with the Normal model.", pt="Uma média, com o modelo normal."),
            wrong_model,
            right=lambda case: case // 3 == 2,
        ),
    ],
    shuffle=False,
    hints=[
        Text(
            en="Imagine what is written in one row. Is it a word, a whole number, or a number with decimals?",
            pt="Imagine o que está escrito numa linha. É uma palavra, um número inteiro ou um número com decimais?",
        )
    ],
    solution=Text(en="Each row holds <<kind>>.", pt="Cada linha traz <<kind>>."),
)

Choice(
    "your-data.8",
    lesson="your-data",
    type="modelling",
    title=Text(en="Many leaves, few trees", pt="Muitas folhas, poucas árvores"),
    given={"trees": 6, "leaves": 50},
    vary={"trees": steps(5, 12), "leaves": steps(30, 100, 10)},
    prompt=Text(
        en="""You want the mean leaf length of a species of tree in a forest. You measure <<leaves>> leaves on each of
        <<trees>> trees, and the trees clearly differ from each other. What should go into the Normal model?""",
        pt="""Você quer o comprimento médio das folhas de uma espécie de árvore numa mata. Mede <<leaves>> folhas de
        cada uma de <<trees>> árvores, e as árvores são claramente diferentes entre si. O que deve entrar no modelo
        normal?""",
    ),
    options=[
        Option(
            Text(en="<<trees>> rows: each tree's average.", pt="<<trees>> linhas: a média de cada árvore."), right=True
        ),
        Option(
            Text(en="<<trees * leaves>> rows: every leaf.", pt="<<trees * leaves>> linhas: todas as folhas."),
            rows_not_independent,
        ),
        Option(
            Text(
                en="<<leaves>> rows: the leaves of the most typical tree.",
                pt="<<leaves>> linhas: as folhas da árvore mais típica.",
            ),
            rows_not_independent(
                feedback=Text(
                    en="That would describe one tree very well, and say nothing of how much trees differ.",
                    pt="Isso descreveria muito bem uma árvore, e não diria nada sobre o quanto as árvores diferem.",
                )
            ),
        ),
    ],
    hints=[
        Text(
            en="Which would tell you more about the forest: one more leaf, or one more tree?",
            pt="O que diria mais sobre a mata: uma folha a mais ou uma árvore a mais?",
        )
    ],
    solution=Text(
        en="""You have <<trees>> independent pieces of evidence about the forest, one from each tree. The many leaves
        only make each tree's average precise. Entering all <<trees * leaves>> would give an interval that is far too
        narrow.""",
        pt="""Você tem <<trees>> evidências independentes sobre a mata, uma de cada árvore. As muitas folhas só tornam
        precisa a média de cada árvore. Usar as <<trees * leaves>> daria um intervalo estreito demais.""",
    ),
)
