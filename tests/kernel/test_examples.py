import pytest

from posteriori.builder.targets.pages.playground import examples
from pycore.language import LANGUAGES
from tests.support.kernel import run_afresh


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_runs_and_draws(kernel, language):
    for example in examples(language):
        outputs = run_afresh(kernel, example["code"])
        kinds = {each["kind"] for outer in outputs for each in (outer, *outer.get("outputs", ()))}
        assert "error" not in kinds, outputs
        assert kinds & {"chart", "figure"}, example["title"]
