"""The best allocation of any capacity, with a proof where one can be had and a bound where not (Chapter 6).

A plan is a multiplicity m_L for each size L: how many options get L samples. It must spend the capacity, on
no more options than are allowed. There are far too many plans to try, so we bound them. Chapter 6 calls a bound
a ceiling. Steps 2 and 5 are in its optional sections.

1. **The shortfall is an area** (`_table`). Cut the axis into cells of width h_k, and the utility is a finite
   sum, U(m) = 1 - sum_k h_k exp(sum_L m_L ln F_Lk). That formula also accepts fractions of options.

2. **One tangent bounds every plan** (`_tangent`). U is concave, so it lies under its tangent plane at any
   point. Lagrange multipliers give that plane's greatest height within the budget, which is the bound. They
   also give each size a reduced cost: how far every option of that size keeps a plan below the bound.

3. **The lowest bound is at the top of the dome** (`_relaxation`), so we climb there by Newton's method
   (`_newton`). A poor climb makes the bound weak, but never wrong.

4. **Rounding the top gives a real plan** (`_rounding`). The best real plan so far is the incumbent
   (`_incumbent`).

5. **A large capacity has too many sizes**, so steps 1 to 4 work on a ladder of ranges of sizes (`_ladder`).
   Rungs whose reduced cost exceeds the gap between bound and incumbent are dropped. The most promising of
   the rest are halved, and so on until each is a single size.

6. **Branch and bound closes the gap** (`_branching`). It splits the plans into families, and discards each
   family whose own bound is below the incumbent. When none is left, that is the proof.

A proof can take too long, so the search stops after a fixed amount of work (`_work`), and then returns the
incumbent with the bound. "BD n" is equation n of Moreno-Bote et al. (2020).
A function marked `@kernel` is compiled by numba, and so is written as plain loops.
"""

from time import monotonic

from bdlib import _checks
from bdlib._simulation import track
from bdlib.allocation._even import best_near_even, even_utility
from bdlib.allocation._plan import MAX_CAPACITY, Plan, most_options
from bdlib.allocation._prior import FLAT, Prior, checked_model
from bdlib.allocation.optimizer._branching import branch_and_bound
from bdlib.allocation.optimizer._incumbent import Incumbent
from bdlib.allocation.optimizer._ladder import refine_ladder

MAX_NODES = 10**9


def optimize(
    capacity: int,
    prior: Prior = FLAT,
    *,
    default: float | None = None,
    max_options: int | None = None,
    max_nodes: int = 50_000,
    time_limit: float | None = None,
    progress: bool = False,
) -> Plan:
    """The best allocation (BD 2 and 3), by the method of Chapter 6, in about ten seconds at most.

    It relaxes the problem to fractions of options, rounds the answer, and then rules out every other plan by
    branch and bound.

    Parameters
    ----------
    capacity
        The number of samples to spend, at most 1,000,000.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    max_options
        Sample at most this many options. None sets no limit.
    max_nodes
        The limit on branching, from 0 to 1e9; a node that takes much arithmetic counts as several. It
        counts work and not time, so the answer does not depend on the machine's speed.
    time_limit
        Stop improving the answer after this many seconds. The first plan and bound are always computed,
        which takes a few seconds at the largest capacities.
    progress
        Count the ladders of sizes as they are solved, then show a bar while branching.

    Returns
    -------
    Plan
        If the proof is out of reach, `certified` is False, the plan is still no worse than `best_near_even`,
        and `upper_bound` says how much could at most be gained. Only a search that finishes is sure to find
        the lexicographically largest of tied plans.

    Examples
    --------
    >>> plan = optimize(100)
    >>> plan.samples
    (10, 9, 9, 9, 8, 8, 7, 7, 7, 6, 6, 5, 5, 4)
    >>> round(plan.utility, 5), plan.certified
    (0.87636, True)
    """
    instead = "allocation.even_utility scores larger even splits"
    capacity = _checks.whole("capacity", capacity, 1, MAX_CAPACITY, instead)
    model = checked_model(prior, default)
    options = most_options(capacity, max_options)
    max_nodes = _checks.whole("max_nodes", max_nodes, 0, MAX_NODES)
    seconds = float("inf") if time_limit is None else _checks.real("time_limit", time_limit, 0)
    deadline = monotonic() + seconds

    # A first plan, and a first bound: the utility if every option got every sample.
    near_even = best_near_even(capacity, prior, default=default, max_options=options)
    incumbent = Incumbent(model, near_even.samples)
    bound = even_utility(options, capacity, prior, default=default)

    # Steps 1 to 5: relax and round, on ever finer ladders.
    pure_depth = (capacity,)  # it wins every tie, so it is proved best as soon as it meets the bound
    for level in track(refine_ladder(capacity, options, incumbent), progress):
        table, relaxed, has_single_sizes = level
        bound = min(bound, relaxed.tangent.bound)
        is_proved = incumbent.ties_with(pure_depth, bound)
        if is_proved or monotonic() > deadline:
            return incumbent.as_plan(bound)

    # Step 6: the proof, which cannot begin while a rung is wide. The search pauses after each node of work.
    search = branch_and_bound(table, relaxed.multiplicities, incumbent)
    for _ in track(range(max_nodes if has_single_sizes else 0), progress):
        if next(search, None) is None:
            return incumbent.as_plan(bound=incumbent.utility)
        if monotonic() > deadline:
            break
    return incumbent.as_plan(bound)
