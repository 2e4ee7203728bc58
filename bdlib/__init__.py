"""Find the best option with few samples: the library of *Breadth, Depth and When to Stop*.

Docstrings cite equations as BD n (Moreno-Bote, Ramírez-Ruiz, Drugowitsch and Hayden, 2020) and
RU n (Rudolph, 1997).
"""

from bdlib import allocation, bandit, sequential, tournament
from bdlib._history import History
from bdlib._mixture import Mixture
from bdlib._types import Estimate
from bdlib.distributions import Bernoulli, Beta, Normal

__all__ = ["Bernoulli", "Beta", "Estimate", "History", "Mixture", "Normal"]
__all__ += ["allocation", "bandit", "sequential", "tournament"]
