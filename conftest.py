"""Settings that the tests and the check of the chapters share."""

import gc
import os

import pytest
from hypothesis import settings

# At Python's own setting, a process that holds all the tests spends a seventh of its time looking for garbage.
OBJECTS_BETWEEN_COLLECTIONS = 100_000
gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome, report.longrepr = "failed", f"Skipped, with FAIL_ON_SKIP set: {report.longrepr}"
    return report


def pytest_collectstart(collector):
    """nbval compares the text form of each output. A question's HTML says the same, and is not stored."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
