import re

import pytest

from posteriori.builder.toolchain.reference.entries import every_entry
from posteriori.builder.toolchain.reference.translations import translated_example
from pycore.language import LANGUAGES
from tests.support.kernel import run_afresh

SILENT = {"Chart.save", "set_language", "r.set_seed"}


@pytest.fixture(params=LANGUAGES)
def language(request, kernel):
    kernel.run(f"import pycore; pycore.set_language({request.param!r})")
    yield request.param
    kernel.run("pycore.set_language('en')")


def test_every_example_runs_by_itself_in_pyodide_and_prints_what_it_promises(kernel, language):
    for entry in every_entry():
        example = translated_example(entry, language)
        if not example:
            continue
        outputs = run_afresh(kernel, example, label=entry.key)
        outputs += [inner for output in outputs for inner in output.get("outputs", ())]
        assert not [output for output in outputs if output["kind"] == "error"], entry.key
        assert bool(outputs) == (entry.key not in SILENT), entry.key
        if all(output["kind"] in ("text", "controls") for output in outputs):
            printed = "".join(output.get("text", "") for output in outputs)
            for promised in re.findall(r"# (.*)", example):
                assert promised in printed.splitlines(), entry.key
