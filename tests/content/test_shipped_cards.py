"""Every shipped card does something, and every upgrade something else. No card is named here."""

from functools import cache

import pytest

from echospire_sim import Game, load_content
from echospire_sim.game.scenarios.loading import load_scenario
from kits.fights import card, do, hitter, on

CARDS = load_content().pack.cards


def is_clutter(entry):
    """Written blank on purpose and never offered: it clogs the hand until the hero pays to be rid of it."""
    is_bare = not (entry.effects or entry.triggers or entry.modifiers or entry.anomaly or entry.upgrade)
    return is_bare and entry.rarity == "special" and "exhaust" in entry.keywords


PLAYABLE = [
    key
    for key, entry in CARDS.items()
    if entry.type != "scar" and "unplayable" not in entry.keywords and not is_clutter(entry)
]
UPGRADED = [f"{key}+" for key in PLAYABLE if CARDS[key].upgrade]

PLANTED = {
    "planted_skill": card(do("block", 5, if_="turn > 90"), cost=1, keywords=["exhaust"]),
    "planted_power": card(type="power", cost=1, triggers=[on("turn_end", do("block", 5), if_="turn > 90")]),
    "planted_upgrade": card(do("block", "min(5, block)"), values={"block": 5}, upgrade={"block": 9}),
}
FILLERS = {
    "probe_jab": card(
        do("lose_hp", 1), do("damage", "damage"), type="attack", values={"damage": 7}, upgrade={"damage": 9}
    ),
    "probe_guard": card(do("block", "block"), cost=1, values={"block": 4}, upgrade={"block": 6}),
    "probe_surge": card(do("damage", 3), type="attack", cost=2, keywords=["overload", "exhaust"]),
}
# Consumables, since a card can do nothing to them. One sets a stage, one sets off triggers, and one wins.
PROPS = {
    "probe_stage": [
        do("energy", 4),
        do("block", 6),
        do("lose_hp", 2),
        do("status", 5, status="density"),
        do("status", 5, status="overload"),
        do("status", 2, status="echo_lock", to="all_enemies"),
        do("deploy", construct="probe_post", times=2),
        do("lose_hp", 9, to="constructs"),
        do("move", 6, cards="random", from_="draw", into="discard"),
        do("move", 3, cards="random", from_="draw", into="exhaust"),
        do("mutate", cards="random", from_="discard"),
    ],
    "probe_stir": [
        do("status", 2, status="density"),
        do("vent", 2),
        do("status", 1, status="overload"),
        do("status", 5, status="echo_lock", to="all_enemies"),
        do("deploy", construct="probe_post"),
        do("mutate", cards="random", from_="draw"),
        do("exhaust", cards="random", from_="draw"),
        do("draw", 2),
    ],
    "probe_wreck": [do("destroy", to="constructs")],
    "probe_win": [do("destroy", to="all_enemies")],
}
PLAY_ON = ["probe_stir", "hand", "end_turn", "hand", "probe_wreck", "end_turn", "hand", "end_turn", "probe_win"]
# What comes before the card is played.
OPENINGS = [["probe_stage"], [], ["end_turn"]]


def blank(entry):
    """Costs the same and goes where the card goes, but does nothing."""
    keywords = [*entry.keywords, *["exhaust"] * bool(entry.anomaly)]
    upgrade = entry.upgrade.model_dump(include={"cost", "keywords"}, exclude_none=True) if entry.upgrade else None
    return card(type=entry.type, cost=entry.cost, keywords=keywords) | ({} if upgrade is None else {"upgrade": upgrade})


@cache
def content():
    tags = sorted({tag for construct in load_content().pack.constructs.values() for tag in construct.tags})
    patch = {
        "cards": FILLERS | PLANTED,
        "constructs": {"probe_post": {"name": "Post", "hp": 30, "tags": tags, "effects": [do("damage", 1)]}},
        "consumables": {key: {"name": key, "rarity": "special", "effects": steps} for key, steps in PROPS.items()},
        "enemies": {"probe_brute": hitter(9, 2, hp=900), "probe_runt": hitter(3, hp=900)},
    }
    loaded = load_content(patch=patch)
    return loaded.changed([{"cards": {f"blank_{key}": blank(loaded.pack.cards[key]) for key in [*PLAYABLE, *PLANTED]}}])


def take(game, kind, wanted=lambda subject: True):
    """Take the first such action, if there is one, and the last answer to whatever it asks."""
    action = next((action for action in game.actions() if action.kind == kind and wanted(action.subject)), None)
    if action:
        game.step(action)
    while picks := [pick for pick in game.actions() if pick.kind == "pick"]:
        game.step(picks[-1])
    return action is not None


def perform(game, step, key):
    if step == "hand":
        for _ in range(6):
            take(game, "play", lambda subject: subject != key)
    elif step == "end_turn":
        take(game, step)
    else:
        take(game, "use", step.__eq__)


def anonymous(view, key):
    """The view without the card's id, its printed numbers, or the marker of its Power."""
    view["deck"] = [held for held in view["deck"] if held["id"] != key]
    view["hero"]["statuses"].pop(key, None)
    del view["hero"]["hand"]
    for name, pile in view["piles"].items():
        pile[:] = ["it" if (held["id"] if name == "hand" else held) == key else held for held in pile]
    view["piles"]["draw"].sort()
    return view


def states(version, opening):
    """The state after the card and after each later step; none if the card cannot be played."""
    key = version.rstrip("+")
    hero = {"hp": 400, "max_hp": 500, "deck": [version, *[*FILLERS] * 12], "shuffle": False, "consumables": [*PROPS]}
    scenario = load_scenario({"hero": hero, "enemies": [{"id": "probe_brute", "block": 5}, "probe_runt"]}, content())
    game = Game(scenario.content, scenario.setup, 1)
    for step in opening:
        perform(game, step, key)
    # A card that was not kept in the hand shows that by where it is.
    if take(game, "play", key.__eq__) or key not in game.view()["hero"]["hand"]:
        yield anonymous(game.view(), key)
        for step in PLAY_ON:
            perform(game, step, key)
            yield anonymous(game.view(), key)


def differ(one, other):
    return any(
        mine != theirs
        for opening in OPENINGS
        for mine, theirs in zip(states(one, opening), states(other, opening), strict=False)
    )


@pytest.mark.parametrize("version", PLAYABLE + UPGRADED)
def test_a_card_does_more_than_a_blank(version):
    assert differ(version, f"blank_{version}")


@pytest.mark.parametrize("version", UPGRADED)
def test_an_upgrade_does_other_than_its_base(version):
    assert differ(version, version.rstrip("+"))


@pytest.mark.parametrize("key", ["planted_skill", "planted_power"])
def test_a_planted_card_that_does_nothing_is_caught(key):
    assert len(list(states(key, OPENINGS[0]))) == 1 + len(PLAY_ON)
    assert not differ(key, f"blank_{key}")


def test_a_planted_upgrade_that_changes_nothing_is_caught():
    assert differ("planted_upgrade+", "blank_planted_upgrade+")
    assert not differ("planted_upgrade+", "planted_upgrade")
