import re
from pathlib import Path

import pycore


def test_the_stub_lists_the_public_names():
    stub = Path(pycore.__file__).with_suffix(".pyi").read_text()
    assert sorted(re.findall(r" as (\w+)", stub)) == pycore.__all__
    assert all(getattr(pycore, name).__doc__ for name in pycore.__all__)
