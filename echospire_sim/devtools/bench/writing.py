"""Times the same runs with their tables encoded and with only their totals kept. Run as a module."""

import json
import sys
import threading
import time

from echospire_policies.registry import find_policy
from echospire_sim.game.seeds import fresh_seed
from echospire_sim.game.setup import run_setup
from echospire_sim.ruleset.content import load_content
from echospire_sim.runner.plan import Shard, seed_key
from echospire_sim.runner.player import Player, WorkerInputs
from echospire_sim.runner.selection import cell_spec, select_cells
from echospire_sim.runner.shards import play_shard


def time_writing(policy_id: str, runs: int) -> dict[str, float]:
    content, policy, seed, stop = load_content(), find_policy(policy_id), fresh_seed(), threading.Event()
    inputs = WorkerInputs.single(content, policy)
    inputs.warm_up()
    bare = encoded = 0.0
    for cell in select_cells(content, {}, [policy.id]):
        began = time.perf_counter()
        player = Player.ready(content, run_setup(content, cell_spec(cell)), policy)
        player.totals(seed_key(seed, cell.class_id, cell.faction_id), range(runs), stop)
        between = time.perf_counter()
        play_shard(inputs, Shard(0, cell, seed, 0, runs), stop)
        bare, encoded = bare + between - began, encoded + time.perf_counter() - between
    return {"bare": bare, "encoded": encoded}


if __name__ == "__main__":
    print(json.dumps(time_writing(sys.argv[1], int(sys.argv[2]))))
