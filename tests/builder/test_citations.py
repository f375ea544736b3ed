import re

import pytest

from posteriori.builder.build import make_site
from posteriori.builder.support.errors import BuildError
from tests.support.courses import page_of, write_flat_course

BIBTEX = r"""
% Invented works. Ask someone@example.org
@book{silva2020, author = {Silva, Jo{\~a}o and da Concei\c{c}\~{a}o, Maria}, title = {O {G}lobo: 70% água}, year = 2020,
  publisher = {A \& B}, edition = {2}}
@article{Lee:19, author = {Ann Lee and Bo Ng and Cy Fox}, title = {<b>Priors</b>}, journal = {Odds}, volume = 3,
  number = 1, pages = {1--9}, date = {2019-05-01}, doi = {10.1/a_b}}
@misc{later, author = {Ann Lee and others}, title = {Again}, year = 2019}
@misc{unused, title = {Never cited}}
"""
LESSON = """
Como em @silva2020 [p. 3], e [veja @lee:19, cap. 2;
-@silva2020; @later]. Não há [@nobody, p. 1], nem ana@silva2020.br, nem `@silva2020`.

## Referências
"""


def test_citations_and_their_reference_list(tmp_path):
    files = {"lessons/one.md": LESSON, "refs.bib": BIBTEX.encode("cp1252")}
    html = page_of(make_site(write_flat_course(tmp_path, files, language="pt-BR")), language="pt-BR")
    text = " ".join(re.sub("<.*?>", "", re.sub(r"</(h\d|p|li)>", " ", html)).split())
    assert text[text.index("Como") :] == (
        "Como em Silva e da Conceição (2020, p. 3), e (veja Lee et al., 2019b, cap. 2; 2020; Lee et al., 2019a). "
        "Não há [@nobody, p. 1], nem ana@silva2020.br, nem @silva2020. 1 Referências "
        "Lee, A. et al. (2019a). Again. "
        "Lee, A.; Ng, B.; Fox, C. (2019b). Priors. Odds, 3(1), 1–9. https://doi.org/10.1/a_b "
        "Silva, J.; da Conceição, M. (2020). O Globo: 70% água. 2. ed. A &amp; B."
    )
    assert set(re.findall('href="#(ref-.*?)"', html)) == set(re.findall('id="(ref-.*?)"', html))


def test_a_broken_bibliography_is_named_by_line(tmp_path):
    files = {"lessons/one.md": "@a", "refs.bib": "@book{a,\n title = {A}\n year = 1}"}
    with pytest.raises(BuildError, match=r"refs\.bib:3: "):
        make_site(write_flat_course(tmp_path, files))
