"""Decide between two hypotheses, f0 and f1, with as few observations as possible (Wald, 1945; Chapter 7).

To "reject" is to decide for f1. `alpha` is the chance of rejecting when f0 is true, and `beta` the chance of
accepting when f1 is true. Both hypotheses are `Normal`, or both are `Bernoulli`.
"""

from bdlib.sequential._compare import Comparison, compare
from bdlib.sequential._evidence import kl
from bdlib.sequential._fixed_size import FixedTest, neyman_pearson
from bdlib.sequential._monitor import Monitoring, monitor
from bdlib.sequential._simulate import Simulation
from bdlib.sequential._sprt import SPRT, Outcome, Performance

__all__ = ["Comparison", "FixedTest", "Monitoring", "Outcome", "Performance", "Simulation"]  # results
__all__ += ["SPRT", "compare", "kl", "monitor", "neyman_pearson"]
