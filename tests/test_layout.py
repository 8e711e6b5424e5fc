"""What keeps the source easy to find one's way in. `lint-imports` checks the layers and the circles."""

import ast
import subprocess
import sys
from collections import Counter, defaultdict

from kits.docs import ROOT

SOURCES = [file for package in ("echospire_sim", "policies") for file in (ROOT / package).rglob("*.py")]


def test_no_folder_has_more_than_15_source_files():
    sizes = Counter(file.parent.relative_to(ROOT).as_posix() for file in SOURCES)
    assert {folder: size for folder, size in sizes.items() if size > 15} == {}


def test_no_two_public_classes_share_a_name():
    homes = defaultdict(list)
    for file in SOURCES:
        for node in ast.parse(file.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(file.name)
    # The manual gives both of these to users: one for Python, and one for compiled policies.
    assert {name: sorted(files) for name, files in homes.items() if len(files) > 1} == {"Game": ["game.py", "state.py"]}


def test_importing_the_typed_client_loads_no_server_library():
    modules = [file.stem for file in (ROOT / "echospire_sim/api/client").glob("[a-z]*.py")]
    program = f"import sys; from echospire_sim.api.client import {', '.join(modules)}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "httpx2" in loaded
    assert not {"sqlalchemy", "fastapi"} & set(loaded)
