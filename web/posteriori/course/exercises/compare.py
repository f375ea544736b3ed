from math import comb

import numpy as np

from posteriori.exercises import Choice, Code, Field, Number, Option, Text, slips, steps
from pycore import Gamma

intervals_compared = slips.named(
    Text(en="Intervals compared, not draws", pt="Comparou os intervalos, e não os sorteios"),
    Text(
        en="The interval of a difference cannot be read from the ends of two intervals. Subtract the draws first.",
        pt="O intervalo de uma diferença não sai dos extremos de dois intervalos. Subtraia antes os sorteios.",
    ),
    see="compare#difference",
)
sure_for_large = slips.named(
    Text(en="A sure effect taken for a large one", pt="Efeito certo tomado por efeito grande"),
    Text(
        en="That probability counts every difference above zero, however small.",
        pt="Essa probabilidade inclui qualquer diferença acima de zero, por menor que seja.",
    ),
    see="compare#size",
)


def gap_interval(draws_a, draws_b):
    gaps = np.array(draws_a) - np.array(draws_b)
    return np.quantile(gaps, [0.05, 0.95])


def intervalo_da_diferenca(sorteios_a, sorteios_b):
    diferencas = np.array(sorteios_a) - np.array(sorteios_b)
    return np.quantile(diferencas, [0.05, 0.95])


Code(
    "compare.1",
    lesson="compare",
    title=Text(en="The interval of a difference", pt="O intervalo de uma diferença"),
    function=gap_interval,
    function_pt=intervalo_da_diferenca,
    inputs=[([53, 50, 45, 52, 55], [44, 46, 47, 43, 45]), ([3, 7, 5, 9, 4, 6], [6, 8, 2, 5, 7, 4])],
    see="#difference",
    slips=[
        intervals_compared(
            lambda draws_a, draws_b: np.quantile(draws_a, [0.05, 0.95]) - np.quantile(draws_b, [0.05, 0.95])
        ),
        intervals_compared(
            lambda draws_a, draws_b: np.quantile(draws_a, [0.05, 0.95]) - np.quantile(draws_b, [0.95, 0.05])
        ),
        slips.named(
            Text(en="Difference the wrong way round", pt="Diferença ao contrário"),
            Text(
                en="That is B minus A. The question asks for A minus B.",
                pt="Você calculou B menos A. A pergunta pede A menos B.",
            ),
        )(lambda draws_a, draws_b: gap_interval(draws_b, draws_a)),
    ],
    prompt=Text(
        en="""Write `gap_interval`. It receives two equally long lists of posterior draws, for the means of groups A and
        B, and returns the two ends of the 90% interval for A minus B. Use `np.quantile`.""",
        pt="""Escreva `intervalo_da_diferenca`. A função recebe duas listas de mesmo tamanho, com sorteios das médias
        dos grupos A e B, e devolve os dois extremos do intervalo de 90% para A menos B. Use `np.quantile`.""",
    ),
    hints=[
        Text(
            en="Lists cannot be subtracted, but arrays can. Turn each list into one with `np.array`.",
            pt="Não dá para subtrair listas, mas arrays, sim. Converta cada lista com `np.array`.",
        ),
        Text(
            en="Subtract first, and then take the quantiles 0.05 and 0.95 of the result.",
            pt="Primeiro subtraia, e só depois tire os quantis 0,05 e 0,95 do resultado.",
        ),
    ],
    solution=Text(
        en="""Subtracting draw by draw gives draws of the difference, and the interval is read from those. The order of
        the steps matters: the difference of two quantiles is not a quantile of the difference.""",
        pt="""Subtrair sorteio a sorteio dá sorteios da diferença, e é deles que se tira o intervalo. A ordem dos passos
        importa: a diferença entre dois quantis não é um quantil da diferença.""",
    ),
)

Choice(
    "compare.2",
    lesson="compare",
    type="understanding",
    title=Text(en="Intervals that overlap", pt="Intervalos que se sobrepõem"),
    given={"low": 20},
    vary={"low": steps(10, 46)},
    variants=18,
    see="#difference",
    prompt=Text(
        en="""The 90% interval for the mean length of tadpoles is <<low>> to <<low + 4>> mm in a shaded pond, and
        <<low + 3>> to <<low + 7>> mm in a sunny one. Both posteriors are bell-shaped, and they come from separate
        samples. What can you say about the two means?""",
        pt="""O intervalo de 90% para o comprimento médio dos girinos vai de <<low>> a <<low + 4>> mm numa poça
        sombreada, e de <<low + 3>> a <<low + 7>> mm numa poça ao sol. As duas distribuições a posteriori têm forma de
        sino e vêm de amostras separadas. O que se pode dizer das duas médias?""",
    ),
    options=[
        Option(
            Text(
                en="The sunny pond's is very probably the greater, despite the overlap.",
                pt="É muito provável que a da poça ao sol seja maior, apesar da sobreposição.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="The intervals overlap, so there is no good evidence of a difference.",
                pt="Os intervalos se sobrepõem, então não há boa evidência de diferença.",
            ),
            intervals_compared,
        ),
        Option(
            Text(
                en="A quarter of each interval overlaps, so the order is reversed with probability 25%.",
                pt="Um quarto de cada intervalo se sobrepõe, então a ordem se inverte com probabilidade de 25%.",
            ),
            intervals_compared(
                feedback=Text(
                    en="For the order to reverse, both means must be far out in their tails at once. That is rare.",
                    pt="Para a ordem se inverter, as duas médias precisam estar nas caudas juntas, o que é raro.",
                )
            ),
        ),
    ],
    hints=[
        Text(
            en="""Try it. Each posterior has a standard deviation near 1.2, so ask Python for
            `(Normal(<<low + 5>>, 1.2) - Normal(<<low + 2>>, 1.2)).at_least(0)`.""",
            pt="""Faça o teste. Cada curva tem desvio padrão perto de 1,2. Peça ao Python
            `(Normal(<<low + 5>>, 1.2) - Normal(<<low + 2>>, 1.2)).at_least(0)`.""",
        )
    ],
    solution=Text(
        en="""The two posteriors are centred 3 mm apart, each with a standard deviation of about 1.2 mm. If you draw
        from both and subtract, about 96% of the differences favour the sunny pond.""",
        pt="""Os centros das duas curvas estão a 3 mm um do outro, e cada uma tem desvio padrão de cerca de 1,2 mm.
        Sorteando das duas e subtraindo, cerca de 96% das diferenças favorecem a poça ao sol.""",
    ),
)

Number(
    "compare.3",
    lesson="compare",
    title=Text(en="Counting draws", pt="Contando sorteios"),
    given={"negative": 120, "small": 2600},
    vary={"negative": steps(120, 400, 40), "small": steps(1200, 3200, 200)},
    derived={"large": lambda negative, small: 4000 - negative - small},
    answer=lambda large: large / 4000,
    slips=[
        sure_for_large(lambda small, large: (small + large) / 4000),
        slips.complement(lambda large: 1 - large / 4000),
    ],
    prompt=Text(
        en="""A new feed is worth its price only if it adds more than 50 g to the mean mass of farmed fish. You have
        4000 posterior draws of the gain. Of these, <<negative>> are below zero, <<small>> are between 0 and 50 g, and
        the rest are above 50 g. How probable is it that the feed is worth its price?""",
        pt="""Uma ração nova só compensa se aumentar em mais de 50 g a massa média dos tambaquis de um viveiro. Você tem
        4000 sorteios da distribuição a posteriori do ganho. Desses, <<negative>> são negativos, <<small>> ficam entre 0
        e 50 g, e os demais passam de 50 g. Qual é a probabilidade de a ração compensar?""",
    ),
    hints=[
        Text(
            en="A probability is the share of all the draws that meet the condition.",
            pt="Uma probabilidade é a fração de todos os sorteios que cumprem a condição.",
        )
    ],
    solution=Text(
        en="""There are <<large>> draws above 50 g, so the probability is $<<large>>/4000 = <<answer>>$. The probability
        of *some* gain is much higher, <<1 - negative / 4000>>, but that was not the question.""",
        pt="""Há <<large>> sorteios acima de 50 g, então a probabilidade é $<<large>>/4000 = <<answer>>$. A de haver
        *algum* ganho é bem maior, <<1 - negative / 4000>>, mas a pergunta não era essa.""",
    ),
)

Choice(
    "compare.4",
    lesson="compare",
    type="understanding",
    title=Text(en="A very sure result", pt="Um resultado muito seguro"),
    prompt=Text(
        en="""An invented trial gives a vitamin to 50,000 children and a dummy pill to 50,000 others, chosen by lottery.
        The vitamin group's mean height is greater with probability 99.9%. The 90% interval for the difference is 0.6 to
        1.9 mm. Which report is fair?""",
        pt="""Num estudo inventado, 50.000 crianças tomam uma vitamina e outras 50.000 tomam um placebo, conforme um
        sorteio. A altura média do grupo da vitamina é maior, com probabilidade de 99,9%. O intervalo de 90% para a
        diferença vai de 0,6 a 1,9 mm. Qual relato é correto?""",
    ),
    options=[
        Option(
            Text(
                en="The vitamin almost surely has an effect, and the effect is almost surely tiny.",
                pt="É quase certo que a vitamina tem efeito, e é quase certo que o efeito é minúsculo.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="At 99.9%, the vitamin has a very strong effect on height.",
                pt="Com 99,9%, a vitamina tem um efeito muito forte sobre a altura.",
            ),
            sure_for_large,
        ),
        Option(
            Text(
                en="A child who took the vitamin is almost surely taller than one who did not.",
                pt="É quase certo que uma criança que tomou a vitamina é mais alta que uma que não tomou.",
            ),
            slips.mean_for_prediction(
                feedback=Text(
                    en="The 99.9% is about two means. Children differ by centimetres, so a millimetre hardly shows.",
                    pt="Os 99,9% falam de duas médias. As crianças diferem em centímetros, e um milímetro mal aparece.",
                )
            ),
        ),
    ],
    hints=[Text(en="Look at the unit of the interval.", pt="Repare na unidade do intervalo.")],
    solution=Text(
        en="""A huge sample can detect a very small difference. The probability tells you its direction, and the
        interval tells you its size: a millimetre or so, which would matter to nobody.""",
        pt="""Uma amostra enorme consegue detectar uma diferença muito pequena. A probabilidade informa o sentido da
        diferença, e o intervalo informa o tamanho: cerca de um milímetro, que não importa para ninguém.""",
    ),
)

Number(
    "compare.5",
    lesson="compare",
    title=Text(en="Left or right?", pt="Esquerda ou direita?"),
    given={"n": 10, "k": 9, "against": 4},
    vary={"n": steps(8, 14), "k": steps(7, 13), "against": steps(2, 9)},
    where=lambda n, k: 1 <= n - k <= 2,
    derived={
        "no_effect": lambda n, k: comb(n, k) / 2**n,
        "factor": lambda n, no_effect: 1 / (n + 1) / no_effect,
    },
    fields=[
        Field(
            Text(en="Bayes factor", pt="Fator de Bayes"),
            lambda factor: factor,
            unit="number",
            slips=[
                slips.named(
                    Text(en="Bayes factor upside down", pt="Fator de Bayes invertido"),
                    Text(
                        en="That is the factor in favour of no preference. Turn the fraction over.",
                        pt="Esse é o fator a favor de nenhuma preferência. Inverta a fração.",
                    ),
                )(lambda factor: 1 / factor),
                slips.named(
                    Text(en="Best fit used for the average", pt="Melhor ajuste no lugar da média"),
                    Text(
                        en="You let the vague hypothesis pick $p$ after seeing the data. Average over its prior.",
                        pt="Você deixou a hipótese vaga escolher $p$ depois de ver os dados. Tire a média sobre todos.",
                    ),
                )(lambda n, k: (k / n) ** k * (1 - k / n) ** (n - k) * 2**n),
            ],
        ),
        Field(
            Text(en="Probability of a preference", pt="Probabilidade de haver preferência"),
            lambda factor, against: factor / (factor + against),
            tolerance=0.015,
            slips=[slips.prior_ignored(lambda factor: factor / (factor + 1))],
        ),
    ],
    prompt=Text(
        en="""Of <<n>> ants that reach a fork, each on a fresh path, <<k>> turn left. "No preference" says that the
        probability of turning left is exactly 0.5. "Some preference" gives it a flat prior. Find the Bayes factor in
        favour of some preference. If your odds were 1 to <<against>> in favour of a preference, how probable is one
        now?""",
        pt="""De <<n>> formigas que chegam a uma bifurcação, cada uma numa trilha limpa, <<k>> viram à esquerda.
        "Nenhuma preferência" diz que a probabilidade de virar à esquerda é exatamente 0,5. "Alguma preferência" dá a
        ela uma distribuição a priori uniforme. Calcule o fator de Bayes a favor de alguma preferência. Se a sua chance
        a favor de haver preferência era de 1 para <<against>>, qual é a probabilidade agora?""",
    ),
    hints=[
        Text(
            en="With a flat prior, each of the <<n + 1>> possible counts has the same probability.",
            pt="Com a distribuição uniforme, as <<n + 1>> contagens possíveis têm a mesma probabilidade.",
        ),
        Text(
            en="Multiply the prior odds by the Bayes factor, and turn the result into a probability.",
            pt="Multiplique a chance a priori pelo fator de Bayes, e converta o resultado em probabilidade.",
        ),
    ],
    solution=Text(
        en=r"""With no preference, the data have probability $\binom{<<n>>}{<<k>>} \times 0.5^{<<n>>} = <<no_effect>>$.
        With some preference, they have $1/<<n + 1>>$. The second divided by the first is <<factor:3>>. Your odds of
        1 to <<against>> become <<factor:3>> to <<against>>, a probability of <<factor / (factor + against):2>>.""",
        pt=r"""Sem preferência, os dados têm probabilidade $\binom{<<n>>}{<<k>>} \times 0{,}5^{<<n>>} = <<no_effect>>$.
        Com alguma preferência, têm $1/<<n + 1>>$. O segundo valor dividido pelo primeiro dá <<factor:3>>. A chance, que
        era de 1 para <<against>>, passa a ser de <<factor:3>> para <<against>>, o que é uma probabilidade de
        <<factor / (factor + against):2>>.""",
    ),
)

Number(
    "compare.6",
    lesson="compare",
    type="modelling",
    title=Text(en="An invader in the reservoir", pt="Um invasor no reservatório"),
    given={"p": 0.2, "cost": 30, "damage": 400},
    vary={"p": steps(0.1, 0.4, 0.05), "cost": steps(20, 60, 10), "damage": [200, 250, 400, 500, 800]},
    where=lambda p, cost, damage: abs(p * damage - cost) > 1,
    derived={
        "advice": lambda p, cost, damage: (
            Text(en="treat the pipes", pt="tratar a tubulação") if p * damage > cost else Text(en="wait", pt="adiar")
        )
    },
    fields=[
        Field(
            Text(en="Expected loss of waiting (thousands)", pt="Perda esperada de adiar (mil reais)"),
            lambda p, damage: p * damage,
            unit="number",
            slips=[
                slips.named(
                    Text(en="Loss not weighted by its probability", pt="Perda sem o peso da probabilidade"),
                    Text(
                        en="That is the loss if the mussel is there. Multiply it by the probability that it is.",
                        pt="Essa é a perda se o mexilhão estiver lá. Multiplique-a pela probabilidade de ele estar.",
                    ),
                )(lambda damage: damage)
            ],
        ),
        Field(
            Text(en="Threshold probability", pt="Probabilidade limiar"),
            lambda cost, damage: cost / damage,
            slips=[
                slips.named(
                    Text(en="Threshold set without the costs", pt="Limiar escolhido sem os custos"),
                    Text(
                        en="One half is the threshold only if both mistakes cost the same. Here they do not.",
                        pt="O limiar só é 0,5 quando os dois erros custam o mesmo, o que não é o caso.",
                    ),
                )(lambda: 0.5)
            ],
        ),
    ],
    prompt=Text(
        en="""After testing the water, you put the probability that the golden mussel has invaded a reservoir at <<p>>.
        Treating the pipes now costs <<cost>> thousand reais, and prevents all damage. Waiting costs nothing if the
        mussel is absent, and <<damage>> thousand if it is there. What is the expected loss of waiting? Above what
        probability of an invasion is it better to treat?""",
        pt="""Depois de analisar a água, você estima em <<p>> a probabilidade de o mexilhão-dourado ter invadido um
        reservatório. Tratar a tubulação agora custa <<cost>> mil reais e evita qualquer dano. Adiar não custa nada se
        ele não estiver lá, e custa <<damage>> mil se estiver. Qual é a perda esperada de adiar? Acima de que
        probabilidade de invasão é melhor tratar?""",
    ),
    hints=[
        Text(
            en="At the threshold, the expected loss of waiting is just equal to the cost of treating.",
            pt="No limiar, a perda esperada de adiar é igual ao custo de tratar.",
        )
    ],
    solution=Text(
        en=r"""Waiting has an expected loss of $<<p>> \times <<damage>> = <<p * damage>>$ thousand, against <<cost>>
        thousand for treating. The two are equal at a probability of $<<cost>>/<<damage>> = <<cost / damage>>$. With
        your probability of <<p>>, it is better to <<advice>>.""",
        pt=r"""Adiar tem perda esperada de $<<p>> \times <<damage>> = <<p * damage>>$ mil reais, contra <<cost>> mil
        de tratar. As duas se igualam na probabilidade $<<cost>>/<<damage>> = <<cost / damage>>$. Com a sua
        probabilidade de <<p>>, o melhor é <<advice>>.""",
    ),
)


def twice_the_rate(count_a, km_a, count_b, km_b, seed=1):
    rate_a = Gamma(1 + count_a, 1 + km_a).sample(20_000, seed=seed)
    rate_b = Gamma(1 + count_b, 1 + km_b).sample(20_000, seed=seed + 100)
    return (rate_a / rate_b >= 2).mean()


def o_dobro_da_taxa(contagem_a, km_a, contagem_b, km_b, seed=1):
    taxa_a = Gamma(1 + contagem_a, 1 + km_a).sample(20_000, seed=seed)
    taxa_b = Gamma(1 + contagem_b, 1 + km_b).sample(20_000, seed=seed + 100)
    return (taxa_a / taxa_b >= 2).mean()


Code(
    "compare.7",
    lesson="compare",
    type="challenge",
    title=Text(en="Animals on the road", pt="Atropelamentos na estrada"),
    function=twice_the_rate,
    function_pt=o_dobro_da_taxa,
    inputs=[(18, 10, 12, 20), (9, 5, 10, 8), (30, 40, 4, 12)],
    seeds=6,
    tolerance=0.035,
    see="#size",
    slips=[
        sure_for_large(
            lambda count_a, km_a, count_b, km_b: (Gamma(1 + count_a, 1 + km_a) - Gamma(1 + count_b, 1 + km_b)).at_least(
                0
            )
        ),
        slips.exposure_ignored(lambda count_a, km_a, count_b, km_b: twice_the_rate(count_a, 1, count_b, 1)),
    ],
    prompt=Text(
        en="""A survey finds `count_a` dead animals along `km_a` kilometres of unfenced road, and `count_b` along `km_b`
        of fenced road. Write `twice_the_rate`, the probability that the rate per kilometre is at least twice as high
        without the fence. Give each rate a Gamma(1, 1) prior, and take 10,000 draws or more, with a different seed
        for each road.""",
        pt="""Um levantamento encontra `contagem_a` animais atropelados em `km_a` quilômetros de estrada sem cerca, e
        `contagem_b` em `km_b` de estrada cercada. Escreva `o_dobro_da_taxa`, a probabilidade de a taxa por quilômetro
        sem cerca ser pelo menos o dobro da outra. Use a Gama(1, 1) a priori para cada taxa, e faça pelo menos 10.000
        sorteios, com uma semente diferente para cada estrada.""",
    ),
    hints=[
        Text(
            en="Each posterior is `Gamma(1 + count, 1 + km)`. Use `sample` on each, with a different seed.",
            pt="Cada taxa segue a `Gamma(1 + contagem, 1 + km)`. Use `sample` nas duas, com sementes diferentes.",
        ),
        Text(
            en="Divide the draws one by one, and find the share of the ratios that are 2 or more.",
            pt="Divida os sorteios, um a um, e calcule a fração das razões que valem 2 ou mais.",
        ),
    ],
    solution=Text(
        en="""Draws work for a ratio just as they do for a difference, and for rates just as they do for means. The two
        seeds must differ, or the two sets of draws may rise and fall together.""",
        pt="""Os sorteios servem para uma razão tanto quanto para uma diferença, e para taxas tanto quanto para médias.
        As duas sementes precisam ser diferentes, senão os dois conjuntos de sorteios podem subir e descer juntos.""",
    ),
)
