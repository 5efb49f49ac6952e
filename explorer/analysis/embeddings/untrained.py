"""How far each row of a table is from the places where untrained rows lie.

There are three. Where the input table is its own, weight decay shrinks an unused row to zero. Where
it is tied to the output, every step pushes all unused rows the same way (Land and Bartolo, Fishing
for Magikarp, 2024). And a row that was added for a new token starts at the mean of the others.
"""

import numpy as np

from explorer.analysis.embeddings.tensor import Floats, StoredRows
from explorer.engine.arrays import Mask

# A distance is a share of the median row's. No absolute limit suits every model: a cosine distance
# of 0.05 sets 61 of GPT-2's rows apart, but a tenth of Whisper's.
LIMIT = 0.1
_GROUP, _ROUNDS = 10, 3
TINY = np.float32(1e-30)  # stands in for a divisor of zero


def distances(rows: StoredRows, mean: Floats, from_mean: Floats) -> Floats:
    """Each row's distance from the nearest of the three.

    That from zero is squared, as a cosine distance is. That from the mean is not, since the
    commonest tokens lie fairly near it too.
    """
    from_zero = rows.squared_distances(np.zeros_like(mean))
    nearest = np.minimum(_relative(from_zero), _relative(from_mean))
    lengths = np.maximum(np.sqrt(from_zero), TINY)
    return np.minimum(nearest, _relative(_from_direction(rows, mean, lengths, nearest < LIMIT)))


def _from_direction(rows: StoredRows, mean: Floats, lengths: Floats, left_out: Mask) -> Floats:
    """Cosine distances from the tight group of rows that lies nearest to the mean's direction."""

    def cosine_distances(direction: Floats) -> Floats:
        return 1 - rows.dot(direction / max(np.linalg.norm(direction), TINY)) / lengths

    found = cosine_distances(mean)
    for _round in range(_ROUNDS):
        group = np.argsort(np.where(left_out, np.inf, found))[:_GROUP]
        found = cosine_distances((rows.take(group.tolist()) / lengths[group, None]).mean(axis=0))
    return found


def _relative(values: Floats) -> Floats:
    return (np.maximum(values, 0) / max(np.median(values), TINY)).astype(np.float32)
