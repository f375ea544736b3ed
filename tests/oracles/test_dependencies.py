import subprocess
import sys

PROGRAM = """
import sys
before = set(sys.modules)
import pycore
from pycore import *
from pycore.r import *
repr(Grid(0, 1).update(binomial_likelihood(6, 9)).plot())
print(*sorted({name.split(".")[0] for name in set(sys.modules) - before} - set(sys.stdlib_module_names)))
"""


def test_pycore_loads_only_numpy_and_the_standard_library():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).split() == ["numpy", "pycore"]
