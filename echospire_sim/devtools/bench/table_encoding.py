"""Times the same runs with their tables encoded and with only their totals kept. Run as a module."""

import json
import sys
import threading
import time

from echospire_sim.game.seeds import fresh_seed
from echospire_sim.runner.plan import Shard, seed_key
from echospire_sim.runner.request import parse_options
from echospire_sim.runner.shards import play_shard


def time_writing(policy_id: str, runs: int) -> dict[str, float]:
    request, stop = parse_options({"policies": policy_id, "seed": fresh_seed()}), threading.Event()
    inputs, seed = request.inputs, request.seed
    inputs.warm_up()
    bare = encoded = 0.0
    for cell in request.cells:
        began = time.perf_counter()
        inputs.player(cell).totals(seed_key(seed, cell.class_id, cell.faction_id), range(runs), stop)
        between = time.perf_counter()
        play_shard(inputs, Shard(0, cell, seed, 0, runs), stop)
        bare, encoded = bare + between - began, encoded + time.perf_counter() - between
    return {"bare": bare, "encoded": encoded}


if __name__ == "__main__":
    print(json.dumps(time_writing(sys.argv[1], int(sys.argv[2]))))
