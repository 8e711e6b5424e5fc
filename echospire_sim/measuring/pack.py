"""Measures a pack, the first time that a policy needs it."""

import hashlib
import threading
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.runtime.records import allocate
from echospire_sim.core.state import Game
from echospire_sim.measuring.records import Roles, Summaries
from echospire_sim.measuring.samples import new_bench
from echospire_sim.measuring.summaries import summarise
from echospire_sim.ruleset.compile.writer import TableWriter
from echospire_sim.ruleset.content import Content

_TABLES = ("cards", "abilities", "options", "auras")
_ROLES = WeakKeyDictionary[TableWriter, Roles]()
_ONE_AT_A_TIME = threading.Lock()


@cache
def measuring_version() -> str:
    sources = [file.read_text("utf-8") for file in sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256("\0".join(sources).encode()).hexdigest()[:16]


def measure_pack(content: Content) -> Roles:
    """Fills in the `summary` of each row of its tables, which no rule reads."""
    writer, rules = content.writer, content.rules
    with _ONE_AT_A_TIME:
        if writer not in _ROLES:
            bench, found = new_bench(content), allocate(Summaries)
            for table in _TABLES:
                setattr(found, f"{table}_used", writer.used[table])
            compiled(summarise)(allocate(Game), rules, bench, found)
            for table in _TABLES:
                for row in range(writer.used[table]):
                    getattr(rules, table)[row].summary = getattr(found, table)[row]
            _ROLES[writer] = bench.roles
        return _ROLES[writer]
