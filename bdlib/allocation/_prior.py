"""All that the allocation code needs from a prior. Past this file, no search or kernel knows which it has.

That is: the chance of each count of successes, the posterior mean after it, and a way to draw rates. The
searches also rely on two facts that hold for every prior. The posterior mean rises with the count, and
another sample never hurts.
"""

from typing import Any, NamedTuple

import numpy as np

from bdlib import _checks
from bdlib._compile import kernel
from bdlib._history import History
from bdlib._mixture import Mixture, as_betas
from bdlib._types import Floats, Generator, Ints
from bdlib.distributions import Beta

Prior = Beta | Mixture
FLAT = Beta(1, 1)


class Model(NamedTuple):
    """The prior, and the floor under the payoff: the default's value, or 0, which never wins."""

    prior: Prior
    floor: float


def checked_model(prior: Prior, default: float | None) -> Model:
    """The `prior` and `default` that a user gave, as a model."""
    if isinstance(prior, History):
        raise TypeError("prior is a History, which only choose and next_wave take; plan with history.prior()")
    return Model(_checks.instance("prior", prior, Beta, Mixture), checked_floor(default))


def checked_floor(default: float | None) -> float:
    """The least that a payoff can be."""
    return 0.0 if default is None else _checks.real("default", default, 0, 1)


def count_chances(prior: Prior, size: int) -> Floats:
    """The chance of 0, 1, ..., `size` successes in `size` samples of a new option."""
    if isinstance(prior, Mixture):
        return np.dot(prior.weights, [count_chances(beta, size) for beta in prior.components])
    return _beta_binomial(size, prior.a, prior.b)


def posterior_mean(prior: Prior, successes: int | Ints, trials: int | Ints) -> Any:
    """The expected rate of an option with this record. Arrays of records give an array."""
    if isinstance(prior, Mixture):
        return as_betas(prior).after(successes, trials - successes).mean()
    return (successes + prior.a) / (trials + prior.a + prior.b)


def draw_rates(prior: Prior, rng: Generator, shape: tuple[int, ...]) -> Floats:
    """The success rates of new, independent options."""
    if isinstance(prior, Mixture):
        weights, a, b = as_betas(prior)
        kinds = rng.choice(len(weights), shape, p=weights)
        return rng.beta(a[kinds], b[kinds])
    return rng.beta(prior.a, prior.b, shape)


@kernel
def _beta_binomial(size: int, a: float, b: float) -> Floats:
    """Build Bb(s) from the ratios Bb(s + 1) / Bb(s). Unlike gamma functions, they suit the sharpest prior."""
    chances = np.zeros(size + 1)  # until they are scaled, these are logs
    peak = 0.0
    for s in range(size):
        ratio = (s + a) * (size - s) / ((size - s - 1 + b) * (s + 1))
        chances[s + 1] = chances[s] + np.log(ratio)
        peak = max(peak, chances[s + 1])
    total = 0.0
    for s in range(size + 1):
        chances[s] = np.exp(chances[s] - peak)
        total += chances[s]
    for s in range(size + 1):
        chances[s] /= total
    return chances
