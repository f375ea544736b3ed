"""Reading a line, scoring it, and the two intervals around it."""
# Students read these solutions, and `zip` is taught without `strict`.
# ruff: noqa: B905

import numpy as np

from posteriori.exercises import Choice, Code, Field, Number, Option, Slip, Text, Written, slips, steps
from pycore import Exponential, Model, Normal

centring_forgotten = slips.named(
    Text(en="Centring forgotten", pt="Centralização esquecida"),
    Text(
        en="The slope multiplies the distance from the centre, not the predictor itself. Subtract the centre first.",
        pt="A inclinação multiplica a distância até o centro, e não a própria preditora. Subtraia o centro antes.",
    ),
    see="regression#model",
)

Number(
    "regression.1",
    lesson="regression",
    title=Text(en="Read the line", pt="Leia a reta"),
    given={"a": 30, "b": 1.5, "length": 54, "mass": 33},
    vary={"a": steps(28, 34), "b": [1.2, 1.5, 1.8], "length": [44, 46, 53, 54, 56], "mass": [23, 27, 33, 41]},
    derived={"mean": lambda a, b, length: a + b * (length - 50)},
    where=lambda mean, mass: 1 < abs(mass - mean) < 7,
    fields=[
        Field(
            Text(en="Mean mass (g)", pt="Massa média (g)"),
            lambda mean: mean,
            slips=[centring_forgotten(lambda a, b, length: a + b * length)],
            unit="number",
            digits=3,
        ),
        Field(
            Text(en="Residual (g)", pt="Resíduo (g)"),
            lambda mean, mass: mass - mean,
            slips=[
                Slip(
                    lambda mean, mass: mean - mass,
                    Text(
                        en="A residual is what was observed minus the mean, so it is negative below the line.",
                        pt="O resíduo é o observado menos a média, e por isso é negativo abaixo da reta.",
                    ),
                    Text(en="Residual with the wrong sign", pt="Resíduo com o sinal trocado"),
                ),
            ],
            unit="number",
        ),
    ],
    prompt=Text(
        en=r"""For some frogs, the mean mass in grams is $\mu = <<a>> + <<b>> \times (\text{length} - 50)$, with the
        length in mm. One frog is <<length>> mm long and weighs <<mass>> g. Find the mean mass of frogs of that length,
        and this frog's residual.""",
        pt=r"""Em certas rãs, a massa média em gramas é $\mu = <<a>> + <<b>> \times (\text{comprimento} - 50)$, com o
        comprimento em mm. Uma rã mede <<length>> mm e pesa <<mass>> g. Calcule a massa média das rãs desse comprimento
        e o resíduo dessa rã.""",
    ),
    hints=[
        Text(
            en="Work out the bracket first. The residual is the frog's mass minus the mean.",
            pt="Resolva primeiro o parêntese. O resíduo é a massa da rã menos a média.",
        ),
    ],
    solution=Text(
        en=r"""The mean is $<<a>> + <<b>> \times (<<length - 50>>) = <<mean>>$ g, and the residual is
        $<<mass>> - <<mean>> = <<mass - mean>>$ g.""",
        pt=r"""A média é $<<a>> + <<b>> \times (<<length - 50>>) = <<mean>>$ g, e o resíduo é
        $<<mass>> - <<mean>> = <<mass - mean>>$ g.""",
    ),
)


def normal(mean, sd):
    return Text(en=f"Normal({mean}, {sd})", pt=f"Normal({mean}; {sd})")


Choice(
    "regression.2",
    lesson="regression",
    type="modelling",
    title=Text(en="A prior for a slope", pt="Uma priori para a inclinação"),
    given={"height": 40, "span": 10},
    vary={"height": steps(24, 92, 4), "span": [5, 10]},
    variants=16,
    derived={"scale": lambda height, span: height / span / 4},
    prompt=Text(
        en="""You grow seedlings at temperatures up to <<span>> °C either side of 25 °C. At 25 °C they reach about
        <<height>> cm. You do not know whether warmth helps or harms them, but at the extremes they might be
        taller or shorter by as much as half that height. Which prior suits the slope, in cm per degree?""",
        pt="""Você cultiva mudas em temperaturas de até <<span>> °C acima ou abaixo de 25 °C. A 25 °C, elas chegam a uns
        <<height>> cm. Você não sabe se o calor ajuda ou atrapalha, mas, nos extremos, elas podem ganhar ou perder até
        metade dessa altura. Que distribuição a priori combina com a inclinação, em cm por grau?""",
    ),
    options=[
        Option(normal("0", "<<scale>>"), right=True),
        Option(
            normal("0", "<<100 * scale>>"),
            slips.named(
                Text(en="A huge prior taken as neutral", pt="Priori enorme tomada como neutra"),
                Text(
                    en="Multiply a typical slope by <<span>> degrees: it predicts giant plants, and negative heights.",
                    pt="""Multiplique uma inclinação típica por <<span>> graus: saem plantas gigantes e alturas
                    negativas.""",
                ),
                see="regression#priors",
            ),
        ),
        Option(
            normal("0", "<<scale / 100>>"),
            Text(
                en="That allows only lines that are almost flat, so it rules out the effect that you set out to study.",
                pt="Essa só admite retas quase horizontais e descarta de saída o efeito que você quer estudar.",
            ),
        ),
        Option(
            normal("<<height>>", "<<scale>>"),
            Text(
                en="<<height>> cm is the height at 25 °C, which is the intercept. The slope is the change per degree.",
                pt="<<height>> cm é a altura a 25 °C, ou seja, o intercepto. A inclinação é a mudança por grau.",
            ),
        ),
    ],
    hints=[
        Text(
            en="For each prior, take a slope one sd above zero. What height does it predict <<span>> degrees up?",
            pt="""Em cada priori, pegue uma inclinação igual a um desvio padrão. Que altura ela prevê <<span>> graus
            acima?""",
        ),
    ],
    solution=Text(
        en="""A slope of <<scale>>, over <<span>> degrees, changes the height by <<scale * span>> cm, a quarter of the
        <<height>> cm. Twice that slope changes it by half. So this prior allows large effects in both directions, and
        hardly any impossible ones.""",
        pt="""Uma inclinação de <<scale>>, ao longo de <<span>> graus, muda a altura em <<scale * span>> cm, um quarto
        dos <<height>> cm. O dobro dela já dá metade da altura. Essa priori admite, portanto, efeitos grandes nos
        dois sentidos, e quase nenhum impossível.""",
    ),
)


def squared_misses(a, b, flippers, masses):
    total = 0
    for flipper, mass in zip(flippers, masses):
        residual = mass - (a + b * (flipper - 22))
        total += residual**2
    return total


def erros_ao_quadrado(a, b, nadadeiras, massas):
    total = 0
    for nadadeira, massa in zip(nadadeiras, massas):
        residuo = massa - (a + b * (nadadeira - 22))
        total += residuo**2
    return total


Code(
    "regression.3",
    lesson="regression",
    title=Text(en="Score a line", pt="Dê nota a uma reta"),
    prompt=Text(
        en=r"""Write `squared_misses`, which returns the sum of the squared residuals of the line
        $\mu = a + b \times (\text{flipper} - 22)$. `flippers` and `masses` are lists, with one item for each bird.
        `squared_misses(5, 1, [21, 22, 23], [4.5, 5, 5])` should give `1.25`.""",
        pt=r"""Escreva `erros_ao_quadrado`, que devolve a soma dos quadrados dos resíduos da reta
        $\mu = a + b \times (\text{nadadeira} - 22)$. `nadadeiras` e `massas` são listas, com um item por ave.
        `erros_ao_quadrado(5, 1, [21, 22, 23], [4.5, 5, 5])` deve dar `1.25`.""",
    ),
    function=squared_misses,
    function_pt=erros_ao_quadrado,
    inputs=[(5, 1, [21, 22, 23], [4.5, 5, 5]), (5.2, 0.5, [21.1, 23, 21, 21.8], [4.5, 5.7, 4.45, 5.7])],
    slips=[
        centring_forgotten(lambda a, b, flippers, masses: squared_misses(a, b, np.add(flippers, 22), masses)),
        Slip(
            lambda a, b, flippers, masses: np.sum(masses - (a + b * np.subtract(flippers, 22))) ** 2,
            Text(
                en="You added and then squared, so misses above and below cancelled. Square each residual first.",
                pt="""Você somou antes de elevar ao quadrado, e os erros opostos se cancelaram. Eleve cada resíduo
                antes.""",
            ),
            Text(en="Squared after adding", pt="Quadrado depois da soma"),
        ),
    ],
    hints=[
        Text(
            en="Start a total at 0. For each bird, work out its mean, then its residual, and add the square.",
            pt="Comece um total em 0. Para cada ave, calcule a média, depois o resíduo, e some o quadrado dele.",
        ),
    ],
    solution=Text(
        en="The smaller this sum, the higher the line's likelihood. The least squares line makes it smallest.",
        pt="Quanto menor essa soma, maior a verossimilhança da reta. A de mínimos quadrados tem a menor de todas.",
    ),
)

Number(
    "regression.4",
    lesson="regression",
    title=Text(en="A margin for one tree", pt="A margem para uma árvore"),
    given={"s": 0.9, "sigma": 2.0},
    vary={"s": steps(0.6, 1.5, 0.1), "sigma": steps(1.6, 3.0, 0.2)},
    derived={"sd": lambda s, sigma: (s**2 + sigma**2) ** 0.5},
    answer=lambda sd: 1.645 * sd,
    unit="number",
    digits=3,
    slips=[
        slips.mean_for_prediction(lambda s: 1.645 * s, see="regression#bands"),
        Slip(
            lambda s, sigma: 1.645 * (s + sigma),
            Text(
                en="Independent errors partly cancel. Add their variances, and then take the square root.",
                pt="Erros independentes se compensam em parte. Some as variâncias e depois tire a raiz quadrada.",
            ),
            Text(en="Standard deviations added", pt="Desvios padrão somados"),
        ),
        Slip(
            lambda sigma: 1.645 * sigma,
            Text(
                en="That takes the line as known. Include the doubt about the mean too.",
                pt="Assim a reta é dada como conhecida. Inclua também a dúvida sobre a média.",
            ),
            Text(en="Doubt about the line left out", pt="Dúvida sobre a reta ignorada"),
        ),
    ],
    see="#bands",
    prompt=Text(
        en=r"""A regression predicts a tree's height from the width of its trunk. At the width of your tree, the mean
        height $\mu$ has a posterior sd of <<s>> m. Trees scatter around the line with $\sigma = <<sigma>>$ m. What is
        the 90% margin (1.645 standard deviations) for the height of your tree, in metres?""",
        pt=r"""Uma regressão prevê a altura de um ipê pelo diâmetro do tronco. No diâmetro do seu ipê, a altura média
        $\mu$ tem desvio padrão a posteriori de <<s>> m. As árvores se espalham em torno da reta com
        $\sigma = <<sigma>>$ m. Qual é a margem de 90% (1,645 desvio padrão) para a altura do seu ipê, em metros?""",
    ),
    hints=[
        Text(
            en="You are unsure where the line is, and also how far your tree is from it. Variances add.",
            pt="""Você não sabe bem onde a reta passa, nem a que distância dela a sua árvore está. As variâncias se
            somam.""",
        ),
    ],
    solution=Text(
        en=r"""For one tree the sd is $\sqrt{<<s>>^2 + <<sigma>>^2} \approx <<sd>>$ m. Times 1.645, the margin is
        <<answer:3>> m.""",
        pt=r"""Para uma árvore, o desvio padrão é $\sqrt{<<s>>^2 + <<sigma>>^2} \approx <<sd>>$ m. Vezes 1,645, a margem
        é de <<answer:3>> m.""",
    ),
)

Choice(
    "regression.5",
    lesson="regression",
    type="understanding",
    title=Text(en="Far more data", pt="Muito mais dados"),
    given={"n": 80},
    vary={"n": steps(50, 220, 5)},
    variants=16,
    see="#bands",
    prompt=Text(
        en="""You fitted a line to <<n>> fish, and now measure <<100 * n>> from the same lake. What happens to the
        interval for the mean mass at a typical length, and to the prediction interval for one fish?""",
        pt="""Você ajustou uma reta a <<n>> peixes e agora mede <<100 * n>> do mesmo lago. O que acontece com o
        intervalo da massa média num comprimento típico, e com o intervalo de predição para um peixe?""",
    ),
    options=[
        Option(
            Text(
                en="The first gets much narrower. The second changes little.",
                pt="O primeiro encolhe muito. O segundo muda pouco.",
            ),
            right=True,
        ),
        Option(Text(en="Both get much narrower.", pt="Os dois encolhem muito."), slips.mean_for_prediction),
        Option(
            Text(en="Both change little.", pt="Os dois mudam pouco."),
            Text(
                en="More fish do tell you more about where the line is.",
                pt="Mais peixes dizem, sim, mais sobre onde a reta passa.",
            ),
        ),
        Option(
            Text(
                en="The first gets much narrower. The second gets much wider.",
                pt="O primeiro encolhe muito. O segundo cresce muito.",
            ),
            Text(
                en="You will meet more extreme fish, but the range that holds 90% of them stays the same.",
                pt="Você vai encontrar peixes mais extremos, mas a faixa que contém 90% deles continua a mesma.",
            ),
        ),
    ],
    hints=[Text(en="Does measuring fish make them more alike?", pt="Medir os peixes os torna mais parecidos?")],
    solution=Text(
        en=r"""With 100 times the data, the doubt about the mean falls to about a tenth. The prediction interval is
        mostly made of $\sigma$, the real differences between fish, and those remain.""",
        pt=r"""Com 100 vezes mais dados, a dúvida sobre a média cai para cerca de um décimo. O intervalo de predição é
        feito sobretudo de $\sigma$, as diferenças reais entre os peixes, e elas continuam lá.""",
    ),
)


def one_seedling(days, heights, age, seed=1):
    model = Model(
        a=Normal(10, 10),
        b=Normal(0, 2),
        sigma=Exponential(0.5),
        mu=lambda a, b, days: a + b * (days - 10),
        height=lambda mu, sigma: Normal(mu, sigma),
    )
    posterior = model.update({"days": days, "height": heights}, seed=seed)
    forecast = posterior.predictive({"days": [age]}, seed=seed)
    return forecast["height"][0].interval(0.9)


def uma_muda(dias, alturas, idade, seed=1):
    modelo = Model(
        a=Normal(10, 10),
        b=Normal(0, 2),
        sigma=Exponential(0.5),
        mu=lambda a, b, dias: a + b * (dias - 10),
        altura=lambda mu, sigma: Normal(mu, sigma),
    )
    posteriori = modelo.update({"dias": dias, "altura": alturas}, seed=seed)
    previsao = posteriori.predictive({"dias": [idade]}, seed=seed)
    return previsao["altura"][0].interval(0.9)


def interval_for_the_mean(days, heights, age):
    """By least squares, which is near enough to recognise the slip."""
    line, covariance = np.polyfit(np.subtract(days, age), heights, 1, cov=True)
    margin = 1.75 * covariance[1, 1] ** 0.5
    return line[1] - margin, line[1] + margin


DAYS = [4, 5, 6, 7, 8, 9, 10, 10, 11, 12, 13, 14, 15, 16]

Code(
    "regression.6",
    lesson="regression",
    type="modelling",
    title=Text(en="Fit and forecast", pt="Ajuste e preveja"),
    prompt=Text(
        en=r"""Some bean seedlings were measured, once each: `days` lists their ages and `heights` their heights in cm.
        Write `one_seedling`, which returns the two ends of the 90% interval for the height of **one** new seedling of
        the given `age`, in days.

        Use a `Model` with $\mu = a + b \times (\text{days} - 10)$, and the priors `Normal(10, 10)` for $a$,
        `Normal(0, 2)` for $b$ and `Exponential(0.5)` for $\sigma$. Any seed will do.""",
        pt=r"""Algumas mudas de feijão foram medidas, uma vez cada uma: `dias` lista as idades, e `alturas`, as alturas
        em cm. Escreva `uma_muda`, que devolve os dois extremos do intervalo de 90% para a altura de **uma** nova muda
        com a `idade` dada, em dias.

        Use um `Model` com $\mu = a + b \times (\text{dias} - 10)$ e as prioris `Normal(10, 10)` para $a$,
        `Normal(0, 2)` para $b$ e `Exponential(0.5)` para $\sigma$. Qualquer semente serve.""",
    ),
    function=one_seedling,
    function_pt=uma_muda,
    inputs=[
        (DAYS, [5.1, 3.9, 8.2, 6.0, 10.1, 7.7, 12.3, 9.0, 12.9, 10.4, 15.2, 12.6, 17.0, 14.8], 12),
        (DAYS, [6.5, 9.4, 6.9, 10.8, 8.1, 11.9, 9.2, 12.6, 10.0, 13.8, 11.1, 14.9, 12.0, 15.7], 8),
    ],
    seeds=3,
    tolerance=1,
    seconds=30,
    slips=[slips.mean_for_prediction(interval_for_the_mean)],
    see="#bands",
    hints=[
        Text(
            en="Copy the penguins' model inside your function, and change its names, its priors and its centre.",
            pt="Copie o modelo dos pinguins para dentro da função e troque os nomes, as prioris e o centro.",
        ),
        Text(
            en='After `update`, call `predictive({"days": [age]})`. Do you want its `mu`, or its outcome?',
            pt='Depois do `update`, chame `predictive({"dias": [idade]})`. Você quer o `mu` ou a variável resposta?',
        ),
    ],
    solution=Text(
        en="The question is about one seedling, so take the interval of the outcome, which includes the scatter.",
        pt="A pergunta é sobre uma muda, então o intervalo certo é o da variável resposta, que inclui a dispersão.",
    ),
)

Choice(
    "regression.7",
    lesson="regression",
    type="understanding",
    title=Text(en="Say it in words", pt="Diga com palavras"),
    given={"slope": 3, "trees": 200},
    vary={"slope": steps(2, 8), "trees": steps(150, 350, 50)},
    variants=16,
    prompt=Text(
        en="""You survey <<trees>> wild trees. In a regression of the number of fruits on the number of bromeliads
        that grow on each tree, the slope is <<slope>>, with a narrow interval. What may you conclude?""",
        pt="""Você examina <<trees>> árvores na mata. Na regressão do número de frutos sobre o número de bromélias
        que crescem em cada árvore, a inclinação é <<slope>>, com intervalo estreito. O que se pode concluir?""",
    ),
    options=[
        Option(
            Text(
                en="Trees with one more bromeliad have, on average, <<slope>> more fruits.",
                pt="Árvores com uma bromélia a mais têm, em média, <<slope>> frutos a mais.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="Tying one more bromeliad to a tree will give it, on average, <<slope>> more fruits.",
                pt="Amarrar mais uma bromélia numa árvore a fará dar, em média, <<slope>> frutos a mais.",
            ),
            slips.slope_as_cause(see="regression#limits"),
        ),
        Option(
            Text(
                en="Of any two trees, the one with more bromeliads has more fruits.",
                pt="De duas árvores quaisquer, a que tem mais bromélias tem mais frutos.",
            ),
            slips.mean_for_prediction(
                feedback=Text(
                    en="The narrow interval is about the line of means. Single trees scatter around it.",
                    pt="O intervalo estreito diz respeito à reta das médias. As árvores se espalham em torno dela.",
                ),
            ),
        ),
        Option(
            Text(
                en="A tree with no bromeliads has about <<slope>> fruits.",
                pt="Uma árvore sem bromélias tem uns <<slope>> frutos.",
            ),
            Text(
                en="That would be an intercept. A slope is a difference between trees.",
                pt="Isso seria um intercepto. A inclinação é uma diferença entre árvores.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Did anybody change a tree, or were they only observed?",
            pt="Alguém mexeu nas árvores, ou só as observou?",
        )
    ],
    solution=Text(
        en="""The slope compares the means of different trees. Large old trees have room for more bromeliads and bear
        more fruit, which could produce this slope even if bromeliads did nothing.""",
        pt="""A inclinação compara médias de árvores diferentes. Árvores grandes e velhas têm espaço para mais bromélias
        e dão mais frutos, o que poderia gerar essa inclinação mesmo que as bromélias não fizessem nada.""",
    ),
)

Written(
    "regression.8",
    lesson="regression",
    type="understanding",
    title=Text(en="Growth at 60 degrees", pt="Crescimento a 60 graus"),
    prompt=Text(
        en="""A yeast's growth was measured from 15 °C to 30 °C, and a rising line fits very well. For 60 °C the
        model predicts very fast growth, with a narrow interval. Should you believe it? Why does the interval not
        warn you?""",
        pt="""O crescimento de uma levedura foi medido de 15 °C a 30 °C, e uma reta crescente se ajusta muito bem. Para
        60 °C, o modelo prevê crescimento rapidíssimo, com intervalo estreito. Dá para acreditar? Por que o intervalo
        não avisa?""",
    ),
    hints=[Text(en="What does the model take for granted?", pt="O que o modelo dá como certo?")],
    points=[
        Text(
            en="60 °C is far outside the data: this is extrapolation.",
            pt="60 °C está muito fora dos dados: é extrapolação.",
        ),
        Text(en="Biology says that the line cannot go on.", pt="A biologia diz que a reta não pode continuar."),
        Text(
            en="The interval allows for doubt about which line, but not about whether it is a line.",
            pt="O intervalo considera a dúvida sobre qual é a reta, mas não sobre ser ou não uma reta.",
        ),
    ],
    solution=Text(
        en="""No. At 60 °C the yeast's proteins are damaged and it dies. The model has seen nothing above 30 °C, and all
        its hypotheses are straight lines. The interval says which of those lines fit. It cannot include a curve that
        turns down, because the model does not contain one.""",
        pt="""Não. A 60 °C, as proteínas da levedura se desnaturam, e ela morre. O modelo não viu nada acima de 30 °C, e
        todas as suas hipóteses são retas. O intervalo diz quais dessas retas servem. Ele não tem como incluir uma curva
        que desce, porque o modelo não contém nenhuma.""",
    ),
)
