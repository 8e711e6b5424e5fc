import os
import subprocess
import sys

CALLEE = """
from echospire_sim.core.jit import kernel

@kernel
def inner() -> int:
    return {}
"""
CALLER = """
from callee import inner
from echospire_sim.core.jit import kernel
from echospire_sim.core.compiler.cache import compiled

@kernel
def outer() -> int:
    return inner() + 1

print(compiled(outer)())
"""


def run_caller(folder):
    changed = {"ECHOSPIRE_CACHE": str(folder / "cache"), "NUMBA_DISABLE_JIT": "0", "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, folder / "caller.py"], env=os.environ | changed, capture_output=True, text=True
    )
    return done.stdout.strip(), "Compiling" in done.stderr


def test_cache_serves_no_stale_or_damaged_code(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    assert run_caller(tmp_path) == ("2", True)
    assert run_caller(tmp_path) == ("2", False)
    (tmp_path / "callee.py").write_text(CALLEE.format(5))
    assert run_caller(tmp_path) == ("6", True)
    for file in (tmp_path / "cache").glob("*/*"):
        file.write_bytes(file.read_bytes()[:500])
    assert run_caller(tmp_path) == ("6", True)
