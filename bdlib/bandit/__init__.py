"""Two arms, one better than the other, and a fixed number of pulls (Rudolph, 1997).

The `horizon` counts all pulls, so a pair costs two. A loss is the expected number of pulls of the worse arm:
multiply it by the gap in means to get the reward forgone.
"""

from bdlib.bandit._formulas import PairedLoss, SingleArmLoss
from bdlib.bandit._information import pair_information, rank_information, win_probability
from bdlib.bandit._losses import SequentialLoss, fixed_size, single_arm, sprt
from bdlib.bandit._optimal import Optimum, optimal_paired, optimal_ranks
from bdlib.bandit._policies import UCB, FixedSize, Myopic, Ranks, SingleArm, Thompson, Wald
from bdlib.bandit._simulate import simulate

__all__ = ["Optimum", "PairedLoss", "SequentialLoss", "SingleArmLoss"]  # results
__all__ += ["pair_information", "rank_information", "win_probability"]  # what a pair tells
__all__ += ["single_arm", "fixed_size", "sprt", "optimal_paired", "optimal_ranks"]  # losses
__all__ += ["simulate", "SingleArm", "FixedSize", "Wald", "Ranks", "Myopic", "Thompson", "UCB"]  # play
