"""Link functions, and how to read a coefficient through one."""

import numpy as np

from posteriori.exercises import Choice, Code, Number, Option, Slip, Text, Written, slips, steps
from pycore import Binomial, Model, Normal, logistic, logit

Number(
    "glm.1",
    lesson="glm",
    title=Text(en="Bend it back", pt="Faça o caminho de volta"),
    given={"a": -1.2, "b": 0.5, "days": 3},
    vary={"a": steps(-2.4, -0.6, 0.2), "b": steps(0.2, 0.7, 0.1), "days": steps(2, 6)},
    derived={"line": lambda a, b, days: round(a + b * days, 9), "odds": lambda line: np.exp(line)},
    where=lambda line: 0.05 < line < 0.95,
    answer=lambda line: logistic(line),
    slips=[
        slips.link_scale(lambda line: line, see="glm#link"),
        slips.odds_for_probability(lambda odds: odds),
    ],
    prompt=Text(
        en=r"""In a logistic regression, the log-odds that a seed sprouts are $<<b>> \times \text{days} - <<-a>>$, where
        days is how long it was soaked. What is the probability that a seed soaked for <<days>> days sprouts?""",
        pt=r"""Numa regressão logística, a log-chance de uma semente germinar é $<<b>> \times \text{dias} - <<-a>>$, em
        que dias é o tempo que ela ficou de molho. Qual é a probabilidade de germinar após <<days>> dias de molho?""",
    ),
    hints=[
        Text(
            en="Work out the line. Raise $e$ to that power for the odds, and then divide by one plus the odds.",
            pt="Calcule a reta. Eleve $e$ a esse valor para ter a chance, e depois divida por um mais a chance.",
        ),
    ],
    solution=Text(
        en=r"""The log-odds are <<line>>, so the odds are $e^{<<line>>} \approx <<odds>>$. The probability is
        $<<odds>> / <<1 + odds>> \approx <<answer:3>>$.""",
        pt=r"""A log-chance é <<line>>, logo a chance é $e^{<<line>>} \approx <<odds>>$. A probabilidade é
        $<<odds>> / <<1 + odds>> \approx <<answer:3>>$.""",
    ),
)

Number(
    "glm.2",
    lesson="glm",
    title=Text(en="One gram heavier", pt="Um grama a mais"),
    given={"p": 0.4, "b": 0.5},
    vary={"p": steps(0.2, 0.6, 0.025), "b": steps(0.3, 0.7, 0.05)},
    derived={"before": lambda p: p / (1 - p), "after": lambda before, b: before * np.exp(b)},
    where=lambda p, b: p + b < 0.99 and p * np.exp(b) < 0.99,
    answer=lambda p, b: logistic(logit(p) + b),
    slips=[
        slips.link_scale(lambda p, b: p + b, see="glm#reading"),
        Slip(
            lambda p, b: p * np.exp(b),
            Text(
                en="$e^b$ multiplies the odds, not the probability. Go to odds, multiply, and come back.",
                pt="$e^b$ multiplica a chance, e não a probabilidade. Passe para chance, multiplique e volte.",
            ),
            Text(en="Odds ratio applied to a probability", pt="Razão de chances aplicada à probabilidade"),
        ),
    ],
    see="#reading",
    prompt=Text(
        en="""In a logistic regression of a chick's survival on its mass, the slope is <<b>> per gram. Chicks of 12 g
        survive with probability <<p>>. What is the probability for chicks of 13 g?""",
        pt="""Na regressão logística da sobrevivência de filhotes de ave sobre a massa, a inclinação é <<b>> por grama.
        Filhotes de 12 g sobrevivem com probabilidade <<p>>. Qual é a probabilidade para os de 13 g?""",
    ),
    hints=[
        Text(
            en="Turn <<p>> into odds. One more gram multiplies them by $e^{<<b>>}$.",
            pt="Transforme <<p>> em chance. Um grama a mais a multiplica por $e^{<<b>>}$.",
        ),
    ],
    solution=Text(
        en=r"""At 12 g the odds are $<<p>> / <<1 - p>> \approx <<before>>$. Times $e^{<<b>>}$, they become <<after>>.
        The probability is $<<after>> / <<1 + after>> \approx <<answer:3>>$.""",
        pt=r"""Com 12 g, a chance é $<<p>> / <<1 - p>> \approx <<before>>$. Vezes $e^{<<b>>}$, ela vai a <<after>>. A
        probabilidade é $<<after>> / <<1 + after>> \approx <<answer:3>>$.""",
    ),
)


def forecast(a_draws, b_draws, t):
    log_odds = np.array(a_draws) + np.array(b_draws) * (t - 20)
    odds = np.exp(log_odds)
    return (odds / (1 + odds)).mean()


def prever(sorteios_a, sorteios_b, t):
    log_chance = np.array(sorteios_a) + np.array(sorteios_b) * (t - 20)
    chance = np.exp(log_chance)
    return (chance / (1 + chance)).mean()


Code(
    "glm.3",
    lesson="glm",
    title=Text(en="A forecast from draws", pt="Uma previsão a partir de sorteios"),
    prompt=Text(
        en=r"""Two lists hold posterior draws of $a$ and of $b$, for the log-odds $a + b \times (t - 20)$. Write
        `forecast`, which works out each draw's probability at the temperature `t`, and returns the mean of those.
        `forecast([0, 1], [-0.5, -0.1], 25)` should give about `0.349`.""",
        pt=r"""Duas listas trazem sorteios a posteriori de $a$ e de $b$, para a log-chance $a + b \times (t - 20)$.
        Escreva `prever`, que calcula a probabilidade de cada sorteio na temperatura `t` e devolve a média delas.
        `prever([0, 1], [-0.5, -0.1], 25)` deve dar cerca de `0.349`.""",
    ),
    function=forecast,
    function_pt=prever,
    inputs=[([-0.5, -1.2, 0.1], [-0.2, -0.7, -0.4], 12), ([0, 1], [-0.5, -0.1], 25)],
    slips=[
        slips.link_scale(lambda a_draws, b_draws, t: np.mean(a_draws) + np.mean(b_draws) * (t - 20)),
        Slip(
            lambda a_draws, b_draws, t: logistic(np.mean(a_draws) + np.mean(b_draws) * (t - 20)),
            Text(
                en="You averaged first and bent afterwards, which forgets the uncertainty. Bend each draw first.",
                pt="Você tirou a média antes de converter, o que apaga a incerteza. Converta antes cada sorteio.",
            ),
            Text(en="Averaged before the link", pt="Média antes da ligação"),
            see="#numpy",
        ),
    ],
    hints=[
        Text(
            en="Make arrays with `np.array`, and the arithmetic goes draw by draw. Take `.mean()` last of all.",
            pt="Crie arrays com `np.array`, e as contas saem sorteio a sorteio. Deixe o `.mean()` para o fim.",
        ),
    ],
    solution=Text(
        en="The logistic function is curved, so the mean of the probabilities is not the probability of the mean.",
        pt="A função logística é curva, e por isso a média das probabilidades não é a probabilidade da média.",
    ),
)


def lethal_dose(dose, n, dead, seed=1):
    model = Model(
        a=Normal(0, 1.5),
        b=Normal(0, 0.5),
        p=lambda a, b, dose: logistic(a + b * (dose - 65)),
        dead=lambda n, p: Binomial(n, p),
    )
    posterior = model.update({"dose": dose, "n": n, "dead": dead}, seed=seed)
    return (65 - posterior["a"] / posterior["b"]).mean()


def dose_letal(dose, n, mortos, seed=1):
    modelo = Model(
        a=Normal(0, 1.5),
        b=Normal(0, 0.5),
        p=lambda a, b, dose: logistic(a + b * (dose - 65)),
        mortos=lambda n, p: Binomial(n, p),
    )
    posteriori = modelo.update({"dose": dose, "n": n, "mortos": mortos}, seed=seed)
    return (65 - posteriori["a"] / posteriori["b"]).mean()


def where_the_line_reaches(level, dose, n, dead):
    """By weighted least squares on the observed log-odds, which is near enough to recognise a slip."""
    share = np.add(dead, 0.5) / np.add(n, 1)
    slope, intercept = np.polyfit(dose, logit(share), 1, w=np.sqrt(n * share * (1 - share)))
    return (level - intercept) / slope


Code(
    "glm.4",
    lesson="glm",
    type="challenge",
    title=Text(en="The dose that kills half", pt="A dose que mata a metade"),
    prompt=Text(
        en=r"""Batches of beetles were exposed to an insecticide. Three lists have one item for each batch: `dose`, in
        mg per litre; `n`, the number of beetles; and `dead`, how many died. Write `lethal_dose`, which returns the
        posterior mean of the dose at which half die, known as the LD50.

        Use the log-odds $a + b \times (\text{dose} - 65)$, with the priors `Normal(0, 1.5)` for $a$ and
        `Normal(0, 0.5)` for $b$. Any seed will do. The first test has the data of Bliss (1935), and the second is
        invented.""",
        pt=r"""Lotes de besouros foram expostos a um inseticida. Três listas têm um item por lote: `dose`, em mg por
        litro; `n`, o número de besouros; e `mortos`, quantos morreram. Escreva `dose_letal`, que devolve a média a
        posteriori da dose que mata a metade, a chamada DL50.

        Use a log-chance $a + b \times (\text{dose} - 65)$, com as prioris `Normal(0, 1.5)` para $a$ e
        `Normal(0, 0.5)` para $b$. Qualquer semente serve. O primeiro teste traz os dados de Bliss (1935), e o segundo é
        inventado.""",
    ),
    function=lethal_dose,
    function_pt=dose_letal,
    inputs=[
        (
            [49.1, 53.0, 56.9, 60.8, 64.8, 68.7, 72.6, 76.5],
            [59, 60, 62, 56, 63, 59, 62, 60],
            [6, 13, 18, 28, 52, 53, 61, 60],
        ),
        ([55, 62, 69, 76, 83], [50, 50, 50, 50, 50], [4, 11, 22, 37, 45]),
    ],
    seeds=3,
    tolerance=0.5,
    seconds=30,
    slips=[
        slips.link_scale(
            lambda dose, n, dead: where_the_line_reaches(0.5, dose, n, dead),
            feedback=Text(
                en="You set the line to 0.5. The line is in log-odds, where a probability of one half is 0.",
                pt="Você igualou a reta a 0,5. Mas a reta dá a log-chance, que vale 0 quando a probabilidade é 0,5.",
            ),
        ),
        Slip(
            lambda dose, n, dead: where_the_line_reaches(0, dose, n, dead) - 65,
            Text(
                en="That is the distance from 65. Add the centre back.", pt="Essa é a distância até 65. Some o centro."
            ),
            Text(en="Centring forgotten", pt="Centralização esquecida"),
        ),
    ],
    hints=[
        Text(
            en="Start from the model of the seals. The outcome is now `dead=lambda n, p: Binomial(n, p)`.",
            pt="Parta do modelo dos anéis. A resposta agora é `mortos=lambda n, p: Binomial(n, p)`.",
        ),
        Text(
            en="Half die where the log-odds are 0. Solve that for the dose, and work it out draw by draw.",
            pt="A metade morre onde a log-chance é 0. Isole a dose nessa equação e calcule-a sorteio a sorteio.",
        ),
        Text(
            en='The dose is $65 - a/b$. In Python, `posterior["a"] / posterior["b"]` divides draw by draw.',
            pt='A dose é $65 - a/b$. Em Python, `posteriori["a"] / posteriori["b"]` divide sorteio a sorteio.',
        ),
    ],
    solution=Text(
        en=r"Setting $a + b \times (\text{dose} - 65) = 0$ gives a dose of $65 - a/b$, and each draw has its own.",
        pt=r"De $a + b \times (\text{dose} - 65) = 0$ sai a dose $65 - a/b$, e cada sorteio tem a sua.",
    ),
)

Number(
    "glm.5",
    lesson="glm",
    title=Text(en="A smaller fragment of forest", pt="Um fragmento de mata menor"),
    given={"b": 0.2, "species": 120, "halvings": 3},
    vary={"b": [0.15, 0.18, 0.2, 0.22, 0.25], "species": steps(80, 200, 20), "halvings": [2, 3, 4]},
    answer=lambda b, species, halvings: species * np.exp(-b * halvings),
    unit="number",
    slips=[
        slips.link_scale(lambda b, species, halvings: species - b * halvings, see="glm#poisson"),
        Slip(
            lambda b, species: species * np.exp(-b),
            Text(
                en="That is for one halving. This fragment is <<halvings>> halvings smaller.",
                pt="Isso vale para metade da área. Neste fragmento, a área caiu pela metade <<halvings>> vezes.",
            ),
            Text(en="A factor applied only once", pt="Fator aplicado uma vez só"),
        ),
        Slip(
            lambda species, halvings: species / 2**halvings,
            Text(
                en="The area falls by that much, but the species do not. Each halving divides them by $e^b$.",
                pt="Quem cai nessa proporção é a área, e não as espécies. Cada corte pela metade as divide por $e^b$.",
            ),
            Text(
                en="Outcome taken as proportional to the predictor", pt="Resposta tomada como proporcional à preditora"
            ),
        ),
    ],
    prompt=Text(
        en="""In an invented Poisson regression for birds in fragments of Atlantic Forest, the slope is <<b>> for each
        doubling of area. Fragments of <<100 * 2**halvings>> hectares have <<species>> species on average. How many do
        you expect in one of 100 hectares?""",
        pt="""Numa regressão de Poisson inventada, para aves em fragmentos de Mata Atlântica, a inclinação é <<b>> por
        duplicação da área. Fragmentos de <<100 * 2**halvings>> hectares têm, em média, <<species>> espécies. Quantas
        você espera num de 100 hectares?""",
    ),
    hints=[
        Text(
            en="How many times must you halve the area to reach 100? Each time divides the mean by $e^{<<b>>}$.",
            pt="""Quantas vezes é preciso dividir a área por 2 para chegar a 100? Cada vez divide a média por
            $e^{<<b>>}$.""",
        ),
    ],
    solution=Text(
        en=r"""It has <<halvings>> doublings fewer, so the logarithm of the mean is <<b * halvings>> lower. The mean is
        $<<species>> \times e^{-<<b * halvings>>} \approx <<answer:3>>$.""",
        pt=r"""São <<halvings>> duplicações a menos, e o logaritmo da média cai <<b * halvings>>. A média é
        $<<species>> \times e^{-<<b * halvings>>} \approx <<answer:3>>$.""",
    ),
)

OUTCOMES = [
    ("share", Text(en="how many of 20 eggs hatch", pt="quantos de 20 ovos eclodem")),
    ("count", Text(en="how many bees visit a flower in an hour", pt="quantas abelhas visitam uma flor em uma hora")),
    ("measure", Text(en="the length of an adult fly's wing", pt="o comprimento da asa de uma mosca adulta")),
    ("share", Text(en="how many of 50 seeds sprout", pt="quantas de 50 sementes germinam")),
    ("count", Text(en="how many moths come to a lamp in a night", pt="quantas mariposas vêm a uma lâmpada numa noite")),
    ("measure", Text(en="a lizard's running speed", pt="a velocidade de corrida de um lagarto")),
    ("share", Text(en="how many of 30 larvae survive", pt="quantas de 30 larvas sobrevivem")),
]
PREDICTORS = [
    Text(en="the temperature", pt="da temperatura"),
    Text(en="the humidity", pt="da umidade"),
    Text(en="the altitude", pt="da altitude"),
    Text(en="the latitude", pt="da latitude"),
    Text(en="the month's rainfall", pt="da chuva do mês"),
]

Choice(
    "glm.6",
    lesson="glm",
    type="modelling",
    title=Text(en="Choose the model", pt="Escolha o modelo"),
    given={"case": 0, "using": 0},
    vary={"case": range(len(OUTCOMES)), "using": range(len(PREDICTORS))},
    variants=16,
    derived={"outcome": lambda case: OUTCOMES[case][1], "predictor": lambda using: PREDICTORS[using]},
    prompt=Text(
        en="You want to predict <<outcome>> from <<predictor>>. Which model is the natural one to start with?",
        pt="Você quer prever <<outcome>> a partir <<predictor>>. Por qual modelo é natural começar?",
    ),
    options=[
        Option(
            Text(en="Binomial, with a logit link", pt="Binomial, com ligação logito"),
            Text(
                en="The binomial counts successes in a known number of trials, and here there is no such number.",
                pt="A binomial conta sucessos num número conhecido de tentativas, e aqui não existe esse número.",
            ),
            right=lambda case: OUTCOMES[case][0] == "share",
        ),
        Option(
            Text(en="Poisson, with a log link", pt="Poisson, com ligação log"),
            Text(
                en="The Poisson is for whole numbers that have no ceiling. Is this one?",
                pt="A Poisson é para números inteiros que não têm teto. É o caso?",
            ),
            right=lambda case: OUTCOMES[case][0] == "count",
        ),
        Option(
            Text(en="Normal, with no link", pt="Normal, sem ligação"),
            Text(
                en="A Normal model could predict fractions, and numbers below zero, for this count.",
                pt="Um modelo normal poderia prever frações e números negativos para essa contagem.",
            ),
            right=lambda case: OUTCOMES[case][0] == "measure",
        ),
    ],
    hints=[Text(en="Is it counted or measured? Has it a ceiling?", pt="Isso se conta ou se mede? Tem teto?")],
    solution=Text(
        en="""Ask which values the outcome can take. A count out of a known total is binomial, a count with no ceiling
        is Poisson, and a measurement is Normal.""",
        pt="""Pergunte que valores a resposta pode assumir. Contagem dentro de um total conhecido pede a binomial;
        contagem sem teto, a Poisson; e medida, a normal.""",
    ),
)

Written(
    "glm.7",
    lesson="glm",
    type="understanding",
    title=Text(en="The launches that went well", pt="Os lançamentos que deram certo"),
    prompt=Text(
        en="""The seven shuttle launches with damage took place at about 12, 14, 14, 17, 21, 21 and 24 °C. Somebody
        lists only those, and says: "Damage happens in the cold and in the warm, so temperature does not matter." What
        is missing? What would a logistic regression on those seven rows learn?""",
        pt="""Os sete lançamentos do ônibus espacial com dano ocorreram a cerca de 12, 14, 14, 17, 21, 21 e 24 °C.
        Alguém lista só esses e diz: "Há dano no frio e no calor, logo a temperatura não importa." O que está
        faltando? O que uma regressão logística aprenderia com essas sete linhas?""",
    ),
    hints=[Text(en="A proportion needs a denominator.", pt="Toda proporção precisa de um denominador.")],
    points=[
        Text(en="The launches with no damage are missing.", pt="Faltam os lançamentos sem dano."),
        Text(
            en="We need the share of launches with damage, at each temperature.",
            pt="Precisamos da proporção de lançamentos com dano em cada temperatura.",
        ),
        Text(
            en="With only 1s, the model finds a high probability at every temperature in the list.",
            pt="Só com valores 1, o modelo acha probabilidade alta em todas as temperaturas da lista.",
        ),
    ],
    solution=Text(
        en="""The other 16 launches had no damage, and every one was on a warm day. With them, damage occurred in 4 of 4
        launches below 18 °C, and in 3 of 19 above. Without them every outcome is 1, so the model can only conclude
        that damage is likely at all those temperatures. Choosing rows by their outcome has erased the pattern.""",
        pt="""Os outros 16 lançamentos não tiveram dano, e todos foram em dias quentes. Contando com eles, houve dano em
        4 de 4 lançamentos abaixo de 18 °C e em 3 de 19 acima. Sem eles, toda resposta é 1, e o modelo só pode concluir
        que o dano é provável em todas essas temperaturas. Escolher as linhas pela resposta apagou o padrão.""",
    ),
)
