"""Models with many parameters. Start reading at methods.py, then trace.py, then hamiltonian.py."""

from pycore.language import Catalogue

say = Catalogue(f"{__path__[0]}/messages").say
