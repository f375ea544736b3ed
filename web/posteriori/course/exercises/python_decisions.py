"""Conditions, and loops that decide when to stop."""

from posteriori.exercises import Code, Number, Slip, Text, Written, slips, steps

boundary = slips.named(
    Text(en="Boundary on the wrong side", pt="Valor da fronteira do lado errado"),
    Text(
        en="Look at the value that is exactly on the limit. `>` and `<` leave it out; `>=` and `<=` take it in.",
        pt="Olhe o valor que fica exatamente no limite. `>` e `<` o deixam de fora; `>=` e `<=` o incluem.",
    ),
    see="python#comparisons",
)
one_pass_short = slips.named(
    Text(en="One pass too few", pt="Uma volta a menos"),
    Text(
        en="That stops one pass early. The pass that crosses the limit counts too: only then is the answer `False`.",
        pt="Assim o laço para uma volta antes. A volta que cruza o limite também conta: só depois dela vem o `False`.",
    ),
    see="python#while",
)
one_pass_over = slips.named(
    Text(en="One pass too many", pt="Uma volta a mais"),
    Text(
        en="That is one too many. The count starts at 0, and grows only when the indented lines run.",
        pt="Sobrou uma volta. A contagem começa em 0 e só cresce quando as linhas recuadas são executadas.",
    ),
    see="python#while",
)

Number(
    "python.1",
    lesson="python",
    type="understanding",
    title=Text(en="Count with a condition", pt="Conte com uma condição"),
    given={"limit": 3, "a": 5, "b": 1, "c": 2},
    vary={"limit": steps(2, 6), "a": steps(0, 9), "b": steps(0, 9), "c": steps(0, 9)},
    derived={
        "eggs": lambda limit, a, b, c: [a, limit, b, limit + 3, 0, c, 1],
        "passing": lambda eggs, limit: [n for n in eggs if n > limit],
    },
    answer=lambda passing: len(passing),
    unit="count",
    slips=[
        boundary(lambda eggs, limit: sum(n >= limit for n in eggs)),
        Slip(
            lambda passing: sum(passing),
            name=Text(en="Values added instead of counted", pt="Valores somados em vez de contados"),
            feedback=Text(
                en="You added up the eggs. The line under the `if` adds 1 for a nest, however many eggs it has.",
                pt="Você somou os ovos. A linha sob o `if` soma 1 por ninho, tenha ele quantos ovos tiver.",
            ),
        ),
    ],
    prompt=Text(
        en="""Without running it, what does this print?

        ```python
        eggs = <<eggs>>
        nests = 0
        for n in eggs:
            if n > <<limit>>:
                nests += 1
        print(nests)
        ```""",
        pt="""Sem executar, diga que número este código mostra.

        ```python
        ovos = <<eggs>>
        ninhos = 0
        for n in ovos:
            if n > <<limit>>:
                ninhos += 1
        print(ninhos)
        ```""",
    ),
    hints=[
        Text(
            en="Go along the list, and write `True` or `False` under each number.",
            pt="Percorra a lista e escreva `True` ou `False` embaixo de cada número.",
        )
    ],
    solution=Text(
        en="""The items that are more than <<limit>> are `<<passing>>`. Each adds 1, so it prints <<answer>>. A nest
        with exactly <<limit>> eggs does not pass.""",
        pt="""Os itens maiores que <<limit>> são `<<passing>>`. Cada um soma 1, e o código mostra <<answer>>. Um ninho
        com exatamente <<limit>> ovos não passa.""",
    ),
)


def tablets(kilos):
    if kilos >= 25:
        return 3
    elif kilos >= 10:
        return 2
    else:
        return 1


def comprimidos(quilos):
    if quilos >= 25:
        return 3
    elif quilos >= 10:
        return 2
    else:
        return 1


Code(
    "python.2",
    lesson="python",
    title=Text(en="The right dose", pt="A dose certa"),
    function=tablets,
    function_pt=comprimidos,
    inputs=[(4,), (10,), (18,), (25,), (40,)],
    starter=Text(
        en="""
        def tablets(kilos):
            if kilos >= 10:
                return 2
            elif kilos >= 25:
                return 3
            else:
                return 1""",
        pt="""
        def comprimidos(quilos):
            if quilos >= 10:
                return 2
            elif quilos >= 25:
                return 3
            else:
                return 1""",
    ),
    slips=[
        Slip(
            lambda kilos: min(tablets(kilos), 2),
            name=Text(en="Conditions in the wrong order", pt="Condições na ordem errada"),
            feedback=Text(
                en="No dog ever gets 3. A dog of 40 kg is also over 10 kg, and Python takes the first path that fits.",
                pt="Nenhum cão recebe 3. Um de 40 kg também passa de 10 kg, e vale o primeiro caminho que serve.",
            ),
        ),
        boundary(lambda kilos: tablets(kilos - 0.5)),
    ],
    prompt=Text(
        en="""An imaginary worming medicine is given by weight. A dog under 10 kg takes one tablet; from 10 kg it
        takes two; and from 25 kg, three. `tablets(40)` should give `3`, but gives `2`. Repair it.""",
        pt="""A dose de um vermífugo fictício depende do peso do cão. Com menos de 10 kg, ele toma um comprimido; a
        partir de 10 kg, dois; e a partir de 25 kg, três. `comprimidos(40)` deveria dar `3`, mas dá `2`. Conserte a
        função.""",
    ),
    hints=[
        Text(
            en="Follow a dog of 40 kg down the lines. Which question is it asked first, and what is the answer?",
            pt="Acompanhe um cão de 40 kg, linha por linha. Qual é a primeira pergunta, e qual é a resposta?",
        )
    ],
    solution=Text(
        en="""Ask the most demanding question first. Only the dogs under 25 kg then reach the second question, and only
        those under 10 kg reach the `else`.""",
        pt="""Faça primeiro a pergunta mais exigente. Assim, só os cães com menos de 25 kg chegam à segunda pergunta, e
        só os com menos de 10 kg chegam ao `else`.""",
    ),
)


def sizes_on_the_way(start, factor, limit):
    sizes = [start]
    while sizes[-1] < limit:
        sizes.append(sizes[-1] * factor)
    return sizes


Number(
    "python.3",
    lesson="python",
    type="understanding",
    title=Text(en="A culture grows", pt="Uma cultura cresce"),
    given={"start": 5, "factor": 2, "limit": 100},
    vary={"start": steps(2, 9), "factor": [2, 3], "limit": [50, 100, 150, 200, 300, 500]},
    derived={"sizes": sizes_on_the_way},
    answer=lambda sizes: len(sizes) - 1,
    unit="count",
    slips=[
        one_pass_short(lambda sizes: len(sizes) - 2),
        one_pass_over(lambda sizes: len(sizes)),
        Slip(
            lambda sizes: sizes[-1],
            name=Text(en="Wrong variable read", pt="Variável trocada"),
            feedback=Text(
                en="That is the number of cells at the end. The last line prints the hours.",
                pt="Esse é o número de células no fim. A última linha mostra as horas.",
            ),
        ),
    ],
    prompt=Text(
        en="""Without running it, what does this print?

        ```python
        cells = <<start>>
        hours = 0
        while cells < <<limit>>:
            cells = cells * <<factor>>
            hours += 1
        print(hours)
        ```""",
        pt="""Sem executar, diga que número este código mostra.

        ```python
        celulas = <<start>>
        horas = 0
        while celulas < <<limit>>:
            celulas = celulas * <<factor>>
            horas += 1
        print(horas)
        ```""",
    ),
    hints=[
        Text(
            en="Make a table with a column for each variable, and add a row for each pass.",
            pt="Monte uma tabela com uma coluna para cada variável e acrescente uma linha a cada volta.",
        )
    ],
    solution=Text(
        en="""The number of cells goes <<sizes>>. The last of these is no longer below <<limit>>, so the loop stops,
        after <<answer>> passes.""",
        pt="""O número de células vai passando por <<sizes>>. O último já não é menor que <<limit>>, e o laço para,
        depois de <<answer>> voltas.""",
    ),
)


def years_to_fall(size, kept, limit):
    years = 0
    while size >= limit:
        size = size * kept
        years += 1
    return years


def anos_ate_cair(tamanho, fator, limite):
    anos = 0
    while tamanho >= limite:
        tamanho = tamanho * fator
        anos += 1
    return anos


Code(
    "python.4",
    lesson="python",
    title=Text(en="A population in decline", pt="Uma população em declínio"),
    function=years_to_fall,
    function_pt=anos_ate_cair,
    inputs=[(1000, 0.5, 200), (1000, 0.9, 500), (400, 0.5, 100), (80, 0.7, 100)],
    slips=[
        one_pass_over(lambda size, kept, limit: years_to_fall(size, kept, limit) + 1),
        one_pass_short(lambda size, kept, limit: max(years_to_fall(size, kept, limit) - 1, 0)),
        boundary(lambda size, kept, limit: years_to_fall(size, kept, limit + 0.001)),
        Slip(
            lambda size, kept, limit: 0,
            name=Text(en="Condition for stopping given to while", pt="Condição de parada posta no while"),
            feedback=Text(
                en="Your loop never starts. `while` wants the condition for going *on*, not the one for stopping.",
                pt="O seu laço nem começa. O `while` pede a condição para *continuar*, e não a condição para parar.",
            ),
        ),
    ],
    prompt=Text(
        en="""A population of frogs starts at `size`, and each year is multiplied by `kept`, a number below 1. Write
        `years_to_fall`, the number of years until it is **below** `limit`. `years_to_fall(1000, 0.5, 200)` should give
        `3`, since the sizes are 500, 250 and 125. If it starts below the limit, the answer is 0.""",
        pt="""Uma população de sapos está diminuindo. O argumento `tamanho` é o número inicial de sapos, e `fator` é o
        número, menor que 1, pelo qual a população é multiplicada a cada ano. Escreva `anos_ate_cair`, que devolve
        quantos anos ela leva para ficar **abaixo** do `limite`. Por exemplo,
        `anos_ate_cair(1000, 0.5, 200)` deve dar `3`, pois os tamanhos são 500, 250 e 125. Se ela já começa abaixo do
        limite, a resposta é 0.""",
    ),
    hints=[
        Text(
            en="Make the three decisions: where to start, when to go on, and what changes on each pass.",
            pt="Tome as três decisões: de onde partir, quando continuar e o que muda a cada volta.",
        ),
        Text(
            en="Start with `years = 0`, go on `while size >= limit:`, and return `years` after the loop.",
            pt="Parta de `anos = 0`, continue com `while tamanho >= limite:` e devolva `anos` depois do laço.",
        ),
    ],
    solution=Text(
        en="""We stop when the size is below the limit, so we go on while it is at or above it. Each pass shrinks the
        population and counts a year. A population that starts below the limit never enters the loop.""",
        pt="""Queremos parar quando o tamanho ficar abaixo do limite; logo, continuamos enquanto ele for maior ou igual.
        Cada volta reduz a população e conta um ano. Uma população que já começa abaixo nem entra no laço.""",
    ),
)

Written(
    "python.5",
    lesson="python",
    title=Text(en="Waiting for certainty", pt="À espera da certeza"),
    prompt=Text(
        en="""A breeder is sure that her guinea pig is not pure, so she starts from odds of 0, and doubles them for
        each black pup. Her program never ends. Why not? What does that say about a hypothesis whose prior probability
        is zero?

        ```python
        odds = 0
        while odds < 99:
            odds = odds * 2
        ```""",
        pt="""Uma criadora tem certeza de que o seu porquinho-da-índia não é puro e parte de uma chance igual a 0, que
        dobra a cada filhote preto. O programa dela nunca termina. Por quê? O que isso mostra sobre uma hipótese
        com probabilidade a priori zero?

        ```python
        chance = 0
        while chance < 99:
            chance = chance * 2
        ```""",
    ),
    hints=[
        Text(en="Write down the odds after each of three passes.", pt="Anote a chance após cada uma de três voltas.")
    ],
    points=[
        Text(en="Twice zero is zero, so the odds never change.", pt="O dobro de zero é zero, e a chance nunca muda."),
        Text(en="The condition therefore stays true.", pt="Por isso, a condição continua sempre verdadeira."),
        Text(
            en="No amount of evidence can raise a probability of zero.",
            pt="Nenhuma quantidade de evidência faz subir uma probabilidade zero.",
        ),
    ],
    solution=Text(
        en="""Each pass doubles 0 and gets 0, so the answer to the question is always `True`. The fault is in her prior
        as much as in her code. Evidence works by multiplying, and so it can never bring back a hypothesis that was
        given zero. From any small positive odds, the loop would end.""",
        pt="""Cada volta dobra o 0 e obtém 0, e a resposta à pergunta é sempre `True`. O defeito está no ponto de
        partida, tanto quanto no código. A evidência age multiplicando e, por isso, nunca recupera uma hipótese que
        recebeu zero. Com qualquer chance positiva, por menor que fosse, o laço terminaria.""",
    ),
)
