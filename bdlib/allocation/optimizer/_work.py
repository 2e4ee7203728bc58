"""How much work each part of the search takes, counted in nodes of about a ten-thousandth of a second.

The search stops on a count of work and not on the clock, so that its answer does not depend on the machine's
speed. These are rough estimates, fitted to timings. They decide only when to give up: no bound depends on them.
"""

STAIRS_PER_NODE = 1500  # steps of a staircase, built and then scored or put in a table
PRODUCTS_PER_NODE = 2_000_000  # in a product of matrices
EXTRA_ROWS = 30  # the other passes over a table cost as much as this many more rows would


def nodes_to_build(total_size: int) -> int:
    """The staircases of sizes that add up to `total_size`."""
    return 1 + total_size // STAIRS_PER_NODE


def nodes_to_climb(steps: int, rows: int, cells: int) -> int:
    """Newton steps on a table. Each multiplies the table by itself, and factorises the product."""
    return 1 + steps * (cells + rows) * (rows + EXTRA_ROWS) ** 2 // PRODUCTS_PER_NODE
