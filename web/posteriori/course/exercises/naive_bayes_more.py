import numpy as np

from posteriori.exercises import Choice, Code, Number, Option, Slip, Text, slips, steps


def spam_probability(prior, weights):
    total = np.log10(prior / (1 - prior)) + sum(weights)
    odds = 10**total
    return odds / (1 + odds)


def probabilidade_de_spam(priori, pesos):
    total = np.log10(priori / (1 - priori)) + sum(pesos)
    chance = 10**total
    return chance / (1 + chance)


Code(
    "naive-bayes.1",
    lesson="naive-bayes",
    title=Text(en="From weights to a probability", pt="Dos pesos à probabilidade"),
    function=spam_probability,
    function_pt=probabilidade_de_spam,
    inputs=[(0.2, [1.18, 0.9]), (0.5, [1, -1]), (0.1, []), (0.4, [-0.5, -1.2, 0.3])],
    slips=[
        slips.odds_for_probability(lambda prior, weights: prior / (1 - prior) * 10 ** sum(weights)),
        slips.base_rate_ignored(lambda prior, weights: spam_probability(0.5, weights)),
        slips.probability_for_odds(lambda prior, weights: spam_probability(prior / (1 + prior), weights)),
    ],
    prompt=Text(
        en="""Write `spam_probability`. It takes the `prior` probability of spam and a list with the `weights` of a
        message's words, and returns the posterior probability of spam.
        A weight is the base-10 logarithm of a likelihood ratio, so `spam_probability(0.5, [1])` should give 10/11.""",
        pt="""Escreva `probabilidade_de_spam`. A função recebe a probabilidade a priori de spam (`priori`) e a lista dos
        `pesos` das palavras de uma mensagem, e devolve a probabilidade a posteriori de spam.
        O peso é o logaritmo, na base 10, da razão de verossimilhança; logo, `probabilidade_de_spam(0.5, [1])` deve
        dar 10/11.""",
    ),
    hints=[
        Text(
            en="The prior's weight is `np.log10` of its odds, `prior / (1 - prior)`. Add `sum(weights)` to it.",
            pt="O peso inicial é `np.log10` da chance, `priori / (1 - priori)`. Some a ele `sum(pesos)`.",
        ),
        Text(
            en="`10 ** total` undoes the logarithm and gives odds. One step remains.",
            pt="`10 ** total` desfaz o logaritmo e dá uma chance. Ainda falta um passo.",
        ),
    ],
    solution=Text(
        en="""Go from the probability to odds, and from odds to a weight. Add the words' weights. Then come back by the
        same road: 10 to the power of the total is the odds, and those give the probability.""",
        pt="""Vá da probabilidade à chance, e da chance ao peso. Some os pesos das palavras. Depois, volte pelo mesmo
        caminho: 10 elevado ao total é a chance, e dela sai a probabilidade.""",
    ),
)

BAG_NOT_GROWN = Text(en="Smoothing left out of the total", pt="Suavização esquecida no total")

Number(
    "naive-bayes.2",
    lesson="naive-bayes",
    title=Text(en="A word that spam never used", pt="Uma palavra que o spam nunca usou"),
    given={"in_spam": 200, "in_genuine": 500, "vocabulary": 300, "count": 7},
    vary={
        "in_spam": steps(100, 300, 50),
        "in_genuine": steps(500, 900, 100),
        "vocabulary": [200, 300, 400],
        "count": steps(3, 12, 1),
    },
    derived={
        "spam_size": lambda in_spam, vocabulary: in_spam + vocabulary,
        "genuine_size": lambda in_genuine, vocabulary: in_genuine + vocabulary,
    },
    unit="number",
    answer=lambda spam_size, genuine_size, count: genuine_size / spam_size / (count + 1),
    slips=[
        Slip(
            lambda in_spam, in_genuine, count: in_genuine / in_spam / (count + 1),
            Text(
                en="You added 1 to the counts, but the bags grow too: by one copy of every word in the vocabulary.",
                pt="Você somou 1 às contagens, mas os sacos também crescem: uma cópia de cada palavra do vocabulário.",
            ),
            name=BAG_NOT_GROWN,
        ),
        Slip(
            lambda count: 1 / (count + 1),
            Text(
                en="That compares the counts. The bags differ in size, so compare the word's share of each.",
                pt="Isso compara as contagens. Os sacos têm tamanhos diferentes: compare as frações da palavra.",
            ),
            name=Text(en="Count for proportion", pt="Contagem no lugar da proporção"),
        ),
        Slip(
            lambda spam_size, genuine_size, count: spam_size * (count + 1) / genuine_size,
            Text(
                en="That is the ratio in favour of genuine. Put spam on top.",
                pt="Essa é a razão a favor de normal. O spam vai no numerador.",
            ),
            name=Text(en="Ratio upside down", pt="Razão invertida"),
        ),
    ],
    prompt=Text(
        en=r"""The spam bag holds <<in_spam>> words and the genuine bag <<in_genuine>>, with <<vocabulary>> different
        words in all. *Lecture* occurs <<count>> times in genuine messages and never in spam. With $\alpha = 1$, what
        is its likelihood ratio, spam to genuine?""",
        pt=r"""O saco do spam tem <<in_spam>> palavras e o das mensagens normais, <<in_genuine>>. Ao todo, são
        <<vocabulary>> palavras diferentes. *Aula* aparece <<count>> vezes nas normais e nenhuma no spam. Com
        $\alpha = 1$, qual é a razão de verossimilhança dessa palavra, de spam para normal?""",
    ),
    hints=[
        Text(
            en="After smoothing, the spam bag holds <<spam_size>> words. How many of them are *lecture*?",
            pt="Depois da suavização, o saco do spam tem <<spam_size>> palavras. Quantas delas são *aula*?",
        )
    ],
    solution=Text(
        en=r"""Each count grows by 1, and each bag by <<vocabulary>>.

        $$\frac{1/<<spam_size>>}{<<count + 1>>/<<genuine_size>>} \approx <<answer>>$$

        The ratio is below 1, so the word counts against spam, but it is not 0.""",
        pt=r"""Cada contagem aumenta em 1, e cada saco, em <<vocabulary>>.

        $$\frac{1/<<spam_size>>}{<<count + 1>>/<<genuine_size>>} \approx <<answer>>$$

        A razão é menor que 1, então a palavra pesa contra o spam, mas não é 0.""",
    ),
)


def smooth(counts, alpha):
    size = sum(counts) + alpha * len(counts)
    return [(count + alpha) / size for count in counts]


def suavizar(contagens, alfa):
    tamanho = sum(contagens) + alfa * len(contagens)
    return [(vezes + alfa) / tamanho for vezes in contagens]


Code(
    "naive-bayes.3",
    lesson="naive-bayes",
    title=Text(en="Repair the smoothing", pt="Conserte a suavização"),
    function=smooth,
    function_pt=suavizar,
    inputs=[([3, 0, 1], 1), ([10, 0, 0, 2], 0.5), ([0, 0, 5], 2)],
    starter=Text(
        en="""
        def smooth(counts, alpha):
            size = sum(counts) + alpha
            return [(count + alpha) / size for count in counts]""",
        pt="""
        def suavizar(contagens, alfa):
            tamanho = sum(contagens) + alfa
            return [(vezes + alfa) / tamanho for vezes in contagens]""",
    ),
    slips=[
        Slip(
            lambda counts, alpha: [(count + alpha) / (sum(counts) + alpha) for count in counts],
            Text(
                en="These total more than 1. The bag gains `alpha` once for each word of the vocabulary.",
                pt="A soma passa de 1. O saco ganha `alfa` uma vez para cada palavra do vocabulário.",
            ),
            name=BAG_NOT_GROWN,
        ),
        Slip(
            lambda counts, alpha: [(count + alpha) / (sum(counts) + len(counts)) for count in counts],
            Text(en="That works only when `alpha` is 1.", pt="Isso só funciona quando `alfa` é 1."),
            name=Text(en="Smoothing fixed at 1", pt="Suavização fixada em 1"),
        ),
    ],
    prompt=Text(
        en="""`counts` says how often each word of the vocabulary occurs in one class. `smooth` should return their
        smoothed probabilities, but they do not total 1. Repair it.""",
        pt="""`contagens` diz quantas vezes cada palavra do vocabulário aparece numa classe. `suavizar` deveria devolver
        as probabilidades suavizadas, mas elas não somam 1. Conserte a função.""",
    ),
    hints=[Text(en="The vocabulary has `len(counts)` words.", pt="O vocabulário tem `len(contagens)` palavras.")],
    solution=Text(
        en="""Every word gains `alpha` copies, so the bag gains `alpha` times the number of words. With that total, the
        shares add up to 1.""",
        pt="""Cada palavra ganha `alfa` cópias, e por isso o saco ganha `alfa` vezes o número de palavras. Com esse
        total, as frações somam 1.""",
    ),
)


def discard(probabilities, cost):
    return [p > cost * (1 - p) for p in probabilities]


def descartar(probabilidades, custo):
    return [p > custo * (1 - p) for p in probabilidades]


Code(
    "naive-bayes.4",
    lesson="naive-bayes",
    type="modelling",
    title=Text(en="When to throw a message away", pt="Quando jogar a mensagem fora"),
    derived={"example": lambda: discard([0.6, 0.95], 9)},
    function=discard,
    function_pt=descartar,
    inputs=[([0.3, 0.6, 0.895, 0.95], 9), ([0.4, 0.55], 1), ([0.05, 0.6, 0.7, 1.0], 2)],
    slips=[
        Slip(
            lambda probabilities, cost: [p > 0.5 for p in probabilities],
            Text(
                en="A threshold of one half treats both mistakes as equally bad. Use `cost`.",
                pt="O corte em 50% trata os dois erros como igualmente ruins. Use `custo`.",
            ),
            name=Text(en="Costs ignored", pt="Custos ignorados"),
        ),
        Slip(
            lambda probabilities, cost: [cost * p > 1 - p for p in probabilities],
            Text(
                en="The cost is on the wrong side. The dearer a lost message, the fewer you should discard.",
                pt="O custo está do lado errado. Quanto pior for perder uma mensagem, menos se deve descartar.",
            ),
            name=Text(en="Costs swapped", pt="Custos trocados"),
        ),
    ],
    prompt=Text(
        en="""Losing a genuine message is `cost` times as bad as seeing one spam. Write `discard`, which takes some
        messages' `probabilities` of being spam and returns a list: `True` for each that is better thrown away, and
        `False` for the others.
        `discard([0.6, 0.95], 9)` should give `<<example>>`.""",
        pt="""Perder uma mensagem normal é `custo` vezes pior do que ver um spam. Escreva `descartar`, que recebe as
        `probabilidades` de algumas mensagens serem spam e devolve uma lista: `True` para cada uma que vale a pena
        descartar, e `False` para as outras.
        `descartar([0.6, 0.95], 9)` deve dar `<<example>>`.""",
    ),
    hints=[
        Text(
            en="On average, keeping a message costs `p`, and discarding it costs `cost * (1 - p)`.",
            pt="Em média, manter uma mensagem custa `p`, e descartá-la custa `custo * (1 - p)`.",
        )
    ],
    solution=Text(
        en="""If you keep a message, you see a spam with probability `p`, at a cost of 1. If you discard it, you lose a
        genuine message with probability `1 - p`, at a cost of `cost`. Discard it when keeping is the dearer. The
        comparison itself is the `True` or `False` that we want.""",
        pt="""Mantendo a mensagem, você vê um spam com probabilidade `p`, o que custa 1. Descartando-a, perde uma
        mensagem normal com probabilidade `1 - p`, o que custa `custo`. Descarte quando manter sair mais caro. A própria
        comparação já é o `True` ou `False` que queremos.""",
    ),
)

Choice(
    "naive-bayes.5",
    lesson="naive-bayes",
    type="understanding",
    title=Text(en="The same column twice", pt="A mesma coluna duas vezes"),
    see="#double-counting",
    prompt=Text(
        en="""Two classes are equally common. From a bird's mass in grams, naive Bayes gives the first class a
        probability of 75%. Someone adds a column with the mass in kilograms, and trains it again. What does it say
        now?""",
        pt="""Duas classes são igualmente comuns. Pela massa de uma ave em gramas, o naive Bayes dá 75% de
        probabilidade à primeira. Alguém acrescenta uma coluna com a massa em quilos e treina de novo. O que o modelo
        diz agora?""",
    ),
    options=[
        Option("90%", right=True),
        Option(
            "75%",
            Text(
                en="That is what it *should* say. But it takes the new column for independent evidence.",
                pt="É o que ele *deveria* dizer. Mas ele toma a coluna nova por uma evidência independente.",
            ),
        ),
        Option(
            "56%",
            Text(
                en="You squared the probability. It is the likelihood ratio that gets used twice.",
                pt="Você elevou a probabilidade ao quadrado. O que entra duas vezes é a razão de verossimilhança.",
            ),
        ),
        Option("86%", slips.ratios_added),
    ],
    hints=[
        Text(
            en="Turn 75% into odds. What likelihood ratio took even odds there?",
            pt="Transforme 75% em chance. Que razão de verossimilhança leva de 1 para 1 até ela?",
        )
    ],
    solution=Text(
        en=r"""Even odds became 3 to 1, so the mass has a likelihood ratio of 3, in any unit. Used twice, it gives
        $3 \times 3 = 9$ to 1, or 90%. The model is surer, and has learnt nothing.""",
        pt=r"""A chance era de 1 para 1 e virou 3 para 1: a razão de verossimilhança da massa é 3, em qualquer unidade.
        Usada duas vezes, ela dá $3 \times 3 = 9$ para 1, ou 90%. O modelo ficou mais confiante sem aprender nada.""",
    ),
)
