"""Spread a budget of samples over many options, then choose one (Moreno-Bote et al., 2020).

The options' success rates are drawn from a `prior`: a `Beta`, which is flat unless you give one, or a `Mixture`.
`choose` and `next_wave` also take a `History`. A `default` is the known value of an option that needs no
sampling; without one, a sampled option must be chosen. `next_wave` takes no default. Two functions are formulas
for large even splits: `breadth_law` takes a `Beta` alone, and `approximate_utility` takes neither. All the
others take both.
"""

from bdlib.allocation._adaptive import adaptive_utility
from bdlib.allocation._asymptotic import PowerLaw, approximate_utility, breadth_law
from bdlib.allocation._choice import Choice, choose, next_wave
from bdlib.allocation._enumeration import exhaustive
from bdlib.allocation._even import best_even, best_near_even, even_utility
from bdlib.allocation._exact import utility
from bdlib.allocation._metropolis import metropolis
from bdlib.allocation._monte_carlo import simulate
from bdlib.allocation._plan import Plan
from bdlib.allocation._stochastic_search import Search, stochastic_search
from bdlib.allocation._waves import simulate_halving, simulate_waves
from bdlib.allocation.optimizer import optimize

__all__ = ["Choice", "Plan", "PowerLaw", "Search"]  # results
__all__ += ["utility", "even_utility", "adaptive_utility", "approximate_utility"]  # what a plan is worth
__all__ += ["best_even", "best_near_even", "breadth_law", "exhaustive", "optimize"]  # the best plan
__all__ += ["simulate", "metropolis", "stochastic_search", "simulate_waves", "simulate_halving"]  # by chance
__all__ += ["choose", "next_wave"]  # once the samples are in
