"""Categories, several predictors, interactions and causes."""

import numpy as np

from posteriori.exercises import Choice, Code, Field, Number, Option, Slip, Text, Written, slips, steps
from pycore import Exponential, Model, Normal

groups_mixed = slips.named(
    Text(en="Groups mixed together", pt="Grupos misturados"),
    Text(
        en="That mixes differences between the groups with differences inside them. Compare like with like.",
        pt="Isso mistura as diferenças entre os grupos com as de dentro de cada um. Compare semelhantes.",
    ),
    see="predictors#picture",
)
others_held_equal = slips.named(
    Text(en="Another predictor's difference left out", pt="Diferença em outra preditora ignorada"),
    Text(
        en="That would be right if the two cases were alike in the other predictor. They differ in both.",
        pt="Isso valeria se os dois casos fossem iguais na outra preditora. Eles diferem nas duas.",
    ),
    see="predictors#several",
)

Number(
    "predictors.1",
    lesson="predictors",
    title=Text(en="The better nursery", pt="O melhor viveiro"),
    given={"easy": 90, "hard": 40, "gain": 5, "many": 80},
    vary={"easy": [80, 85, 90], "hard": [30, 35, 40, 50], "gain": [4, 5, 6, 8], "many": [75, 80, 90]},
    derived={
        "old": lambda easy, hard, many: (many * easy + (100 - many) * hard) / 100,
        "new": lambda easy, hard, gain, many: ((100 - many) * easy + many * hard) / 100 + gain,
    },
    fields=[
        Field(
            Text(en="All plants: B minus A (cm)", pt="Todas as mudas: B menos A (cm)"),
            lambda old, new: new - old,
            slips=[
                Slip(
                    lambda gain: gain,
                    Text(
                        en="The nurseries have different mixes. Weigh each mean by its number of plants.",
                        pt="Os viveiros têm composições diferentes. Pondere cada média pelo seu número de mudas.",
                    ),
                    Text(en="Group sizes ignored", pt="Tamanho dos grupos ignorado"),
                ),
            ],
            unit="number",
        ),
        Field(
            Text(en="Same species: B minus A (cm)", pt="Mesma espécie: B menos A (cm)"),
            lambda gain: gain,
            slips=[groups_mixed(lambda old, new: new - old)],
            unit="number",
        ),
    ],
    prompt=Text(
        en="""Two nurseries each grow 100 saplings, of a fast species and a slow one. The table gives the mean heights.

        | | Fast | Slow |
        |---|---|---|
        | A | <<many>> plants, <<easy>> cm | <<100 - many>> plants, <<hard>> cm |
        | B | <<100 - many>> plants, <<easy + gain>> cm | <<many>> plants, <<hard + gain>> cm |

        Find B's mean height minus A's: first for all the plants, then for plants of the same species (either
        one will do).""",
        pt="""Dois viveiros cultivam 100 mudas cada um, de uma espécie rápida e de uma lenta. A tabela dá as alturas
        médias.

        | | Rápida | Lenta |
        |---|---|---|
        | A | <<many>> mudas, <<easy>> cm | <<100 - many>> mudas, <<hard>> cm |
        | B | <<100 - many>> mudas, <<easy + gain>> cm | <<many>> mudas, <<hard + gain>> cm |

        Calcule a altura média de B menos a de A: primeiro com todas as mudas, depois entre mudas da mesma espécie
        (tanto faz qual).""",
    ),
    hints=[
        Text(
            en=r"A's mean is $(<<many>> \times <<easy>> + <<100 - many>> \times <<hard>>) / 100$.",
            pt=r"A média de A é $(<<many>> \times <<easy>> + <<100 - many>> \times <<hard>>) / 100$.",
        ),
    ],
    solution=Text(
        en="""Over all its plants, A has a mean of <<old>> cm and B of <<new>> cm: a difference of $<<new - old>>$ cm.
        Yet in each species B is ahead by <<gain>> cm. B looks worse only because it grows mostly the slow species.""",
        pt="""Com todas as mudas, a média de A é <<old>> cm e a de B é <<new>> cm: diferença de $<<new - old>>$ cm. Em
        cada espécie, porém, B ganha por <<gain>> cm. B só parece pior porque cultiva sobretudo a espécie lenta.""",
    ),
)


def slope_within(lake, length, mass, seed=1):
    model = Model(
        a=lambda lake: Normal(50, 20).per(lake),
        b=Normal(0, 5),
        sigma=Exponential(0.2),
        mu=lambda a, b, lake, length: a[lake] + b * (length - 15),
        mass=lambda mu, sigma: Normal(mu, sigma),
    )
    data = {"lake": lake, "length": length, "mass": mass}
    return model.update(data, seed=seed)["b"].mean()


def inclinacao_dentro(lago, comprimento, massa, seed=1):
    modelo = Model(
        a=lambda lago: Normal(50, 20).per(lago),
        b=Normal(0, 5),
        sigma=Exponential(0.2),
        mu=lambda a, b, lago, comprimento: a[lago] + b * (comprimento - 15),
        massa=lambda mu, sigma: Normal(mu, sigma),
    )
    dados = {"lago": lago, "comprimento": comprimento, "massa": massa}
    return modelo.update(dados, seed=seed)["b"].mean()


Code(
    "predictors.2",
    lesson="predictors",
    type="modelling",
    title=Text(en="One intercept for each lake", pt="Um intercepto para cada lago"),
    prompt=Text(
        en="""Three lists give the lake, the length (cm) and the mass (g) of some invented fish. This function fits one
        line to them all. Change it so that each lake has its own intercept, with the same prior, and it returns the
        slope among fish of the same lake. Any seed will do.""",
        pt="""Três listas dão o lago, o comprimento (cm) e a massa (g) de alguns peixes inventados. Esta função ajusta
        uma só reta a todos. Modifique-a para que cada lago tenha o seu intercepto, com a mesma priori, e ela devolva a
        inclinação entre peixes do mesmo lago. Qualquer semente serve.""",
    ),
    function=slope_within,
    function_pt=inclinacao_dentro,
    starter=Text(
        en="""
        from pycore import Exponential, Model, Normal


        def slope_within(lake, length, mass):
            model = Model(
                a=Normal(50, 20),
                b=Normal(0, 5),
                sigma=Exponential(0.2),
                mu=lambda a, b, length: a + b * (length - 15),
                mass=lambda mu, sigma: Normal(mu, sigma),
            )
            data = {"lake": lake, "length": length, "mass": mass}
            return model.update(data, seed=1)["b"].mean()
        """,
        pt="""
        from pycore import Exponential, Model, Normal


        def inclinacao_dentro(lago, comprimento, massa):
            modelo = Model(
                a=Normal(50, 20),
                b=Normal(0, 5),
                sigma=Exponential(0.2),
                mu=lambda a, b, comprimento: a + b * (comprimento - 15),
                massa=lambda mu, sigma: Normal(mu, sigma),
            )
            dados = {"lago": lago, "comprimento": comprimento, "massa": massa}
            return modelo.update(dados, seed=1)["b"].mean()
        """,
    ),
    inputs=[
        (list("AAAAABBBBB"), [10, 11, 12, 13, 14, 16, 17, 18, 19, 20], [50, 55, 55, 61, 62, 39, 40, 46, 46, 51]),
        (
            list("AAAABBBBCCCC"),
            [9, 11, 12, 14, 13, 15, 16, 18, 17, 18, 20, 22],
            [31, 33, 37, 39, 48, 53, 53, 58, 68, 68, 74, 76],
        ),
    ],
    seeds=3,
    tolerance=0.25,
    seconds=30,
    slips=[groups_mixed(lambda lake, length, mass: np.polyfit(length, mass, 1)[0])],
    hints=[
        Text(
            en="Two lines change: `a` needs `.per(lake)`, and `mu` needs `a[lake]`.",
            pt="Mudam duas linhas: `a` precisa de `.per(lago)`, e `mu` precisa de `a[lago]`.",
        ),
        Text(
            en="Each line that uses `lake` must be a `lambda` that lists `lake` among its names.",
            pt="Toda linha que usa `lago` tem de ser uma `lambda` com `lago` entre os seus nomes.",
        ),
    ],
    solution=Text(
        en="""The intercepts take up the differences between the lakes, which leaves the slope to compare fish in a
        lake.""",
        pt="""Os interceptos absorvem as diferenças entre os lagos, e a inclinação passa a comparar peixes do mesmo
        lago.""",
    ),
)

Number(
    "predictors.3",
    lesson="predictors",
    title=Text(en="Higher and wetter", pt="Mais alto e mais chuvoso"),
    given={"b": 4, "c": 1.5, "rain": 3, "up": 5},
    vary={"b": steps(3, 6), "c": [1.2, 1.5, 2.5], "rain": [2, 3, 4], "up": [3, 5, 6]},
    where=lambda b, c, rain, up: abs(b * rain - c * up) > 1,
    answer=lambda b, c, rain, up: b * rain - c * up,
    unit="number",
    slips=[
        others_held_equal(lambda b, rain: b * rain),
        others_held_equal(lambda c, up: -c * up),
        Slip(
            lambda b, c, rain, up: b * rain + c * up,
            Text(
                en="The coefficient of altitude is negative, so being higher counts against the plot.",
                pt="O coeficiente da altitude é negativo: estar mais alto conta contra a parcela.",
            ),
            Text(en="A coefficient's sign dropped", pt="Sinal do coeficiente esquecido"),
        ),
    ],
    prompt=Text(
        en="""A regression predicts the number of tree species in a forest plot. The coefficient of rain is <<b>>
        species for each 100 mm a year, and that of altitude is −<<c>> species for each 100 m. Plot B gets
        <<100 * rain>> mm more rain than plot A, and lies <<100 * up>> m higher. What is the expected number in B minus
        that in A? It may be negative.""",
        pt="""Uma regressão prevê o número de espécies de árvores numa parcela de mata. O coeficiente da chuva é de
        <<b>> espécies a cada 100 mm anuais, e o da altitude, de −<<c>> espécies a cada 100 m. A parcela B recebe
        <<100 * rain>> mm de chuva a mais que a parcela A e fica <<100 * up>> m acima dela. Qual é o número esperado em
        B menos o esperado em A? Ele pode ser negativo.""",
    ),
    hints=[
        Text(
            en="Count each difference in hundreds, multiply it by its coefficient, and add.",
            pt="Conte cada diferença em centenas, multiplique pelo coeficiente dela e some.",
        ),
    ],
    solution=Text(
        en=r"Each predictor brings its own term: $<<b>> \times <<rain>> - <<c>> \times <<up>> = <<answer>>$.",
        pt=r"Cada preditora entra com o seu termo: $<<b>> \times <<rain>> - <<c>> \times <<up>> = <<answer>>$.",
    ),
)

Number(
    "predictors.4",
    lesson="predictors",
    title=Text(en="Sun and shade", pt="Sol e sombra"),
    given={"sun": 24, "shade": 18, "steep": 3, "gentle": 0.5, "dose": 4},
    vary={"sun": steps(22, 28, 2), "shade": [15, 18, 20], "steep": [2, 2.5, 3], "gentle": [0.5, 1], "dose": [3, 4, 6]},
    answer=lambda sun, shade, steep, gentle, dose: sun - shade + (steep - gentle) * dose,
    unit="number",
    digits=3,
    slips=[
        Slip(
            lambda sun, shade: sun - shade,
            Text(
                en="That is the gap with no fertiliser. The slopes differ, so the gap changes with the dose.",
                pt="Essa é a diferença sem adubo. Como as inclinações diferem, ela muda com a dose.",
            ),
            Text(en="Interaction ignored", pt="Interação ignorada"),
        ),
        Slip(
            lambda steep, gentle, dose: (steep - gentle) * dose,
            Text(
                en="That is how much the gap grows. Add the gap that was there with no fertiliser.",
                pt="Isso é o quanto a diferença cresce. Some a diferença que já havia sem adubo.",
            ),
            Text(en="Intercepts left out", pt="Interceptos esquecidos"),
        ),
    ],
    prompt=Text(
        en=r"""With $x$ grams of fertiliser, seedlings have a mean height of $<<sun>> + <<steep>>x$ cm in the sun, and
        $<<shade>> + <<gentle>>x$ cm in the shade. With <<dose>> g, how many cm taller are those in the sun?""",
        pt=r"""Com $x$ gramas de adubo, a altura média das mudas é $<<sun>> + <<steep>>x$ cm ao sol e
        $<<shade>> + <<gentle>>x$ cm à sombra. Com <<dose>> g, quantos cm a mais têm as mudas ao sol?""",
    ),
    hints=[Text(en="Work out each line at that dose.", pt="Calcule o valor de cada reta nessa dose.")],
    solution=Text(
        en="""The means are <<sun + steep * dose>> cm in the sun and <<shade + gentle * dose>> cm in the shade, which
        differ by <<answer>> cm. With an interaction there is no single "effect of the sun": it depends on the dose.""",
        pt="""As médias são <<sun + steep * dose>> cm ao sol e <<shade + gentle * dose>> cm à sombra: diferença de
        <<answer>> cm. Quando há interação, não existe um único "efeito do sol": ele depende da dose.""",
    ),
)

Choice(
    "predictors.5",
    lesson="predictors",
    type="understanding",
    title=Text(en="Do the slopes differ?", pt="As inclinações diferem?"),
    given={"high": 0.9},
    vary={"high": steps(0.7, 1.4, 0.02)},
    variants=16,
    prompt=Text(
        en="""The 90% interval for a slope runs from 0.1 to <<high>> in females, and from −0.1 to <<high - 0.2>> in
        males. How do you find out whether the slope depends on sex?""",
        pt="""O intervalo de 90% de uma inclinação vai de 0,1 a <<high>> nas fêmeas e de −0,1 a <<high - 0.2>> nos
        machos. Como saber se a inclinação depende do sexo?""",
    ),
    options=[
        Option(
            Text(
                en="Subtract the two slopes, draw by draw, and look at that difference.",
                pt="Subtraindo as duas inclinações, sorteio a sorteio, e olhando essa diferença.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="It clearly does: one interval includes zero, and the other does not.",
                pt="É claro que depende: um intervalo inclui o zero, e o outro não.",
            ),
            slips.named(
                Text(en="Each compared with zero, not with the other", pt="Comparação com o zero, e não entre si"),
                Text(
                    en="Two slopes can be almost equal when only one of their intervals reaches zero.",
                    pt="Duas inclinações podem ser quase iguais mesmo que só um dos intervalos alcance o zero.",
                ),
                see="predictors#interaction",
            ),
        ),
        Option(
            Text(
                en="Fit parallel lines, and see if their intercepts differ.",
                pt="Ajustando retas paralelas e vendo se os interceptos diferem.",
            ),
            Text(
                en="Parallel lines have the same slope by construction, so they cannot answer this.",
                pt="Retas paralelas têm a mesma inclinação por construção, e por isso não respondem à pergunta.",
            ),
        ),
    ],
    hints=[Text(en="The question is about a difference.", pt="A pergunta é sobre uma diferença.")],
    solution=Text(
        en="""A question about a difference needs the posterior of that difference. These intervals are shifted by only
        0.2, and each is much wider than that, so by themselves they give little sign of an interaction.""",
        pt="""Pergunta sobre diferença se responde com a distribuição a posteriori da diferença. Esses intervalos estão
        deslocados em apenas 0,2, e cada um é bem mais largo que isso: sozinhos, dão pouco sinal de interação.""",
    ),
)

Choice(
    "predictors.6",
    lesson="predictors",
    type="modelling",
    title=Text(en="What to adjust for", pt="Ajustar pelo quê?"),
    prompt=Text(
        en="""You want the whole effect of cutting down riverside forest on the number of fish, from a survey of 300
        streams. Lowland streams have been cleared more often, and naturally hold more fish. Clearing also warms the
        water, which harms the fish. Which predictors go in the model?""",
        pt="""Você quer o efeito total da derrubada da mata ciliar sobre o número de peixes, a partir de um levantamento
        de 300 riachos. Os de baixa altitude foram mais desmatados e têm, por natureza, mais peixes. O desmatamento
        também esquenta a água, o que prejudica os peixes. Quais preditoras entram no modelo?""",
    ),
    options=[
        Option(Text(en="Clearing and altitude", pt="Desmatamento e altitude"), right=True),
        Option(
            Text(en="Clearing alone", pt="Só o desmatamento"),
            slips.slope_as_cause(
                feedback=Text(
                    en="""Altitude affects both the clearing and the fish, so that slope would not be the effect of
                    clearing.""",
                    pt="A altitude afeta o desmatamento e os peixes, e essa inclinação não seria o efeito de desmatar.",
                ),
                see="predictors#causes",
            ),
        ),
        Option(
            Text(en="Clearing, altitude and water temperature", pt="Desmatamento, altitude e temperatura da água"),
            slips.named(
                Text(en="Adjusted for a mediator", pt="Ajuste por uma mediadora"),
                Text(
                    en="""Warming is one way in which clearing does harm. Holding it fixed hides that part of the
                    effect.""",
                    pt="Esquentar a água é um dos modos de o desmatamento agir. Fixá-la esconde essa parte do efeito.",
                ),
                see="predictors#mediators",
            ),
        ),
    ],
    hints=[
        Text(
            en="Draw the arrows. Which one points *into* clearing?",
            pt="Desenhe as setas. Qual delas *chega* ao desmatamento?",
        )
    ],
    solution=Text(
        en="""Altitude is a common cause of clearing and of fish, so adjust for it. Temperature lies on the path from
        clearing to fish, so leave it out. The answer is still only as good as your arrows.""",
        pt="""A altitude é causa comum do desmatamento e dos peixes: ajuste por ela. A temperatura fica no caminho entre
        o desmatamento e os peixes: deixe-a de fora. Ainda assim, a resposta só vale se as setas estiverem certas.""",
    ),
)

Written(
    "predictors.7",
    lesson="predictors",
    type="modelling",
    title=Text(en="Does spraying cause dengue?", pt="O fumacê causa dengue?"),
    prompt=Text(
        en="""In an imaginary city, the districts that were sprayed most against mosquitoes had the most cases of
        dengue. The slope is positive, with a narrow interval. A councillor wants to stop the spraying. What would
        you tell him, and how would you find its real effect?""",
        pt="""Numa cidade imaginária, os bairros em que o fumacê mais passou tiveram mais casos de dengue. A
        inclinação é positiva, com intervalo estreito. Um vereador quer acabar com o fumacê. O que você diria a ele,
        e como descobriria o efeito verdadeiro?""",
    ),
    hints=[
        Text(en="How does the city choose where to spray?", pt="Como a prefeitura escolhe por onde o fumacê passa?")
    ],
    points=[
        Text(
            en="Having many mosquitoes brings both spraying and dengue: it is a confounder.",
            pt="Ter muito mosquito atrai o fumacê e causa dengue: é uma variável de confusão.",
        ),
        Text(
            en="A narrow interval does not protect against confounding.",
            pt="Intervalo estreito não protege contra confusão.",
        ),
        Text(
            en="Adjust for mosquitoes counted before the spraying, or choose districts by lottery.",
            pt="Ajustar pelos mosquitos contados antes do fumacê, ou escolher os bairros por sorteio.",
        ),
    ],
    solution=Text(
        en="""The city sprays where there are most mosquitoes, and those districts would have had more dengue anyway.
        The narrow interval makes us sure of the association, not of its cause. Compare districts that were equally
        infested *before* the spraying (the count afterwards is a mediator). Better, among similar districts, draw lots
        for which are sprayed first.""",
        pt="""A prefeitura manda o fumacê para onde há mais mosquito, e esses bairros teriam mais dengue de qualquer
        jeito. O intervalo estreito dá certeza da associação, e não da causa dela. Compare bairros igualmente infestados
        *antes* do fumacê (a contagem feita depois é uma mediadora). Melhor ainda: entre bairros parecidos, sorteie
        quais o recebem primeiro.""",
    ),
)
