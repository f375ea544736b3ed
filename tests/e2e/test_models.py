"""Models in the built site: who downloads them, and a long run."""

import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run, type_code
from tests.support.devices import WITHOUT_JSPI

GLOBE = "globe = Model(p=Beta(1, 1), k=lambda p: Binomial(9, p))\n"
IMPATIENT = "from pycore.models import progress\nprogress.PATIENCE = 0\n"


@pytest.mark.first_visit
@pytest.mark.parametrize("has_jspi", [True, False])
def test_only_code_that_makes_a_model_downloads_them(page, server, site, has_jspi):
    def downloads():
        return [path for path in server.requests if site.runtime.packs["pycore.models"].folder.name in path]

    if not has_jspi:
        page.add_init_script(WITHOUT_JSPI)
    cell = open_playground(page)
    output = run(cell, "from pycore import *\nprint(Model.__name__)\n(Beta(7, 4) - Beta(3, 8)).plot()")
    expect(output.get_by_test_id("chart")).to_be_visible()
    assert downloads() == []

    output = run(cell, f"from pycore import *\n{GLOBE}show(globe)\nglobe.update({{'k': 6}}, seed=1)")
    expect(output).to_contain_text("k ~ Binomial(9, p)")
    expect(output).to_contain_text("Observed: k.")
    assert len(downloads()) == 1


def test_a_long_run_shows_its_progress_and_can_be_stopped(page):
    cell = open_playground(page, "pt-BR")
    long = "Model(p=Beta(1, 1), k=lambda p, n: Binomial(n, p ** (1 / n))).update(data, draws=100_000)"
    type_code(cell, f"from pycore import *\ndata = {{'n': range(1, 9001), 'k': range(9000)}}\n{long}")
    cell.get_by_test_id("run").click()
    expect(cell.get_by_test_id("output")).to_contain_text("Amostrando")
    cell.get_by_test_id("stop").click()

    output = run(
        cell, f"from pycore import *\n{GLOBE}{IMPATIENT}globe.update({{'k': 6}}, method='grid')['p'].mode() > 0"
    )
    expect(output).to_contain_text("True")
    expect(output).not_to_contain_text("Grade")


def test_a_lesson_stores_the_result_and_not_the_progress(deploy, server):
    code = f"from pycore import *\n{GLOBE}{IMPATIENT}globe.update({{'k': 6}}, seed=1)"
    deploy(f"---\ntitle: Globe\n---\n\n```{{python}}\n{code}\n```")
    lesson = next(server.sites["course"].glob("en/lessons/*/index.html")).read_text("utf-8")
    assert "Observed: k." in lesson
    assert not any(words in lesson for words in ("Looking for the peak", "Warming up", "Sampling:"))
