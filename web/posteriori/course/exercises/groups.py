"""Shrinkage, hierarchical models and pseudoreplication."""

import numpy as np

from posteriori.exercises import Choice, Code, Number, Option, Slip, Text, Written, slips, steps
from pycore import Exponential, Model, Normal

no_pooling = slips.named(
    Text(en="A group judged by itself alone", pt="Grupo julgado só por si"),
    Text(
        en="That uses only the group's own data. The other groups say what is usual, and should pull it towards them.",
        pt="Isso usa só os dados do próprio grupo. Os outros dizem o que é comum e devem puxar a estimativa.",
    ),
    see="groups#pooling",
)
complete_pooling = slips.named(
    Text(en="All groups taken as one", pt="Todos os grupos tomados como um só"),
    Text(
        en="That is the mean of all the groups. This group's own data should count too.",
        pt="Essa é a média de todos os grupos. Os dados do próprio grupo também têm de contar.",
    ),
    see="groups#pooling",
)
halfway = slips.named(
    Text(en="Shrunk the same whatever the size", pt="Mesmo encolhimento para qualquer tamanho"),
    Text(
        en="How far a group moves depends on its size: its own share has weight $n$, and the common mean has $w$.",
        pt="O quanto um grupo se move depende do tamanho: a proporção dele tem peso $n$, e a média comum, peso $w$.",
    ),
    see="groups#picture",
)

Number(
    "groups.1",
    lesson="groups",
    title=Text(en="One nest among many", pt="Um ninho entre muitos"),
    given={"k": 1, "n": 4, "m": 0.6, "w": 10},
    vary={"k": steps(0, 2), "n": steps(4, 6), "m": [0.6, 0.7, 0.75, 0.8], "w": [10, 12, 15, 20]},
    answer=lambda k, n, m, w: (k + w * m) / (n + w),
    slips=[no_pooling(lambda k, n: k / n), complete_pooling(lambda m: m), halfway(lambda k, n, m: (k / n + m) / 2)],
    prompt=Text(
        en="""Across many nests, the probability that an egg hatches follows a Beta with mean <<m>> and weight <<w>>. In
        one nest of <<n>> eggs, <<k>> hatched. What is the partially pooled estimate for that nest?""",
        pt="""Entre muitos ninhos de corruíra, a probabilidade de um ovo eclodir segue uma Beta de média <<m>> e peso
        <<w>>. Num ninho com <<n>> ovos, o número de eclosões foi <<k>>. Qual é a estimativa para esse ninho, com
        agrupamento parcial?""",
    ),
    hints=[
        Text(
            en="Add <<w>> imaginary eggs to the nest. How many of those hatch?",
            pt="Ponha no ninho mais <<w>> ovos imaginários. Quantos deles eclodem?",
        ),
    ],
    solution=Text(
        en=r"""$$\frac{<<k>> + <<w>> \times <<m>>}{<<n>> + <<w>>} \approx <<answer:3>>.$$

        The prior is worth more eggs than the nest has, so the estimate is nearer to <<m>> than to the nest's own
        <<k / n:2>>.""",
        pt=r"""$$\frac{<<k>> + <<w>> \times <<m>>}{<<n>> + <<w>>} \approx <<answer:3>>.$$

        Essa priori vale mais ovos do que o ninho tem, e a estimativa fica mais perto de <<m>> que da proporção do
        próprio ninho, <<k / n:2>>.""",
    ),
)


def shrink(alive, sizes, weight):
    alive = np.array(alive)
    sizes = np.array(sizes)
    overall = alive.sum() / sizes.sum()
    return (alive + weight * overall) / (sizes + weight)


def encolher(vivos, tamanhos, peso):
    vivos = np.array(vivos)
    tamanhos = np.array(tamanhos)
    geral = vivos.sum() / tamanhos.sum()
    return (vivos + peso * geral) / (tamanhos + peso)


Code(
    "groups.2",
    lesson="groups",
    title=Text(en="Shrink them all", pt="Encolha todos"),
    prompt=Text(
        en="""Two lists give the survivors and the size of each tank. Write `shrink`, which returns each tank's
        partially pooled estimate, in a list or an array. The prior has the given `weight`, and its mean is the share
        of all the tadpoles that survived. `shrink([10, 4, 21], [10, 10, 30], 5)` should give `[0.9, 0.5, 0.7]`.""",
        pt="""Duas listas dão os sobreviventes e o tamanho de cada tanque. Escreva `encolher`, que devolve, numa lista
        ou num array, a estimativa de cada tanque com agrupamento parcial. A distribuição a priori tem o `peso` dado, e
        a média dela é a proporção de sobreviventes entre todos os girinos.
        `encolher([10, 4, 21], [10, 10, 30], 5)` deve dar `[0.9, 0.5, 0.7]`.""",
    ),
    function=shrink,
    function_pt=encolher,
    inputs=[([10, 4, 21], [10, 10, 30], 5), ([0, 3, 40, 7], [2, 3, 80, 15], 10)],
    slips=[
        no_pooling(lambda alive, sizes, weight: np.divide(alive, sizes)),
        Slip(
            lambda alive, sizes, weight: np.add(alive, weight * np.divide(alive, sizes).mean()) / np.add(sizes, weight),
            Text(
                en="You averaged the tanks' shares. Here the prior's mean is all the survivors over all the tadpoles.",
                pt="Você tirou a média das proporções. Aqui, a média a priori é o total de vivos sobre o de girinos.",
            ),
            Text(en="Group sizes ignored", pt="Tamanho dos grupos ignorado"),
        ),
    ],
    hints=[
        Text(
            en="First work out the overall share, $m$. Then each tank gets $(k + wm)/(n + w)$.",
            pt="Calcule primeiro a proporção geral, $m$. Depois, cada tanque recebe $(k + wm)/(n + w)$.",
        ),
    ],
    solution=Text(
        en="With arrays, one line does every tank. The same weight moves a small tank more than a large one.",
        pt="Com arrays, uma linha resolve todos os tanques. O mesmo peso move mais um tanque pequeno que um grande.",
    ),
)

Choice(
    "groups.3",
    lesson="groups",
    type="understanding",
    title=Text(en="Trays that look alike", pt="Bandejas parecidas"),
    given={"typical": 30, "trays": 40},
    vary={"typical": steps(20, 34, 2), "trays": steps(20, 40, 5)},
    variants=16,
    prompt=Text(
        en="""You sow 50 seeds in each of <<trays>> trays. In every tray, between <<typical - 6>> and
        <<typical + 6>> sprout, which is no more variation than luck alone gives. Which weight do the data favour,
        and what does it do to the estimates?""",
        pt="""Você planta 50 sementes em cada uma de <<trays>> bandejas. Em todas, germinam entre <<typical - 6>> e
        <<typical + 6>>, variação que o acaso sozinho já explica. Que peso os dados favorecem, e o que ele faz com
        as estimativas?""",
    ),
    options=[
        Option(
            Text(
                en="A large weight, which pulls every tray close to the common mean.",
                pt="Um peso grande, que puxa todas as bandejas para perto da média comum.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="A small weight, which leaves every tray near its own share.",
                pt="Um peso pequeno, que deixa cada bandeja perto da sua própria proporção.",
            ),
            Text(
                en="A small weight is a wide prior, which expects the trays to be very different. These are not.",
                pt="Um peso pequeno afirma que as bandejas são muito diferentes entre si. Essas não são.",
            ),
        ),
        Option(
            Text(
                en="It does not matter: any weight moves every tray halfway to the mean.",
                pt="Tanto faz: qualquer peso leva cada bandeja até a metade do caminho para a média.",
            ),
            halfway,
        ),
    ],
    hints=[Text(en="What does the weight say about the groups?", pt="O que o peso afirma sobre os grupos?")],
    solution=Text(
        en="""The differences look like luck, so the likelihood favours a narrow population of trays, which is a large
        weight. Each tray then borrows heavily from the rest.""",
        pt="""As diferenças têm cara de acaso, e a verossimilhança favorece uma população estreita de bandejas, ou seja,
        um peso grande. Cada bandeja passa então a aproveitar muito das demais.""",
    ),
)

Choice(
    "groups.4",
    lesson="groups",
    type="understanding",
    title=Text(en="The next pond", pt="A próxima lagoa"),
    given={"low": 0.55, "ponds": 60},
    vary={"low": steps(0.3, 0.6, 0.05), "ponds": steps(55, 75, 5)},
    variants=16,
    prompt=Text(
        en="""A hierarchical model of <<ponds>> ponds gives a 90% interval from <<low>> to <<low + 0.1>> for the
        mean survival, $m$, and a weight near 3. What should you expect of the survival in one new pond?""",
        pt="""Um modelo hierárquico de <<ponds>> lagoas dá um intervalo de 90% de <<low>> a <<low + 0.1>> para a
        sobrevivência média, $m$, e um peso perto de 3. O que esperar da sobrevivência em uma lagoa nova?""",
    ),
    options=[
        Option(
            Text(en="It may well lie far outside that interval.", pt="Ela pode muito bem cair longe desse intervalo."),
            right=True,
        ),
        Option(
            Text(
                en="It lies in that interval, with probability 90%.",
                pt="Ela cai nesse intervalo, com 90% de probabilidade.",
            ),
            slips.mean_for_prediction(see="groups#model"),
        ),
        Option(
            Text(
                en="The model can say nothing of a pond that it has not seen.",
                pt="O modelo nada pode dizer de uma lagoa que não viu.",
            ),
            Text(
                en="It has learnt a distribution of ponds, and a similar new pond is one more draw from that.",
                pt="Ele aprendeu uma distribuição de lagoas, e uma lagoa nova do mesmo tipo é mais um sorteio dela.",
            ),
        ),
    ],
    hints=[Text(en="Picture a Beta that is worth 3 observations.", pt="Imagine uma Beta que vale 3 observações.")],
    solution=Text(
        en="""The interval is for the mean over ponds. A weight of 3 says that single ponds spread widely around that
        mean, with a standard deviation of nearly 0.25.""",
        pt="""O intervalo é da média das lagoas. Um peso de 3 indica que elas se espalham muito em torno dessa média,
        com desvio padrão de quase 0,25.""",
    ),
)

Choice(
    "groups.5",
    lesson="groups",
    type="modelling",
    title=Text(en="Many fish, few ponds", pt="Muitos peixes, poucos viveiros"),
    given={"ponds": 3, "fish": 100},
    vary={"ponds": steps(3, 6), "fish": steps(40, 200, 20)},
    variants=16,
    prompt=Text(
        en="""You give a new feed to the fish of <<ponds>> ponds, and the usual feed to those of <<ponds>> others. Then
        you weigh <<fish>> fish from each pond. Ponds differ a good deal among themselves. How should you model the mass
        of a fish?""",
        pt="""Você dá uma ração nova aos tambaquis de <<ponds>> viveiros, e a de sempre aos de outros <<ponds>>. Depois,
        pesa <<fish>> peixes de cada viveiro. Os viveiros diferem bastante entre si. Como modelar a massa de um
        peixe?""",
    ),
    options=[
        Option(
            Text(
                en="With a mean for each feed, and a shift for each pond.",
                pt="Com uma média por ração e um desvio por viveiro.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="With a mean for each feed, and <<ponds * fish>> independent fish on each.",
                pt="Com uma média por ração e <<ponds * fish>> peixes independentes para cada uma.",
            ),
            slips.named(
                Text(en="Pseudoreplication", pt="Pseudorreplicação"),
                Text(
                    en="""Fish of one pond are alike. One pond with better water would pass for strong evidence about
                    the feed.""",
                    pt="""Peixes do mesmo viveiro se parecem. Um viveiro de água melhor passaria por forte evidência
                    sobre a ração.""",
                ),
                see="groups#predators",
            ),
        ),
        Option(
            Text(en="With a separate model for each pond.", pt="Com um modelo separado para cada viveiro."),
            Text(
                en="That describes each pond, but leaves no parameter for the effect of the feed.",
                pt="Isso descreve cada viveiro, mas não deixa nenhum parâmetro para o efeito da ração.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Was the feed chosen fish by fish, or pond by pond?",
            pt="A ração foi escolhida peixe por peixe, ou viveiro por viveiro?",
        )
    ],
    solution=Text(
        en="""The new feed was tried in <<ponds>> ponds. More fish pin down each pond's mean, but only more ponds can
        tell the feed apart from the differences between ponds. The shifts let the model know that.""",
        pt="""A ração nova foi testada em <<ponds>> viveiros. Mais peixes refinam a média de cada um, mas só mais
        viveiros separam o efeito da ração das diferenças entre eles. Os desvios informam isso ao modelo.""",
    ),
)


def first_school(measured, error, seed=1):
    model = Model(
        mean=Normal(0, 20),
        spread=Exponential(0.1),
        effect=lambda mean, spread, school: Normal(mean, spread).per(school),
        measured=lambda effect, school, error: Normal(effect[school], error),
    )
    names = ["A", "B", "C", "D", "E", "F", "G", "H"]
    data = {"school": names, "measured": measured, "error": error}
    return model.update(data, seed=seed)["effect"]["A"].mean()


def primeira_escola(medido, erro, seed=1):
    modelo = Model(
        media=Normal(0, 20),
        dispersao=Exponential(0.1),
        efeito=lambda media, dispersao, escola: Normal(media, dispersao).per(escola),
        medido=lambda efeito, escola, erro: Normal(efeito[escola], erro),
    )
    nomes = ["A", "B", "C", "D", "E", "F", "G", "H"]
    dados = {"escola": nomes, "medido": medido, "erro": erro}
    return modelo.update(dados, seed=seed)["efeito"]["A"].mean()


GAINS = [28, 8, -3, 7, -1, 1, 18, 12]

Code(
    "groups.6",
    lesson="groups",
    type="challenge",
    title=Text(en="The eight schools", pt="As oito escolas"),
    prompt=Text(
        en="""Eight schools each tested a coaching course for an exam (Rubin, 1981). `measured` lists the gain in
        points that each found, and `error` the uncertainty of that gain, as a standard deviation. School A found 28
        points, the most of all.

        This function returns the posterior mean of school A's true `effect`, but it treats each school alone. Make it
        hierarchical: draw the effects from `Normal(mean, spread)`, with the priors `Normal(0, 20)` for `mean` and
        `Exponential(0.1)` for `spread`. Any seed will do. The second test pretends that the errors were smaller.""",
        pt="""Oito escolas testaram cursos preparatórios para uma prova (Rubin, 1981). `medido` lista o ganho, em
        pontos, que cada uma encontrou, e `erro`, a incerteza desse ganho, na forma de um desvio padrão. A escola A
        achou 28 pontos, o maior ganho de todos.

        Esta função devolve a média a posteriori do verdadeiro `efeito` na escola A, mas trata cada escola isoladamente.
        Torne-a hierárquica: sorteie os efeitos de `Normal(media, dispersao)`, com as prioris `Normal(0, 20)` para
        `media` e `Exponential(0.1)` para `dispersao`. Qualquer semente serve. O segundo teste faz de conta que os erros
        eram menores.""",
    ),
    function=first_school,
    function_pt=primeira_escola,
    starter=Text(
        en="""
        from pycore import Exponential, Model, Normal


        def first_school(measured, error):
            model = Model(
                effect=lambda school: Normal(0, 100).per(school),
                measured=lambda effect, school, error: Normal(effect[school], error),
            )
            names = ["A", "B", "C", "D", "E", "F", "G", "H"]
            data = {"school": names, "measured": measured, "error": error}
            return model.update(data, seed=1)["effect"]["A"].mean()
        """,
        pt="""
        from pycore import Exponential, Model, Normal


        def primeira_escola(medido, erro):
            modelo = Model(
                efeito=lambda escola: Normal(0, 100).per(escola),
                medido=lambda efeito, escola, erro: Normal(efeito[escola], erro),
            )
            nomes = ["A", "B", "C", "D", "E", "F", "G", "H"]
            dados = {"escola": nomes, "medido": medido, "erro": erro}
            return modelo.update(dados, seed=1)["efeito"]["A"].mean()
        """,
    ),
    inputs=[(GAINS, [15, 10, 16, 11, 9, 11, 10, 18]), (GAINS, [3, 2, 3, 2, 2, 2, 2, 4])],
    seeds=3,
    tolerance=1.8,
    seconds=40,
    slips=[
        no_pooling(lambda measured, error: measured[0]),
        complete_pooling(lambda measured, error: np.average(measured, weights=1 / np.square(error))),
    ],
    see="#model",
    hints=[
        Text(
            en="Add a line for each hyperparameter. Then the `lambda` of `effect` must list both, as well as `school`.",
            pt="Acrescente uma linha por hiperparâmetro. A `lambda` de `efeito` deve listar os dois, além de `escola`.",
        ),
    ],
    solution=Text(
        en="""With the real errors, the schools differ no more than luck would make them, and A shrinks from 28 to about
        10. With small errors the differences must be real, and A keeps most of its gain.""",
        pt="""Com os erros reais, as escolas não diferem mais do que o acaso explicaria, e a escola A encolhe de 28 para
        cerca de 10. Com erros pequenos, as diferenças têm de ser reais, e ela conserva quase todo o ganho.""",
    ),
)

Written(
    "groups.7",
    lesson="groups",
    type="understanding",
    title=Text(en="The best towns, and the worst", pt="Os melhores municípios, e os piores"),
    prompt=Text(
        en="""A newspaper ranks a country's towns by last year's rate of a rare disease. The ten highest rates are all
        in tiny towns, and it blames rural life. But the ten lowest are in tiny towns too. What is going on, and how
        would you make a fairer ranking?""",
        pt="""Um jornal ordena os municípios do país pela taxa de uma doença rara no ano passado. As dez maiores taxas
        são de municípios minúsculos, e ele culpa a vida no interior. Só que as dez menores também são. O que está
        acontecendo, e como você faria uma lista mais justa?""",
    ),
    hints=[
        Text(
            en="What does one case do to the rate in a town of 1,000? And in a city of a million?",
            pt="O que um caso faz com a taxa de uma cidade de 1.000 habitantes? E com a de uma de um milhão?",
        ),
    ],
    points=[
        Text(
            en="In small groups, luck alone gives extreme rates, in both directions.",
            pt="Em grupos pequenos, o acaso sozinho gera taxas extremas, para os dois lados.",
        ),
        Text(en="The raw ranking uses no pooling.", pt="A lista das taxas brutas não faz agrupamento nenhum."),
        Text(
            en="A hierarchical model shrinks the small towns most, and hardly moves the cities.",
            pt="Um modelo hierárquico encolhe mais os municípios pequenos e quase não mexe nos grandes.",
        ),
    ],
    solution=Text(
        en="""In a tiny town, no cases give a rate of zero and one case gives a huge rate, even if the risk is the same
        everywhere. Partial pooling pulls those rates towards the national mean, and leaves high only the towns with
        enough cases to show it. Give each an interval too, since many places in the ranking will be uncertain.""",
        pt="""Num município minúsculo, nenhum caso dá taxa zero e um caso dá uma taxa enorme, mesmo que o risco seja
        igual em toda parte. O agrupamento parcial puxa essas taxas para a média nacional e só deixa no alto quem tem
        casos bastantes para sustentar a posição. Dê também um intervalo a cada um, pois muitas posições serão
        incertas.""",
    ),
)
