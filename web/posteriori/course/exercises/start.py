"""First steps in Python. A function keeps one name in both languages, so the names here read alike in both."""

from posteriori.exercises import Choice, Code, Number, Option, Slip, Text, steps

Choice(
    "start.1",
    lesson="start",
    type="understanding",
    title=Text(en="Say it in Python", pt="Diga em Python"),
    prompt=Text(en="Which line finds 2.5% of 4,000?", pt="Qual linha calcula 2,5% de 4.000?"),
    options=[
        Option("`0.025 * 4000`", right=True),
        Option(
            Text(en="`0.025 * 4,000`", pt="`0,025 * 4000`"),
            Text(
                en="The comma splits the line into two values: `0.025 * 4` and `000`.",
                pt="A vírgula parte a linha em dois valores, e o Python nem aceita `025` como número.",
            ),
        ),
        Option(
            Text(en="`0.25 * 4000`", pt="`0.025 * 4.000`"),
            Text(
                en="`0.25` is 25%. To turn a percentage into a decimal, divide it by 100.",
                pt="Para o Python, o ponto é sempre decimal: `4.000` vale quatro.",
            ),
        ),
        Option(
            "`2.5% * 4000`",
            Text(
                en="In Python `%` gives the remainder of a division, so this line is a `SyntaxError`.",
                pt="Em Python, `%` dá o resto de uma divisão, e essa linha resulta em `SyntaxError`.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Write both numbers with nothing but digits and, if needed, a decimal point.",
            pt="Escreva os dois números só com algarismos e, se precisar, um ponto no lugar da vírgula.",
        )
    ],
    solution=Text(
        en="2.5% is `0.025`, and four thousand is `4000`, with no separator. The result is `100.0`.",
        pt="2,5% é `0.025`, e quatro mil é `4000`, sem separador. O resultado é `100.0`.",
    ),
)

TRACE = """
```python
a = <<first>>
b = a * 2
a = <<second>>
print(a + b)
```"""

Number(
    "start.2",
    lesson="start",
    type="understanding",
    title=Text(en="Be the computer", pt="Faça o papel do computador"),
    given={"first": 3, "second": 10},
    vary={"first": steps(2, 9), "second": steps(10, 20)},
    answer=lambda first, second: second + 2 * first,
    unit="count",
    slips=[
        Slip(
            lambda second: 3 * second,
            name=Text(en="Read as a spreadsheet", pt="Lido como planilha"),
            feedback=Text(
                en="You worked `b` out again when `a` changed. Line 2 ran once, and `b` kept that number.",
                pt="Você recalculou `b` quando `a` mudou. A linha 2 rodou uma vez só, e `b` guardou aquele número.",
            ),
        ),
        Slip(
            lambda first: 3 * first,
            name=Text(en="Old value kept", pt="Valor antigo mantido"),
            feedback=Text(
                en="Line 3 gives `a` a new value, and the old one is forgotten.",
                pt="A linha 3 dá um novo valor a `a`, e o antigo é esquecido.",
            ),
        ),
    ],
    prompt=Text(
        en="Without running it, what does this print?\n" + TRACE,
        pt="Sem executar, diga que número este código mostra.\n" + TRACE,
    ),
    hints=[Text(en="Write down `a` and `b` after each line.", pt="Anote os valores de `a` e `b` após cada linha.")],
    solution=Text(
        en="Line 2 makes `b` <<2 * first>>, and line 3 changes only `a`: $<<second>> + <<2 * first>> = <<answer>>$.",
        pt="`b` recebe <<2 * first>>, e a linha 3 só muda `a`: $<<second>> + <<2 * first>> = <<answer>>$.",
    ),
)


def zero(p, n):
    return (1 - p) ** n


Code(
    "start.3",
    lesson="start",
    title=Text(en="Repair a formula", pt="Conserte a fórmula"),
    function=zero,
    inputs=[(0.5, 3), (0.1, 2), (0.2, 5), (0.9, 1)],
    starter="def zero(p, n):\n    return 1 - p ** n",
    slips=[
        Slip(
            lambda p, n: 1 - p**n,
            name=Text(en="Brackets missing", pt="Faltam parênteses"),
            feedback=Text(
                en="Python does the power before the subtraction, so only `p` is raised to `n`.",
                pt="O Python faz a potência antes da subtração, e por isso só `p` é elevado a `n`.",
            ),
        ),
        Slip(
            lambda p, n: (1 - p) * n,
            name=Text(en="Product for power", pt="Produto no lugar da potência"),
            feedback=Text(
                en="One star multiplies. A power takes two: `**`.",
                pt="Um asterisco multiplica. A potência leva dois: `**`.",
            ),
        ),
    ],
    prompt=Text(
        en="""A player scores each penalty with probability $p$, independently of the others. The probability of zero
        goals in $n$ penalties is $(1-p)^n$. So `zero(0.5, 3)` should give `0.125`, but it does not. Repair it.""",
        pt="""Uma jogadora converte cada pênalti com probabilidade $p$, sem que uma cobrança afete a outra. A
        probabilidade de zero gols em $n$ cobranças é $(1-p)^n$. Então `zero(0.5, 3)` deveria dar `0.125`, mas não dá.
        Conserte a função.""",
    ),
    hints=[
        Text(
            en="The formula has something that the code lacks. Compare them sign by sign.",
            pt="A fórmula tem algo que falta no código. Compare os dois, símbolo por símbolo.",
        )
    ],
    solution=Text(en="Brackets make the subtraction come first.", pt="Com parênteses, a subtração vem primeiro."),
)


def delta(x):
    return x[-1] - x[0]


Code(
    "start.4",
    lesson="start",
    title=Text(en="From first to last", pt="Do primeiro ao último"),
    function=delta,
    inputs=[([18, 25, 21],), ([30, 28, 33, 24, 22],), ([5, 9, 2, 7],)],
    slips=[
        Slip(
            lambda x: x[-1] - x[1],
            name=Text(en="Counted from 1", pt="Contagem a partir de 1"),
            feedback=Text(
                en="`x[1]` is the second item. Positions start at 0.",
                pt="`x[1]` é o segundo item. As posições começam em 0.",
            ),
        ),
        Slip(
            lambda x: x[2] - x[0],
            name=Text(en="Fixed length", pt="Tamanho fixo"),
            feedback=Text(
                en="`x[2]` is the last item only in a list of three. Count from the end instead.",
                pt="`x[2]` só é o último item em uma lista de três. Conte a partir do fim.",
            ),
        ),
        Slip(
            lambda x: x[0] - x[-1],
            name=Text(en="Subtraction reversed", pt="Subtração invertida"),
            feedback=Text(
                en="The sign is wrong: take the first from the last.",
                pt="O sinal saiu trocado: é o último menos o primeiro.",
            ),
        ),
    ],
    prompt=Text(
        en="""The list `x` holds a day's temperatures. Replace the `...` with a line that returns the last minus the
        first, however long the list is. `delta([18, 25, 21])` should give `3`.""",
        pt="""A lista `x` traz as temperaturas de um dia. Troque o `...` por uma linha que devolva a última menos a
        primeira, seja qual for o tamanho da lista. `delta([18, 25, 21])` deve dar `3`.""",
    ),
    hints=[
        Text(en="Begin the line with `return`, and keep it indented.", pt="Comece a linha com `return`, com o recuo."),
        Text(
            en="The last item of any list is at position `-1`.", pt="O último item de toda lista fica na posição `-1`."
        ),
    ],
    solution=Text(
        en="`x[0]` is always the first item, and `x[-1]` the last.",
        pt="`x[0]` é sempre o primeiro item, e `x[-1]`, o último.",
    ),
)


def prop(freq, item):
    total = sum(freq.values())
    return freq[item] / total


Code(
    "start.5",
    lesson="start",
    title=Text(en="From counts to a proportion", pt="Da contagem à proporção"),
    function=prop,
    inputs=[({"A": 3, "B": 1}, "A"), ({"A": 3, "B": 2, "C": 5}, "B"), ({"X": 7, "Y": 13}, "Y")],
    slips=[
        Slip(
            lambda freq, item: freq[item],
            name=Text(en="Count for proportion", pt="Contagem no lugar da proporção"),
            feedback=Text(
                en="That is the count. Divide it by the total of all the counts.",
                pt="Essa é a contagem. Falta dividir pelo total de todas as contagens.",
            ),
        ),
        Slip(
            lambda freq, item: freq[item] / len(freq),
            name=Text(en="Keys counted", pt="Chaves contadas"),
            feedback=Text(
                en="`len` counts the keys, which are the candidates. You need the sum of the votes.",
                pt="`len` conta as chaves, isto é, os candidatos. Você precisa da soma dos votos.",
            ),
        ),
    ],
    prompt=Text(
        en="""The dictionary `freq` holds each candidate's votes. Return the proportion of all the votes that went to
        `item`. So `prop({"A": 3, "B": 1}, "A")` should give `0.75`.""",
        pt="""O dicionário `freq` traz os votos de cada chapa do grêmio. Devolva a proporção dos votos que foi para
        `item`. Por exemplo, `prop({"A": 3, "B": 1}, "A")` deve dar `0.75`.""",
    ),
    hints=[
        Text(
            en="`freq[item]` is one count. `item` is a variable, so it takes no quotes.",
            pt="`freq[item]` é uma das contagens. Como `item` é uma variável, não leva aspas.",
        ),
        Text(en="`sum(freq.values())` adds them all.", pt="`sum(freq.values())` soma todas elas."),
    ],
    solution=Text(
        en="Add up all the votes, look up those for `item`, and divide.",
        pt="Some todos os votos, consulte os de `item` e divida.",
    ),
)


def total(menu, combo):
    subtotal = 0
    for item in combo:
        subtotal = subtotal + menu[item]
    return subtotal


MENU = {"pizza": 12, "banana": 2, "chocolate": 5}

Code(
    "start.6",
    lesson="start",
    title=Text(en="The canteen bill", pt="A conta da cantina"),
    function=total,
    inputs=[(MENU, ["pizza", "banana"]), (MENU, ["banana", "banana", "chocolate"]), ({"pizza": 9}, ["pizza"])],
    starter="""
        def total(menu, combo):
            subtotal = 0
            for item in combo:
                subtotal = menu[item]
                return subtotal""",
    slips=[
        Slip(
            lambda menu, combo: menu[combo[0]],
            name=Text(en="Return inside the loop", pt="Return dentro do laço"),
            feedback=Text(
                en="Only the first item is charged. `return` ends the function at once, and yours is inside the loop.",
                pt="Só o primeiro item foi cobrado. `return` encerra a função na hora, e o seu está dentro do laço.",
            ),
        ),
        Slip(
            lambda menu, combo: menu[combo[-1]],
            name=Text(en="Total overwritten", pt="Total sobrescrito"),
            feedback=Text(
                en="Only the last item is charged. Each pass replaces `subtotal`, when it should add to it.",
                pt="Só o último item foi cobrado. Cada volta substitui `subtotal`, quando deveria somar a ele.",
            ),
        ),
        Slip(
            lambda menu, combo: sum(menu.values()),
            name=Text(en="Whole menu charged", pt="Cardápio inteiro cobrado"),
            feedback=Text(
                en="You charged for the whole menu. Loop over `combo`, which is what was ordered.",
                pt="Você cobrou o cardápio inteiro. Percorra `combo`, que é o pedido.",
            ),
        ),
    ],
    prompt=Text(
        en="""`menu` is a dictionary of prices, and `combo` is the list of what you ordered. The function should return
        the bill: with a pizza at 12 and a banana at 2, `["pizza", "banana"]` costs 14.
        Repair its **two** faults.""",
        pt="""`menu` é um dicionário de preços, e `combo` é a lista do que você pediu. A função deveria devolver a
        conta: com pizza a 12 e banana a 2, `["pizza", "banana"]` custa 14. Conserte os **dois** defeitos.""",
    ),
    hints=[
        Text(
            en="Which lines should run for every item, and which only once, at the end?",
            pt="Quais linhas devem rodar para cada item, e qual deve rodar só uma vez, no fim?",
        ),
        Text(
            en="Line `return` up with `for`, and add each price to the old `subtotal`.",
            pt="Alinhe o `return` com o `for` e some cada preço ao `subtotal` antigo.",
        ),
    ],
    solution=Text(
        en="Each pass adds to `subtotal`, and `return` waits until the loop is over.",
        pt="Cada volta soma um preço a `subtotal`, e o `return` só vem depois que o laço termina.",
    ),
)
