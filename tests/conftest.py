import gc
import os
import signal
import sys

import pytest
from hypothesis import settings

from kits.examples import examples
from kits.servers import forking

# Set before numba loads. Subprocesses inherit it, so the suite compiles one build.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# As the command line does. The spare threads of numpy only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The workers fill the cores already. One test compares this with five threads.
os.environ.setdefault("POLARS_MAX_THREADS", "1")
# For the workers, and all that they start: glibc keeps freed memory at hand, since most is soon asked for again.
MALLOC = {"tcache_count": 2000, "mxfast": 0, "top_pad": 1 << 24, "mmap_threshold": 1 << 25, "trim_threshold": 1 << 28}
os.environ.setdefault("GLIBC_TUNABLES", ":".join(f"glibc.malloc.{name}={size}" for name, size in MALLOC.items()))
# Containers often forbid bytecode, and then each of the suite's many processes would compile our source afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# A shell starts a background job with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# A worker holds every library and test, which the collector would otherwise walk again for each few packs loaded.
gc.set_threshold(1_000_000, 10, 100)
# No test cuts the power.
os.fsync = lambda descriptor: None

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=examples(50))
settings.load_profile("seeded")

# Workers take groups in order. With the long ones first and only short ones left at the end, they finish together.
LONG = ("test_docs.py", "admin", "service", "studies", "runner", "devtools", "client", "policies", "report", "files")
SHORT = ("fuzz", "game", "content", "ruleset", "core")


def pytest_configure(config):
    """One fork server serves all the workers."""
    if hasattr(os, "fork") and forking.ADDRESS not in os.environ:
        config.add_cleanup(forking.start_server())


def _rank(item):
    folder = item.nodeid.removeprefix("tests/").split("::")[0].split("/")[0]
    return LONG.index(folder) - len(LONG) if folder in LONG else folder in SHORT


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is made here lasts to the end, so the collector need never look at it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a worker, and so its fixtures. So do all that use the one Redis, or that name a group."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            group = "redis" if "postgres" in item.name else item.nodeid.split("::")[0]
            item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=_rank)


def pytest_sessionfinish():
    """pytest ends with five full collections, of seconds each."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def adapting_is_brief():
    from kits import brief_adapting

    brief_adapting.shorten()


@pytest.fixture(scope="module", autouse=True)
def collected():
    """What outlives a file's tests is mostly caches. Frozen, it slows no later collection."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="module")
def storage(tmp_path_factory):
    from kits.servers.storage import running_storage

    with pytest.MonkeyPatch.context() as patch, running_storage(patch) as storage:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield storage


@pytest.fixture(scope="module")
def browser():
    from kits.interfaces.browser import running_chromium

    with running_chromium() as chromium:
        yield chromium
