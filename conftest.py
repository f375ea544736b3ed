import pytest
from hypothesis import settings

import pycore
from pycore.language import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    set_language("en")


@pytest.fixture(autouse=True)
def examples_start_with_every_public_name(doctest_namespace):
    doctest_namespace.update({name: getattr(pycore, name) for name in pycore.__all__})
