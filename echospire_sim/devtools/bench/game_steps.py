"""Run as a program, with a count of steps: plays `Game` at random from Python, and prints how long that took."""

import json
import random
import sys
import time

from echospire_sim.game.game import Game
from echospire_sim.ruleset.content import load_content


def time_steps(steps: int) -> float:
    """Setting up each new run counts too."""
    content = load_content()
    game = Game.new("anchor", "valerii", content=content)
    began = time.perf_counter()
    for _ in range(steps):
        if game.over:
            game = Game.new("anchor", "valerii", content=content)
        game.step(random.choice(game.actions()))
    return time.perf_counter() - began


if __name__ == "__main__":
    print(json.dumps({"steps": int(sys.argv[1]), "seconds": time_steps(int(sys.argv[1]))}))
