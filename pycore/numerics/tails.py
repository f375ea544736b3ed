"""What a continuous distribution needs beside its density: both tails, and their inverse."""

from pycore.numerics.densities import Numbers


class Tails:
    """Each question is about P(X <= x) or, if `upper`, about P(X > x), so that a tiny tail keeps its digits."""

    def tail(self, x: Numbers, upper: bool = False) -> Numbers:
        """For a float or an array."""
        raise NotImplementedError

    def log_tail(self, x: float, upper: bool = False) -> float:
        """Its logarithm, even where the probability itself underflows."""
        raise NotImplementedError

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        """The x at which `log_tail` has this value."""
        raise NotImplementedError


class Transformed(Tails):
    """The tails of a rising function of a variable whose own tails are `standard`."""

    def __init__(self, standard: Tails) -> None:
        self._standard = standard

    def _to_standard(self, x: Numbers) -> Numbers:
        raise NotImplementedError

    def _from_standard(self, z: float) -> float:
        raise NotImplementedError

    def tail(self, x: Numbers, upper: bool = False) -> Numbers:
        return self._standard.tail(self._to_standard(x), upper)

    def log_tail(self, x: float, upper: bool = False) -> float:
        return self._standard.log_tail(self._to_standard(x), upper)

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        return self._from_standard(self._standard.quantile(log_probability, upper))


class Rescaled(Transformed):
    def __init__(self, standard: Tails, shift: float, scale: float) -> None:
        super().__init__(standard)
        self._shift, self._scale = float(shift), float(scale)

    def _to_standard(self, x: Numbers) -> Numbers:
        return (x - self._shift) / self._scale

    def _from_standard(self, z: float) -> float:
        return self._shift + self._scale * z
