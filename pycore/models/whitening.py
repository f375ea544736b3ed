"""A change of coordinates that makes a posterior about as wide in every direction, so that one step size fits all."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pycore.base.checks import Floats
from pycore.models.density import Density
from pycore.models.peaks import Peaks

MOST_IN_ONE_MATRIX = 50
MOST_DIRECTIONS = 120
WORTH_UNDOING = 1.5  # A direction whose variance is within this factor of 1 is left alone.


class Whitened:
    """The density at `centre + z * scale + z @ left @ right`. The last term turns a few directions."""

    def __init__(self, density: Density, centre: Floats, scale: Floats, left: Floats, right: Floats) -> None:
        self.density, self.centre, self.scale, self.left, self.right = density, centre, scale, left, right
        self._matrix = np.diag(scale) + left @ right if len(scale) <= MOST_IN_ONE_MATRIX else None

    @classmethod
    def around(cls, density: Density, peaks: Peaks) -> tuple[Whitened, Floats]:
        """Whitened by the curvature of the first peak. Also returns all the peaks, in the new coordinates."""
        pick, scale = np.eye(density.size)[peaks.free], np.ones(density.size)
        scale[peaks.free] = 0
        gaps = peaks.position - peaks.position[0]
        gaps[:, peaks.free] = np.linalg.solve(peaks.axes[0].T, gaps[:, peaks.free].T).T
        return cls(density, peaks.position[0], scale, pick.T, peaks.axes[0] @ pick), gaps

    def _forwards(self, z: Floats) -> Floats:
        return z * self.scale + z @ self.left @ self.right if self._matrix is None else z.dot(self._matrix)

    def _backwards(self, slope: Floats) -> Floats:
        if self._matrix is None:
            return slope * self.scale + slope @ self.right.T @ self.left.T
        return np.asarray(slope.dot(self._matrix.T))

    def position(self, z: Floats) -> Floats:
        return self.centre + self._forwards(z)

    def gradient(self, z: Floats) -> Floats:
        return self._backwards(self.density.gradient(self.position(z)))

    def evaluate(self, z: Floats) -> tuple[Floats, Floats]:
        height, slope = self.density.evaluate(self.position(z))
        return height, self._backwards(slope)

    def improved(self, draws: Floats, slopes: Floats) -> tuple[Whitened, Callable[[Floats], Floats]]:
        """Whitened further by some draws and the gradients at them. Also returns the way to the new coordinates.

        A wide direction has spread-out draws and gentle slopes. For a normal posterior the ratio of the two is exact,
        even from a few draws that have not yet crossed it (Seyboldt, Carlson and Carpenter's "nutpie" works so too).
        """
        draws, slopes = draws - draws.mean(axis=0), slopes - slopes.mean(axis=0)
        scale = np.sqrt(draws.std(axis=0) / slopes.std(axis=0))
        scale = np.where(np.isfinite(scale) & (scale > 0), scale, 1)
        draws, slopes = draws / scale, slopes * scale
        basis = np.eye(len(scale)) if len(scale) <= MOST_DIRECTIONS else _main_directions(draws, slopes)
        of_draws, of_slopes = (_covariance(each @ basis) for each in (draws, slopes))
        root, inverse_root = _power(of_slopes, 0.5), _power(of_slopes, -0.5)
        variances, vectors = np.linalg.eigh(inverse_root @ _power(root @ of_draws @ root, 0.5) @ inverse_root)
        kept = (np.abs(np.log(variances)) > np.log(WORTH_UNDOING)) | (len(scale) <= MOST_IN_ONE_MATRIX)
        turned, sds = basis @ vectors[:, kept], np.sqrt(variances[kept])

        def convert(z: Floats) -> Floats:
            z = z / scale
            return np.asarray(z + z @ turned * (1 / sds - 1) @ turned.T)

        left = np.hstack([scale[:, None] * self.left, turned * (sds - 1)])
        right = np.vstack([self.right, self._forwards(turned.T * scale)])
        return Whitened(self.density, self.centre, scale * self.scale, left, right), convert


def _covariance(centred: Floats) -> Floats:
    return np.asarray(centred.T @ centred / len(centred) + 1e-5 * np.eye(centred.shape[1]))


def _power(matrix: Floats, exponent: float) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    return np.asarray(vectors * np.maximum(values, 1e-12) ** exponent @ vectors.T)


def _main_directions(*samples: Floats) -> Floats:
    """An orthonormal basis, in columns, for the directions in which the samples spread most."""
    directions = []
    for sample in samples:
        found = sample[:: -(-len(sample) // 20)].T
        for _ in range(4):  # The power method.
            found = np.linalg.qr(sample.T @ (sample @ found))[0]
        directions.append(found)
    return np.linalg.qr(np.hstack(directions))[0]
