"""Without JSPI, where all that a run needs must be told from its text."""

import pytest

import pycore
from posteriori.kernel.host.imports import MODELS, imported_by
from tests.support.hosted_packages import FIRST_USES

LOADED = "from posteriori.kernel.host import packs\nprint(*packs._loaded)"


def printed(kernel, code):
    outputs = kernel.run(code)
    assert not [output for output in outputs if output["kind"] == "error"]
    return "".join(output["text"] for output in outputs if output["kind"] == "text")


def test_a_plain_run_fetches_none_of_them(kernel):
    printed(kernel, "from pycore import Beta\nBeta(7, 4).plot()  # import pandas")
    fetched = {name.partition(".")[0] for name in printed(kernel, LOADED).split()}
    assert fetched - {"data"} == {"python", "numpy", "charset-normalizer", "posteriori"}  # The course's own files.


def test_the_imports_of_ones_own_script_are_fetched_too(kernel):
    printed(kernel, "open('helper.py', 'w').write('import mpmath\\nthird = mpmath.mpf(1) / 3')")
    assert "0.33333" in printed(kernel, "import helper\nprint(helper.third)")


@pytest.mark.parametrize("name", FIRST_USES)
def test_first_use(kernel, name):
    code, expected = FIRST_USES[name]
    assert expected in printed(kernel, code)


@pytest.mark.parametrize(
    ("code", "before", "expected"),
    [
        ("import a.b, c as d\nif x: from e.f import g\nfrom . import h", (), {"a", "c", "e"}),
        ("%timeit f()\nimport a\n!pip install b", (), {"a"}),
        ("# import a\n'import b'", (), set()),
        ("import a\n1 +", (), {"a"}),
        ("posterior.plot()", {"pycore"}, set()),
        ("table.plot()", {"pandas"}, {"matplotlib"}),
        ("read_table('Turma.XLSX')", {"pycore"}, {"openpyxl"}),
        ("from pycore import Beta\n# Now compare them.", (), {"pycore"}),
        ("from pycore import (\n    Beta,\n    Model,\n)", (), {"pycore", MODELS}),
        ("from pycore import *", (), {"pycore"}),
        ("m = Model(p=Beta(1, 1))", {"pycore"}, {MODELS}),
    ],
)
def test_what_code_imports(code, before, expected):
    assert imported_by(code, before) == expected


def test_imports_are_found_beside_notebook_commands():
    code = "x = %time 1\nimport a.b as c, d\nfrom e.f import (\n    g,\n)\nfrom . import h\npip install i"
    assert imported_by(code) == {"a", "d", "e"}


def test_scripts_that_import_each_other_are_followed_once():
    scripts = {"a.py": "import b, pandas", "b.py": "import a\ntable.to_excel('x')"}
    assert imported_by("import a", (), lambda name: scripts.get(name, "")) == {"a", "b", "pandas", "openpyxl"}


def test_every_name_of_the_models_brings_their_pack():
    for name in pycore.__all__:
        is_a_models = getattr(pycore, name).__module__ == "pycore.model"
        assert (MODELS in imported_by(f"from pycore import {name}")) == is_a_models, name
