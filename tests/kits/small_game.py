"""The blank game, with a boss that untrained players beat about half of the time. Its runs are short."""

from functools import cache

import echospire_sim as es
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.game.setup import RunSpec
from echospire_sim.studies.run import play_run

# The players are the shipped ones, untrained, so no test depends on what a training finds.
FIXED = {"adapt": False, "progress": False}


@cache
def small_game():
    return es.load_content(BLANK_PACK, changes={"enemies.ogre.hp": 62})


# `heuristic` needs no training, so it needs a larger boss.
FOR_HEURISTIC = {"policies": "heuristic", "changes": {"enemies.ogre.hp": 150}}


def free_card(*effects, **fields):
    """But for its effects, it only replaces itself."""
    card = {"name": "Planted", "type": "skill", "rarity": "special", "cost": 0, "keywords": ["exhaust"]}
    return card | {"effects": [*effects, {"do": "draw"}]} | fields


def with_event(*options):
    """The first node is an event with these options, each an id and its effects."""
    written = [{"id": key, "name": key.title(), "effects": effects} for key, *effects in options]
    layers = [{"nodes": {"anomaly": 1}}, *small_game().snapshot()["maps"]["hill"]["layers"]]
    patch = {"events": {"shrine": {"name": "The Shrine", "options": written}}, "maps": {"hill": {"layers": layers}}}
    return small_game().changed([patch])


def played(seed, policy="novice", content=None, **spec):
    content = content or small_game()
    return play_run(content, RunSpec(*content.pairs()[0], **spec), policy=policy, seed=seed)
