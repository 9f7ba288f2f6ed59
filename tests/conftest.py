import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ["GRIDWRIGHT_COMPILE_ALONE"] = "1"  # the tests keep every core busy, and need far from every kernel


@pytest.fixture(scope="session")
def corpus():
    """The folder of outside puzzle collections, which are not ours to distribute."""
    if not os.environ.get("GRIDWRIGHT_CORPUS"):
        pytest.skip("needs outside puzzle collections in $GRIDWRIGHT_CORPUS; benchmarks/README.md lists them")
    return Path(os.environ["GRIDWRIGHT_CORPUS"])
