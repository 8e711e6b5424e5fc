"""Content that loads but can do nothing is warned of, at its place, and content that works is not."""

import shutil

import pytest

from echospire_sim import load_content
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.errors import dotted
from kits.fights import PACK, card, do, enemy, frozen_pack, given, on, relic
from kits.interfaces.cli import echospire

GOLD = do("gold", 1)
ALWAYS = {"effects": [GOLD]}


def warned(patch):
    return {dotted(warning.path): warning.message for warning in load_content(frozen_pack(), patch).warnings}


def a_card(*effects, **fields):
    return {"cards": {"x": card(*effects, **fields)}}


def a_relic(*triggers, **fields):
    return {"relics": {"x": relic(*triggers) | fields}}


def an_enemy(*moves, **fields):
    return {"enemies": {"x": {"name": "X", "hp": 9, "moves": list(moves), **fields}}}


def an_event(*effects, **fields):
    return {"events": {"x": {"name": "X", "effects": list(effects), **fields}}}


def a_status(lasts, *triggers, amount=1, **fields):
    """And a card that gives it to the hero."""
    status = {"name": "S", "lasts": lasts, "triggers": list(triggers), **fields}
    return {"statuses": {"s": status}} | a_card(do("status", amount, status="s"))


def a_goal(goal, **fields):
    return {"quests": {"rift_run": {"objectives": [{"id": "g", "name": "G", "goal": goal, **fields}]}}}


def option(*effects, **fields):
    return {"id": "o", "name": "O", "effects": list(effects), **fields}


def when(condition, **fields):
    return ALWAYS | {"if": condition, **fields}


CARD, TRIGGER, MOVES = "cards.x.effects[0]", "relics.x.triggers[0]", "enemies.x.moves"
EFFECT = f"{TRIGGER}.effects[0]"
LAST_DROP = {
    "maps": {"x": {"name": "X", "layers": [{"nodes": {"boss": 1}, "relic": "ferrum_shard"}]}},
    "quests": {"x": {"name": "X", "realms": [{"map": "x"}]}},
}
MISTAKES = [
    (a_relic(on("turn_start", do("exhaust", cards="it"))), EFFECT, "no card here for 'it'"),
    (a_relic(on("card_played", do("remove", cards="it"))), EFFECT, "not one of the deck"),
    (a_relic(on("card_drawn", do("exhaust", cards="it", from_="discard"))), EFFECT, "Remove 'from'"),
    (a_card(do("discard", cards="it", from_="draw", look=2)), CARD, "Remove 'look'"),
    (a_card(do("create", card="rift_strike", into="deck"), do("upgrade", cards="it")), "cards.x.effects[1]", "deck"),
    (a_relic(on("turn_end", GOLD, if_="card.cost == 0")), f"{TRIGGER}.if", "'card.cost' is always 0"),
    (a_card(GOLD, requires="card.cost"), "cards.x.requires", "'card.cost' is always 0"),
    (a_relic(on("card_played", do("block", "event.amount"))), f"{EFFECT}.amount", "card_played has no amount"),
    (a_relic(on("combat_start", GOLD, if_="turn == 1")), f"{TRIGGER}.if", "'turn' is always 0"),
    (an_event(do("gold", "hero.block")), "events.x.effects[0].amount", "'hero.block' is always 0"),
    (a_card(do("gold", "hero.attacking")), f"{CARD}.amount", "only an enemy has an intent"),
    (a_card(do("draw", "0 - turn")), f"{CARD}.amount", "never above 0"),
    (an_event(do("heal", 5, to="vip")), "events.x.effects[0]", "Aim it at hero"),
    (a_relic(on("combat_won", do("block", 5))), EFFECT, "the fight is over"),
    (a_relic(on("combat_start", do("energy", 1))), EFFECT, "Use turn_start"),
    (a_relic(on("turn_end", do("energy", "hero.energy"), if_="hero.energy")), EFFECT, "the next turn sets"),
    (a_relic(on("round_end", do("block", 5, if_="hero.block == 0"))), EFFECT, "unless a modifier keeps it"),
    (a_relic(on("turn_start", do("discard"), do("draw"))), EFFECT, "Use hand_drawn"),
    (a_relic(on("round_end", do("draw"), do("discard"))), f"{TRIGGER}.effects[1]", "has been discarded"),
    (a_relic(on("attacked", do("energy", 1))), EFFECT, "sets Energy afresh"),
    (an_enemy({"effects": [do("energy", -1)]}), f"{MOVES}[0].effects[0]", "Give the hero a status"),
    (an_enemy({"effects": [do("discard", cards="random")]}), f"{MOVES}[0].effects[0]", "a retained one"),
    (a_relic(on("round_end", do("block", 5))), EFFECT, "loses its Block"),
    (a_relic(on("turn_end", do("create", card="rift_strike", cost=-1))), f"{EFFECT}.cost", "end with the round"),
    (an_enemy(triggers=[on("died", do("block", 5))]), "enemies.x.triggers[0].effects[0]", "dead by then"),
    (a_relic(on("died", GOLD)), EFFECT, "ends the run"),
    (a_card(do("activate", to="target")), CARD, "only a Construct"),
    (an_enemy(triggers=[on("shop_entered", GOLD)]), "enemies.x.triggers[0]", "between fights"),
    (an_enemy(triggers=[on("combat_won", GOLD)]), "enemies.x.triggers[0]", "Set 'when' to died"),
    (an_enemy(triggers=[on("vented", GOLD)]), "enemies.x.triggers[0]", "loses Density"),
    (a_card(type="power", triggers=[on("combat_start", GOLD)]), "cards.x.triggers[0]", "Use turn_start"),
    (a_status("round", on("turn_start", GOLD)), "statuses.s.triggers[0]", "ends with the round"),
    (a_status("turns", on("turn_start", GOLD)), "statuses.s.triggers[0]", "ends with the round"),
    (a_status("combat"), "statuses.s", "does nothing"),
    (a_card(do("status", status="primed")), CARD, "too late"),
    (a_card(do("status", status="drained")), CARD, "mean nothing for an enemy"),
    (an_enemy(modifiers={"energy": 1}), "enemies.x.modifiers.energy", "nothing for an enemy"),
    (a_relic(modifiers={"energy": 0}), "relics.x.modifiers.energy", "is 0"),
    (a_card(do("status", status="overload", to="target")), CARD, "Overload mean nothing for an enemy"),
    (a_card(do("status", status="strength", to="constructs")), CARD, "Strength mean nothing for a Construct"),
    (a_card(do("modify")), CARD, "Add 'grant', 'cost' or 'status'"),
    (a_card(do("move", from_="hand", into="hand")), CARD, "into the same pile"),
    (a_card(do("discard", 2, cards="all")), f"{CARD}.cards", "whatever the 'amount'"),
    (a_card(do("discard", only="card.type == attack and card.type == skill")), f"{CARD}.only", "never hold"),
    (a_card(do("heal", 1, to="constructs", tag="x")) | an_enemy(tags=["x"]), CARD, "only an enemy has the tag"),
    (a_card(GOLD, keywords=["retain", "fleeting"]), "cards.x.keywords", "fleeting never"),
    (a_card(GOLD, upgrade={"keywords": ["retain", "fleeting"]}), "cards.x.upgrade.keywords", "fleeting never"),
    (a_card(do("modify", grant=["retain", "fleeting"])), f"{CARD}.grant", "fleeting never"),
    (a_card(GOLD, type="power", keywords=["exhaust"]), "cards.x.keywords", "never exhausts"),
    (a_card(GOLD, type="scar"), "cards.x.effects", "a Scar cannot be played"),
    (a_card(GOLD, keywords=["unplayable"]), "cards.x.effects", "Remove 'unplayable'"),
    (a_card(do("draw", "n"), values={"n": 0}), CARD, "'amount' is 0"),
    (a_card(GOLD, values={"n": 3}), "cards.x.values.n", "no formula reads it"),
    (a_card(GOLD, upgrade={"cost": 0}), "cards.x.upgrade", "changes nothing"),
    (a_card(GOLD, requires="hero.hp > hero.max_hp"), "cards.x.requires", "never hold"),
    (a_card(GOLD, requires="hero.density > rules.max_density"), "cards.x.requires", "never hold"),
    (an_event(options=[option(requires="hero.gold > 50 and hero.gold < 9")]), "events.x.options[0].requires", "never"),
    (an_event(options=[option(do("lose_gold", 50), requires="hero.gold < 50")]), "events.x.options[0]", "never open"),
    (an_event(options=[option(do("lose_hp", "hero.hp"))]), "events.x.options[0]", "never open"),
    (a_goal("run.bosses_won >= 4"), "quests.rift_run.objectives[0].goal", "never hold"),
    (a_goal("hero.gold >= 0", missed=[GOLD]), "quests.rift_run.objectives[0].missed", "always holds"),
    (an_enemy(ALWAYS, when("turn == 1")), f"{MOVES}[1]", "move 1 has no 'if'"),
    (an_enemy(when(0), ALWAYS), f"{MOVES}[0]", "can never hold"),
    (an_enemy(when("self.hp < 5"), when("5 > self.hp")), f"{MOVES}[1]", "move 1 holds whenever"),
    (an_enemy(when("self.hp < 5"), when("self.hp < 3")), f"{MOVES}[1]", "move 1 holds whenever"),
    (an_enemy(when("2 * self.hp <= self.max_hp"), when("2 * self.hp > self.max_hp"), ALWAYS), f"{MOVES}[2]", "above"),
    (an_enemy(ALWAYS | {"weight": 1}, ALWAYS), f"{MOVES}[1]", "Give this a weight"),
    (an_enemy(when("turn % 2"), {"cycle": [ALWAYS, ALWAYS]}), f"{MOVES}[1].cycle[0]", "turns 1, 3, 5"),
    (a_relic(), "relics.x", "does nothing"),
    (a_relic(on("turn_end")), f"{TRIGGER}.effects", "does nothing"),
    (a_relic(on("turn_end", do("relic", relic="x"))), EFFECT, "has this relic already"),
    ({"classes": {"x": {"name": "X", "hp": 9, "energy": 3, "hand_size": 5, "deck": {}}}}, "classes.x.deck", "empty"),
    ({"classes": {"drifter": {"ultimate": {"charge": {"needed": 51}}}}}, "classes.drifter.ultimate.charge", "never"),
    ({"services": {"repair": {"points": 4}}}, "services.repair.points", "more than a visit has"),
    (an_event(GOLD, levels=[4]), "events.x", "Widen its 'levels'"),
    ({"maps": {"x": {"name": "X", "layers": [{"nodes": {"boss": 1}}]}}}, "maps.x", "no quest crosses it"),
    (LAST_DROP, "maps.x.layers[0].relic", "drops nothing"),
    ({"environments": {"x": {"name": "X", "modifiers": {"draw": 1}}}}, "environments.x", "no realm has it"),
    (a_card(GOLD, rarity="rare", from_realm=4), "cards.x.from_realm", "never offered"),
    (a_card(GOLD, rarity="rare", faction="valerii", **{"class": "catalyst"}), "cards.x.faction", "bans The Catalyst"),
]


@pytest.mark.parametrize(("patch", "path", "words"), MISTAKES, ids=[words for _, _, words in MISTAKES])
def test_a_mistake_gets_one_warning_at_its_place(patch, path, words):
    found = warned(patch)
    assert list(found) == [path]
    assert words in found[path]


SOUND = {
    "off before an upgrade": a_card(GOLD, do("draw", "n"), values={"n": 0}, upgrade={"n": 1}),
    "off after an upgrade": a_card(GOLD, do("lose_hp", "n"), values={"n": 2}, upgrade={"n": 0}),
    "playable once upgraded": a_card(GOLD, keywords=["unplayable"], upgrade={"keywords": []}),
    "modify as a way to pick": a_card(do("modify"), do("gold", "card.cost"), do("exhaust", cards="it")),
    "it in the deck": a_card(do("create", card="rift_strike", into="deck"), do("upgrade", cards="it", from_="deck")),
    "a result that is read": a_relic(on("combat_won", do("vent", save="n"), do("gold", "n"))),
    "Energy that is read": a_relic(on("turn_end", do("energy", 1), do("block", "hero.energy"))),
    "a hand that the entry fills": a_relic(on("combat_start", do("draw", 2), do("upgrade", cards="all"))),
    "a hand that the entry keeps": a_relic(
        on("turn_end", do("modify", grant=["retain"])), on("round_end", do("upgrade"))
    ),
    "Block for an Anchor": a_relic(on("round_end", do("block", 5)), **{"class": "anchor"}),
    "Block that the entry keeps": a_relic(on("round_end", do("block", 5)), modifiers={"block_kept": 5}),
    "a revival": an_enemy(triggers=[on("died", do("set_hp", 5), do("block", 5), limit=1, per="combat")]),
    "a status as a counter": an_enemy(when("self.overload > 2"), {"effects": [do("status", status="overload")]}),
    "a blank status that is read": a_status("combat") | a_relic(on("turn_end", do("gold", "hero.s"))),
    "two stacks that count turns": a_status("turns", on("turn_start", GOLD), amount=2),
    "Strength for a Construct that attacks": a_card(do("status", status="strength", to="constructs"))
    | {"constructs": {"x": {"name": "X", "hp": 5, "effects": [do("damage", 1, attack=True)]}}},
    "a relic that a card gives": a_card(do("relic", relic="x")) | a_relic(effects=[do("lose_hp", 5, to="all_enemies")]),
    "the same roll twice": an_enemy(when("roll(0, 1)"), when("roll(0, 1)"), ALWAYS),
    "weights": an_enemy(ALWAYS | {"weight": 1}, when("turn > 1", weight=1)),
    "an event that is switched off": an_event(GOLD, levels=[4], weight=0),
    "an enemy for scenarios": {"enemies": {"x": enemy()}},
    "a goal for the last node": a_goal("run.bosses_won >= 3"),
}


@pytest.mark.parametrize("patch", SOUND.values(), ids=SOUND)
def test_what_can_work_gets_no_warning(patch):
    assert warned(patch) == {}


def test_the_shipped_game_and_the_frozen_pack_have_no_warnings():
    assert load_content().warnings == frozen_pack().warnings == []


def test_an_environment_and_a_passive_are_checked_as_a_relic_is():
    part = {"name": "X", "triggers": [on("turn_end", do("energy", 1))]}
    patch = {"environments": {"x": part}, "realms": {"x": {"name": "X", "environments": ["x"]}}}
    found = warned(patch | {"factions": {"x": {"name": "X", "passive": part}}})
    assert found.keys() == {"environments.x.triggers[0].effects[0]", "factions.x.passive.triggers[0].effects[0]"}


def test_the_warning_about_the_hand_says_truly_that_a_retained_card_is_found():
    kept = {"kept": card(keywords=["retain"])}
    fight = given(["rift_strike"], cards=kept, relics=[relic(on("round_end", do("exhaust", cards="all")))]).end_turn()
    assert fight.piles.exhaust == ["kept"]
    assert ["retained" in warning.message for warning in fight.game.content.warnings] == [True]


def test_loading_does_not_work_out_the_warnings():
    assert "warnings" not in vars(load_content(frozen_pack(), a_relic()))


@pytest.mark.parametrize("text", ["", "\n\n", "# Cards\n# jab:\n#   name: Jab\n", "\ufeff---\r\n", "{}"])
def test_an_emptied_file_is_named(tmp_path, text):
    pack = shutil.copytree(PACK, tmp_path / "pack")
    (pack / "cards").mkdir()
    (emptied := pack / "cards" / "mine.yaml").write_bytes(text.encode())
    assert [(found.path, found.file, found.line) for found in load_content(pack).warnings] == [((), str(emptied), 1)]


def test_check_prints_each_warning_with_its_file_and_line_and_still_passes(tmp_path):
    pack = shutil.copytree(PACK, tmp_path / "pack")
    (pack / "enemies").mkdir()
    (own := pack / "enemies" / "mine.yaml").write_text(
        "x:\n  name: X\n  hp: 9\n  moves:\n    - name: A\n    - name: B\n"
    )
    (patch := tmp_path / "patch.yaml").write_text("cards:\n  rift_strike:\n    keywords: [retain, fleeting]\n")
    words = ("content", "check", "--content", pack, "--patch", patch)
    ran, document = echospire(*words), echospire(*words, "--json").json
    *lines, total = ran.out.splitlines()
    assert (ran.code, document["ok"]) == (0, True)
    assert lines[0].startswith(f"warning: {own}:6: enemies.x.moves[1]: is never reached")
    assert total.startswith("2 warnings and no errors")
    assert lines == [f"warning: {found['text']}" for found in document["warnings"]]
    assert [(found["file"], found["line"], found["path"]) for found in document["warnings"]] == [
        (str(own), 6, ["enemies", "x", "moves", 1]),
        (str(patch), 3, ["cards", "rift_strike", "keywords"]),
    ]


def test_check_counts_one_of_a_kind_in_the_singular():
    assert echospire("content", "check", "--content", BLANK_PACK).out.endswith(
        "1 class, 1 map, 1 quest; 1 legal pair.\n"
    )
