from posteriori.exercises import Choice, Code, Field, Number, Option, Text, Written, slips, steps
from pycore import Exponential, Model, Normal

prediction_for_mean = slips.named(
    Text(en="Individuals' spread taken for doubt about the mean", pt="Variação individual tomada por dúvida na média"),
    Text(
        en=r"That is how much individuals vary. The mean of $n$ of them is known better, to about $\sigma/\sqrt{n}$.",
        pt=r"Essa é a variação entre os indivíduos. A média de $n$ deles é mais precisa: cerca de $\sigma/\sqrt{n}$.",
    ),
    see="normal#prediction",
)
not_marginal = slips.named(
    Text(en="Other parameter not added over", pt="Faltou somar sobre o outro parâmetro"),
    Text(
        en=r"That is for one value of $\sigma$ only. Add up the whole column.",
        pt=r"Esse valor é o de um único $\sigma$. Some a coluna inteira.",
    ),
    see="normal#marginals",
)


def bell(sd):
    """In Portuguese a comma between the two numbers could be read as a decimal mark."""
    return Text(en=rf"$\text{{Normal}}(<<size>>,\ {sd})$", pt=rf"$\text{{Normal}}(<<size>>;\ {sd})$")


Choice(
    "normal.1",
    lesson="normal",
    type="modelling",
    title=Text(en="A prior for a frog", pt="Uma distribuição a priori para um sapo"),
    given={"size": 40},
    vary={"size": steps(20, 200, 5)},
    variants=18,
    prompt=Text(
        en=r"""You are about to measure a newly found species of frog. Its close relatives have mean lengths from about
        <<0.6 * size>> to <<1.4 * size>> mm. Which is the most sensible prior for its mean length $\mu$, in mm?""",
        pt=r"""Você vai medir uma espécie de sapo recém-descoberta. Nas espécies aparentadas, o comprimento médio vai de
        uns <<0.6 * size>> a uns <<1.4 * size>> mm. Qual é a distribuição a priori mais razoável para o comprimento
        médio $\mu$, em mm?""",
    ),
    options=[
        Option(bell("<<0.3 * size>>"), right=True),
        Option(
            bell("<<100 * size>>"),
            slips.named(
                Text(en="Very wide prior taken as neutral", pt="Priori muito larga tomada por neutra"),
                Text(
                    en="Imagine frogs drawn from it. Half have a negative length, and many others are metres long.",
                    pt="Imagine sapos sorteados dela. Metade tem comprimento negativo, e muitos outros medem metros.",
                ),
                see="normal#priors",
            ),
        ),
        Option(
            bell("1"),
            Text(
                en="That claims to know the mean to within about 2 mm, although the relatives differ by far more.",
                pt="Isso é afirmar que o erro na média não passa de uns 2 mm, mas os parentes diferem bem mais.",
            ),
        ),
        Option(
            Text(
                en="A Normal centred on the average of the frogs that you measure.",
                pt="Uma normal centrada na média dos sapos que você medir.",
            ),
            slips.data_counted_twice(
                feedback=Text(
                    en="Your measurements will enter through the likelihood. A prior built on them counts them twice.",
                    pt="As suas medidas vão entrar na verossimilhança. Usá-las também a priori é contá-las duas vezes.",
                )
            ),
        ),
    ],
    hints=[
        Text(
            en="A Normal puts about 95% of its probability within two standard deviations of its mean.",
            pt="Uma normal põe cerca de 95% da probabilidade a menos de dois desvios padrão da média.",
        )
    ],
    solution=Text(
        en="""With a standard deviation of <<0.3 * size>>, about 95% of the prior lies between <<0.4 * size>> and
        <<1.6 * size>> mm. That covers the relatives, leaves some room for a surprise, and gives almost nothing to
        impossible frogs.""",
        pt="""Com desvio padrão <<0.3 * size>>, cerca de 95% da probabilidade fica entre <<0.4 * size>> e
        <<1.6 * size>> mm. Isso cobre os parentes, deixa espaço para uma surpresa e não dá quase nada a sapos
        impossíveis.""",
    ),
)


def bell_likelihood(measurements, mu, sigma):
    product = 1
    for x in measurements:
        product = product * Normal(mu, sigma).pdf(x)
    return product


def verossimilhanca_do_sino(medidas, mu, sigma):
    produto = 1
    for x in medidas:
        produto = produto * Normal(mu, sigma).pdf(x)
    return produto


Code(
    "normal.2",
    lesson="normal",
    title=Text(en="Score a bell", pt="Dê nota a um sino"),
    function=bell_likelihood,
    function_pt=verossimilhanca_do_sino,
    inputs=[([4.5, 5.7, 4.45], 5, 0.5), ([4.5, 5.7, 4.45], 5, 2), ([10, 12], 11, 1), ([0.3], 0, 0.2)],
    slips=[
        slips.named(
            Text(en="Likelihoods added", pt="Verossimilhanças somadas"),
            Text(
                en="You added the densities. For independent measurements, they are multiplied.",
                pt="Você somou as densidades. Com medidas independentes, elas se multiplicam.",
            ),
            see="normal#likelihood",
        )(lambda measurements, mu, sigma: Normal(mu, sigma).pdf(measurements).sum()),
        slips.evidence_left_out(
            lambda measurements, mu, sigma: Normal(mu, sigma).pdf(measurements[0]),
            feedback=Text(
                en="Only the first measurement was used. Is your `return` inside the loop?",
                pt="Só a primeira medida foi usada. O seu `return` ficou dentro do laço?",
            ),
        ),
    ],
    prompt=Text(
        en="""Write `bell_likelihood`, the likelihood of a list of independent `measurements` under a Normal
        distribution with mean `mu` and standard deviation `sigma`.""",
        pt="""Escreva `verossimilhanca_do_sino`, a verossimilhança de uma lista de `medidas` independentes sob a
        distribuição normal de média `mu` e desvio padrão `sigma`.""",
    ),
    hints=[
        Text(
            en="`Normal(mu, sigma).pdf(x)` is the density at one measurement.",
            pt="`Normal(mu, sigma).pdf(x)` é a densidade em uma medida.",
        ),
        Text(
            en="Start a product at 1, and multiply it by each density in a loop.",
            pt="Comece um produto em 1 e, num laço, multiplique-o por cada densidade.",
        ),
    ],
    solution=Text(
        en="""Each measurement contributes the height of the bell at its value. Because the measurements are
        independent, those heights are multiplied. The result is a density too, so it may be greater than 1.""",
        pt="""Cada medida contribui com a altura do sino no seu valor. Como as medidas são independentes, essas alturas
        se multiplicam. O resultado também é uma densidade, e pode passar de 1.""",
    ),
)

Number(
    "normal.3",
    lesson="normal",
    title=Text(en="In the margin", pt="Na margem da tabela"),
    given={"left": 0.05, "middle": 0.35, "below": 0.2, "side": 0.15},
    vary={
        "left": steps(0.02, 0.08, 0.01),
        "middle": steps(0.25, 0.4, 0.05),
        "below": steps(0.14, 0.22, 0.02),
        "side": [0.1, 0.12, 0.15],
    },
    derived={"rest": lambda left, middle, below, side: round(1 - 2 * left - middle - below - side, 2)},
    where=lambda rest: rest > 0.04,
    answer=lambda middle, below: middle + below,
    slips=[
        not_marginal(lambda middle: middle),
        not_marginal(lambda below: below),
        not_marginal(
            lambda left, middle: middle / (2 * left + middle),
            feedback=Text(
                en=r"That supposes that $\sigma$ is known to be 1. We do not know it, so add over both of its values.",
                pt=r"Essa conta supõe que $\sigma$ vale 1. Como não sabemos, some sobre os dois valores dele.",
            ),
        ),
    ],
    prompt=Text(
        en=r"""A very coarse grid gives this joint posterior for the mean $\mu$ and standard deviation $\sigma$ of a
        leaf's length, in cm. What is the marginal probability that $\mu = 10$?

        | | μ = 9 | μ = 10 | μ = 11 |
        |---|--:|--:|--:|
        | σ = 1 | <<left>> | <<middle>> | <<left>> |
        | σ = 2 | <<side>> | <<below>> | <<rest>> |""",
        pt=r"""Uma grade bem grosseira dá esta distribuição a posteriori conjunta para a média $\mu$ e o desvio padrão
        $\sigma$ do comprimento de uma folha, em cm. Qual é a probabilidade marginal de $\mu = 10$?

        | | μ = 9 | μ = 10 | μ = 11 |
        |---|--:|--:|--:|
        | σ = 1 | <<left>> | <<middle>> | <<left>> |
        | σ = 2 | <<side>> | <<below>> | <<rest>> |""",
    ),
    hints=[
        Text(
            en=r"In which places of the table is $\mu$ equal to 10?",
            pt=r"Em quais casas da tabela $\mu$ vale 10?",
        )
    ],
    solution=Text(
        en=r"""The mean can be 10 in two ways, with $\sigma = 1$ or with $\sigma = 2$. Add them:
        $<<middle>> + <<below>> = <<answer>>$. The six entries already total 1, so there is nothing to normalise.""",
        pt=r"""A média pode valer 10 de dois modos: com $\sigma = 1$ ou com $\sigma = 2$. Some os dois:
        $<<middle>> + <<below>> = <<answer>>$. As seis casas já somam 1, então não é preciso normalizar.""",
    ),
)

Number(
    "normal.4",
    lesson="normal",
    title=Text(en="Two intervals for eggs", pt="Dois intervalos para os ovos"),
    given={"n": 100, "mean": 32, "sd": 3},
    vary={"n": [64, 81, 100, 144, 225, 400], "mean": steps(28, 36, 2), "sd": [2, 2.5, 3, 3.5, 4]},
    derived={"of_mean": lambda sd, n: 1.645 * sd / n**0.5, "of_egg": lambda sd: 1.645 * sd},
    fields=[
        Field(
            Text(en="For the mean (g)", pt="Para a média (g)"),
            lambda of_mean: of_mean,
            unit="number",
            slips=[
                prediction_for_mean(lambda of_egg: of_egg),
                slips.named(
                    Text(en="Square root of n forgotten", pt="Faltou a raiz de n"),
                    Text(
                        en="You divided by $n$. The doubt about a mean shrinks only with the square root of $n$.",
                        pt="Você dividiu por $n$. A dúvida sobre a média só diminui com a raiz quadrada de $n$.",
                    ),
                )(lambda of_egg, n: of_egg / n),
            ],
        ),
        Field(
            Text(en="For the next egg (g)", pt="Para o próximo ovo (g)"),
            lambda of_egg: of_egg,
            unit="number",
            tolerance=0.1,
            slips=[slips.mean_for_prediction(lambda of_mean: of_mean, see="normal#prediction")],
        ),
    ],
    prompt=Text(
        en="""You weigh <<n>> turtle eggs, each from a different nest. Their mean is <<mean>> g and their standard
        deviation is <<sd>> g. A 90% interval reaches 1.645 standard deviations on either side of its centre. By the
        rules of thumb, how many grams on either side does each of these intervals reach?""",
        pt="""Você pesa <<n>> ovos de tartaruga, cada um de um ninho. A média é <<mean>> g, e o desvio padrão é
        <<sd>> g. Um intervalo de 90% se estende por 1,645 desvio padrão para cada lado do centro. Pelas regras
        práticas, por quantos gramas para cada lado se estende cada um destes intervalos?""",
    ),
    hints=[
        Text(
            en=r"The standard deviation to use is $\sigma/\sqrt{n}$ for the mean, and $\sigma$ for one egg.",
            pt=r"O desvio padrão a usar é $\sigma/\sqrt{n}$ para a média, e $\sigma$ para um ovo.",
        )
    ],
    solution=Text(
        en=r"""For the mean, $1.645 \times <<sd>>/\sqrt{<<n>>} \approx <<of_mean:3>>$ g. For the next egg,
        $1.645 \times <<sd>> \approx <<of_egg:3>>$ g. Both intervals are centred on <<mean>> g, but the second is
        <<n ** 0.5>> times as wide.""",
        pt=r"""Para a média, $1{,}645 \times <<sd>>/\sqrt{<<n>>} \approx <<of_mean:3>>$ g. Para o próximo ovo,
        $1{,}645 \times <<sd>> \approx <<of_egg:3>>$ g. Os dois intervalos têm centro em <<mean>> g, mas o segundo é
        <<n ** 0.5>> vezes mais largo.""",
    ),
)

Choice(
    "normal.5",
    lesson="normal",
    type="understanding",
    title=Text(en="Is this tamarin underweight?", pt="Este mico está magro?"),
    given={"mean": 600, "short": 30},
    vary={"mean": steps(550, 650, 10), "short": steps(15, 40, 5)},
    prompt=Text(
        en="""An invented study of 400 healthy tamarins gives a 90% credible interval for their mean mass of
        <<mean - 5>> to <<mean + 5>> g. A vet weighs one, and gets <<mean - short>> g. What can she conclude?""",
        pt="""Um estudo inventado, com 400 micos-leões sadios, dá um intervalo de credibilidade de 90% para a massa
        média que vai de <<mean - 5>> a <<mean + 5>> g. Uma veterinária pesa um mico e obtém <<mean - short>> g. O que
        ela pode concluir?""",
    ),
    options=[
        Option(
            Text(
                en="It is lighter than average, but it may well be quite ordinary.",
                pt="Ele é mais leve que a média, mas pode muito bem ser um mico comum.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="It is among the lightest 5% of healthy tamarins.",
                pt="Ele está entre os 5% mais leves dos micos sadios.",
            ),
            slips.mean_for_prediction,
        ),
        Option(
            Text(
                en="The study's interval is probably wrong, since this animal is outside it.",
                pt="O intervalo do estudo deve estar errado, pois esse animal caiu fora dele.",
            ),
            slips.mean_for_prediction(
                feedback=Text(
                    en="The interval is for the mean. In a large study, most individuals fall outside it.",
                    pt="O intervalo é para a média. Num estudo grande, a maioria dos indivíduos cai fora dele.",
                )
            ),
        ),
    ],
    hints=[
        Text(
            en=r"With 400 animals, the interval for one animal is $\sqrt{400}$ times as wide as that for the mean.",
            pt=r"Com 400 animais, o intervalo para um animal é $\sqrt{400}$ vezes mais largo que o da média.",
        )
    ],
    solution=Text(
        en=r"""The mean is known to within 5 g. The interval for an individual is about $\sqrt{400} = 20$ times as wide,
        from <<mean - 100>> to <<mean + 100>> g. An animal of <<mean - short>> g is comfortably inside it.""",
        pt=r"""A média é conhecida com margem de 5 g. O intervalo para um indivíduo é cerca de $\sqrt{400} = 20$ vezes
        mais largo, de <<mean - 100>> a <<mean + 100>> g. Um animal de <<mean - short>> g cabe nele com folga.""",
    ),
)


def next_leaf(lengths, seed=1):
    model = Model(
        mu=Normal(10, 5),
        sigma=Exponential(0.5),
        length=lambda mu, sigma: Normal(mu, sigma),
    )
    posterior = model.update({"length": lengths}, method="grid", seed=seed)
    return posterior.predictive({}, seed=seed)["length"].interval(0.9)


def proxima_folha(comprimentos, seed=1):
    modelo = Model(
        mu=Normal(10, 5),
        sigma=Exponential(0.5),
        comprimento=lambda mu, sigma: Normal(mu, sigma),
    )
    posteriori = modelo.update({"comprimento": comprimentos}, method="grid", seed=seed)
    return posteriori.predictive({}, seed=seed)["comprimento"].interval(0.9)


def interval_for_the_mean(lengths):
    model = Model(mu=Normal(10, 5), sigma=Exponential(0.5), length=lambda mu, sigma: Normal(mu, sigma))
    return model.update({"length": lengths}, method="grid", seed=1)["mu"].interval(0.9)


Code(
    "normal.6",
    lesson="normal",
    title=Text(en="A model of your own", pt="Um modelo seu"),
    function=next_leaf,
    function_pt=proxima_folha,
    inputs=[([8.1, 9.4, 10.2, 7.7, 11.0, 9.1, 8.8, 10.5],), ([12.0, 14.5, 13.1, 15.2, 12.8, 13.9, 14.1, 12.4, 13.3],)],
    seeds=6,
    tolerance=0.3,
    seconds=30,
    see="#model",
    slips=[slips.mean_for_prediction(interval_for_the_mean)],
    prompt=Text(
        en=r"""Write `next_leaf`. It receives the `lengths` of some leaves, in cm, and returns the two ends of the 90%
        prediction interval for one more leaf. Use a Normal model, with the priors Normal(10, 5) for $\mu$ and
        Exponential(0.5) for $\sigma$. Any seed will do.""",
        pt=r"""Escreva `proxima_folha`. A função recebe os `comprimentos` de algumas folhas, em cm, e devolve os dois
        extremos do intervalo de predição de 90% para mais uma folha. Use o modelo normal, com as distribuições a priori
        `Normal(10, 5)` para $\mu$ e `Exponential(0.5)` para $\sigma$. Qualquer semente serve.""",
    ),
    hints=[
        Text(
            en="""Write a `Model` with three lines, the last of them named `length`. Update it with
            `{"length": lengths}` and `method="grid"`.""",
            pt="""Escreva um `Model` de três linhas, a última com o nome `comprimento`. Atualize-o com
            `{"comprimento": comprimentos}` e `method="grid"`.""",
        ),
        Text(
            en='`posterior.predictive({})["length"]` is the distribution of a new leaf. Return its `interval(0.9)`.',
            pt='`posteriori.predictive({})["comprimento"]` descreve uma folha nova. Devolva o seu `interval(0.9)`.',
        ),
    ],
    solution=Text(
        en="""The model is the penguins', with other priors. The question is about a leaf and not about the mean, so the
        interval comes from the predictive distribution.""",
        pt="""O modelo é o dos pinguins, com outras distribuições a priori. A pergunta é sobre uma folha, e não sobre a
        média, e por isso o intervalo vem da distribuição preditiva.""",
    ),
)

Written(
    "normal.7",
    lesson="normal",
    title=Text(en="A million penguins", pt="Um milhão de pinguins"),
    prompt=Text(
        en=r"""A friend says: "If we weighed a million penguins, $\sigma$ would shrink to almost nothing." Explain what
        would really shrink, and what would not.""",
        pt=r"""Um amigo diz: "Se pesássemos um milhão de pinguins, $\sigma$ ficaria quase zero". Explique o que de fato
        diminuiria, e o que não diminuiria.""",
    ),
    points=[
        Text(
            en=r"$\sigma$ describes real differences among the birds, which weighing does not change.",
            pt=r"$\sigma$ descreve diferenças reais entre as aves, que a pesagem não altera.",
        ),
        Text(
            en=r"The posteriors of both $\mu$ and $\sigma$ would become very narrow.",
            pt=r"As distribuições a posteriori de $\mu$ e de $\sigma$ ficariam muito estreitas.",
        ),
        Text(en="The prediction interval would stay wide.", pt="O intervalo de predição continuaria largo."),
    ],
    hints=[
        Text(
            en="As the contours close in, which point of the map do they close around?",
            pt="Quando as curvas de nível se fecham, é em torno de que ponto do mapa?",
        )
    ],
    solution=Text(
        en=r"""What shrinks is our doubt. We would know both $\mu$ and $\sigma$ almost exactly, so we would know which
        bell the penguins come from. But that bell would still have a standard deviation of about half a kilogram,
        because the birds really do differ. The next bird would be nearly as hard to predict as it is now.""",
        pt=r"""O que diminui é a nossa dúvida. Conheceríamos $\mu$ e $\sigma$ quase exatamente, ou seja, saberíamos de
        qual sino os pinguins vêm. Mas esse sino continuaria com desvio padrão de cerca de meio quilo, porque as aves
        são mesmo diferentes. Prever a próxima ave seria quase tão difícil quanto agora.""",
    ),
)
