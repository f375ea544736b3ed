import pytest

from posteriori.builder.toolchain.kernel_process import KernelProcess
from posteriori.builder.toolchain.reference.entries import every_entry
from posteriori.builder.toolchain.reference.translations import translated


@pytest.fixture(scope="module")
def kernel(site):
    with KernelProcess(site.runtime, site.bundle, "pt-BR") as process:
        yield process


def printed(kernel, code):
    return "".join(output["text"] for output in kernel.run(code))


def tip(kernel, expression):
    above = "import numpy as np\nfrom pycore import Beta"
    return kernel.call("assistance.completion.describe", above=above, expression=expression)[0]["summary"]


def test_a_tip_is_translated_before_anything_has_run(kernel):
    texts = {entry.key: translated(entry, "pt-BR") for entry in every_entry()}
    assert texts["Distribution.interval"].startswith(tip(kernel, "Beta(2, 8).interval"))
    assert "igualmente espaçados" in tip(kernel, "np.linspace")
    assert "quantidade de itens" in tip(kernel, "len")


def test_help_has_the_references_translation_of_every_name(kernel):
    public = printed(kernel, "import pycore; print(*pycore.__all__, 'r')").split()
    for entry in every_entry():
        if entry.key.partition(".")[0] in public and (text := translated(entry, "pt-BR")):
            assert text in printed(kernel, f"help('pycore.{entry.key}')"), entry.key


def test_no_method_of_a_class_is_described_in_english(kernel):
    for name in ("Beta", "Grid", "Pmf", "Binomial", "Table", "pycore", "pycore.r"):
        english = [line for line in printed(kernel, f"help({name!r})").splitlines() if " the " in line.lower()]
        assert not english, name


def test_a_library_keeps_its_own_manual_after_our_sentence(kernel):
    manual = printed(kernel, "import numpy as np\nhelp(np.random.randint)")
    assert manual.index("Sorteia inteiros") < manual.index("Return random integers")
