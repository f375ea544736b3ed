from math import exp, factorial

import numpy as np

from posteriori.exercises import Choice, Code, Field, Number, Option, Text, Written, slips, steps
from pycore import Gamma, Hypergeometric, Pmf, Poisson, poisson_likelihood

Number(
    "counts.1",
    lesson="counts",
    title=Text(en="Turtles in a lagoon", pt="Cágados na lagoa"),
    given={"marked": 60, "caught": 40, "recaptured": 8},
    vary={"marked": steps(30, 120, 10), "caught": steps(24, 72, 4), "recaptured": steps(4, 12)},
    where=lambda marked, caught, recaptured: marked * caught % recaptured == 0,
    unit="count",
    answer=lambda marked, caught, recaptured: marked * caught / recaptured,
    slips=[
        slips.named(
            Text(en="Only the animals seen", pt="Só os animais vistos"),
            Text(
                en="That is how many different turtles were seen. The lagoon also holds some that were never caught.",
                pt="Esse é o número de cágados diferentes que foram vistos. Há também os que nunca foram capturados.",
            ),
        )(lambda marked, caught, recaptured: marked + caught - recaptured),
        slips.named(
            Text(en="Share of marks upside down", pt="Fração de marcados invertida"),
            Text(
                en="That is fewer turtles than were marked. Divide by the share that had a mark: do not multiply.",
                pt="Isso dá menos cágados do que os marcados. Divida pela fração com marca, em vez de multiplicar.",
            ),
        )(lambda marked, caught, recaptured: marked * recaptured / caught),
    ],
    see="#recapture",
    prompt=Text(
        en="""You mark <<marked>> turtles in a lagoon and release them. A week later you catch <<caught>>, and
        <<recaptured>> of those have a mark. What is the quick estimate of the number of turtles in the lagoon?""",
        pt="""Você marca <<marked>> cágados numa lagoa e os solta. Uma semana depois, captura <<caught>>, dos quais
        <<recaptured>> têm marca. Qual é a estimativa rápida do número de cágados da lagoa?""",
    ),
    hints=[
        Text(
            en="Suppose that the marked turtles are the same share of the lagoon as they are of your second catch.",
            pt="Suponha que a fração de marcados seja a mesma na lagoa inteira e na sua segunda captura.",
        )
    ],
    solution=Text(
        en=r"""Set the two shares equal: $<<marked>>/N = <<recaptured>>/<<caught>>$. Then
        $N = <<marked>> \times <<caught>>/<<recaptured>> = <<answer>>$. With only <<recaptured>> recaptures, the true
        number could be well below this, or far above it.""",
        pt=r"""Iguale as duas frações: $<<marked>>/N = <<recaptured>>/<<caught>>$. Então
        $N = <<marked>> \times <<caught>>/<<recaptured>> = <<answer>>$. Com só <<recaptured>> recapturas, o número
        verdadeiro pode estar bem abaixo disso, ou muito acima.""",
    ),
)

Choice(
    "counts.2",
    lesson="counts",
    type="modelling",
    title=Text(en="Paint that washes off", pt="A tinta que sai"),
    see="#recapture",
    prompt=Text(
        en="""In a mark and recapture study, you mark crabs with a spot of paint. Without your knowing, the tide washes
        it off half of them before the second catch. What happens to your estimate of the population?""",
        pt="""Num estudo de marcação e recaptura, você marca caranguejos com um pingo de tinta. Sem você saber, a maré
        tira a tinta de metade deles antes da segunda captura. O que acontece com a estimativa da população?""",
    ),
    options=[
        Option(Text(en="It tends to be about twice the truth.", pt="Tende a dar o dobro do valor certo."), right=True),
        Option(
            Text(en="It tends to be about half of the truth.", pt="Tende a dar a metade do valor certo."),
            Text(
                en="You will see fewer marks. Do rare marks suggest a small population, or a large one?",
                pt="Você vai ver menos marcas. Marcas raras sugerem uma população pequena ou grande?",
            ),
        ),
        Option(
            Text(
                en="It stays about right, and the interval widens to allow for the lost marks.",
                pt="Continua perto do certo, e o intervalo se alarga para dar conta das marcas perdidas.",
            ),
            slips.named(
                Text(en="Interval trusted to cover a wrong model", pt="Confiar que o intervalo cobre um modelo errado"),
                Text(
                    en="The model assumes that no mark is lost. Its interval cannot allow for what it does not know.",
                    pt="O modelo supõe que nenhuma marca se perde. O intervalo não cobre o que o modelo ignora.",
                ),
            ),
        ),
    ],
    hints=[
        Text(
            en=r"The estimate is $M \times n / k$. Which of the three numbers changes, and in which direction?",
            pt=r"A estimativa é $M \times n / k$. Qual dos três números muda, e para que lado?",
        )
    ],
    solution=Text(
        en=r"""You still use the $M$ that you painted, but you recognise only about half as many recaptures, $k$.
        Halving $k$ doubles $M \times n / k$. More catches would only make you surer of the wrong number.""",
        pt=r"""Você continua usando o $M$ que pintou, mas só reconhece cerca de metade das recapturas, $k$. Com metade
        de $k$, o valor de $M \times n / k$ dobra. Mais capturas só aumentariam a sua confiança no número errado.""",
    ),
)


def too_few(limit, marked, caught, recaptured):
    seen = marked + caught - recaptured
    sizes = np.arange(seen, 1001)
    likelihoods = Hypergeometric(sizes, marked, caught).pmf(recaptured)
    posterior = Pmf.uniform(sizes).update(likelihoods)
    return posterior.at_most(limit)


def poucos_demais(limite, marcados, capturados, recapturados):
    vistos = marcados + capturados - recapturados
    tamanhos = np.arange(vistos, 1001)
    verossimilhancas = Hypergeometric(tamanhos, marcados, capturados).pmf(recapturados)
    posteriori = Pmf.uniform(tamanhos).update(verossimilhancas)
    return posteriori.at_most(limite)


Code(
    "counts.3",
    lesson="counts",
    title=Text(en="Is the population too small?", pt="A população está pequena demais?"),
    function=too_few,
    function_pt=poucos_demais,
    inputs=[(250, 40, 30, 6), (100, 25, 20, 8), (250, 60, 50, 9)],
    tolerance=0.005,
    see="#recapture",
    starter=Text(
        en="""
        import numpy as np
        from pycore import Hypergeometric, Pmf


        def too_few(limit, marked, caught, recaptured):
            seen = marked + caught - recaptured
            sizes = np.arange(seen, 1001)
            ...""",
        pt="""
        import numpy as np
        from pycore import Hypergeometric, Pmf


        def poucos_demais(limite, marcados, capturados, recapturados):
            vistos = marcados + capturados - recapturados
            tamanhos = np.arange(vistos, 1001)
            ...""",
    ),
    slips=[
        slips.complement(lambda limit, marked, caught, recaptured: 1 - too_few(limit, marked, caught, recaptured)),
        slips.not_normalised(
            lambda limit, marked, caught, recaptured: (
                Hypergeometric(np.arange(marked + caught - recaptured, limit + 1), marked, caught).pmf(recaptured).sum()
            ),
            feedback=Text(
                en="You added up likelihoods. Divide them by their total first, to get the posterior.",
                pt="Você somou verossimilhanças. Antes, divida-as pelo total, para obter a distribuição a posteriori.",
            ),
        ),
    ],
    prompt=Text(
        en="""A reserve will step in if its population of tortoises is `limit` or fewer. Complete `too_few`, the
        posterior probability of that, after a mark and recapture study. Use a flat prior on the `sizes` that the code
        already lists.""",
        pt="""Uma reserva vai intervir se a sua população de jabutis for menor ou igual a `limite`. Complete
        `poucos_demais`, a probabilidade a posteriori disso, depois de um estudo de marcação e recaptura. Use
        uma distribuição a priori uniforme nos `tamanhos` que o código já lista.""",
    ),
    hints=[
        Text(
            en="`Hypergeometric(sizes, marked, caught).pmf(recaptured)` gives the likelihood of every size.",
            pt="`Hypergeometric(tamanhos, marcados, capturados).pmf(recapturados)` dá as verossimilhanças.",
        ),
        Text(
            en="Update `Pmf.uniform(sizes)` with them. Then ask the posterior for `at_most(limit)`.",
            pt="Atualize `Pmf.uniform(tamanhos)` com elas. Depois, peça ao resultado `at_most(limite)`.",
        ),
    ],
    solution=Text(
        en="""Update a flat prior with the hypergeometric likelihoods. The answer is the share of the posterior that
        lies on sizes up to the limit, the limit itself included.""",
        pt="""Atualize a distribuição uniforme com as verossimilhanças hipergeométricas. A resposta é a parte da
        distribuição a posteriori que fica nos tamanhos até o limite, inclusive.""",
    ),
)

Number(
    "counts.4",
    lesson="counts",
    title=Text(en="Bees at a flower", pt="Abelhas na flor"),
    given={"rate": 6, "minutes": 20, "k": 3},
    vary={"rate": steps(3, 12), "minutes": [10, 20, 30, 40], "k": [2, 3, 4]},
    where=lambda rate, minutes: rate * minutes % 30 == 0,
    derived={"mean": lambda rate, minutes: rate * minutes / 60},
    answer=lambda mean, k: mean**k * exp(-mean) / factorial(k),
    slips=[
        slips.exposure_ignored(lambda rate, k: rate**k * exp(-rate) / factorial(k), see="counts#exposure"),
        slips.named(
            Text(en="Factorial left out", pt="Fatorial esquecido"),
            Text(en="You still have to divide by $<<k>>!$.", pt="Ainda falta dividir por $<<k>>!$."),
            see="counts#poisson",
        )(lambda mean, k: mean**k * exp(-mean)),
    ],
    prompt=Text(
        en="""Bees visit a flower independently, at a steady rate of <<rate>> an hour. You watch it for <<minutes>>
        minutes. How probable is it that you see exactly <<k>> visits?""",
        pt="""Abelhas visitam uma flor de maracujá de forma independente, a uma taxa constante de <<rate>> por hora.
        Você a observa por <<minutes>> minutos. Qual é a probabilidade de ver exatamente <<k>> visitas?""",
    ),
    hints=[
        Text(
            en="First find the mean count: the rate times the exposure, with the exposure in hours.",
            pt="Primeiro ache a contagem média: a taxa vezes a exposição, com a exposição em horas.",
        ),
        Text(
            en="Put that mean in the Poisson formula, or use `Poisson(mean).pmf(<<k>>)`.",
            pt="Ponha essa média na fórmula da Poisson, ou use `Poisson(media).pmf(<<k>>)`.",
        ),
    ],
    solution=Text(
        en=r"""The mean count is $<<rate>> \times <<minutes>>/60 = <<mean>>$. The probability of <<k>> visits is then

        $$\frac{<<mean>>^{<<k>>} \, e^{-<<mean>>}}{<<k>>!} \approx <<answer>>.$$""",
        pt=r"""A contagem média é $<<rate>> \times <<minutes>>/60 = <<mean>>$. A probabilidade de <<k>> visitas é

        $$\frac{<<mean>>^{<<k>>} \, e^{-<<mean>>}}{<<k>>!} \approx <<answer>>.$$""",
    ),
)

Number(
    "counts.5",
    lesson="counts",
    title=Text(en="Monkeys along a trail", pt="Bugios na trilha"),
    given={"a": 2, "b": 4, "first": 5, "second": 1, "long": 6, "short": 3},
    vary={"a": steps(1, 4), "b": [2, 4, 5], "first": steps(3, 9), "second": steps(0, 3), "long": steps(5, 9)},
    derived={"k": lambda first, second: first + second, "t": lambda long, short: long + short},
    see="#gamma",
    fields=[
        Field(
            Text(en="Posterior mean", pt="Média a posteriori"),
            lambda a, b, k, t: (a + k) / (b + t),
            unit="number",
            slips=[
                slips.exposure_ignored(
                    lambda a, b, k: (a + k) / (b + 2),
                    feedback=Text(
                        en="You added the number of walks to $b$. Add the kilometres, which are the exposure.",
                        pt="Você somou a $b$ o número de caminhadas. Some os quilômetros, que são a exposição.",
                    ),
                ),
                slips.prior_ignored(lambda k, t: k / t),
            ],
        ),
        Field(
            Text(en="Standard deviation", pt="Desvio padrão"),
            lambda a, b, k, t: (a + k) ** 0.5 / (b + t),
            unit="number",
            slips=[slips.variance_for_sd(lambda a, b, k, t: (a + k) / (b + t) ** 2)],
        ),
    ],
    prompt=Text(
        en="""Your prior for the number of troops of howler monkeys met per kilometre is Gamma(<<a>>, <<b>>). You meet
        <<first>> on a walk of <<long>> km, and <<second>> on another of <<short>> km. Find the posterior mean of the
        rate, and its standard deviation.""",
        pt="""A sua distribuição a priori para o número de bandos de bugios avistados por quilômetro é
        Gama(<<a>>, <<b>>). Você avista <<first>> numa caminhada de <<long>> km, e <<second>> em outra de <<short>> km.
        Calcule a média e o desvio padrão a posteriori da taxa.""",
    ),
    hints=[
        Text(
            en="Add all the troops to $a$, and all the kilometres to $b$.",
            pt="Some todos os bandos a $a$, e todos os quilômetros a $b$.",
        ),
        Text(
            en=r"A Gamma's mean is $a/b$, and its standard deviation is $\sqrt{a}/b$.",
            pt=r"A média de uma Gama é $a/b$, e o desvio padrão é $\sqrt{a}/b$.",
        ),
    ],
    solution=Text(
        en=r"""You met <<k>> troops in <<t>> km, so the posterior is Gamma(<<a + k>>, <<b + t>>). Its mean is
        $<<a + k>>/<<b + t>> \approx <<(a + k) / (b + t):3>>$ per kilometre, and its standard deviation is
        $\sqrt{<<a + k>>}/<<b + t>> \approx <<(a + k) ** 0.5 / (b + t):3>>$.""",
        pt=r"""Foram <<k>> bandos em <<t>> km, então a distribuição a posteriori é Gama(<<a + k>>, <<b + t>>). A média
        é $<<a + k>>/<<b + t>> \approx <<(a + k) / (b + t):3>>$ por quilômetro, e o desvio padrão é
        $\sqrt{<<a + k>>}/<<b + t>> \approx <<(a + k) ** 0.5 / (b + t):3>>$.""",
    ),
)


def empty_net(counts, hours, next_hours):
    rate = Gamma(1, 1).update(poisson_likelihood(counts, exposure=hours))
    return rate.predictive(exposure=next_hours).pmf(0)


def rede_vazia(contagens, horas, proximas_horas):
    taxa = Gamma(1, 1).update(poisson_likelihood(contagens, exposure=horas))
    return taxa.predictive(exposure=proximas_horas).pmf(0)


Code(
    "counts.6",
    lesson="counts",
    title=Text(en="A night with no bats", pt="Uma noite sem morcegos"),
    function=empty_net,
    function_pt=rede_vazia,
    inputs=[([1, 0, 2], [2, 3, 4], 5), ([0, 0], [3, 3], 6), ([4], [2], 0.5)],
    tolerance=0.005,
    see="#gamma",
    slips=[
        slips.exposure_ignored(lambda counts, hours, next_hours: empty_net(counts, 1, next_hours)),
        slips.named(
            Text(en="One estimate plugged in", pt="Previsão com uma única estimativa"),
            Text(
                en="You used only the mean rate. The rate is uncertain, so forecast from its whole posterior.",
                pt="Você usou só a taxa média. Como a taxa é incerta, preveja com toda a distribuição a posteriori.",
            ),
            see="predictive#posterior-predictive",
        )(lambda counts, hours, next_hours: Poisson(next_hours * (1 + sum(counts)) / (1 + sum(hours))).pmf(0)),
        slips.complement(lambda counts, hours, next_hours: 1 - empty_net(counts, hours, next_hours)),
    ],
    prompt=Text(
        en="""A net for bats was opened on several nights. The list `counts` says how many it caught each night, and
        the list `hours` how long it was open. Write `empty_net`, the probability that it catches none if it is opened
        again for `next_hours` hours. Use a Gamma(1, 1) prior for the rate per hour.""",
        pt="""Uma rede de neblina foi armada em várias noites. A lista `contagens` diz quantos morcegos ela pegou em
        cada noite, e a lista `horas`, por quanto tempo ficou aberta. Escreva `rede_vazia`, a probabilidade de ela não
        pegar nenhum se ficar aberta por mais `proximas_horas` horas. Use a Gama(1, 1) como distribuição a priori da
        taxa por hora.""",
    ),
    hints=[
        Text(
            en="Update the prior with `poisson_likelihood(counts, exposure=hours)`.",
            pt="Atualize a Gama com `poisson_likelihood(contagens, exposure=horas)`.",
        ),
        Text(
            en="`predictive(exposure=next_hours)` is the distribution of the next count. Ask it for `pmf(0)`.",
            pt="`predictive(exposure=proximas_horas)` é a distribuição da próxima contagem. Peça a ela `pmf(0)`.",
        ),
    ],
    solution=Text(
        en="""Exposure comes in twice. The past hours go into the likelihood, to learn the rate. The future hours go
        into the predictive distribution, which averages the Poisson over all the rates that are still plausible.""",
        pt="""A exposição aparece duas vezes. As horas passadas entram na verossimilhança, para aprendermos a taxa. As
        horas futuras entram na distribuição preditiva, que combina as Poisson de todas as taxas ainda plausíveis.""",
    ),
)

Written(
    "counts.7",
    lesson="counts",
    type="modelling",
    title=Text(en="Mosquito eggs", pt="Ovos de mosquito"),
    prompt=Text(
        en="""Fifty identical traps are left in a town for one week. The numbers of mosquito eggs in them have a mean of
        20 and a variance of 900. A colleague uses a Poisson model, and reports a very narrow interval for the rate.
        What do you tell her, and what in the biology might explain it?""",
        pt="""Cinquenta armadilhas iguais ficam uma semana espalhadas por um bairro. Os números de ovos de *Aedes* nelas
        têm média 20 e variância 900. Uma colega usa o modelo de Poisson e apresenta um intervalo muito estreito para a
        taxa. O que você diz a ela? E o que, na biologia do mosquito, pode explicar isso?""",
    ),
    points=[
        Text(
            en="Poisson counts with a mean of 20 would have a variance near 20, so these are overdispersed.",
            pt="Contagens de Poisson com média 20 teriam variância perto de 20. Há sobredispersão.",
        ),
        Text(
            en="Eggs are laid in batches, and some places have more mosquitoes than others.",
            pt="Os ovos são postos em lotes, e alguns lugares têm mais mosquitos que outros.",
        ),
        Text(en="Her interval is too narrow.", pt="O intervalo dela está estreito demais."),
    ],
    hints=[
        Text(
            en="What variance does a Poisson distribution with a mean of 20 have?",
            pt="Qual é a variância de uma distribuição de Poisson com média 20?",
        )
    ],
    solution=Text(
        en="""The variance is 45 times the mean, where a Poisson model expects them to be about equal. Eggs do not
        arrive independently: one female lays many at a visit, and some gardens have more females than others. Her
        model counts each egg as separate evidence, so it is much too sure of the rate.""",
        pt="""A variância é 45 vezes a média, e o modelo de Poisson espera que as duas sejam parecidas. Os ovos não
        chegam de forma independente: uma fêmea põe vários numa visita, e alguns quintais têm mais fêmeas que outros. O
        modelo conta cada ovo como uma evidência separada, e por isso fica confiante demais na taxa.""",
    ),
)
