"""What real Quarto files and notebooks hold. One course is built for all the tests of pages; the rest only parse."""

import json
import re
import textwrap

import pytest

from posteriori.builder.build import make_site
from posteriori.builder.document.markdown import read_ahead
from posteriori.builder.document.parsing import parse_document, read_document
from posteriori.builder.render.markdown import render_blocks, render_inline, render_markdown
from posteriori.builder.support.errors import BuildError
from tests.support.courses import PNG, notebook, page_of, write_files

NUMBERED = r"""
    ---
    title: Numbered
    ---
    See @fig-globe, @Tbl-counts, [-@eq-bayes], [Chart @fig-pair], @fig-right, @fig-curves-2, @thm-bayes and @lst-loop.

    ![The *globe*](a.png){#fig-globe}

    | Event | Probability |
    |---|--:|
    | \(P(A|B)\) | 0.25 |

    : Counts {#tbl-counts .striped}

    $$
    P(H \mid E) = 1

    + 0
    $$ {#eq-bayes}

    \begin{align} a &= b \end{align}

    ::: {#fig-pair layout-ncol=2}
    ![Left](a.png){#fig-left}
    ![Right](a.png){#fig-right}

    A pair
    :::

    ```{python}
    #| label: fig-curves
    #| fig-cap:
    #|   - Up
    #|   - Down, to $0$, unlike @fig-globe
    n, share, small = 10, "50%", 1e-5
    ```

    So $p^`{python} n` = `{python} share`$ and $`{python} small`$.

    ::: {#thm-bayes}
    ## Bayes
    It holds.[^why]
    :::
    ::: proof
    Plain.
    :::

    ```{#lst-loop .python lst-cap="A loop"}
    for x in y: pass
    ```

    Answer:
    a) one
    b) two

    :::: columns
    ::: {.column width="30%"}
    Narrow
    :::
    ::: {.column}
    Wide
    :::
    ::::

    ::: panel-tabset
    ## First
    {{< include parts/_cell.qmd >}}
    ## Second
    Two
    :::

    [^why]: By *definition*.
    """
HIDDEN = r"""
    ---
    title: Hidden
    ---
    # Shown [ANSWER-KEY]{.content-hidden}

    ::: {.hidden}
    $$\newcommand{\R}{\mathbb{R}} \newcommand{\answer}{ANSWER-KEY}
    \DeclareMathOperator{\E}{E}$$
    ```{python}
    # ANSWER-KEY
    import math
    six = 6
    answer = "ANSWER-KEY"
    ```
    :::

    ::: {.notes}
    ANSWER-KEY [@secret] ![](secret.png) {{< exercise ANSWER-KEY >}}
    :::

    Kept [ANSWER-KEY^[ANSWER-KEY]]{.content-hidden} $\E[x] \in \R$ <span hidden>ANSWER-KEY</span>

    ```{.python .content-hidden}
    ANSWER-KEY
    ```

    - An item

      ::: {.content-hidden}
    ANSWER-KEY, wrongly indented
      :::

    <aside class="notes">
    ANSWER-KEY
    </aside>

    ::: {.content-hidden when-profile="student"}
    ANSWER-KEY
    :::

    ```{r}
    #| include: false
    ANSWER-KEY
    ```

    ```{r, echo=FALSE, eval=FALSE}
    ANSWER-KEY
    ```

    ```{python}
    #| warning: false
    #| fig-cap: Seen [ANSWER-KEY]{.content-hidden}
    print(six * math.floor(7.5))
    __import__("warnings").warn("ANSWER" + "-KEY")
    ```

    ```{python}
    #| eval: false
    #| echo: false
    print("ANSWER-KEY")
    ```

    ## ANSWER-KEY {visibility="hidden"}
    ANSWER-KEY

    ### ANSWER-KEY

    ## Last
    """
CELLS = notebook(
    ("code", "seven = 7\nanswer = 'ANSWER-KEY'", {"metadata": {"tags": ["remove-cell"]}}),
    ("markdown", r"ANSWER-KEY $\newcommand{\p}{\pi}$", {"metadata": {"tags": ["remove-cell"]}}),
    ("markdown", "ANSWER-KEY", {"metadata": {"slideshow": {"slide_type": "notes"}}}),
    ("markdown", r"$\p$"),
    ("code", "print(seven * 6)"),
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "course.toml": 'format = 1\ntitle = "T"\nlanguages = ["en", "pt-BR"]',
        "lessons/numbered.qmd": NUMBERED,
        "lessons/parts/_cell.qmd": "---\ntitle: Unused\n---\n```{python}\nprint(n + 32)\n```\n",
        "lessons/en/hidden.qmd": HIDDEN,
        "lessons/en/cells.ipynb": CELLS,
        "lessons/pt-BR/hidden.qmd": "Nada a executar.",
        "lessons/pt-BR/cells.qmd": "Nada a executar.",
        "lessons/a.png": PNG,
        "lessons/en/secret.png": b"ANSWER-KEY",
        "refs.bib": "@book{secret, title={ANSWER-KEY}}",
    }
    return make_site(write_files(tmp_path_factory.mktemp("course"), files))


def text_of(html):
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def parsed(text, path):
    return parse_document(textwrap.dedent(text).lstrip("\n"), path)


@pytest.mark.parametrize(
    ("language", "sentence", "captions"),
    [
        (
            "en",
            "See Figure 1, Table 1, 1, Chart 2, Figure 2 (b), Figure 3 (b), Theorem 1 and Listing 1.",
            ["Figure 1: The globe", "Table 1: Counts", "(a) Left", "(b) Right", "Figure 2: A pair", "Figure 3"],
        ),
        (
            "pt-BR",
            "See Figura 1, Tabela 1, 1, Chart 2, Figura 2 (b), Figura 3 (b), Teorema 1 and Listagem 1.",
            ["Figura 1: The globe", "Tabela 1: Counts", "(a) Left", "(b) Right", "Figura 2: A pair", "Figura 3"],
        ),
    ],
)
def test_figures_tables_equations_and_theorems_are_numbered_and_linked(site, language, sentence, captions):
    html = page_of(site, "numbered", language)
    opening = re.search("<p>See .*?</p>", html)[0]
    assert text_of(opening) == sentence
    assert [html.count(f' id="{name}"') for name in re.findall('href="#(.*?)"', opening)] == [1] * 8
    assert list(map(text_of, re.findall("<figcaption.*?</figcaption>", html)))[:6] == captions
    assert site.document("lessons", "numbered", language).findings == []


def test_the_blocks_of_a_quarto_lesson(site):
    html = page_of(site, "numbered")
    for part in [
        '">P(A|B)</annotation>',
        '<td style="text-align:right">0.25</td>',
        "<span>(1)</span>",
        '<span id="fig-curves-1"><b class="label">(a)</b> Up</span>',
        '<b class="label">Theorem\xa01</b> (Bayes)</p>',
        '<b class="label">Proof</b>',
        "<li>one</li><li>two</li></ol>",
        '<div class="columns"><div style="--width:30%"><p>Narrow</p></div><div><p>Wide</p></div></div>',
        '<div id="second" class="tab"><p class="block-title">Second</p><p>Two</p>',
        '"text":"42',
    ]:
        assert part in html
    assert "eqn-num" not in html  # KaTeX would number the `align` (1) as well.


def test_a_cell_is_embedded_with_its_captions_and_without_their_links(site):
    embed = site.files["en/embed/lessons/numbered/index.html"].decode()
    assert ("unlike Figure\xa01" in embed, "#fig-globe" in embed, embed.count('id="cell-fig-curves"')) == (
        True,
        False,
        1,
    )


def test_values_inside_a_formula_are_whole_and_go_out_of_date_with_their_cells(site):
    html = page_of(site, "numbered")
    computed = re.findall(r'data-cells-above="1">.*?x-tex">(.*?)</annotation>', html)
    assert computed == [r"p^{10} = {50\%}", r"{1\times10^{-5}}"]


def test_the_notebook_has_the_same_text_and_none_of_quartos_markup(site):
    cells = json.loads(site.files["pt-BR/lessons/numbered/numbered.ipynb"])["cells"]
    prose = "\n\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    for part in [
        "See [Figura\xa01](./#fig-globe), ",
        "**Figura\xa01:** The *globe*",
        "| Event | Probability |\n| --- | --: |\n| $P(A\\|B)$ | 0.25 |",
        "$p^{10} = {50\\%}$",
        "**Teorema\xa01** (Bayes)\n\nIt holds.<sup>1</sup>",
        "- a) one\n- b) two",
        "1. By *definition*.",
    ]:
        assert part in prose
    assert not re.search(r":::|\{#|@|\{python\}|\0", prose)
    assert [cell["metadata"].get("posteriori") for cell in cells if cell["cell_type"] == "code"][1:] == [
        "fig-curves",
        "first-1",
    ]


def test_nothing_hidden_is_in_any_file_of_the_site(site):
    made = {name: content for name, content in site.files.items() if isinstance(content, bytes)}
    assert "en/lessons/hidden/hidden.ipynb" in made
    assert [name for name, content in made.items() if b"answer-key" in content.lower()] == []
    assert [heading.text.strip() for heading in site.document("lessons", "hidden", "en").headings] == ["Shown", "Last"]


@pytest.mark.parametrize(("slug", "setup"), [("hidden", "import math\nsix = 6"), ("cells", "seven = 7")])
def test_hidden_macros_and_setup_cells_still_work_and_shift_no_cells_id(site, slug, setup):
    document, html = site.document("lessons", slug, "en"), page_of(site, slug)
    hidden, shown = document.cells
    assert (hidden.code, shown.id.endswith("-1"), shown.label) == (setup, True, "1")
    assert '"text":"42' in html
    assert 'class="katex"' in html
    assert '<div class="without-code" hidden>' in html
    assert {finding.level for finding in document.findings} == {"note"}


@pytest.mark.parametrize(
    ("above", "hidden", "below", "kept"),
    [
        ("", "import os\ndef f(x): return g(x)\ny = 1", "f(2)", "def f(x):\n    return g(x)"),
        ("", "a = 1\nb = a + 1\nc = b + 1", "b", "a = 1\nb = a + 1"),
        ("def solve(): ...", "def solve(): return 42", "solve()", None),
        ("", "x = 42", "x = 1\nprint(x)", None),
        ("", "x = 42", "x = x + 1", "x = 42"),
        ("d = {}", "d['k'] = 1\nprint(d)", "d", "d['k'] = 1"),
        ("t = load()", "t = t.dropna()\nt.head()", "t", "t = t.dropna()"),
        ("import numpy as np", "np.random.seed(1)\nnp.mean([4, 2])", "np.random.rand()", "np.random.seed(1)"),
        ("", "open('a.csv', 'w').write('1')", "open('a.csv')", "open('a.csv', 'w').write('1')"),
        ("", "print(open('a.csv').read())", "open('a.csv')", None),
        ("from a import get", "get('https://a.test/b.py')", "import b", "get('https://a.test/b.py')"),
        ("", "from math import *", "pi", "from math import *"),
        ("", "def unfinished(", "1", None),
    ],
)
def test_a_hidden_cell_keeps_only_what_the_code_below_needs(tmp_path, above, hidden, below, kept):
    first, second, third = (f"```{{python}}\n{code}\n```" for code in (above, hidden, below))
    document = parse_document(f"{first}\n::: content-hidden\n{second}\n:::\n{third}", tmp_path / "a.qmd")
    assert [cell.code for cell in document.cells] == [above, *[kept] * bool(kept), below]
    assert [finding.place[-2:] for finding in document.findings] == [f":{5 + above.count(chr(10))}"]


def test_what_cannot_be_shown_is_named_by_file_and_line(tmp_path):
    lesson = """
        One
        two <blink>x</blink>

        | a | b |
        |---|---|
        | 1 | 2 | 3 |

        $$
        x
        $$
        ::: {.wide style="color: red"}
        {{< include _part.md >}}
        {{< include nowhere.md >}}
        :::

        A note[^none] in \\textbf{TeX}, `r 1`,
        and [half

        hidden]{.content-hidden}

        [^spare]: Unused.

        \\newpage

        (@) An example

        ```{python}
        #| output: asis
        #| echo: flase
        ```
        ```{pyhton}
        ```
        ```{.python filename="a.py"}
        ```
        """
    write_files(tmp_path, {"a.qmd": lesson, "_part.md": "Fine\n\nand $$ open\n\n{{< include a.qmd >}}"})
    found = [
        (it.place.removeprefix(f"{tmp_path}/"), it.level, it.text) for it in read_document(tmp_path / "a.qmd").findings
    ]
    for place, level, part in [
        ("a.qmd:2", "note", "<blink>"),
        ("a.qmd:6", "broken", "2 columns"),
        ("a.qmd:11", "note", "`.wide`"),
        ("a.qmd:11", "note", "`style`"),
        ("_part.md:3", "broken", "`$$`"),
        ("_part.md:5", "broken", "include itself"),
        ("a.qmd:13", "broken", "nowhere.md"),
        ("a.qmd:16", "note", "[^none]"),
        ("a.qmd:16", "note", "textbf"),
        ("a.qmd:16", "note", "Code inside"),
        ("a.qmd:19", "error", "meant to hide"),
        ("a.qmd:21", "note", "spare"),
        ("a.qmd:23", "note", "newpage"),
        ("a.qmd:25", "note", "(@)"),
        ("a.qmd:27", "note", "display(Markdown"),
        ("a.qmd:27", "broken", "`echo` must be"),
        ("a.qmd:31", "broken", "mean"),
        ("a.qmd:33", "note", "`filename`"),
    ]:
        assert any((at, kind) == (place, level) and part in text for at, kind, text in found), (place, part, found)


def test_only_the_courses_own_files_can_be_included(tmp_path):
    files = {"private.md": "SECRET", "c/course.toml": "", "c/.env": "SECRET"}
    write_files(tmp_path, files | {"c/lessons/a.md": "{{< include ../../private.md >}}\n{{< include ../.env >}}"})
    document = read_document(tmp_path / "c/lessons/a.md")
    assert (document.blocks, [finding.level for finding in document.findings]) == ([], ["broken", "broken"])


def test_headings_and_cells_have_the_ids_that_release_0_1_gave_them(tmp_path):
    cell = "```{python}\n1\n```\n"
    lesson = (
        f"{cell}## O parâmetro $\\sigma$\n{cell}{cell}## [SciPy](https://scipy.org) &amp; `np`\n{cell}"
        f"::: callout-tip\n## Why\n{cell}:::\n## Content ##\n"
        f"::: notes\n{cell}:::\n::: content-hidden\n{cell}:::\n{cell}"
        f"Underlined\n---\n## Underlined\n::: {{#thm-a}}\n## Named {{#own}}\n:::\n{cell}"
        f"```{{python, eval=FALSE, echo=FALSE}}\n1\n```\n{cell}"
    )
    assert [cell.id for cell in parse_document(lesson, tmp_path / "a.qmd").cells] == [
        "top-1",
        "o-parametro-sigma-1",
        "o-parametro-sigma-2",
        "scipy-https-scipy-org-amp-np-1",
        "scipy-https-scipy-org-amp-np-2",
        "content-2-2",
        "own-1",
        "own-3",
    ]


def test_the_contents_show_no_code_or_footnote_of_a_heading(tmp_path):
    document = parse_document("## With `{python} 9` tosses^[Or so.]\n\n## *End*", tmp_path / "a.qmd")
    assert [heading.text for heading in document.headings] == ["With … tosses", "*End*"]


def test_a_deck(tmp_path):
    deck = parsed(
        """
        ---
        format:
          revealjs: {incremental: true}
        ---
        ## One {.smaller}
        [a]{.fragment fragment-index=2}

        . . .

        ::: {.content-visible when-format="revealjs"}
        b
        :::
        ## Skipped {visibility="hidden"}
        c

        ---
        d

        ##
        """,
        tmp_path / "a.qmd",
    )
    assert (deck.is_deck, deck.setting("incremental", False), deck.findings) == (True, True, [])
    assert render_blocks(deck.blocks, "en").replace("\n", "") == (
        '<h2 id="one" class="smaller" data-level="2">One</h2>'
        '<p><span class="fragment" data-fragment-index="2">a</span></p>'
        '<div class="pause"></div><div><p>b</p></div><hr><p>d</p><h2 id="section" data-level="2"></h2>'
    )


SHORT_TEXTS = {
    "In\n1990. It was\n81.": "<p>In 1990. It was 81.</p>",
    "(b) Not a list": "<p>(b) Not a list</p>",
    "So:\n- a\n- b": "<p>So:</p> <ul><li>a</li><li>b</li></ul>",
    "x^2+y^2, m^2^, R$ 5 or R$ 6": "<p>x^2+y^2, m<sup>2</sup>, R$ 5 or R$ 6</p>",
    "[0, 5) " * 30 + "`[` [a](b)": f'<p>{"[0, 5) " * 30}<code>[</code> <a href="b">a</a></p>',
    "A [bracket": "<p>A [bracket</p>",
    "that closes](elsewhere)": "<p>that closes](elsewhere)</p>",
    "> Quoted\n> ```\n> a\n> ```": '<blockquote><p>Quoted</p> <pre class="code" tabindex="0">a</pre></blockquote>',
    "Text\n| a |\n|---|\n| `x\\|y` |": (
        '<p>Text</p> <div class="prose-table scrolls" tabindex="0"><table><thead><tr><th>a</th></tr></thead>'
        "<tbody><tr><td><code>x|y</code></td></tr></tbody></table></div>"
    ),
    '<b onclick="f()">a</b> <i>b': "<p><b>a</b> &lt;i&gt;b</p>",
    "<script>f()</script>": "<p>&lt;script&gt;f()&lt;/script&gt;</p>",
    '[a](javascript:f) <a href="&#9;JavaScript:f">b</a> [c](data:text/html,x)': "<p>a b c</p>",
    '<img src=a.png onerror="f()" width="1;x">': '<img src="a.png" alt="" style="">',
    '[a]{onclick="f()" style="x" .cell}': "<p><span>a</span></p>",
    "`<u>`{=html}\n\n```{=html}\n<u>\n```": '<p>&lt;u&gt;</p> <pre class="code" tabindex="0">&lt;u&gt;</pre>',
}


def test_a_formula_leaves_the_columns_of_a_grid_table_in_place():
    html = render_markdown("+-----------+---+\n| \\(a + b\\) | c |\n+-----------+---+", "en")
    assert re.fullmatch(r"(?s).*<td>.*>a \+ b<.*</td><td>c</td>.*", html)


def test_a_short_text_that_would_lose_a_part_is_refused():
    with pytest.raises(BuildError, match="more cells"):
        render_markdown("| a |\n|---|\n| 1 | 2 |", "en")


def test_short_texts_read_together_stay_apart_and_their_html_stays_harmless():
    read_ahead(SHORT_TEXTS)
    rendered = {text: " ".join(render_markdown(text, "en").split()) for text in SHORT_TEXTS}
    assert {text: html.removeprefix("<p>").removesuffix("</p>") for text, html in rendered.items()} == {
        text: html.removeprefix("<p>").removesuffix("</p>") for text, html in SHORT_TEXTS.items()
    }
    assert render_inline('1. "A" - *b*') == "1. “A” - <em>b</em>"
    assert render_inline("# of <b>") == "# of &lt;b&gt;"
