from math import comb, perm

import numpy as np

from posteriori.exercises import Choice, Code, Field, Number, Option, Text, slips, steps

paths_forgotten = slips.named(
    Text(en="Only one path counted", pt="Só um caminho contado"),
    Text(
        en="That is the probability of one particular order. Multiply it by the number of paths.",
        pt="Essa é a probabilidade de uma ordem específica. Multiplique-a pelo número de caminhos.",
    ),
    see="distributions#binomial",
)
probabilities_ignored = slips.named(
    Text(en="Values not weighted", pt="Valores sem os pesos"),
    Text(
        en="You gave every value the same weight. Weight each one by its probability.",
        pt="Você deu o mesmo peso a todos os valores. O peso de cada um é a sua probabilidade.",
    ),
    see="distributions#mean",
)
paths_miscounted = slips.named(
    Text(en="Paths miscounted", pt="Caminhos mal contados"),
    Text(
        en="That is the number of all the paths. Count only those with the right number of successes.",
        pt="Esse é o total de caminhos. Conte só os que têm o número certo de sucessos.",
    ),
    see="distributions#binomial",
)
not_binomial = slips.named(
    Text(en="Binomial used where it does not hold", pt="Binomial usada onde não vale"),
    Text(
        en="The binomial needs a fixed number of independent trials, all with the same probability.",
        pt="A binomial exige um número fixo de tentativas independentes, todas com a mesma probabilidade.",
    ),
    see="distributions#binomial",
)

Number(
    "distributions.1",
    lesson="distributions",
    title=Text(en="Seeds in a tray", pt="Sementes na bandeja"),
    given={"n": 6, "k": 4, "p": 0.8},
    vary={"n": steps(5, 8), "k": steps(2, 6), "p": [0.3, 0.4, 0.6, 0.7, 0.8, 0.9]},
    where=lambda n, k: k <= n - 2,
    derived={"paths": lambda n, k: comb(n, k), "one": lambda n, k, p: p**k * (1 - p) ** (n - k)},
    fields=[
        Field(
            Text(en="Paths", pt="Caminhos"),
            lambda paths: paths,
            unit="count",
            slips=[
                paths_miscounted(lambda n: 2**n),
                paths_miscounted(
                    lambda n, k: perm(n, k),
                    feedback=Text(
                        en="""Picking the same seeds in another order gives the same path. Divide by the product of
                        the numbers from <<k>> down to 1.""",
                        pt="""Escolher as mesmas sementes em outra ordem dá o mesmo caminho. Divida pelo produto dos
                        números de <<k>> até 1.""",
                    ),
                ),
            ],
        ),
        Field(
            Text(en="Probability", pt="Probabilidade"),
            lambda paths, one: paths * one,
            slips=[
                paths_forgotten(lambda one: one),
                slips.named(
                    Text(en="Failures left out", pt="Fracassos esquecidos"),
                    Text(
                        en="The other seeds must fail to germinate. Each of them brings a factor of <<1 - p>>.",
                        pt="As outras sementes precisam não germinar. Cada uma delas traz um fator de <<1 - p>>.",
                    ),
                )(lambda paths, k, p: paths * p**k),
            ],
        ),
    ],
    prompt=Text(
        en="""You sow <<n>> seeds. Each germinates with probability <<p>>, independently of the others. How many paths
        have exactly <<k>> seeds that germinate? And how probable is it that exactly <<k>> do?""",
        pt="""Você planta <<n>> sementes de ipê. Cada uma germina com probabilidade <<p>>, independentemente das outras.
        Em quantos caminhos exatamente <<k>> sementes germinam? E qual é a probabilidade de exatamente <<k>>
        germinarem?""",
    ),
    hints=[
        Text(
            en=r"The number of paths is $\binom{<<n>>}{<<k>>}$, or `comb(<<n>>, <<k>>)` in Python.",
            pt=r"O número de caminhos é $\binom{<<n>>}{<<k>>}$, ou `comb(<<n>>, <<k>>)` em Python.",
        ),
        Text(
            en="Each of those paths has <<k>> factors of <<p>> and <<n - k>> factors of <<1 - p>>.",
            pt="Cada um desses caminhos tem <<k>> fatores iguais a <<p>> e <<n - k>> fatores iguais a <<1 - p>>.",
        ),
    ],
    solution=Text(
        en=r"""There are $\binom{<<n>>}{<<k>>} = <<paths>>$ paths. Each has probability
        $<<p>>^{<<k>>} \times <<1 - p>>^{<<n - k>>} = <<one>>$. Together they have
        $<<paths>> \times <<one>> = <<paths * one>>$.""",
        pt=r"""São $\binom{<<n>>}{<<k>>} = <<paths>>$ caminhos. Cada um tem probabilidade
        $<<p>>^{<<k>>} \times <<1 - p>>^{<<n - k>>} = <<one>>$. Juntos, eles têm
        $<<paths>> \times <<one>> = <<paths * one>>$.""",
    ),
)

Number(
    "distributions.2",
    lesson="distributions",
    title=Text(en="At least one frog", pt="Pelo menos uma perereca"),
    given={"n": 4, "p": 0.2},
    vary={"n": steps(3, 9), "p": steps(0.1, 0.4, 0.02)},
    derived={"none": lambda n, p: (1 - p) ** n},
    answer=lambda none: 1 - none,
    slips=[
        slips.named(
            Text(en="Overlapping events added", pt="Soma de eventos que se sobrepõem"),
            Text(
                en="""You added the visits' probabilities. That counts several times the paths in which you hear the
                frog more than once.""",
                pt="""Você somou as probabilidades das visitas. Assim, os caminhos em que a perereca é ouvida mais de
                uma vez são contados várias vezes.""",
            ),
        )(lambda n, p: n * p),
        slips.named(
            Text(en="Exactly one for at least one", pt="Exatamente um no lugar de pelo menos um"),
            Text(
                en="That is for exactly one visit. Hearing it on two or more visits counts too.",
                pt="Esse valor é o de exatamente uma visita. Ouvi-la em duas ou mais também conta.",
            ),
        )(lambda n, p: n * p * (1 - p) ** (n - 1)),
        slips.complement(lambda none: none),
    ],
    prompt=Text(
        en="""A rare frog lives in a pond. On each visit you hear it with probability <<p>>, independently of the other
        visits. How probable is it that you hear it at least once in <<n>> visits?""",
        pt="""Uma perereca rara vive num brejo. A cada visita, você a ouve com probabilidade <<p>>, independentemente
        das outras visitas. Qual é a probabilidade de ouvi-la pelo menos uma vez em <<n>> visitas?""",
    ),
    hints=[
        Text(
            en="Start with the opposite: how probable is it that you miss it on every visit?",
            pt="Comece pelo contrário: qual é a probabilidade de não ouvi-la em nenhuma visita?",
        )
    ],
    solution=Text(
        en=r"""Only one path misses the frog every time, and it has probability $<<1 - p>>^{<<n>>} = <<none>>$. In all
        the others you hear it at least once, so the answer is $1 - <<none>> = <<answer>>$.""",
        pt=r"""Há um único caminho sem ouvi-la, e a probabilidade dele é $<<1 - p>>^{<<n>>} = <<none>>$. Em todos
        os outros você a ouve pelo menos uma vez, então a resposta é $1 - <<none>> = <<answer>>$.""",
    ),
)

Choice(
    "distributions.3",
    lesson="distributions",
    type="modelling",
    title=Text(en="Which count is binomial?", pt="Qual contagem é binomial?"),
    prompt=Text(
        en="Which of these counts is best described by a binomial distribution?",
        pt="Qual destas contagens é mais bem descrita por uma distribuição binomial?",
    ),
    options=[
        Option(
            Text(
                en="The left-handed people among 20 picked at random from a large city.",
                pt="Os canhotos entre 20 pessoas sorteadas numa cidade grande.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="The people with flu among 6 who share a house.",
                pt="As pessoas gripadas entre as 6 que moram numa república.",
            ),
            not_binomial(
                feedback=Text(
                    en="Flu passes from one person to the next, so these trials are not independent.",
                    pt="A gripe passa de um morador para outro, então as tentativas não são independentes.",
                )
            ),
        ),
        Option(
            Text(en="The bees that visit a flower in an hour.", pt="As abelhas que visitam uma flor em uma hora."),
            not_binomial(
                feedback=Text(
                    en="There is no fixed number of trials here: you cannot count the bees that did not come.",
                    pt="Aqui não há um número fixo de tentativas: não dá para contar as abelhas que não vieram.",
                )
            ),
        ),
        Option(
            Text(
                en="The seeds that germinate among 5 fresh ones and 5 that are twenty years old.",
                pt="As sementes que germinam entre 5 recém-colhidas e 5 guardadas há vinte anos.",
            ),
            not_binomial(
                feedback=Text(
                    en="Old seeds germinate less often, so the probability is not the same in every trial.",
                    pt="Sementes velhas germinam menos, então a probabilidade não é a mesma em todas as tentativas.",
                )
            ),
        ),
    ],
    hints=[
        Text(
            en="Ask three things of each: is $n$ fixed, are the trials independent, and is $p$ the same in all?",
            pt="Pergunte, em cada caso: $n$ é fixo? As tentativas são independentes? $p$ é o mesmo em todas?",
        )
    ],
    solution=Text(
        en="""The 20 people are a fixed number of trials. Each is picked at random, so each has the same probability of
        being left-handed, and one tells you nothing about another. The flu fails independence, the bees have no fixed
        number of trials, and the seeds have two different probabilities.""",
        pt="""As 20 pessoas são um número fixo de tentativas. Como são sorteadas, todas têm a mesma probabilidade de ser
        canhotas, e uma não diz nada sobre a outra. Na gripe falta independência, nas abelhas falta um número fixo de
        tentativas, e nas sementes há duas probabilidades diferentes.""",
    ),
)

Number(
    "distributions.4",
    lesson="distributions",
    title=Text(en="Cubs in a litter", pt="Filhotes na ninhada"),
    given={"one": 0.3, "two": 0.5, "three": 0.15},
    vary={"one": steps(0.1, 0.35, 0.05), "two": steps(0.4, 0.6, 0.05), "three": steps(0.05, 0.3, 0.05)},
    where=lambda one, two, three: one + two + three < 0.96,
    derived={"four": lambda one, two, three: round(1 - one - two - three, 2)},
    unit="number",
    digits=3,
    answer=lambda one, two, three, four: one + 2 * two + 3 * three + 4 * four,
    slips=[
        probabilities_ignored(lambda: 2.5),
        slips.named(
            Text(en="Mode given for the mean", pt="Moda no lugar da média"),
            Text(
                en="That is the most probable value, the mode. The mean takes all the values into account.",
                pt="Esse é o valor mais provável, a moda. A média leva em conta todos os valores.",
            ),
        )(lambda: 2),
    ],
    prompt=Text(
        en="""In an invented population of wild cats, a litter has 1 cub with probability <<one>>, 2 cubs with <<two>>,
        3 with <<three>> and 4 with <<four>>. What is the mean number of cubs in a litter?""",
        pt="""Numa população inventada de gatos-do-mato, uma ninhada tem 1 filhote com probabilidade <<one>>; 2 filhotes
        com <<two>>; 3 com <<three>>; e 4 com <<four>>. Qual é a média do número de filhotes por ninhada?""",
    ),
    hints=[
        Text(
            en="Multiply each number of cubs by its probability, and add the four products.",
            pt="Multiplique cada número de filhotes pela sua probabilidade e some os quatro produtos.",
        )
    ],
    solution=Text(
        en="""Each value times its probability gives <<one>>, <<2 * two>>, <<3 * three>> and <<4 * four>>. These add up
        to a mean of <<answer>> cubs. A mean need not be a whole number, though every litter is.""",
        pt="""Cada valor vezes a sua probabilidade dá <<one>>; <<2 * two>>; <<3 * three>>; e <<4 * four>>. A soma é a
        média: <<answer>>. Ela não precisa ser um número inteiro, embora o tamanho de toda ninhada seja.""",
    ),
)

Number(
    "distributions.5",
    lesson="distributions",
    title=Text(en="Give or take", pt="Para mais ou para menos"),
    given={"n": 200, "p": 0.3},
    vary={"n": steps(50, 400, 25), "p": [0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7]},
    derived={"variance": lambda n, p: n * p * (1 - p)},
    fields=[
        Field(Text(en="Mean", pt="Média"), lambda n, p: n * p, unit="number", digits=3),
        Field(
            Text(en="Standard deviation", pt="Desvio padrão"),
            lambda variance: variance**0.5,
            unit="number",
            slips=[slips.variance_for_sd(lambda variance: variance, see="distributions#spread")],
        ),
    ],
    prompt=Text(
        en="""You catch <<n>> mosquitoes. Each carries the bacterium *Wolbachia* with probability <<p>>,
        independently of the others. Find the mean and the standard deviation of the number that carry it.""",
        pt="""Você captura <<n>> mosquitos. Cada um carrega a bactéria *Wolbachia* com probabilidade <<p>>,
        independentemente dos outros. Calcule a média e o desvio padrão do número de mosquitos com a bactéria.""",
    ),
    hints=[
        Text(
            en=r"The count is binomial, so its mean is $np$ and its standard deviation is $\sqrt{np(1-p)}$.",
            pt=r"A contagem é binomial, então a média é $np$ e o desvio padrão é $\sqrt{np(1-p)}$.",
        )
    ],
    solution=Text(
        en=r"""The mean is $<<n>> \times <<p>> = <<n * p>>$. The variance is
        $<<n * p>> \times <<1 - p>> = <<variance>>$, and the standard deviation is its square root,
        <<variance ** 0.5:3>>.""",
        pt=r"""A média é $<<n>> \times <<p>> = <<n * p>>$. A variância é
        $<<n * p>> \times <<1 - p>> = <<variance>>$, e o desvio padrão é a raiz quadrada dela,
        <<variance ** 0.5:3>>.""",
    ),
)


def standard_deviation(values, probabilities):
    values = np.array(values)
    probabilities = np.array(probabilities)
    mean = (values * probabilities).sum()
    variance = ((values - mean) ** 2 * probabilities).sum()
    return np.sqrt(variance)


def desvio_padrao(valores, probabilidades):
    valores = np.array(valores)
    probabilidades = np.array(probabilidades)
    media = (valores * probabilidades).sum()
    variancia = ((valores - media) ** 2 * probabilidades).sum()
    return np.sqrt(variancia)


Code(
    "distributions.6",
    lesson="distributions",
    title=Text(en="The spread of any distribution", pt="A dispersão de qualquer distribuição"),
    function=standard_deviation,
    function_pt=desvio_padrao,
    inputs=[([0, 1, 2, 3], [0.1, 0.2, 0.5, 0.2]), ([0, 4], [0.5, 0.5]), ([10, 20, 50], [0.7, 0.2, 0.1])],
    starter=Text(
        en="""
        import numpy as np


        def standard_deviation(values, probabilities):
            values = np.array(values)
            probabilities = np.array(probabilities)
            mean = ...
            variance = ...
            return ...""",
        pt="""
        import numpy as np


        def desvio_padrao(valores, probabilidades):
            valores = np.array(valores)
            probabilidades = np.array(probabilidades)
            media = ...
            variancia = ...
            return ...""",
    ),
    slips=[
        slips.variance_for_sd(lambda values, probabilities: standard_deviation(values, probabilities) ** 2),
        probabilities_ignored(lambda values, probabilities: np.std(values)),
    ],
    prompt=Text(
        en="""Complete `standard_deviation`, by replacing each `...` with code. It receives a list of values and a list
        of their probabilities, and should return the standard deviation of that distribution.""",
        pt="""Complete `desvio_padrao`, trocando cada `...` por código. A função recebe uma lista de valores e a lista
        das suas probabilidades, e deve devolver o desvio padrão dessa distribuição.""",
    ),
    hints=[
        Text(
            en="The mean is `(values * probabilities).sum()`.",
            pt="A média é `(valores * probabilidades).sum()`.",
        ),
        Text(
            en="The variance is the same sum, with `(values - mean) ** 2` in place of `values`.",
            pt="A variância é a mesma soma, com `(valores - media) ** 2` no lugar de `valores`.",
        ),
    ],
    solution=Text(
        en="""Find the mean first, since the distances are measured from it. Weight each squared distance by its
        probability and add them, which gives the variance. Then return its square root.""",
        pt="""Calcule primeiro a média, pois os desvios são medidos a partir dela. Multiplique o quadrado de cada desvio
        pela sua probabilidade e some, o que dá a variância. Por fim, devolva a raiz quadrada.""",
    ),
)

Number(
    "distributions.7",
    lesson="distributions",
    title=Text(en="From a height to an area", pt="Da altura à área"),
    given={"density": 0.8, "low": 1.5, "width": 0.05},
    vary={"density": steps(0.4, 2.4, 0.2), "low": [1.2, 1.5, 1.8], "width": [0.02, 0.04, 0.05, 0.08]},
    answer=lambda density, width: density * width,
    slips=[
        slips.density_for_probability(lambda density: density, see="distributions#density"),
        slips.named(
            Text(en="Density divided by the width", pt="Densidade dividida pela largura"),
            Text(
                en="The density has already been divided by the width. To get the probability back, multiply.",
                pt="A densidade já foi dividida pela largura. Para voltar à probabilidade, multiplique.",
            ),
        )(lambda density, width: density / width),
    ],
    prompt=Text(
        en="""A curve describes the lengths of the caimans in a lake. Between <<low>> m and <<low + width>> m, its
        density is almost constant, at <<density>> per metre. How probable is it that a caiman picked at random has a
        length in that range?""",
        pt="""Uma curva descreve o comprimento dos jacarés de uma lagoa. Entre <<low>> m e <<low + width>> m, a
        densidade é quase constante e vale <<density>> por metro. Qual é a probabilidade de um jacaré sorteado ter
        comprimento nessa faixa?""",
    ),
    hints=[
        Text(
            en="The probability is the area of a thin rectangle. How tall is it, and how wide?",
            pt="A probabilidade é a área de um retângulo estreito. Qual é a altura dele? E a largura?",
        )
    ],
    solution=Text(
        en=r"""The range is <<width>> m wide. The probability is the area over it:
        $<<density>> \times <<width>> = <<answer>>$.""",
        pt=r"""A faixa tem <<width>> m de largura. A probabilidade é a área acima dela:
        $<<density>> \times <<width>> = <<answer>>$.""",
    ),
)

Choice(
    "distributions.8",
    lesson="distributions",
    type="understanding",
    title=Text(en="A curve that passes 1", pt="Uma curva que passa de 1"),
    given={"peak": 2.5, "mass": 4},
    vary={"peak": steps(1.5, 4, 0.5), "mass": steps(3, 8, 0.5)},
    prompt=Text(
        en="""The density curve for the mass of a species of hummingbird peaks at <<mass>> g, where its height is
        <<peak>>. What does that tell you?""",
        pt="""A curva de densidade da massa de uma espécie de beija-flor tem o pico em <<mass>> g, onde a altura é
        <<peak>>. O que isso quer dizer?""",
    ),
    options=[
        Option(
            Text(
                en="A range 0.01 g wide around the peak holds about <<peak / 100:%>> of the birds.",
                pt="Uma faixa de 0,01 g de largura em torno do pico contém cerca de <<peak / 100:%>> das aves.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="The curve is wrong, since a probability cannot be more than 1.",
                pt="A curva está errada, pois uma probabilidade não pode passar de 1.",
            ),
            slips.density_for_probability,
        ),
        Option(
            Text(
                en="<<peak>>% of the birds weigh exactly <<mass>> g.",
                pt="<<peak>>% das aves pesam exatamente <<mass>> g.",
            ),
            slips.density_for_probability(
                feedback=Text(
                    en="One exact mass has no width, so it has no area and no probability. Only a range does.",
                    pt="Uma massa exata não tem largura, logo não tem área nem probabilidade. Só uma faixa tem.",
                )
            ),
        ),
        Option(
            Text(en="The standard deviation is <<peak>> g.", pt="O desvio padrão é de <<peak>> g."),
            Text(
                en="The standard deviation measures width. With an area of 1, a tall curve is a narrow one.",
                pt="O desvio padrão mede a largura da curva. Como a área é 1, uma curva alta é uma curva estreita.",
            ),
        ),
    ],
    hints=[Text(en="A density is probability per gram.", pt="A densidade é probabilidade por grama.")],
    solution=Text(
        en=r"""The height is probability per gram. Times a width of 0.01 g, it gives a probability of
        $<<peak>> \times 0.01 = <<peak / 100>>$. Only the total area has to be 1, so a narrow curve can be taller
        than 1.""",
        pt=r"""A altura é probabilidade por grama. Multiplicada por uma largura de 0,01 g, dá a probabilidade
        $<<peak>> \times 0{,}01 = <<peak / 100>>$. Só a área total precisa valer 1, e por isso uma curva estreita pode
        ter altura maior que 1.""",
    ),
)
