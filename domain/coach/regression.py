"""Ridge regression that stays on one thread.

NumPy hands large matrix products to OpenBLAS, which spreads them over every core and may then
round differently. NumPy has no switch for that, but OpenBLAS leaves small matrices on the calling
thread. So the matrices here are cut into tiles: arrays by tile row, tile column, row and column.
"""

import numpy as np

from domain.coach.keeps import Values

_TILE = 64
_SAMPLES_AT_ONCE = 8 * _TILE
_ROUNDING_ERROR = 1e-6  # Of sums in single precision, relative to their size.


def ridge_regression(features: Values, targets: Values, penalties: Values) -> Values:
    """The weights, by feature and output, that minimise the squared error plus the penalties.

    `features` goes by feature and sample, and `targets` by output and sample. Each feature's
    penalty is multiplied by the square of its weight.
    """
    count, samples = features.shape
    tiles = -(-count // _TILE)
    gram = np.zeros((tiles, tiles, _TILE, _TILE))
    for start in range(0, samples, _SAMPLES_AT_ONCE):
        part = _tiled(features[:, start : start + _SAMPLES_AT_ONCE])
        transposed = part.swapaxes(2, 3).copy()
        for row in range(tiles):
            gram[row, row:] += (part[row] @ transposed[row:]).sum(axis=1)
    tile, place = np.divmod(np.arange(tiles * _TILE), _TILE)
    gram[tile, tile, place, place] *= 1 + _ROUNDING_ERROR
    gram[tile, tile, place, place] += np.pad(penalties, (0, -count % _TILE), constant_values=1)
    sums = np.zeros((tiles * _TILE, len(targets)))
    sums[:count] = np.einsum("fs,os->fo", features, targets.astype(features.dtype))
    return _solved(gram, sums.reshape(tiles, _TILE, -1)).reshape(sums.shape)[:count]


def _tiled(matrix: Values) -> Values:
    padded = np.pad(matrix, [(0, -size % _TILE) for size in matrix.shape])
    return padded.reshape(len(padded) // _TILE, _TILE, -1, _TILE).swapaxes(1, 2)


def _solved(matrix: Values, right_side: Values) -> Values:
    """Gaussian elimination by tiles, in place. Of the symmetric matrix it reads the upper half."""
    for pivot in range(len(matrix)):
        inverse, rest = np.linalg.inv(matrix[pivot, pivot]), slice(pivot + 1, None)
        below = matrix[pivot, rest].swapaxes(1, 2).copy()
        matrix[pivot, rest] = inverse @ matrix[pivot, rest]
        right_side[pivot] = inverse @ right_side[pivot]
        right_side[rest] -= below @ right_side[pivot]
        for row, tile in enumerate(below, start=pivot + 1):
            matrix[row, row:] -= tile @ matrix[pivot, row:]
    for pivot in reversed(range(len(matrix))):
        right_side[pivot] -= (matrix[pivot, pivot + 1 :] @ right_side[pivot + 1 :]).sum(axis=0)
    return right_side
