"""Overfitting, cross-validation, replicated data and the report."""

import numpy as np

from posteriori.exercises import Choice, Code, Number, Option, Slip, Text, Written, slips, steps

judged_on_own_data = slips.named(
    Text(en="Judged on the data that it learnt from", pt="Julgado nos dados com que aprendeu"),
    Text(
        en="A model looks too good on the cases that it was fitted to. Judge it on cases that it has not seen.",
        pt="Um modelo parece bom demais nos casos a que foi ajustado. Julgue-o em casos que ele não viu.",
    ),
    see="checking#overfitting",
)

Choice(
    "checking.1",
    lesson="checking",
    type="understanding",
    title=Text(en="Three curves for a harvest", pt="Três curvas para uma colheita"),
    given={"miss": 20},
    vary={"miss": steps(10, 45)},
    variants=16,
    prompt=Text(
        en="""Three curves predict a harvest from the rainfall. The table gives their mean misses, in kg, on the fields
        that they were fitted to and on new fields. Which would you use?

        | Degree | Fitted fields | New fields |
        |---|---|---|
        | 1 | <<2 * miss>> | <<2 * miss + 3>> |
        | 2 | <<miss>> | <<miss + 5>> |
        | 9 | <<miss / 5>> | <<4 * miss>> |""",
        pt="""Três curvas preveem a colheita a partir da chuva. A tabela dá o erro médio de cada uma, em kg, nas roças a
        que foram ajustadas e em roças novas. Qual você usaria?

        | Grau | Roças do ajuste | Roças novas |
        |---|---|---|
        | 1 | <<2 * miss>> | <<2 * miss + 3>> |
        | 2 | <<miss>> | <<miss + 5>> |
        | 9 | <<miss / 5>> | <<4 * miss>> |""",
    ),
    options=[
        Option(
            Text(en="Degree 1", pt="Grau 1"),
            Text(
                en="The simplest is not always the best. This one is too stiff, and misses widely in both columns.",
                pt="A mais simples nem sempre é a melhor. Essa é rígida demais e erra muito nas duas colunas.",
            ),
        ),
        Option(Text(en="Degree 2", pt="Grau 2"), right=True),
        Option(Text(en="Degree 9", pt="Grau 9"), judged_on_own_data),
    ],
    shuffle=False,
    hints=[
        Text(en="Which column is like next year's harvest?", pt="Qual coluna se parece com a colheita do ano que vem?")
    ],
    solution=Text(
        en="""Degree 2 has the smallest miss on new fields, <<miss + 5>> kg. Degree 1 underfits, and degree 9 overfits.
        A curve makes sense here: too little rain is bad for a crop, and so is too much.""",
        pt="""O grau 2 tem o menor erro nas roças novas, <<miss + 5>> kg. No grau 1 há subajuste, e no 9, sobreajuste.
        Uma curva faz sentido aqui: chuva de menos prejudica a lavoura, e chuva demais também.""",
    ),
)


def leave_one_out(masses):
    misses = []
    for mass in masses:
        mean_of_rest = (sum(masses) - mass) / (len(masses) - 1)
        misses.append(abs(mass - mean_of_rest))
    return sum(misses) / len(misses)


def deixar_um_de_fora(massas):
    erros = []
    for massa in massas:
        media_das_outras = (sum(massas) - massa) / (len(massas) - 1)
        erros.append(abs(massa - media_das_outras))
    return sum(erros) / len(erros)


Code(
    "checking.2",
    lesson="checking",
    title=Text(en="Cross-validate a mean", pt="Valide uma média"),
    prompt=Text(
        en="""The simplest model predicts that a bird has the mean mass. Write `leave_one_out`, which hides each item of
        the list `masses` in turn, predicts it by the mean of **the others**, and returns the mean size of the misses.
        For `[4, 5, 9]` the misses are 3, 1.5 and 4.5, so it returns 3.""",
        pt="""O modelo mais simples prevê que toda ave tem a massa média. Escreva `deixar_um_de_fora`, que oculta um
        item da lista `massas` de cada vez, prevê esse item pela média **dos outros** e devolve o tamanho médio dos
        erros. Para `[4, 5, 9]`, os erros são 3; 1,5 e 4,5, e o resultado é 3.""",
    ),
    function=leave_one_out,
    function_pt=deixar_um_de_fora,
    inputs=[([4, 5, 9],), ([4.35, 4.5, 4.65, 5.85, 5.55, 5.55],), ([2, 6],)],
    slips=[
        judged_on_own_data(lambda masses: np.abs(masses - np.mean(masses)).mean()),
        Slip(
            lambda masses: 0,
            Text(
                en="Misses above and below have cancelled. Take the size of each, with `abs`.",
                pt="Os erros para cima e para baixo se cancelaram. Pegue o tamanho de cada um, com `abs`.",
            ),
            Text(en="Misses allowed to cancel", pt="Erros que se cancelam"),
        ),
    ],
    hints=[
        Text(
            en="The others add up to `sum(masses) - mass`. How many of them are there?",
            pt="As outras somam `sum(massas) - massa`. Quantas são?",
        ),
    ],
    solution=Text(
        en="""A bird pulls the mean towards itself. Leaving it out removes that help, so the misses are larger, and
        fairer.""",
        pt="Cada ave puxa a média para si. Deixá-la de fora tira essa ajuda, e os erros ficam maiores e mais honestos.",
    ),
)

Number(
    "checking.3",
    lesson="checking",
    title=Text(en="An elpd by hand", pt="Um elpd à mão"),
    given={"first": 0.4, "second": 0.25, "third": 0.05},
    vary={"first": steps(0.3, 0.7, 0.1), "second": steps(0.1, 0.25, 0.05), "third": [0.01, 0.02, 0.05, 0.08]},
    derived={"product": lambda first, second, third: first * second * third},
    answer=lambda product: np.log(product),
    unit="number",
    slips=[
        Slip(
            lambda first, second, third: np.log(first + second + third),
            Text(
                en="You added the probabilities first. Take the logarithm of each, and then add.",
                pt="Você somou as probabilidades antes. Tire o logaritmo de cada uma e só depois some.",
            ),
            Text(en="Added before the logarithm", pt="Soma antes do logaritmo"),
        ),
        Slip(
            lambda product: np.log10(product),
            Text(
                en="That is in base 10. Use the natural logarithm: `ln` on a calculator, and `np.log` in Python.",
                pt="Isso está na base 10. Use o logaritmo natural: `ln` na calculadora e `np.log` no Python.",
            ),
            Text(en="Logarithm in the wrong base", pt="Logaritmo na base errada"),
        ),
    ],
    see="#elpd",
    prompt=Text(
        en="""Three counts are hidden in turn. Fitted to the rest, a model gives the hidden count a probability of
        <<first>>, then <<second>>, then <<third>>. What is its elpd?""",
        pt="""Três contagens são ocultadas, uma de cada vez. Ajustado às demais, um modelo dá à contagem oculta
        probabilidade <<first>>, depois <<second>> e depois <<third>>. Qual é o elpd dele?""",
    ),
    hints=[
        Text(en="Add three natural logarithms. Each is negative.", pt="Some três logaritmos naturais, todos negativos.")
    ],
    solution=Text(
        en=r"""$\ln <<first>> + \ln <<second>> + \ln <<third>> \approx <<answer:3>>$. The third count, which surprised
        the model most, costs it most.""",
        pt=r"""$\ln <<first>> + \ln <<second>> + \ln <<third>> \approx <<answer:3>>$. A terceira contagem, a que mais
        surpreendeu o modelo, é a que mais lhe custa.""",
    ),
)


def as_many_zeros(observed, replicates):
    zeros = observed.count(0)
    enough = [replicate.count(0) >= zeros for replicate in replicates]
    return sum(enough) / len(enough)


def tantos_zeros(observados, replicas):
    zeros = observados.count(0)
    bastam = [replica.count(0) >= zeros for replica in replicas]
    return sum(bastam) / len(bastam)


REPLICATES = [[1, 2, 0, 3, 1], [2, 1, 1, 4, 2], [0, 0, 2, 1, 3], [0, 1, 0, 0, 5], [3, 2, 2, 0, 1]]

Code(
    "checking.4",
    lesson="checking",
    title=Text(en="Too many empty traps?", pt="Armadilhas vazias demais?"),
    prompt=Text(
        en="""Counts of animals often have more zeros than a Poisson model expects. `observed` is a list of counts, and
        `replicates` is a list of such lists, simulated from a model. Write `as_many_zeros`, which returns the share of
        the replicates that have **at least as many** zeros as the real data.
        `as_many_zeros([0, 3], [[0, 0], [1, 0], [2, 1], [4, 0]])` should give `0.75`.""",
        pt="""Contagens de animais costumam ter mais zeros do que um modelo de Poisson espera. `observados` é uma lista
        de contagens, e `replicas` é uma lista de listas assim, simuladas de um modelo. Escreva `tantos_zeros`, que
        devolve a proporção das réplicas com **pelo menos tantos** zeros quanto os dados reais.
        `tantos_zeros([0, 3], [[0, 0], [1, 0], [2, 1], [4, 0]])` deve dar `0.75`.""",
    ),
    function=as_many_zeros,
    function_pt=tantos_zeros,
    inputs=[([0, 0, 7, 0, 2], REPLICATES), ([1, 0, 2, 2, 3], REPLICATES), ([0, 4, 0, 1, 1], REPLICATES[:4])],
    slips=[
        Slip(
            lambda observed, replicates: np.mean([each.count(0) > observed.count(0) for each in replicates]),
            Text(
                en="Replicates with exactly as many zeros count too. Use `>=`.",
                pt="As réplicas com exatamente o mesmo número de zeros também contam. Use `>=`.",
            ),
            Text(en="The boundary left out", pt="Valor da fronteira excluído"),
        ),
    ],
    hints=[
        Text(
            en="`observed.count(0)` counts the zeros in a list. Do the same for each replicate, and compare.",
            pt="`observados.count(0)` conta os zeros de uma lista. Faça o mesmo com cada réplica e compare.",
        ),
    ],
    solution=Text(
        en="With thousands of replicates, a share near 0 says that the model can hardly make so many zeros.",
        pt="Com milhares de réplicas, uma proporção perto de 0 indica que o modelo mal consegue gerar tantos zeros.",
    ),
)

Choice(
    "checking.5",
    lesson="checking",
    type="understanding",
    title=Text(en="Is there a winner?", pt="Há um vencedor?"),
    given={"a": -212, "gap": 3, "error": 4},
    vary={"a": [-95, -148, -212], "gap": [-30, -24, -3, -2, 2, 3, 24, 30], "error": [4, 5, 6]},
    prompt=Text(
        en="""On the same data, model A has an elpd of $<<a>>$ and model B of $<<a + gap>>$. The error of the difference
        is <<error>>. What do you conclude?""",
        pt="""Nos mesmos dados, o modelo A tem elpd de $<<a>>$, e o modelo B, de $<<a + gap>>$. O erro da diferença é
        <<error>>. O que você conclui?""",
    ),
    options=[
        Option(
            Text(en="Model A clearly predicts better.", pt="O modelo A claramente prevê melhor."),
            Text(
                en="For that, A's elpd must be the higher (the less negative), by more than twice the error.",
                pt="Para isso, o elpd de A teria de ser o maior (o menos negativo), por mais de duas vezes o erro.",
            ),
            right=lambda gap, error: gap < -2 * error,
        ),
        Option(
            Text(en="Model B clearly predicts better.", pt="O modelo B claramente prevê melhor."),
            Text(
                en="For that, B's elpd must be the higher (the less negative), by more than twice the error.",
                pt="Para isso, o elpd de B teria de ser o maior (o menos negativo), por mais de duas vezes o erro.",
            ),
            right=lambda gap, error: gap > 2 * error,
        ),
        Option(
            Text(en="These data do not tell them apart.", pt="Esses dados não permitem distingui-los."),
            Text(
                en="The gap is several times its error, which is too much for luck.",
                pt="A diferença é várias vezes o seu erro, o que é demais para ser acaso.",
            ),
            right=lambda gap, error: abs(gap) <= 2 * error,
        ),
    ],
    shuffle=False,
    derived={
        "size": lambda gap: abs(gap),
        "verdict": lambda gap, error: (
            Text(en="smaller, so it could be luck", pt="menor, e por isso pode ser acaso")
            if abs(gap) <= 2 * error
            else Text(en="larger, so the higher elpd wins", pt="maior, e por isso vence o elpd mais alto")
        ),
    },
    hints=[Text(en="Compare the gap with twice its error.", pt="Compare a diferença com o dobro do erro.")],
    solution=Text(
        en="Twice the error is <<2 * error>>. The gap, <<size>>, is <<verdict>>.",
        pt="O dobro do erro é <<2 * error>>. A diferença, <<size>>, é <<verdict>>.",
    ),
)

Choice(
    "checking.6",
    lesson="checking",
    type="understanding",
    title=Text(en="What the winner has shown", pt="O que o vencedor mostrou"),
    prompt=Text(
        en="""In a survey of farms, a model of the harvest that includes the number of tractors has a much higher elpd
        than one without it. Both fits have R-hats under 1.01. What has been shown?""",
        pt="""Num levantamento de fazendas, o modelo da colheita que inclui o número de tratores tem elpd muito maior
        que o modelo sem ele. Nos dois ajustes, o R-chapéu fica abaixo de 1,01. O que ficou demonstrado?""",
    ),
    options=[
        Option(
            Text(
                en="Knowing the number of tractors helps to predict the harvest of similar farms.",
                pt="Saber o número de tratores ajuda a prever a colheita de fazendas parecidas.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="Buying a tractor will increase a farm's harvest.",
                pt="Comprar um trator aumenta a colheita da fazenda.",
            ),
            slips.slope_as_cause(
                feedback=Text(
                    en="A predictor can improve the predictions without causing anything, as the earthworms did.",
                    pt="Uma preditora pode melhorar as previsões sem ser causa de nada, como no caso das minhocas.",
                ),
            ),
        ),
        Option(
            Text(
                en="The model with tractors describes the data well.", pt="O modelo com tratores descreve bem os dados."
            ),
            slips.named(
                Text(en="The better model taken for a good one", pt="O melhor modelo tomado por bom modelo"),
                Text(
                    en="""It may be the better of two bad models, and R-hat checks only the calculation. Replicate
                    the data.""",
                    pt="Ele pode ser o melhor de dois modelos ruins, e o R-chapéu só checa a conta. Replique os dados.",
                ),
                see="checking#replicates",
            ),
        ),
    ],
    hints=[Text(en="What exactly does the elpd score?", pt="O que, exatamente, o elpd avalia?")],
    solution=Text(
        en="""The elpd scores predictions, and only against the other model. Large farms have more tractors and larger
        harvests, which is enough to make tractors a useful predictor.""",
        pt="""O elpd avalia previsões, e só em comparação com o outro modelo. Fazendas grandes têm mais tratores e
        colheitas maiores, o que basta para fazer dos tratores uma boa preditora.""",
    ),
)

Written(
    "checking.7",
    lesson="checking",
    type="modelling",
    title=Text(en="Review a report", pt="Dê o seu parecer"),
    prompt=Text(
        en="""A classmate writes: "I counted the snails in 40 gardens, and fitted a Poisson regression on the hours of
        shade. The slope was 0.2 (R-hat 1.3), so each hour of shade adds 0.2 snails. The interval for the mean at five
        hours is 9 to 11, so a garden with five hours of shade will have 9 to 11 snails. Gardeners should cut down their
        trees to be rid of snails." Find four mistakes, and one check that is missing.""",
        pt="""Um colega escreve: "Contei os caramujos de 40 hortas e ajustei uma regressão de Poisson sobre as horas de
        sombra. A inclinação deu 0,2 (R-chapéu de 1,3), logo cada hora de sombra acrescenta 0,2 caramujo. O intervalo da
        média com cinco horas vai de 9 a 11, logo uma horta com cinco horas de sombra terá de 9 a 11 caramujos. Para se
        livrar deles, basta cortar as árvores." Aponte quatro erros e uma checagem que falta.""",
    ),
    hints=[
        Text(
            en="Take it sentence by sentence: the chains, the link, the two bands, and causes.",
            pt="Vá frase por frase: as cadeias, a ligação, as duas faixas e as causas.",
        ),
    ],
    points=[
        Text(
            en="With an R-hat of 1.3, no figure can be trusted.", pt="Com R-chapéu de 1,3, nenhum número é confiável."
        ),
        Text(
            en="The slope is on the log scale: it multiplies the mean.",
            pt="A inclinação está na escala do logaritmo: ela multiplica a média.",
        ),
        Text(
            en="One garden needs the prediction interval, not the mean's.",
            pt="Para uma horta, vale o intervalo de predição, e não o da média.",
        ),
        Text(en="A slope from a survey does not show a cause.", pt="A inclinação de um levantamento não mostra causa."),
        Text(
            en="No replicated data were compared with the counts.",
            pt="Faltou comparar dados replicados com as contagens.",
        ),
    ],
    solution=Text(
        en="""The chains have not converged, so that must be mended first. If the slope stayed at 0.2, each hour would
        multiply the mean by $e^{0.2}$, about 22% more snails. Single gardens vary far more than their mean: even a
        Poisson with a mean of 10 often gives 6 or 14. Shady gardens may also be watered more, so cutting trees might
        not help. And snails cluster, so the counts should be checked for overdispersion.""",
        pt="""As cadeias não convergiram, e é preciso resolver isso antes de tudo. Se a inclinação continuasse em 0,2,
        cada hora multiplicaria a média por $e^{0{,}2}$: uns 22% de caramujos a mais. As hortas variam muito mais que a
        média delas: até uma Poisson de média 10 dá 6 ou 14 com frequência. Hortas sombreadas podem também ser mais
        regadas, e cortar as árvores talvez não adiante. Por fim, caramujos se aglomeram: falta checar a
        sobredispersão.""",
    ),
)
