"""Known answers, planted by patch. Their numbers are searched for, so that they survive edits to the content."""

import json
import math
from collections.abc import Callable
from typing import Any

import polars as pl

from echospire_policies.registry import PolicySpec
from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.core.limits import MAX_OPTIONS
from echospire_sim.devtools.prove.trials import ProofTrials
from echospire_sim.errors import InputError
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content, from_snapshot
from echospire_sim.ruleset.schema.effects import DRAFTED

Patch = dict[str, Any]

STRONG, WEAK, BLANK = "planted_strong", "planted_weak", "planted_blank"
BOSS, LOOP = "planted_boss", "planted_loop"
PRIMER, PAYOFF, TRICKY = "planted_primer", "planted_payoff", "planted_tricky"
STRONG_WORTH, WEAK_WORTH, BOSS_RATIO = 0.10, -0.05, 2
# Everything else is left to `heuristic`.
_SCRIPT = "takes_the_blank.yaml"
TAKES_THE_BLANK = {_SCRIPT: PolicySpec(_SCRIPT, "scripted", f"reward: [{{ids: [{BLANK}]}}]\n", _SCRIPT)}
MOST_SLIPS = MAX_OPTIONS - 1
_HALVINGS = 7
# No other card has it, so a trigger can tell the weak card by it.
_ODD_COST = 37
_LEAST_PICK_RATE = 0.01
_PICK_RATES = (
    "SELECT avg(taken::INT) AS rate FROM offers JOIN runs USING (run_id) WHERE source = 'reward' GROUP BY class_id"
)


def search(measure: Callable[[int], float], target: float, least: int, most: int, halvings: int = _HALVINGS) -> int:
    """The whole number at which a rising figure comes nearest to its target, by bisection on a log scale."""
    found: dict[int, float] = {}
    low, high = float(least), float(most)
    for _ in range(halvings):
        middle = math.sqrt(low * high)
        if (number := round(middle)) not in found:
            found[number] = measure(number)
        low, high = (middle, high) if found[number] < target else (low, middle)
    return min(found, key=lambda number: abs(found[number] - target))


def _card(key: str, **fields: Any) -> Patch:
    return {"cards": {key: {"name": key, "type": "skill", "rarity": "uncommon", "cost": 1, **fields}}}


def strong_card(damage: int) -> Patch:
    return _card(STRONG, type="attack", effects=[{"do": "damage", "amount": damage}])


def weak_card(content: Content, quarters: int) -> Patch:
    """No policy would play a card that only hurts, so every faction's passive takes HP when this one is drawn."""
    toll = {"do": "lose_hp", "amount": f"({quarters} + roll(0, 3)) / 4"}
    trigger = {"when": "card_drawn", "if": f"card.cost == {_ODD_COST}", "effects": [toll]}
    passives = {key: faction.get("passive", {"name": WEAK}) for key, faction in content.snapshot()["factions"].items()}
    factions = {
        key: {"passive": old | {"triggers": [*old.get("triggers", []), trigger]}} for key, old in passives.items()
    }
    return _card(WEAK, cost=_ODD_COST, effects=[{"do": "draw"}]) | {"factions": factions}


def blank_card(content: Content) -> Patch:
    """It only replaces itself, so it does not even waste a draw, and is offered only in the last realm."""
    realms = len(content.pack.quests[content.pack.rules.default_quest].realms)
    return _card(BLANK, rarity="common", cost=0, keywords=["exhaust"], effects=[{"do": "draw"}], from_realm=realms)


def combination(damage: int) -> Patch:
    """Two poor cards, of which the second hits hard once the first has been played.

    The first is for a starter deck. If it had to be drafted too, no offer of the second could be worth much.
    """
    status = f"{PRIMER}_set"
    primes = [{"do": "block", "amount": 6}, {"do": "status", "status": status}]
    hits = [{"do": "damage", "amount": 6}, {"do": "damage", "amount": damage, "if": f"hero.{status} > 0"}]
    cards = _card(PRIMER, rarity="special", effects=primes)["cards"]
    cards |= _card(PAYOFF, type="attack", effects=hits)["cards"]
    return {"cards": cards, "statuses": {status: {"name": PRIMER}}}


def tricky_card(slips: int) -> Patch:
    """Each turn it gives Block, and asks questions with one free answer and `slips` that cost a little HP.

    A level seldom makes a mistake that it can see is large, so only many small ones can add up to much.
    """
    slip = {"name": "Slip", "effects": [{"do": "lose_hp", "amount": 2}]}
    options = [slip | {"id": f"slip_{number}", "requires": f"slips > {number}"} for number in range(MOST_SLIPS)]
    questions = {"do": "choose", "times": 3, "options": [{"id": "steady", "name": "Steady"}, *options]}
    held = {"when": "turn_end", "in": "hand", "effects": [{"do": "block", "amount": 10}, questions]}
    keywords = ["innate", "retain", "unplayable"]
    return _card(TRICKY, rarity="common", cost=0, keywords=keywords, values={"slips": slips}, triggers=[held])


def rare_loop() -> Patch:
    """A rare relic that feeds its own trigger, on one turn and at about one purse in a hundred."""
    again = [{"do": "lose_block"}, {"do": "block", "amount": 1}]
    trigger = {"when": "block_gained", "if": "turn == 5 and hero.gold % 100 == 37", "effects": again}
    return {"relics": {LOOP: {"name": LOOP, "rarity": "rare", "triggers": [trigger]}}}


def boss_copy(content: Content, hp_percent: int) -> Patch:
    data = content.snapshot()
    bosses = [entry for entry in data["encounters"].values() if entry["tier"] == "boss" and entry["weight"] > 0]
    if not bosses:
        raise InputError("prove: this content deals no boss at random, so none can be planted among them.")
    enemies = {
        f"{BOSS}_{key}": data["enemies"][key] | {"hp": max(1, data["enemies"][key]["hp"] * hp_percent // 100)}
        for key in bosses[0]["enemies"]
    }
    encounter = bosses[0] | {"name": BOSS, "enemies": [f"{BOSS}_{key}" for key in bosses[0]["enemies"]]}
    return {"enemies": enemies, "encounters": {BOSS: encounter}}


def boss_figure(results: Results, name: str, **setting: str) -> float:
    """The planted boss against its peers. A `ratio` is infinite where they end no run."""
    figures = encounter_figures(results).join(results.settings, on="setting").filter(encounter_id=BOSS, **setting)
    return float(figures[name].fill_null(math.inf)[0]) if figures.height else 0.0


def _worth(trials: ProofTrials, content: Content, patch: Patch, card: str) -> float:
    items = trials.value(content.changed([patch]), "calibration", [card], runs=trials.share(0.25))
    return float(items["effect"].fill_null(0).item())


def planted_pack(trials: ProofTrials) -> Content:
    """The content with the strong card, the boss, the loop and the blank."""
    content = trials.content.changed([rare_loop(), blank_card(trials.content)])
    damage = search(lambda damage: _worth(trials, content, strong_card(damage), STRONG), STRONG_WORTH, 8, 128)
    content = content.changed([strong_card(damage)])

    def ratio(hp_percent: int) -> float:
        with trials.sweep(
            content.changed([boss_copy(trials.content, hp_percent)]), "boss", runs=trials.share(0.25)
        ) as results:
            return boss_figure(results, "ratio")

    return content.changed([boss_copy(trials.content, search(ratio, BOSS_RATIO, 50, 400))])


def weak_pack(trials: ProofTrials) -> Content:
    harm = search(
        lambda harm: -_worth(trials, trials.content, weak_card(trials.content, harm), WEAK), -WEAK_WORTH, 1, 64, 6
    )
    return trials.content.changed([weak_card(trials.content, harm)])


def alike_pack(trials: ProofTrials) -> Content:
    """Every card that can be drafted is one attack, as strong as gives the most telling win rate: a half."""

    def with_damage(damage: int) -> Content:
        data = trials.content.snapshot()
        effects = [{"do": "damage", "amount": damage}, {"do": "block", "amount": damage // 2}]
        for key, card in data["cards"].items():
            if card["rarity"] in DRAFTED:
                kept = {name: card[name] for name in ("name", "rarity", "class", "faction", "anomaly") if name in card}
                data["cards"][key] = kept | {"type": "attack", "cost": 1, "effects": effects}
        return from_snapshot(json.dumps(data)).with_players(trials.content.player_source)

    def win_rate(damage: int) -> float:
        with trials.sweep(with_damage(damage), "alike", runs=trials.share(0.03)) as results:
            # A card that a class always refuses is too weak, since it would be flagged as unused, and rightly.
            is_drafted = results.sql(_PICK_RATES)["rate"].ge(_LEAST_PICK_RATE).all()
            return float(results.overall().select(pl.col("win_rate")).item()) if is_drafted else 0

    return with_damage(search(win_rate, 0.5, 4, 64, 5))
