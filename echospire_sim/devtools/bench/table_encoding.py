"""Times the same runs with their tables encoded and with only their totals kept. Run as a module."""

import json
import sys
import threading
import time

from echospire_sim.game.seeds import fresh_seed
from echospire_sim.runner.plan import Shard
from echospire_sim.runner.request import parse_options
from echospire_sim.runner.shards import play_shard


def time_writing(policy_id: str, runs: int) -> dict[str, float]:
    request, stop = parse_options({"policies": policy_id, "seed": fresh_seed()}), threading.Event()
    inputs = request.inputs
    inputs.warm_up()
    bare = encoded = 0.0
    for cell in request.cells:
        shard, began = Shard(cell, request.seed, range(runs), 0), time.perf_counter()
        inputs.player(cell).totals(shard.key, shard.runs, stop)
        between = time.perf_counter()
        play_shard(inputs, shard, stop)
        bare, encoded = bare + between - began, encoded + time.perf_counter() - between
    return {"bare": bare, "encoded": encoded}


if __name__ == "__main__":
    print(json.dumps(time_writing(sys.argv[1], int(sys.argv[2]))))
