"""Randomness that nobody has seeded.

It all comes from a seed that the page picks for each run of a cell. Pressing Run gives new draws, as a new Python
would. Running the cell again unseen, as after Stop, gives the draws that are already on the screen.
"""

import _random
import functools
import os
import pickle
import random
import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

from posteriori.kernel.output import errors

UNSEEDED = "_posteriori_entropy"
ENTROPY_BYTES = 16

stream = random.Random(0)  # Stands in for the operating system's entropy.
_seed = 0
_issued: set[int] = set()
_at_start: bytes = b""
_generators: list[Any] = []


def install() -> None:
    plain_seed, plain_setstate = random.Random.seed, random.Random.setstate

    @functools.wraps(plain_seed)
    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        vars(self).pop(UNSEEDED, None)
        if a is None:
            a = vars(self)[UNSEEDED] = int.from_bytes(_entropy(ENTROPY_BYTES))
        plain_seed(self, a, version)

    @functools.wraps(plain_setstate)
    def setstate(self: random.Random, state: Any) -> None:
        vars(self).pop(UNSEEDED, None)
        plain_setstate(self, state)

    random.Random.seed, random.Random.setstate = seed, setstate  # type: ignore[method-assign]
    shared = shared_generator()
    # numpy draws its entropy through `_urandom` too.
    vars(random).update(_urandom=_entropy, seed=shared.seed, setstate=shared.setstate)


def start() -> None:
    """A worker restored from a snapshot would otherwise repeat the draws of all the others."""
    begin(int.from_bytes(os.urandom(8)), [])
    shared_generator().seed()
    vars(shared_generator())[UNSEEDED] = 0  # The same in every worker.


def shared_generator() -> random.Random:
    """The one behind `random.random()`."""
    generator: random.Random = random.random.__self__  # type: ignore[attr-defined]
    return generator


def begin(seed: int, generators: Iterable[Any]) -> None:
    """Start a run. Those of `generators` that were never given a seed move on to draws that follow from this one."""
    global _seed, _at_start, _generators
    _seed = seed
    stream.seed(seed)
    _generators = [each for each in generators if _reseed(each)]
    if (numpy := sys.modules.get("numpy.random")) and not _is_numpy_seeded(numpy):
        numpy.set_bit_generator(numpy.MT19937(int.from_bytes(_entropy_for_imports(ENTROPY_BYTES))))
    _at_start = _states()


def was_used() -> bool:
    """Whether another seed could have given another result, since `begin`."""
    return _states() != _at_start


def numpy_state() -> tuple[bool, Any] | None:
    """That of the generator behind `np.random.rand()`, once numpy has made it."""
    numpy = sys.modules.get("numpy.random")
    return (_is_numpy_seeded(numpy), numpy.get_state(legacy=False)) if numpy else None


def restore_numpy_state(saved: tuple[bool, Any] | None) -> None:
    if not (numpy := sys.modules.get("numpy.random")):
        return
    numpy.set_bit_generator(numpy.MT19937(_seed))
    if saved:
        is_seeded, state = saved
        if is_seeded:
            numpy.seed(0)
        numpy.set_state(state)


def _is_numpy_seeded(numpy: Any) -> bool:
    return numpy.get_bit_generator().seed_seq is None  # `np.random.seed` drops it.


def _reseed(generator: Any) -> bool:
    if isinstance(generator, random.Random):
        if UNSEEDED not in vars(generator):
            return False
        _random.Random.seed(generator, vars(generator)[UNSEEDED] ^ _seed << 128)
        vars(generator)["gauss_next"] = None
        return True
    bits = getattr(generator, "_bit_generator", generator)
    entropy = getattr(bits.seed_seq, "entropy", None)
    if not (isinstance(entropy, int) and entropy in _issued):
        return False
    bits.state = type(bits)([entropy, *bits.seed_seq.spawn_key, _seed]).state
    if bits is not generator:
        generator.set_state(bits.state)  # A RandomState keeps one normal draw in hand.
    return True


def _states() -> bytes:
    unseeded = [each.getstate() if isinstance(each, random.Random) else _bits_state(each) for each in _generators]
    numpy = numpy_state()
    return pickle.dumps([stream.getstate(), unseeded, None if numpy and numpy[0] else numpy])


def _bits_state(generator: Any) -> object:
    return getattr(generator, "_bit_generator", generator).state


def _entropy(count: int) -> bytes:
    if _is_importing_a_library():
        return _entropy_for_imports(count)
    entropy = stream.randbytes(count)
    _issued.add(int.from_bytes(entropy))
    return entropy


def _entropy_for_imports(count: int) -> bytes:
    """A library is imported only once in a worker, so what it draws then must not move the stream."""
    return random.Random(_seed + 1).randbytes(count)


def _is_importing_a_library() -> bool:
    frame: FrameType | None = sys._getframe()
    while frame and not errors.is_students(frame.f_code.co_filename):
        if frame.f_code.co_name == "_find_and_load":
            return True
        frame = frame.f_back
    return False
