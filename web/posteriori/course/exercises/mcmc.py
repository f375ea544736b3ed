"""Why grids fail, the Metropolis rule, and when to trust a chain."""
# Students read these solutions, and `zip` is taught without `strict`.
# ruff: noqa: B905

import numpy as np

from posteriori.exercises import Choice, Code, FalseStep, Number, Option, Proof, Slip, Text, Written, slips, steps

only_uphill = slips.named(
    Text(en="Every move down refused", pt="Toda descida recusada"),
    Text(
        en="""A move down is accepted sometimes, with probability equal to the ratio of the heights. A chain that only
        climbed would find the peak and stay there.""",
        pt="""Uma descida é aceita às vezes, com probabilidade igual à razão das alturas. Uma cadeia que só subisse
        acharia o pico e ficaria por lá.""",
    ),
    see="mcmc#rule",
)
all_draws_counted = slips.named(
    Text(en="All draws taken as effective", pt="Todos os sorteios tomados como efetivos"),
    Text(
        en="Neighbouring draws of a chain are alike, so they are not worth that many. Use the effective draws.",
        pt="Sorteios vizinhos numa cadeia se parecem e não valem tudo isso. Use os sorteios efetivos.",
    ),
    see="mcmc#effective",
)

Number(
    "mcmc.1",
    lesson="mcmc",
    title=Text(en="The size of a grid", pt="O tamanho de uma grade"),
    given={"values": 20, "unknowns": 6},
    vary={"values": steps(10, 100, 5), "unknowns": steps(4, 7)},
    answer=lambda values, unknowns: values**unknowns / 1e6,
    unit="number",
    slips=[
        Slip(
            lambda values, unknowns: values * unknowns / 1e6,
            Text(
                en="That adds <<values>> points for each unknown. Each unknown *multiplies* the points by <<values>>.",
                pt="Assim cada incógnita soma <<values>> pontos. Cada uma *multiplica* os pontos por <<values>>.",
            ),
            Text(en="Grid sizes added", pt="Tamanhos de grade somados"),
        ),
        Slip(
            lambda values, unknowns: values**unknowns,
            Text(
                en="That is the number of combinations. Now divide by how many the phone does in a second.",
                pt="Esse é o número de combinações. Falta dividir por quantas o celular faz em um segundo.",
            ),
            Text(en="Points given for time", pt="Pontos no lugar do tempo"),
        ),
    ],
    prompt=Text(
        en="""A model has <<unknowns>> unknowns, and you give each a grid of <<values>> values. Your phone works out a
        million combinations a second. How many seconds does the whole grid take?""",
        pt="""Um modelo tem <<unknowns>> incógnitas, e você dá a cada uma delas uma grade de <<values>> valores. O seu
        celular calcula um milhão de combinações por segundo. Quantos segundos leva a grade inteira?""",
    ),
    hints=[
        Text(
            en="How many combinations are there with two unknowns? And with three?",
            pt="Quantas combinações há com duas incógnitas? E com três?",
        ),
    ],
    solution=Text(
        en=r"""There are $<<values>>^{<<unknowns>>}$ combinations. Dividing by a million, the seconds come to
        <<answer>>. One more unknown would take <<values>> times as long.""",
        pt=r"""São $<<values>>^{<<unknowns>>}$ combinações. Dividindo por um milhão, o tempo em segundos dá
        <<answer>>. Com mais uma incógnita, ele seria multiplicado por <<values>>.""",
    ),
)

Number(
    "mcmc.2",
    lesson="mcmc",
    title=Text(en="Will it move?", pt="A cadeia anda?"),
    given={"k": 4, "n": 6, "current": 0.6, "proposal": 0.4},
    vary={"k": steps(2, 6), "n": steps(5, 9), "current": steps(0.3, 0.7, 0.1), "proposal": steps(0.2, 0.8, 0.1)},
    derived={
        "here": lambda k, n, current: current**k * (1 - current) ** (n - k),
        "there": lambda k, n, proposal: proposal**k * (1 - proposal) ** (n - k),
    },
    where=lambda k, n, here, there: k < n - 1 and 0.15 < there / here < 0.85,
    answer=lambda here, there: there / here,
    slips=[
        only_uphill(lambda: 0),
        Slip(
            lambda: 1,
            Text(
                en="Only a move up is certain. Put the proposal's height on top of the ratio: here it is the lower.",
                pt="Só a subida é garantida. Na razão, a altura da proposta vai em cima, e aqui ela é a menor.",
            ),
            Text(en="Ratio of heights upside down", pt="Razão das alturas invertida"),
        ),
        Slip(
            lambda there: there,
            Text(
                en="That is the height at the proposal. Divide it by the height at the current value.",
                pt="Essa é a altura da proposta. Falta dividir pela altura do valor atual.",
            ),
            Text(en="A height given for the ratio", pt="Altura no lugar da razão"),
        ),
    ],
    prompt=Text(
        en="""Of <<n>> seeds, <<k>> sprouted. The prior for the probability of sprouting, $p$, is flat. A Metropolis
        chain is at $p = <<current>>$ and proposes $p = <<proposal>>$. What is the probability that it moves?""",
        pt="""De <<n>> sementes, <<k>> germinaram. A probabilidade de germinar, $p$, tem priori uniforme. Uma cadeia de
        Metropolis está em $p = <<current>>$ e propõe $p = <<proposal>>$. Qual é a probabilidade de ela aceitar?""",
    ),
    hints=[
        Text(
            en="The height is $h(p) = p^{<<k>>}(1-p)^{<<n - k>>}$. Work it out at both values.",
            pt="A altura é $h(p) = p^{<<k>>}(1-p)^{<<n - k>>}$. Calcule-a nos dois valores.",
        ),
    ],
    solution=Text(
        en=r"""With $h(p) = p^{<<k>>}(1-p)^{<<n - k>>}$, the ratio is

        $$\frac{h(<<proposal>>)}{h(<<current>>)} = \frac{<<there>>}{<<here>>} \approx <<answer:3>>.$$

        It is below 1, so the move goes down, and the ratio is the probability of making it.""",
        pt=r"""Com $h(p) = p^{<<k>>}(1-p)^{<<n - k>>}$, a razão é

        $$\frac{h(<<proposal>>)}{h(<<current>>)} = \frac{<<there>>}{<<here>>} \approx <<answer:3>>.$$

        Ela é menor que 1: trata-se de uma descida, e a razão é a probabilidade de aceitá-la.""",
    ),
)

Proof(
    "mcmc.3",
    lesson="mcmc",
    type="proof",
    title=Text(en="The traffic balances", pt="O trânsito se equilibra"),
    prompt=Text(
        en="""Two places have heights $a$ and $b$, with $a > b$. The numbers of Metropolis walkers there are in
        proportion to the heights: $ca$ and $cb$, that is, some number $c$ times each height. Each walker proposes the
        other place. Show that, on average, the numbers do not change.""",
        pt="""Dois lugares têm alturas $a$ e $b$, com $a > b$. As quantidades de andarilhos de Metropolis neles são
        proporcionais às alturas: $ca$ e $cb$, isto é, um mesmo número $c$ vezes cada altura. Cada andarilho propõe o
        outro lugar. Mostre que, em média, as quantidades não mudam.""",
    ),
    steps=[
        [
            Text(
                en="A move down is accepted with probability $b/a$.", pt="A descida é aceita com probabilidade $b/a$."
            ),
            Text(en="A move up is always accepted.", pt="A subida é sempre aceita."),
        ],
        Text(
            en=r"With those probabilities, $ca \times b/a$ walkers go down, and $cb \times 1$ go up.",
            pt=r"Com essas probabilidades, $ca \times b/a$ andarilhos descem, e $cb \times 1$ sobem.",
        ),
        Text(en="Both of those products equal $cb$.", pt="Esses dois produtos valem $cb$."),
        Text(en="So each place gains as many as it loses.", pt="Logo, cada lugar ganha tantos quantos perde."),
    ],
    false_steps=[
        FalseStep(Text(en="No walker leaves the higher place.", pt="Ninguém sai do lugar mais alto."), only_uphill),
    ],
    hints=[
        Text(en="Start from what the rule says of each direction.", pt="Comece pelo que a regra diz de cada sentido.")
    ],
    solution=Text(
        en=r"""The higher place has more walkers, but each is less likely to leave, and the two effects cancel:
        $ca \times b/a = cb$ go down. All $cb$ at the lower place go up. A crowd in proportion to the heights
        therefore stays so.""",
        pt=r"""O lugar mais alto tem mais andarilhos, mas cada um tem menor probabilidade de sair, e os dois efeitos se
        compensam: descem $ca \times b/a = cb$. Do lugar mais baixo, sobem todos os $cb$. Assim, uma multidão
        proporcional às alturas continua proporcional a elas.""",
    ),
)


def height(p):
    return p**6 * (1 - p) ** 3


def follow(current, proposals, u_values):
    chain = []
    for proposal, u in zip(proposals, u_values):
        if u < height(proposal) / height(current):
            current = proposal
        chain.append(current)
    return chain


def altura(p):
    return p**6 * (1 - p) ** 3


def seguir(atual, propostas, valores_de_u):
    cadeia = []
    for proposta, u in zip(propostas, valores_de_u):
        if u < altura(proposta) / altura(atual):
            atual = proposta
        cadeia.append(atual)
    return cadeia


Code(
    "mcmc.4",
    lesson="mcmc",
    title=Text(en="Mend a chain", pt="Conserte uma cadeia"),
    prompt=Text(
        en="""`follow` should do Metropolis steps for the globe, from `current`, with the proposals and the values of
        $u$ given in two lists. It should return what the chain writes down: as in the worked example,
        `follow(0.5, [0.6, 0.8, 0.4], [0.55, 0.91, 0.12])` should give `[0.6, 0.6, 0.4]`. The code has **two** mistakes.
        Mend them.""",
        pt="""`seguir` deveria dar passos de Metropolis para o globo, partindo de `atual`, com as propostas e os valores
        de $u$ dados em duas listas, e devolver o que a cadeia anota. Como no exemplo resolvido,
        `seguir(0.5, [0.6, 0.8, 0.4], [0.55, 0.91, 0.12])` deve dar `[0.6, 0.6, 0.4]`. O código tem **dois** erros.
        Conserte-os.""",
    ),
    function=follow,
    function_pt=seguir,
    starter=Text(
        en="""
        def height(p):
            return p**6 * (1 - p) ** 3


        def follow(current, proposals, u_values):
            chain = []
            for proposal, u in zip(proposals, u_values):
                if 1 < height(proposal) / height(current):
                    current = proposal
                    chain.append(current)
            return chain
        """,
        pt="""
        def altura(p):
            return p**6 * (1 - p) ** 3


        def seguir(atual, propostas, valores_de_u):
            cadeia = []
            for proposta, u in zip(propostas, valores_de_u):
                if 1 < altura(proposta) / altura(atual):
                    atual = proposta
                    cadeia.append(atual)
            return cadeia
        """,
    ),
    inputs=[
        (0.5, [0.6, 0.8, 0.4], [0.55, 0.91, 0.12]),
        (0.3, [0.1, 0.45, 0.7, 0.9, 0.55], [0.5, 0.99, 0.3, 0.6, 0.4]),
    ],
    slips=[
        only_uphill(lambda current, proposals, u_values: follow(current, proposals, [1] * len(u_values))),
        Slip(
            lambda current, proposals, u_values: list(
                dict.fromkeys(p for p in follow(current, proposals, u_values) if p != current)
            ),
            Text(
                en="The chain must write down its position at every step, even when the proposal is refused.",
                pt="A cadeia tem de anotar a posição em todos os passos, mesmo quando a proposta é recusada.",
            ),
            Text(en="Refused steps not written down", pt="Passos recusados não anotados"),
            see="#rule",
        ),
    ],
    hints=[
        Text(en="The value `u` is never used. Where should it be?", pt="O valor `u` nunca é usado. Onde ele entra?"),
        Text(
            en="A line indented under `if` runs only when the chain moves. Which line should run at every step?",
            pt="Uma linha recuada sob o `if` só roda quando a cadeia anda. Qual linha deveria rodar em todo passo?",
        ),
    ],
    solution=Text(
        en="Compare the ratio with `u`, not with 1, and move the `append` out of the `if`.",
        pt="Compare a razão com `u`, e não com 1, e tire o `append` de dentro do `if`.",
    ),
)

Choice(
    "mcmc.5",
    lesson="mcmc",
    type="understanding",
    title=Text(en="Ready to report?", pt="Pode ir para o relatório?"),
    given={"r_hat": 1.32, "effective": 14, "draws": 8000},
    vary={"r_hat": steps(1.15, 1.6, 0.05), "effective": steps(8, 20, 2), "draws": [4000, 8000, 20000]},
    prompt=Text(
        en="""Four chains give <<draws>> draws of a growth rate in all, and its interval is pleasingly narrow. R-hat is
        <<r_hat>>, and there are <<effective>> effective draws. What should you do?""",
        pt="""Quatro cadeias dão, ao todo, <<draws>> sorteios de uma taxa de crescimento, com um intervalo bem estreito.
        O R-chapéu é <<r_hat>>, e há <<effective>> sorteios efetivos. O que você deve fazer?""",
    ),
    options=[
        Option(
            Text(
                en="Report nothing yet, and look at the trace plot to find out why the chains disagree.",
                pt="Não relatar nada ainda e procurar no gráfico de traço por que as cadeias discordam.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="Report the interval, since R-hat is close enough to 1.",
                pt="Relatar o intervalo, já que o R-chapéu está perto o bastante de 1.",
            ),
            slips.unconverged_chain(see="mcmc#trust"),
        ),
        Option(
            Text(
                en="Report the interval, since <<draws>> draws are far more than the 400 that are needed.",
                pt="Relatar o intervalo, já que <<draws>> sorteios são muito mais que os 400 necessários.",
            ),
            all_draws_counted,
        ),
        Option(
            Text(
                en="Keep the chain that looks steadiest, and report the interval from that chain alone.",
                pt="Ficar com a cadeia que parece mais estável e relatar o intervalo só dela.",
            ),
            Text(
                en="A chain that is stuck looks steady too. Dropping the others hides the warning, not the problem.",
                pt="Uma cadeia presa também parece estável. Descartar as outras só esconde o aviso do problema.",
            ),
        ),
    ],
    hints=[Text(en="What limits did we set for the two figures?", pt="Que limites fixamos para os dois números?")],
    solution=Text(
        en="""Both checks fail: <<r_hat>> is well above 1.01, and <<effective>> is far below 400. These draws do not
        describe the posterior, so their interval means nothing, however narrow it is.""",
        pt="""As duas checagens falham: <<r_hat>> está bem acima de 1,01, e <<effective>> está muito abaixo de 400.
        Esses sorteios não descrevem a distribuição a posteriori, e o intervalo nada vale, por mais estreito que
        seja.""",
    ),
)

Number(
    "mcmc.6",
    lesson="mcmc",
    title=Text(en="How much is luck?", pt="Quanto é sorte?"),
    given={"sd": 45, "draws": 10000, "effective": 900},
    vary={"sd": steps(20, 90, 5), "draws": [8000, 10000, 20000], "effective": [400, 625, 900, 1600]},
    answer=lambda sd, effective: sd / effective**0.5,
    unit="number",
    slips=[
        all_draws_counted(lambda sd, draws: sd / draws**0.5),
        Slip(
            lambda sd, effective: sd / effective,
            Text(
                en="Divide by the square root of the effective draws.",
                pt="Divida pela raiz quadrada do número de sorteios efetivos.",
            ),
            Text(en="Square root left out", pt="Raiz quadrada esquecida"),
        ),
    ],
    prompt=Text(
        en="""The posterior for the mean mass of some penguins has an sd of <<sd>> g. Your chains have <<draws>> draws,
        worth <<effective>> effective draws. What is the simulation error of the posterior mean, in grams?""",
        pt="""A massa média de certos pinguins tem desvio padrão a posteriori de <<sd>> g. As suas cadeias têm <<draws>>
        sorteios, que valem <<effective>> sorteios efetivos. Qual é o erro de simulação da média, em gramas?""",
    ),
    hints=[
        Text(
            en="Which of the two counts says how many independent draws you have, in effect?",
            pt="Qual das duas contagens diz quantos sorteios independentes você tem, na prática?",
        ),
    ],
    solution=Text(
        en=r"""$<<sd>> / \sqrt{<<effective>>} \approx <<answer:3>>$ g. Another seed would move the mean by roughly that
        much, which is little beside the <<sd>> g of uncertainty that the data leave.""",
        pt=r"""$<<sd>> / \sqrt{<<effective>>} \approx <<answer:3>>$ g. Outra semente mudaria a média mais ou menos nessa
        medida, o que é pouco perto dos <<sd>> g de incerteza que os dados deixam.""",
    ),
)


def rate_height(rate, seen, nights):
    if rate <= 0:
        return 0
    return np.exp(-rate) * rate**seen * np.exp(-rate * nights)


def rate_posterior(seen, nights, seed=1):
    rng = np.random.default_rng(seed)
    current = 1
    chain = []
    while len(chain) < 5000:
        proposal = rng.normal(current, 1)
        there = rate_height(proposal, seen, nights)
        here = rate_height(current, seen, nights)
        if rng.uniform() < there / here:
            current = proposal
        chain.append(current)
    kept = np.array(chain[500:])
    return kept.mean(), kept.std()


def altura_da_taxa(taxa, tatus, noites):
    if taxa <= 0:
        return 0
    return np.exp(-taxa) * taxa**tatus * np.exp(-taxa * noites)


def posteriori_da_taxa(tatus, noites, seed=1):
    rng = np.random.default_rng(seed)
    atual = 1
    cadeia = []
    while len(cadeia) < 5000:
        proposta = rng.normal(atual, 1)
        nova = altura_da_taxa(proposta, tatus, noites)
        antiga = altura_da_taxa(atual, tatus, noites)
        if rng.uniform() < nova / antiga:
            atual = proposta
        cadeia.append(atual)
    guardados = np.array(cadeia[500:])
    return guardados.mean(), guardados.std()


Code(
    "mcmc.7",
    lesson="mcmc",
    type="challenge",
    title=Text(en="A Metropolis of your own", pt="Um Metropolis todo seu"),
    prompt=Text(
        en="""A camera trap records armadillos on a trail. `seen` is how many it saw, and `nights` is how many
        nights it was on. For a positive `rate` per night, the prior density is `np.exp(-rate)`, and the Poisson
        likelihood is proportional to `rate**seen * np.exp(-rate * nights)`.

        Write `rate_posterior`, which runs a Metropolis chain and returns two numbers: the mean of its draws and their
        standard deviation. Start at 1, and take at least 5,000 steps of size 1, with any seed. Your answer cannot see
        the lesson's cells, so copy into it whatever you need.""",
        pt="""Uma armadilha fotográfica registra tatus numa trilha. `tatus` é quantos ela viu, e `noites`, o número de
        noites em que ela ficou ligada. Para uma `taxa` positiva por noite, a densidade a priori é `np.exp(-taxa)`, e a
        verossimilhança de Poisson é proporcional a `taxa**tatus * np.exp(-taxa * noites)`.

        Escreva `posteriori_da_taxa`, que roda uma cadeia de Metropolis e devolve dois números: a média dos sorteios e o
        desvio padrão deles. Parta de 1 e dê pelo menos 5.000 passos de tamanho 1, com qualquer semente. A sua resposta
        não enxerga as células da lição: copie para ela o que for usar.""",
    ),
    function=rate_posterior,
    function_pt=posteriori_da_taxa,
    inputs=[(7, 2), (2, 4)],
    seeds=5,
    tolerance=[0.35, 0.3],
    seconds=20,
    slips=[
        slips.prior_ignored(lambda seen, nights: ((seen + 1) / nights, (seen + 1) ** 0.5 / nights)),
        only_uphill(lambda seen, nights: (seen / (nights + 1), 0)),
    ],
    hints=[
        Text(
            en="First write a function for the height: prior times likelihood, and zero unless the rate is positive.",
            pt="Comece por uma função para a altura: priori vezes verossimilhança, e zero se a taxa não for positiva.",
        ),
        Text(
            en="Propose, compare, decide, write down. Turn the chain into an array, for `.mean()` and `.std()`.",
            pt="Proponha, compare, decida, anote. Transforme a cadeia num array, para usar `.mean()` e `.std()`.",
        ),
    ],
    solution=Text(
        en="""Only the height differs from the globe's. This one drops 500 steps as warm-up. You can check it, because
        the exact posterior is a Gamma, with mean `(seen + 1) / (nights + 1)`.""",
        pt="""Em relação ao globo, só a altura muda. Esta solução descarta 500 passos de aquecimento. Dá para conferir,
        pois a distribuição a posteriori exata é uma Gama, de média `(tatus + 1) / (noites + 1)`.""",
    ),
)

Written(
    "mcmc.8",
    lesson="mcmc",
    type="understanding",
    title=Text(en="A million draws", pt="Um milhão de sorteios"),
    prompt=Text(
        en="""A classmate weighed five frogs. Her chains have converged, but she finds the interval for the mean mass
        too wide. She plans to run them overnight, for a million draws, to narrow it. What will happen, and what would
        you advise?""",
        pt="""Uma colega pesou cinco rãs. As cadeias dela convergiram, mas ela acha largo demais o intervalo da massa
        média. Para estreitá-lo, pretende deixar o computador ligado a noite toda e fazer um milhão de sorteios. O que
        vai acontecer, e o que você aconselharia?""",
    ),
    hints=[Text(en="Does a draw tell her anything new about frogs?", pt="Um sorteio diz algo de novo sobre as rãs?")],
    points=[
        Text(en="The interval will stay almost the same.", pt="O intervalo vai ficar praticamente igual."),
        Text(en="More draws reduce only the simulation error.", pt="Mais sorteios só reduzem o erro de simulação."),
        Text(en="To narrow it, she must weigh more frogs.", pt="Para estreitá-lo, é preciso pesar mais rãs."),
    ],
    solution=Text(
        en="""The model and the five frogs fix the posterior, and the chains only draw a picture of it. A million draws
        give a sharper picture of the same wide posterior: the ends of the interval will change less from seed to seed,
        but will be no closer together. She should spend the night weighing frogs.""",
        pt="""Quem determina a distribuição a posteriori são o modelo e as cinco rãs; as cadeias apenas tiram um retrato
        dela. Um milhão de sorteios dá um retrato mais nítido da mesma distribuição larga: as pontas do intervalo vão
        variar menos de uma semente para outra, mas não vão se aproximar. Melhor passar a noite pesando rãs.""",
    ),
)
