"""Step 4: from the relaxation's fractions of options to a plan that can be carried out."""

import math

import numpy as np

from bdlib._types import Floats, Ints
from bdlib.allocation._plan import near_even
from bdlib.allocation.optimizer._incumbent import Incumbent, Samples
from bdlib.allocation.optimizer._relaxation import relax
from bdlib.allocation.optimizer._table import Table

WHOLE_TOLERANCE = 1e-6  # a number of options this close to a whole number is that number
EMPTY_LAYER = 1e-9  # a layer shorter than this is rounding error


def offer_rounded(table: Table, multiplicities: Floats, incumbent: Incumbent) -> int:
    """Fix the number of sampled options at each neighbouring whole number, climb again, and round by layers.

    Return the nodes of work.
    """
    options, capacity = table.budget.astype(int).tolist()
    sampled_rows = table.with_rows(slice(1, None))
    most = min(options, capacity // sampled_rows.sizes[0])
    sampled = multiplicities[1:].sum()
    down = math.floor(sampled + WHOLE_TOLERANCE)
    up = math.ceil(sampled - WHOLE_TOLERANCE)
    nodes = 0
    for count in range(max(down, 1), min(up, most) + 1):
        family = sampled_rows._replace(budget=np.array([count, capacity], float))
        relaxed = relax(family, multiplicities[1:], incumbent.utility)
        plan = round_layers(family.sizes, relaxed.multiplicities, count, capacity)
        nodes += relaxed.nodes + incumbent.offer(plan)
    return nodes


def round_layers(sizes: Ints, multiplicities: Floats, options: int, capacity: int) -> Samples:
    """The samples of each of the `options`, which add up to the capacity.

    Layer j holds one sample of every option that gets at least j. Round the layers' lengths down, and hand the
    leftover samples to those that lost most. Any that the relaxation left unspent are shared out evenly.
    """
    at_least_each_size = np.cumsum(multiplicities[::-1])[::-1]
    layers = np.repeat(at_least_each_size, np.diff(sizes, prepend=0))
    overspending = max(1, layers.sum() / capacity)  # a climb that ended early may have broken the budget
    layers = layers[layers > EMPTY_LAYER] / overspending

    whole = layers.astype(np.int64)
    by_loss = np.argsort(whole - layers, kind="stable")
    whole[by_loss[: capacity - whole.sum()]] += 1

    # Option i, counting from 0, gets one sample from each layer that is longer than i.
    too_short = np.searchsorted(np.sort(whole), np.arange(options), side="right")
    samples = len(whole) - too_short
    samples += near_even(capacity - samples.sum(), options)
    return tuple(samples[samples > 0].tolist())
