"""The probes of the `rules` entry: its limits, its mechanics, its odds and its prices."""

from collections.abc import Iterator

import numpy as np

from echospire_sim.core import state
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.limits import MAX_DECK, MAX_NUMBER
from echospire_sim.core.vocabulary import EventKind, ItemKind, NodeKind, Rarity, Splice
from echospire_sim.game.setup import fill
from echospire_sim.studies.golden.fight_probes import MANY_FIGHTS, SPARRING_DECK, against
from echospire_sim.studies.golden.sample import Sample, Section, in_lines, totals
from echospire_sim.studies.golden.stage import PREFIX, ProbePack

# One point of weight in a hundred moves about one offer in 250.
REWARDS = 1500
_ITEMS = {ItemKind.CARD: "cards", ItemKind.RELIC: "relics", ItemKind.CONSUMABLE: "consumables"}
_LIMITS = {
    "Block and stacks": (["excess"], "gauge", 2),
    "Constructs and consumables": (["hoard"], "gauge", 1),
    "the hand": (["glut"] * 40, "gauge", 1),
    "enemies": ([], "summoner", 0),
    "plays in a turn": (["again"] * 2, "gauge", 1000),
    "effects in an action": (["loop"], "gauge", 1),
    "turns in a fight": ([], "gauge", 1000),
}


def probe_limits(stage: ProbePack) -> Iterator[Section]:
    for title, (cards, enemy, decisions) in _LIMITS.items():
        setup = against(stage, stage.hero([PREFIX + card for card in cards]), [PREFIX + enemy])
        setup.hp = setup.max_hp = MAX_NUMBER
        events = stage.play(f"rules.limits {title}", setup, 1, decisions=decisions, eager=True).events
        up_to_cap = np.split(events, np.flatnonzero(events["kind"] == EventKind.CAP)[:1] + 1)[0]
        yield Section(title, in_lines("in all", totals(up_to_cap)))
    purge = state.Node(kind=NodeKind.ANOMALY, content=stage.rows["events"][f"{PREFIX}purge"])
    sample = stage.play("rules.limits deck", stage.sent(stage.hero([f"{PREFIX}jab"] * MAX_DECK)), 1, [purge])
    yield Section("the smallest deck", in_lines("in all", totals(sample.events)))


def probe_mechanics(stage: ProbePack) -> Iterator[Section]:
    """The built-in statuses, and a card with each splice."""
    setup = against(stage, stage.hero([f"{PREFIX}jab"] * len(Splice) + SPARRING_DECK))
    fill(setup.splices, [splice + 1 for splice in Splice])
    sample = stage.play("rules.mechanics", setup, MANY_FIGHTS, varied=True, decisions=200)
    yield Section(f"{sample.trials} fights", sample.summed())


def probe_mutations(stage: ProbePack) -> Iterator[Section]:
    for title, card in (("Anomalies", "mutate"), ("legendary Anomalies", "mutate_legendary")):
        setup = against(stage, stage.hero([PREFIX + card] * 10))
        sample = stage.play(f"rules.mutations {title}", setup, 1000, decisions=1, eager=True)
        yield Section(title, sample.tallied("dealt", sample.of(EventKind.MUTATE)["subject"]))


def _offer_lines(stage: ProbePack, sample: Sample) -> list[str]:
    """By rarity and not by id, so that a new card moves these lines only if it changes the odds."""
    offers, lines = sample.of(EventKind.OFFER), []
    for item_kind, kind in _ITEMS.items():
        entries, rows = getattr(stage.content.pack, kind), offers[offers["detail"] == item_kind]
        rarities = np.array(
            [Rarity[entries[key].rarity.upper()] if key in entries else 0 for key in stage.content.symbols]
        )
        counts, prices = (
            np.bincount(rarities[rows["subject"]], weights, len(Rarity)) for weights in (None, rows["amount"])
        )
        phrases = [
            f"{counts[rarity]} {rarity.word}" + f" for {prices[rarity]:.0f} gold" * bool(prices[rarity])
            for rarity in Rarity
            if counts[rarity]
        ]
        lines += in_lines(kind, phrases)
    return lines


def _paired(stage: ProbePack, setup: state.Setup) -> state.Setup:
    """A hero with no class or faction would be offered only neutral items, which may lack a rarity."""
    for class_id, faction_id in stage.own.pairs()[:1]:
        setup.hero_class, setup.faction = stage.rows["classes"][class_id], stage.rows["factions"][faction_id]
    return setup


def reward_lines(stage: ProbePack, name: str, difficulty: str, tier: NodeKind) -> list[str]:
    setup = _paired(stage, stage.traveller(difficulty=difficulty))
    # Hurt, so that any healing shows.
    setup.hp, setup.max_hp = 20_000, 100_000
    route = [stage.fight_node(PREFIX + tier.word)]
    sample = stage.play(f"{name} {tier.word}", setup, REWARDS, route, trades=True, eager=True)
    loot = sample.events[np.isin(sample.events["subject"], stage.symbols(PREFIX + tier.word))]
    lines = in_lines("loot", totals(loot)) + _offer_lines(stage, sample)
    return [f"{sample.trials} {tier.word} fights, {line}" for line in lines]


def probe_rewards(stage: ProbePack) -> Iterator[Section]:
    for tier in FIGHT_NODES:
        yield Section(tier.word, reward_lines(stage, "rules.rewards", f"{PREFIX}calm", tier))


def probe_shop(stage: ProbePack) -> Iterator[Section]:
    shop = [state.Node(kind=NodeKind.SHOP)]
    sample = stage.play("rules.shop", _paired(stage, stage.traveller()), REWARDS, shop)
    offers = sample.of(EventKind.OFFER)
    splices = offers[offers["detail"] == ItemKind.SPLICE][: len(Splice)]
    prices = [f"{stage.content.symbols[offer['subject']]} {offer['amount']}" for offer in splices]
    yield Section(f"the stock of {sample.trials} shops", _offer_lines(stage, sample) + in_lines("splices", prices))
    saleable = {key: card for key in stage.baselined("cards") if (card := stage.pack.cards[key]).type != "scar"}
    for rarity in Rarity.words():
        cards = [key for key, card in saleable.items() if card.rarity == rarity]
        setup = stage.sent(stage.hero(cards[:1] * MAX_DECK))
        # With no gold, a hero can at first only sell.
        setup.extra_gold = -stage.pack.rules.starting_gold
        sample = stage.play(f"rules.shop {rarity}", setup, 20, shop, trades=True)
        gold = sample.of(EventKind.GOLD)["amount"]
        sales = f"{len(sample.of(EventKind.REMOVE))} cards sold for {gold[gold > 0].sum()} gold"
        yield Section(f"selling {rarity} cards in {sample.trials} shops", [sales])
