"""The incumbent: the best real plan that the search has met so far.

Plans within `TIE` of the best utility are equally good, since rounding errors decide between them differently on
different machines. So that all give one answer, the "larger" of tied plans wins: the later in dictionary order,
as (3, 1) is larger than (2, 2). A new plan can raise the best utility by a hair, and so end some ties but not
others, which is why we keep them all.
"""

from typing import Any

import numpy as np

from bdlib._types import Floats
from bdlib.allocation._exact import utility_of
from bdlib.allocation._plan import TIE, Plan
from bdlib.allocation._prior import Model
from bdlib.allocation.optimizer._work import nodes_to_build

Samples = tuple[int, ...]  # a plan: each option's samples, in descending order
ROUNDING = 5e-16  # two ways to compute one utility may differ by this much


class Incumbent:
    """The greatest `utility` so far, and the `contenders`: the plans that tie with it."""

    def __init__(self, model: Model, first_plan: Samples) -> None:
        self.model = model
        self.contenders: dict[Samples, float] = {}
        self.offer(first_plan)

    @property
    def winner(self) -> Samples:
        """The plan that wins the tie."""
        return max(self.contenders)

    def offer(self, plan: Samples) -> int:
        """Score a plan exactly, and keep it if it ties with the best. Return the nodes of work."""
        sizes, multiplicities = np.unique(plan, return_counts=True)
        self.contenders[plan] = utility_of(sizes, multiplicities, self.model)
        self.utility = max(self.contenders.values())
        self.contenders = {
            tie: value for tie, value in self.contenders.items() if self.is_within_reach(value)
        }
        return nodes_to_build(int(sizes.sum()) + len(plan))

    def is_within_reach(self, bound: float | Floats) -> Any:
        """Whether a plan with this bound might beat the incumbent or tie with it. An array gives an array."""
        return bound >= self.utility - TIE

    def ties_with(self, plan: Samples, bound: float) -> bool:
        """Whether `plan` is a contender that comes within a tie of `bound`."""
        return self.contenders.get(plan, -np.inf) >= bound - TIE

    def wins_ties_up_to(self, plan: Samples, bound: float) -> bool:
        """Whether some contender is both as large as `plan` and as good as `bound`.

        If so, no plan can win that is worth at most `bound`, and is no later than `plan` in dictionary order.
        """
        return any(other >= plan and value + ROUNDING >= bound for other, value in self.contenders.items())

    def as_plan(self, bound: float) -> Plan:
        """The answer, given a bound on all other plans."""
        bound = max(bound, self.utility)
        certified = self.ties_with(self.winner, bound)
        return Plan(self.winner, self.contenders[self.winner], bound, certified)
