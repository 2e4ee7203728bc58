"""The number of individuals of the better type, as a Markov chain that starts with half of each."""

import math

import numpy as np

from bdlib._types import Brief

FAIR = 1e-100  # the log odds that stand for a fair duel, so that nothing divides by zero
SURE = 1000.0  # and those that stand for a certain one
NEGLIGIBLE_LOG = 30  # a chance below exp(-30) is left out


class Selection(Brief):
    """What `pair` and `local` return (Chapter 12).

    Parameters
    ----------
    loss
        The expected pulls of the worse arm.
    alpha
        The chance that the worse type takes over: within the horizon, or by the formula at any time.
    generations
        The mean number of generations that hold both types, counted likewise.

    Examples
    --------
    >>> from bdlib import tournament
    >>> tournament.pair(0.75, 100, "without_replacement").alpha
    0.25
    """

    loss: float
    alpha: float
    generations: float


def duel_log_odds(win: float) -> float:
    """ln(w / (1 - w)), kept positive and finite."""
    if win == 1:
        return SURE
    return max(math.log1p((2 * win - 1) / (1 - win)), FAIR)


def gamblers_ruin(size: int, win: float, horizon: int) -> Selection:
    """The paper's loss for a row, as a sum over visits. Unlike the closed form of W, nothing in it cancels."""
    log_odds = duel_log_odds(win)
    drift = math.tanh(log_odds / 2) / 2  # w - 1/2
    half = size // 2
    odds_against = math.exp(-half * log_odds)
    alpha = odds_against / (1 + odds_against)

    better = np.arange(1, size)
    to_nearer_end = np.minimum(better, size - better)
    below_start = np.maximum(half - better, 0)
    visits = -np.expm1(-log_odds * to_nearer_end) * np.exp(-log_odds * below_start) * (1 - alpha) / drift
    generations = float(visits.sum())
    waste = float(visits @ (size - better))
    return Selection(waste + alpha * (horizon - size * generations), alpha, generations)


def converges_in_time(size: int, win: float, horizon: int) -> bool:
    """Whether the row all but surely comes down to one type within the horizon, as the formula assumes."""
    # The chance that both types are left falls by this share a generation: 1 minus the largest eigenvalue.
    decay = 1 / 2 - math.sqrt(win * (1 - win)) * math.cos(math.pi / size)
    return decay * (horizon // size) > size / 2 * duel_log_odds(win) + NEGLIGIBLE_LOG


def within_horizon(size: int, up: float, down: float, horizon: int) -> Selection:
    """The true loss, if in a generation the better type gains one with chance `up` and loses one with `down`.

    It is a power of the transition matrix, with two more columns that keep running totals.
    """
    states, mixed = np.arange(size + 1), np.arange(1, size)
    worse = size - states
    total_loss, total_generations = size + 1, size + 2
    chain = np.eye(size + 3)
    chain[mixed, mixed + 1] = up
    chain[mixed, mixed - 1] = down
    chain[mixed, mixed] = 1 - up - down
    chain[states, total_loss] = worse
    chain[mixed, total_generations] = 1

    generations, left_over = divmod(horizon, size)
    end = np.linalg.matrix_power(chain, generations)[size // 2]
    loss = end[total_loss] + left_over * (end[states] @ worse) / size
    return Selection(float(loss), float(end[0]), float(end[total_generations]))
