"""Sweeps that these tests only read. The files that use them name one group, so that each is played once."""

import pytest

from kits import reports


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    return reports.eventful_sweep(tmp_path_factory.mktemp("eventful"))


@pytest.fixture(scope="session")
def sparse_results(tmp_path_factory):
    makers = (reports.one_run_sweep, reports.hopeless_sweep, reports.unfinished_sweep)
    return {make: make(tmp_path_factory.mktemp("sparse")) for make in makers}
