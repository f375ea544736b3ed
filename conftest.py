import pytest
from hypothesis import settings

from pycore.language import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    set_language("en")
