"""Pairs, comprehensions, masks and lambda."""

# Students read these functions, and have not met zip's `strict`.
# ruff: noqa: B905

import numpy as np

from posteriori.exercises import Choice, Code, Option, Slip, Text, slips


def shares(sprouted, sown):
    return [k / n for k, n in zip(sprouted, sown)]


def fracoes(germinadas, plantadas):
    return [k / n for k, n in zip(germinadas, plantadas)]


Code(
    "python.6",
    lesson="python",
    title=Text(en="Tray by tray", pt="Bandeja por bandeja"),
    function=shares,
    function_pt=fracoes,
    inputs=[([8, 5], [10, 20]), ([3, 12, 7], [4, 16, 10]), ([1], [5])],
    slips=[
        Slip(
            lambda sprouted, sown: [k / sum(sown) for k in sprouted],
            name=Text(en="Divided by the grand total", pt="Divisão pelo total geral"),
            feedback=Text(
                en="You divided by all the seeds together. Each tray has its own total, and `zip` pairs them up.",
                pt="Você dividiu por todas as sementes juntas. Cada bandeja tem o seu total, e `zip` forma os pares.",
            ),
        ),
        Slip(
            lambda sprouted, sown: shares(sown, sprouted),
            name=Text(en="Pair unpacked in the wrong order", pt="Par desempacotado na ordem errada"),
            feedback=Text(
                en="Your shares are above 1. The first name after `for` gets its items from the first list in `zip`.",
                pt="As suas frações passam de 1. O primeiro nome depois do `for` recebe os itens da primeira lista.",
            ),
        ),
    ],
    prompt=Text(
        en="""The list `sown` says how many seeds went into each tray, and `sprouted` how many of them came up. Return a
        list with the share that came up in each tray. `shares([8, 5], [10, 20])` should give `[0.8, 0.25]`.""",
        pt="""A lista `plantadas` diz quantas sementes foram postas em cada bandeja, e `germinadas`, quantas delas
        nasceram. Devolva uma lista com a fração que germinou em cada bandeja. `fracoes([8, 5], [10, 20])` deve dar
        `[0.8, 0.25]`.""",
    ),
    hints=[
        Text(
            en="`for k, n in zip(sprouted, sown)` gives you the two numbers of one tray at a time.",
            pt="`for k, n in zip(germinadas, plantadas)` fornece os dois números de uma bandeja por vez.",
        ),
        Text(
            en="Put the sum that you want before that `for`, and square brackets round the whole.",
            pt="Escreva antes desse `for` a conta que você quer, e ponha tudo entre colchetes.",
        ),
    ],
    solution=Text(
        en="`zip` pairs each tray's two numbers, and the comprehension divides them. A loop with `append` works too.",
        pt="`zip` une os dois números de cada bandeja, e a compreensão os divide. Um laço com `append` também serve.",
    ),
)

Choice(
    "python.7",
    lesson="python",
    type="understanding",
    title=Text(en="Which share?", pt="Qual é a fração?"),
    prompt=Text(
        en="The array `x` holds the lengths of some fish, in cm. Which line gives the **share** that are over 30 cm?",
        pt="O array `x` traz o comprimento de alguns peixes, em cm. Qual linha dá a **fração** com mais de 30 cm?",
    ),
    options=[
        Option("`(x > 30).mean()`", right=True),
        Option(
            "`x[x > 30].mean()`",
            slips.named(
                Text(en="Mask confused with what it picks", pt="Máscara confundida com o que ela escolhe"),
                Text(
                    en="This picks out the long fish, and gives their mean *length*, in centimetres.",
                    pt="Essa linha separa os peixes grandes e dá o *comprimento* médio deles, em centímetros.",
                ),
            ),
        ),
        Option(
            "`(x > 30).sum()`",
            slips.named(
                Text(en="Count for proportion", pt="Contagem no lugar da proporção"),
                Text(
                    en="This counts the long fish. For a share, you would still divide by the number of fish.",
                    pt="Essa linha conta os peixes grandes. Para ter a fração, ainda faltaria dividir pelo total.",
                ),
            ),
        ),
        Option(
            "`x.mean() > 30`",
            Text(
                en="This asks whether the mean length is over 30 cm, and gives a single `True` or `False`.",
                pt="Essa linha pergunta se o comprimento médio passa de 30 cm e dá um único `True` ou `False`.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Try each line by hand on four fish, of 20, 40, 50 and 10 cm. The share should be 0.5.",
            pt="Teste cada linha à mão com quatro peixes, de 20, 40, 50 e 10 cm. A fração deve dar 0,5.",
        )
    ],
    solution=Text(
        en="""`x > 30` is a mask, worth 1 for each long fish and 0 for the others. Its mean is the number of long fish
        divided by the number of fish.""",
        pt="""`x > 30` é uma máscara, que vale 1 para cada peixe grande e 0 para os outros. A média dela é o número de
        peixes grandes dividido pelo número de peixes.""",
    ),
)


def outside(values, probabilities, low, high):
    values = np.array(values)
    probabilities = np.array(probabilities)
    far = (values < low) | (values > high)
    return probabilities[far].sum()


def fora(valores, probabilidades, minimo, maximo):
    valores = np.array(valores)
    probabilidades = np.array(probabilidades)
    longe = (valores < minimo) | (valores > maximo)
    return probabilidades[longe].sum()


FIVE_POINTS = [0, 0.25, 0.5, 0.75, 1]

Code(
    "python.8",
    lesson="python",
    type="challenge",
    title=Text(en="Both tails", pt="As duas pontas"),
    function=outside,
    function_pt=fora,
    inputs=[
        ([1, 2, 3], [0.1, 0.6, 0.3], 1.5, 2.5),
        (FIVE_POINTS, [0.05, 0.1, 0.3, 0.35, 0.2], 0.25, 0.6),
        (FIVE_POINTS, [0.4, 0.3, 0.2, 0.1, 0], 0.4, 0.9),
    ],
    starter=Text(
        en="""
        import numpy as np


        def outside(values, probabilities, low, high):
            values = np.array(values)
            probabilities = np.array(probabilities)
            ...""",
        pt="""
        import numpy as np


        def fora(valores, probabilidades, minimo, maximo):
            valores = np.array(valores)
            probabilidades = np.array(probabilidades)
            ...""",
    ),
    slips=[
        slips.complement(lambda values, probabilities, low, high: 1 - outside(values, probabilities, low, high)),
        Slip(
            lambda values, probabilities, low, high: outside(values, probabilities, low + 0.001, high - 0.001),
            name=Text(en="Boundary on the wrong side", pt="Valor da fronteira do lado errado"),
            feedback=Text(
                en="A value that is exactly on a limit is not outside it. Use `<` and `>`, with no `=`.",
                pt="Um valor que fica exatamente no limite não está fora dele. Use `<` e `>`, sem o `=`.",
            ),
        ),
        Slip(
            lambda values, probabilities, low, high: 0,
            name=Text(en="And for or", pt="E no lugar de ou"),
            feedback=Text(
                en="No value is too low *and* too high at once. Join the two masks with `|`.",
                pt="Nenhum valor é baixo demais *e* alto demais ao mesmo tempo. Junte as duas máscaras com `|`.",
            ),
        ),
        Slip(
            lambda values, probabilities, low, high: outside(values, values, low, high),
            name=Text(en="Mask put on the wrong array", pt="Máscara aplicada ao array errado"),
            feedback=Text(
                en="You added up the values. Make the mask from the values, but use it on the probabilities.",
                pt="Você somou os valores. Faça a máscara com os valores, mas aplique-a às probabilidades.",
            ),
        ),
    ],
    prompt=Text(
        en="""A distribution is given as its `values` and their `probabilities`. Complete `outside`, the probability of
        a value below `low` or above `high`. `outside([1, 2, 3], [0.1, 0.6, 0.3], 1.5, 2.5)` should give `0.4`.""",
        pt="""Uma distribuição é dada pelos seus `valores` e pelas `probabilidades` deles. Complete a função `fora`,
        que devolve a probabilidade de um valor menor que o `minimo` ou maior que o `maximo`. Por exemplo,
        `fora([1, 2, 3], [0.1, 0.6, 0.3], 1.5, 2.5)` deve dar `0.4`.""",
    ),
    hints=[
        Text(
            en="Make one mask for each tail, each in its own brackets, and join them with the sign for *or*.",
            pt="Faça uma máscara para cada ponta, cada uma entre parênteses, e junte-as com o sinal de *ou*.",
        )
    ],
    solution=Text(
        en="The mask is `True` for the values in either tail. It picks out their probabilities, and we add those up.",
        pt="A máscara vale `True` nos valores de qualquer das pontas. Ela separa as probabilidades deles, que somamos.",
    ),
)

Choice(
    "python.9",
    lesson="python",
    title=Text(en="A likelihood in one line", pt="Uma verossimilhança em uma linha"),
    given={"black": 3, "white": 2},
    vary={"black": range(2, 10), "white": range(2, 10)},
    where=lambda black, white: black != white,
    prompt=Text(
        en="""Each pup is black with probability $p$, independently of the others. First <<black>> black pups are born,
        and then <<white>> white ones. Which function is the likelihood of that sequence?""",
        pt="""Cada filhote nasce preto com probabilidade $p$, independentemente dos outros. Nascem primeiro <<black>>
        pretos e, depois, <<white>> brancos. Qual função é a verossimilhança dessa sequência?""",
    ),
    options=[
        Option("`lambda p: p**<<black>> * (1 - p)**<<white>>`", right=True),
        Option(
            "`lambda p: p**<<white>> * (1 - p)**<<black>>`",
            slips.named(
                Text(en="Successes and failures swapped", pt="Sucessos e fracassos trocados"),
                Text(
                    en="The powers are swapped. Each black pup brings a factor $p$, and each white one a factor $1-p$.",
                    pt="Os expoentes estão trocados. Cada filhote preto traz um fator $p$, e cada branco, um $1-p$.",
                ),
            ),
        ),
        Option(
            "`lambda p: p**<<black>> + (1 - p)**<<white>>`",
            Text(
                en="All these births happened together, so their probabilities multiply.",
                pt="Todos esses nascimentos aconteceram, e por isso as probabilidades se multiplicam.",
            ),
        ),
        Option(
            "`lambda p: return p**<<black>> * (1 - p)**<<white>>`",
            Text(
                en="The formula is right, but a `lambda` takes no `return`: what follows the colon is the answer.",
                pt="A fórmula está certa, mas `lambda` não leva `return`: a resposta vem logo após os dois-pontos.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Write one factor for each pup, and then gather the equal factors into powers.",
            pt="Escreva um fator para cada filhote e depois junte os fatores iguais em potências.",
        )
    ],
    solution=Text(
        en="""The sequence has probability $p^{<<black>>}(1-p)^{<<white>>}$. In a `lambda`, that formula goes straight
        after the colon.""",
        pt="""A sequência tem probabilidade $p^{<<black>>}(1-p)^{<<white>>}$. Com `lambda`, essa fórmula vem logo depois
        dos dois-pontos.""",
    ),
)
