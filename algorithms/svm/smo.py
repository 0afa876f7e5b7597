"""Finding a soft margin's weights by sequential minimal optimisation (SMO).

With βᵢ = αᵢ yᵢ, the task is to maximise Σ βᵢ yᵢ − ½ Σ βᵢ βⱼ K(xᵢ, xⱼ), where Σ β = 0 and each α
lies from 0 to C. The slope for row i, yᵢ − Σ βⱼ K(xᵢ, xⱼ), is the bias that would put that row
right on its margin. So weight moves from a row with a low slope to one with a high slope, until
all the rows that are free to move agree on the bias.

Pairs alone zigzag when C is large. So now and then all the free rows move at once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from algorithms.errors import InputError
from algorithms.model import Progress
from algorithms.svm.kernels import Kernel, squares
from algorithms.table import Codes, Floats

TOLERANCE = 1e-3
CACHE_BYTES = 128 * 2**20
_MOST_ROWS_AT_ONCE = 300
_MOST_NEWTON_STEPS = 20
_LARGEST_KERNEL_VALUE = 1e50


@dataclass(frozen=True, eq=False)
class Solution:
    """`coefficients` holds α y for each row. `objective` is the dual's, which is maximised."""

    coefficients: Floats
    bias: float
    objective: float
    steps: int
    converged: bool


def solve_dual(
    points: Floats,
    signs: Floats,
    c: float,
    kernel: Kernel,
    max_steps: int,
    progress: Progress | None = None,
) -> Solution:
    """The best weights, or those reached after `max_steps` with `converged` False."""
    dual = _Dual(points, signs, c, kernel)
    dual.improve(max_steps, progress)
    # The weights are now good to the tolerance. This mostly makes them good to the last digits.
    dual.move_free_rows()
    dual.improve(max_steps, progress)
    converged = max(dual.disagreement(), dual.rounding_error()) < TOLERANCE
    objective = float(dual.beta @ (signs + dual.slopes)) / 2
    return Solution(dual.beta, dual.bias(), objective, dual.steps, converged)


class _Dual:
    """The weights so far, and their slopes."""

    def __init__(self, points: Floats, signs: Floats, c: float, kernel: Kernel) -> None:
        self.diagonal, self.kernel_row = _kernel_rows(points, kernel)
        self.lowest, self.highest = np.minimum(c * signs, 0), np.maximum(c * signs, 0)
        self.beta = np.zeros(len(signs))
        self.slopes = signs.copy()
        # Two equal points have no curvature between them, which must not divide by zero.
        self.least_curvature = 1e-12 * float(self.diagonal.mean()) + 1e-100
        self.steps = 0

    def improve(self, max_steps: int, progress: Progress | None) -> None:
        next_joint_move = self.steps + 4
        while self.steps < max_steps and self.move_pair():
            self.steps += 1
            if self.steps == next_joint_move:
                self.move_free_rows()
                # A joint move of many rows is dear, so it has to be rare.
                free = len(self.free_rows())
                next_joint_move += 4 + free // 2 + min(free, _MOST_ROWS_AT_ONCE) ** 2 // 100
            if progress and self.steps % 100 == 0:
                progress(self.share_done())

    def rising(self) -> Floats:
        """The slopes of the rows whose β can rise."""
        return np.where(self.beta < self.highest, self.slopes, -np.inf)

    def falling(self) -> Floats:
        return np.where(self.beta > self.lowest, self.slopes, np.inf)

    def free_rows(self) -> Codes:
        return ((self.beta > self.lowest) & (self.beta < self.highest)).nonzero()[0]

    def disagreement(self) -> float:
        return float(self.rising().max() - self.falling().min())

    def rounding_error(self) -> float:
        """Huge terms that cancel leave slopes that are too blurred to prove anything."""
        return 1e-16 * float(np.abs(self.beta) @ self.diagonal)

    def share_done(self) -> float:
        """A guess: the disagreement starts at 2, and tends to shrink by a steady factor."""
        left = np.log(max(self.disagreement(), TOLERANCE) / TOLERANCE) / np.log(2 / TOLERANCE)
        return max(0.0, 1 - float(left))

    def bias(self) -> float:
        """The free rows' slope. With none, a whole range is best, and this is its middle."""
        free = self.free_rows()
        if len(free):
            return float(self.slopes[free].sum()) / len(free)
        return float(self.rising().max() + self.falling().min()) / 2

    def move_pair(self) -> bool:
        """Raise the steepest row against the partner that gains most. False if none is left."""
        rising = self.rising()
        up = int(rising.argmax())
        gaps = np.maximum(rising[up] - self.falling(), 0)
        if gaps[gaps.argmax()] < TOLERANCE:
            return False
        row = self.kernel_row(up)
        curvatures = np.maximum(self.diagonal + row[up] - 2 * row, self.least_curvature)
        best_steps = gaps / curvatures
        down = int((gaps * best_steps).argmax())
        room_up, room_down = self.highest[up] - self.beta[up], self.beta[down] - self.lowest[down]
        step = min(best_steps[down], room_up, room_down)
        # Rounding must not leave a weight a hair away from its bound.
        nearly = step * (1 + 1e-12)
        self.beta[up] = self.highest[up] if room_up <= nearly else self.beta[up] + step
        self.beta[down] = self.lowest[down] if room_down <= nearly else self.beta[down] - step
        self.slopes -= step * (row - self.kernel_row(down))
        return True

    def move_free_rows(self) -> None:
        """Give the free rows their best weights. One that meets a bound stays there."""
        rows = self.free_rows()
        if not 2 <= len(rows) <= _MOST_ROWS_AT_ONCE or np.ptp(self.slopes[rows]) < 1e-12:
            return
        block = np.array([self.kernel_row(row)[rows] for row in rows.tolist()])
        before = self.beta[rows]
        after = _best_within_bounds(
            before, self.slopes[rows], block, self.lowest[rows], self.highest[rows]
        )
        self.beta[rows] = after
        for row, change in zip(rows.tolist(), (after - before).tolist(), strict=True):
            self.slopes -= change * self.kernel_row(row)


def _best_within_bounds(
    start: Floats, slopes: Floats, block: Floats, lowest: Floats, highest: Floats
) -> Floats:
    """Take Newton steps, each cut short at the first bound, until one goes all the way."""
    beta, moving = start.copy(), np.arange(len(start))
    for _ in range(min(len(start) - 1, _MOST_NEWTON_STEPS)):
        curvatures = block[moving[:, None], moving]
        direction = _newton_direction(curvatures, slopes[moving])
        gain, bend = direction @ slopes[moving], direction @ curvatures @ direction
        if not gain > 0:
            break
        bounds = np.where(direction > 0, highest[moving], lowest[moving])
        room = np.abs(bounds - beta[moving]) / (np.abs(direction) + 1e-200)
        first = room.argmin()
        blocked = room[first] * bend <= gain
        change = direction * (room[first] if blocked else gain / bend)
        beta[moving] += change
        if not blocked:
            break
        beta[moving[first]] = bounds[first]
        slopes = slopes - change @ block[moving]
        moving = moving[moving != moving[first]]
    # Rounding must not leave a weight a hair away from its bound.
    hair = 1e-12 * np.abs(beta).max()
    return np.where(beta < lowest + hair, lowest, np.where(beta > highest - hair, highest, beta))


def _newton_direction(curvatures: Floats, slopes: Floats) -> Floats:
    """The change that makes all slopes equal, and keeps Σ β as it is."""
    size = len(slopes)
    system = np.ones((size + 1, size + 1))
    system[:size, :size] = curvatures
    # Where the objective is flat, a trace of curvature gives a long step in place of no answer.
    system.flat[:: size + 2] += 1e-13 * curvatures.trace() + 1e-50
    system[size, size] = 0
    wanted = np.zeros(size + 1)
    wanted[:size] = slopes - slopes.sum() / size
    direction = np.linalg.solve(system, wanted)[:size]
    balanced: Floats = direction - direction.sum() / size
    return balanced


def _kernel_rows(points: Floats, kernel: Kernel) -> tuple[Floats, Callable[[int], Floats]]:
    """The kernel matrix's diagonal, and its rows. Of a large one, only recent rows are kept."""
    lengths = squares(points)
    with np.errstate(over="ignore"):
        diagonal = kernel.from_products(lengths, lengths, lengths)
    if not diagonal.max() < _LARGEST_KERNEL_VALUE:
        raise InputError(
            "Kernel values must stay below 1e50. Standardise, or lower gamma or the degree."
        )
    if len(points) <= _MOST_ROWS_AT_ONCE:
        return diagonal, list(kernel.matrix(points, points)).__getitem__

    @lru_cache(maxsize=CACHE_BYTES // lengths.nbytes)
    def kernel_row(row: int) -> Floats:
        return kernel.from_products(points @ points[row], lengths, lengths[row])

    return diagonal, kernel_row
