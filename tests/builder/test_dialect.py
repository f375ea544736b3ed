"""Lessons as teachers write them."""

import base64
import re

import pytest

from posteriori.builder.build import make_site
from posteriori.builder.document.parsing import read_document
from posteriori.builder.render.links import report_broken_links
from posteriori.builder.support.errors import BuildError
from tests.support.courses import PNG, notebook, page_of, write_files, write_flat_course


@pytest.fixture
def built(tmp_path):
    """A lesson's HTML, and its findings as (level, line, text)."""

    def built(text, language="en", name="one.qmd", **files):
        site = make_site(write_flat_course(tmp_path, {f"lessons/{name}": text, **files}, language=language))
        findings = site.document("lessons", "one", language).findings
        return page_of(site, language=language), [(it.level, it.place.rpartition(":")[2], it.text) for it in findings]

    return built


def test_front_matter_sections_callouts_maths_and_tables(built):
    html, findings = built(
        r"""
        ---
        title: O *globo*
        subtitle: Água
        author:
          - name: Ana
        date: 2024-03-01
        format:
          html:
            toc-depth: 2
        ---
        # Início {#sec-start}
        ## Dentro
        Custa R$ 5 ou R$ 10, com $p^2$.[^1] Veja a @sec-start.

        $$\newcommand{\E}{\mathbb{E}} x$$ {#eq-first}

        \begin{align} \E[x] &= 1 \label{a} \\ y &= 2 \end{align}

        ::: {.callout-tip collapse="true"}
        ## Por quê?
        | a | b |
        |---|---|
        | $P(A|B)$ | 2 |

        : Legenda {#tbl-a}
        :::

        # Fim {.unnumbered}
        \(a\) e \[1\], não \[2\]. \[ b = 1 \]

        [^1]: Uma nota.
        """,
        "pt-BR",
    )
    assert findings == []
    for part in [
        "<h1>O <em>globo</em></h1>",
        "Ana · 01/03/2024",
        '<a href="#dentro"><span class="section-number">1.1</span>',
        '<h2 id="sec-start" data-level="1"><span class="section-number">1</span> Início</h2>',
        '<h2 id="fim" data-level="1">Fim</h2>',
        'Custa R$ 5 ou R$ 10, com <span class="unbroken"><span class="katex">',
        "</span>.</span><sup",
        '<a href="#sec-start">Seção\xa01</a>',
        '<details class="callout callout-tip"><summary class="callout-title">Por quê?</summary>',
        "<td>2</td>",
        "Tabela\xa01:</b> Legenda</figcaption>",
        "e [1], não [2].",
        'class="footnote-item"><p>Uma nota.',
    ]:
        assert part in html
    assert html.count('class="katex"') == 6


def test_cell_options(built):
    html, _ = built("""
        ```{python}
        #| code-fold: true
        #| fig-height: 2
        print(6 * 7)
        ```
        ```{python quiet, include=FALSE}
        print(6 * 8)
        ```
        ```{python}
        #| eval: false
        print(6 * 9)
        ```
        ```{python}
        #| error: true
        #| echo: false
        open("data/a.csv").read() + open("a.csv").read() + 1
        ```
        """, **{"data/a.csv": "x"})  # fmt: skip
    folded, quiet, unrun, failing = html.split('<div class="cell-bar"')[1:]
    assert '"text":"42' in folded
    assert '"figureHeight":2' in folded
    assert '"outputs":[]' in quiet
    assert '"outputs":[]' in unrun
    assert "can only concatenate str" in failing
    assert re.findall(r'class="cell( folded)?" id="cell-(\S+)"', html) == [
        (" folded", "top-1"),
        (" folded", "quiet"),
        ("", "top-3"),
        (" folded", "top-4"),
    ]


def test_quotes_curl_in_prose_only(built):
    html, _ = built('Say "so" and `"so"`.')
    assert "Say “so” and <code>&quot;so&quot;</code>." in html


def test_code_in_a_sentence_becomes_its_value_after_the_cells_above(built):
    lesson = """
        ```{python}
        n = 6
        ```
        First `{python} n * 7`, and `{python} "a < b"`.
        ```{python}
        n = 1
        ```
        Then
        `{python} n * 7`.
        """
    html, findings = built(lesson)
    assert re.findall('<span data-cells-above="(.)">(.*?)</span>', html) == [("1", "42"), ("1", "a &lt; b"), ("2", "7")]
    sentences = re.findall("<p>(.*?)</p>", re.sub("</?span[^>]*>", "", html), re.DOTALL)
    assert (sentences[:2], findings) == (["First 42, and a &lt; b.", "Then\n7."], [])
    with pytest.raises(BuildError, match=r"one\.qmd:9: NameError"):
        built(lesson.replace("n * 7`.", "m`."))


def test_an_r_lesson_that_lost_its_indentation_and_blank_lines(built):
    html, findings = built("""
        ---
        title: "Aula"
        format:
        html:
        toc-title: "Roteiro"
        code-tools: true
        ---
        # Um
        Primeiro parágrafo.
        Segundo, de @autor2020:
        $$a < b$$
        ```{r}
        #| code-fold: true
        x <- 1
        ```
        # Dois
        ```{r}
        y <- 2
        ```
        Vale `r x`. <script>alert(1)</script>
        {{< video a.mp4 >}}
        """)
    assert "<p>Primeiro parágrafo.</p><p>Segundo, de @autor2020:</p>" in html
    assert ">Roteiro</summary>" in html
    assert html.count("R code (read-only)") == 2
    assert not re.search(r'data-testid="cell"|#\||<script>', html)
    named = {"1": "code-tools", "10": "@autor2020", "12": "`{r}`", "21": "`video`", "20": "Code inside|<script>"}
    assert len(findings) == 6
    assert all(level == "note" and re.search(named[line], text) for level, line, text in findings)


def test_what_is_hidden_reaches_no_file_of_the_site(tmp_path):
    lesson = """
        Shown <!-- ANSWER-KEY --> <b>bold</b> and `<!-- code -->`. <!-- ANSWER-KEY

        ```{python}
        ANSWER-KEY
        ```
        -->
        ::: {.content-hidden}
        ANSWER-KEY
        :::
        ::: {.content-visible when-format="pdf"}
        ANSWER-KEY
        :::
        ::: {.content-hidden when-format="pdf"}
        Kept
        :::
        [a](../../private.txt) [b](../.env) [c](_answers.md) ![](../../private.txt)
        """
    write_files(tmp_path, {"private.txt": "ANSWER-KEY"})
    files = {"lessons/one.md": lesson, ".env": "ANSWER-KEY", "lessons/_answers.md": "ANSWER-KEY"}
    site = make_site(write_flat_course(tmp_path / "course", files))
    assert not [name for name, content in site.files.items() if isinstance(content, bytes) and b"ANSWER-KEY" in content]
    assert '<b>bold</b> and <code class="unbroken">&lt;!-- code --&gt;</code>' in page_of(site)
    assert "Kept" in page_of(site)


def test_images_files_and_links_between_lessons(tmp_path):
    lesson = r"""
        ![Um *globo*](Figuras\globo azul.PNG){width=50%}

        <img src="figuras/globo%20azul.png" width=90> ![far](https://example.org/a.png) [lista](../lista.csv)
        [a](Revisão%202.qmd#introdução) [b](Revisão 2.html) [c](../revisao-2/) [home](../pages/index.md)
        """
    files = {
        "lessons/one.qmd": lesson,
        "lessons/Revisão 2.qmd": "# Introdução\n# Fim",
        "lessons/figuras/globo azul.png": PNG,
        "lista.csv": "a,b",
        "pages/index.md": "Hello",
    }
    site = make_site(write_flat_course(tmp_path, files))
    html = page_of(site)
    images = re.findall(r'<img src="../../../(\S+)" alt="[^"]*" style="(.*?)"', html)
    assert [(site.files[url], style) for url, style in images] == [(PNG, "width:50%"), (PNG, "width:90px")]
    assert '<figcaption class="caption">Um <em>globo</em></figcaption>' in html
    links = {text: href for href, text in re.findall(r'<a href="(\S+)"[^>]*>(\w+)</a>', html)}
    assert site.files[links.pop("lista").removeprefix("../../../")] == b"a,b"
    assert links == {
        "far": "https://example.org/a.png",
        "a": "../../../en/lessons/revisao-2/#introducao",
        "b": "../../../en/lessons/revisao-2/",
        "c": "../revisao-2/",
        "home": "../../../en/",
    }


def test_a_built_in_lessons_links_to_what_the_course_leaves_out_become_text(tmp_path):
    site = make_site(write_flat_course(tmp_path, {}, 'lessons = ["builtin:bayes"]'))
    document = site.document("lessons", "bayes", "en")
    report_broken_links(site, document)
    assert "](../base-rate/" in document.path.read_text("utf-8")
    assert "base-rate/" not in page_of(site, "bayes")
    assert document.findings == []
    assert 'data-exercise="79.1"' in page_of(site, "bayes")


def test_a_notebook(built):
    pasted = {"attachments": {"a b.png": {"image/png": base64.b64encode(PNG).decode()}}}
    html, findings = built(
        notebook(
            ("markdown", "# Coins\n\n$ p^2 $ costs $5 or $6, or \\\\$7. ![x](attachment:a%20b.png)", pasted),
            ("code", "%matplotlib inline\n!pip install x\nprint('''\n```\n''', 6 * 7)", {"outputs": ["stale"]}),
            ("code", ""),
            ("code", "ANSWER-KEY", {"metadata": {"tags": ["remove-cell"]}}),
            ("code", "1 / 0", {"metadata": {"tags": ["raises-exception"]}}),
        ),
        name="one.ipynb",
    )
    for part in "<h1>Coins</h1>", 'class="katex"', "$5 or $6, or $7", '<img src="data:image/png', " 42", "ZeroDivision":
        assert part in html
    assert html.count('data-testid="cell"') == 2
    assert not re.search("stale|ANSWER-KEY", html)
    assert [(level, place[-16:]) for level, place, _ in findings] == [("note", f"(cell {at}, line 1)") for at in "24"]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")])
def test_a_lesson_saved_on_windows(tmp_path, encoding, line_end):
    text = "#\xa0Lição — 1\n```{python}\n#| label: a\nx\n\n'ç'\n```\n".replace("\n", line_end)
    document = read_document(write_files(tmp_path, {"a.md": text.encode(encoding)}) / "a.md")
    assert (document.title, [(cell.id, cell.code) for cell in document.cells]) == ("Lição — 1", [("a", "x\n\n'ç'")])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\nauthor: A\ntitle: Week 1: Bayes\n---", r"one\.qmd:3: .*needs quotes"),
        ("Text\n\n::: {.callout-note}\nMore", r"one\.qmd:3: .*no closing `:::`"),
        ("Text\nand $\\fraq{1}{2}$", r"one\.qmd:2: .*fraq"),
        ("---\ntitle: $\\fraq$\n---", r"one\.qmd:1: .*fraq"),
        ("```{python}\n#| eval: false\n#| fig-height: tall\n```", r"one\.qmd:1: `fig-height`"),
        ("```{python}\n#| eval: false\n#| label: a\n```\n" * 2, r"one\.qmd:5: .*label `a`"),
    ],
)
def test_an_error_fails_the_build_and_names_its_line(built, text, expected):
    with pytest.raises(BuildError, match=expected):
        built(text)
