"""Whatever content loads can be checked for warnings, and no run shows one of them to be false."""

import re
from itertools import islice

from echospire_sim import Game
from kits.random_content import IDS, Designer
from kits.runs import random_play


def silenced_triggers(content):
    """By entry and trigger, where every such trigger of the entry is said never to come."""
    warned = {warning.path for warning in content.warnings}
    for kind in ("cards", "relics", "statuses", "constructs", "enemies", "environments"):
        for key, entry in getattr(content.pack, kind).items():
            heard = {rule.when for at, rule in enumerate(entry.triggers) if (kind, key, "triggers", at) not in warned}
            yield from ((key, rule.when) for rule in entry.triggers if rule.when not in heard)


def check_pack(seed):
    designer = Designer(seed)
    content = designer.content()
    for warning in content.warnings:
        assert warning.path[1] in content.rows[warning.path[0]]
        assert re.search(r"\. [A-Z].*\.$", warning.message), "says what to write instead"
    quest = designer.choice([key for key in IDS["quests"] if content.pairs(key)])
    game = Game.new(*designer.choice(content.pairs(quest)), seed, quest=quest, content=content)
    list(islice(random_play(game, seed), 150))
    fired = {(event["cause"], event["when"]) for event in game.events if event["kind"] == "trigger"}
    assert not fired & set(silenced_triggers(content))


def test_generated_content_gets_warnings_that_hold(fuzz):
    fuzz(check_pack, quick=10)
