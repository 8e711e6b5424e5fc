"""The probes of the `rules` entry: its limits, its mechanics, its odds and its prices."""

from collections.abc import Iterator

import numpy as np

from echospire_sim.core import state
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.limits import MAX_DECK, MAX_NUMBER
from echospire_sim.core.vocabulary import EventKind, ItemKind, NodeKind, Rarity, Splice
from echospire_sim.game.setup import fill
from echospire_sim.studies.golden.fight_probes import FILLER_DECK, MANY_FIGHTS, against
from echospire_sim.studies.golden.prober import PREFIX, Prober
from echospire_sim.studies.golden.sample import Section, TrialSample, labelled, totals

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


def probe_limits(prober: Prober) -> Iterator[Section]:
    for title, (cards, enemy, decisions) in _LIMITS.items():
        setup = against(prober, prober.hero([PREFIX + card for card in cards]), [PREFIX + enemy])
        setup.hp = setup.max_hp = MAX_NUMBER
        events = prober.play(f"rules.limits {title}", setup, 1, decisions=decisions, eager=True).events
        up_to_cap = np.split(events, np.flatnonzero(events["kind"] == EventKind.CAP)[:1] + 1)[0]
        yield Section(title, labelled("in all", totals(up_to_cap)))
    purge = state.Node(kind=NodeKind.ANOMALY, content=prober.rows["events"][f"{PREFIX}purge"])
    sample = prober.play("rules.limits deck", prober.on_quest(prober.hero([f"{PREFIX}jab"] * MAX_DECK)), 1, [purge])
    yield Section("the smallest deck", labelled("in all", totals(sample.events)))


def probe_mechanics(prober: Prober) -> Iterator[Section]:
    """A card with each splice."""
    setup = against(prober, prober.hero([f"{PREFIX}jab"] * len(Splice) + FILLER_DECK))
    fill(setup.splices, [splice + 1 for splice in Splice])
    sample = prober.play("rules.mechanics", setup, MANY_FIGHTS, varied=True, decisions=200)
    yield Section(f"{sample.trials} fights", sample.summed())


def probe_mutations(prober: Prober) -> Iterator[Section]:
    for title, card in (("Anomalies", "mutate"), ("legendary Anomalies", "mutate_legendary")):
        setup = against(prober, prober.hero([PREFIX + card] * 10))
        sample = prober.play(f"rules.mutations {title}", setup, 1000, decisions=1, eager=True)
        yield Section(title, sample.tallied("dealt", sample.of(EventKind.MUTATE)["subject"]))


def _offer_lines(prober: Prober, sample: TrialSample) -> list[str]:
    """By rarity and not by id, so that a new card moves these lines only if it changes the odds."""
    offers, lines = sample.of(EventKind.OFFER), []
    for item_kind, kind in _ITEMS.items():
        entries, rows = getattr(prober.content.pack, kind), offers[offers["detail"] == item_kind]
        rarities = np.array(
            [Rarity[entries[key].rarity.upper()] if key in entries else 0 for key in prober.content.symbols]
        )
        counts, prices = (
            np.bincount(rarities[rows["subject"]], weights, len(Rarity)) for weights in (None, rows["amount"])
        )
        phrases = [
            f"{counts[rarity]} {rarity.word}" + f" for {prices[rarity]:.0f} gold" * bool(prices[rarity])
            for rarity in Rarity
            if counts[rarity]
        ]
        lines += labelled(kind, phrases)
    return lines


def reward_lines(prober: Prober, name: str, difficulty: str, tier: NodeKind) -> list[str]:
    setup = prober.paired(prober.unbeatable(difficulty=difficulty))
    # Hurt, so that any healing shows.
    setup.hp, setup.max_hp = 20_000, 100_000
    route = [prober.fight_node(PREFIX + tier.word)]
    sample = prober.play(f"{name} {tier.word}", setup, REWARDS, route, trades=True, eager=True)
    loot = sample.events[np.isin(sample.events["subject"], prober.symbols(PREFIX + tier.word))]
    lines = labelled("loot", totals(loot)) + _offer_lines(prober, sample)
    return [f"{sample.trials} {tier.word} fights, {line}" for line in lines]


def probe_rewards(prober: Prober) -> Iterator[Section]:
    for tier in FIGHT_NODES:
        yield Section(tier.word, reward_lines(prober, "rules.rewards", f"{PREFIX}calm", tier))


def probe_shop(prober: Prober) -> Iterator[Section]:
    shop = [state.Node(kind=NodeKind.SHOP)]
    sample = prober.play("rules.shop", prober.paired(prober.unbeatable()), REWARDS, shop)
    offers = sample.of(EventKind.OFFER)
    splices = offers[offers["detail"] == ItemKind.SPLICE][: len(Splice)]
    prices = [f"{prober.content.symbols[offer['subject']]} {offer['amount']}" for offer in splices]
    yield Section(f"the stock of {sample.trials} shops", _offer_lines(prober, sample) + labelled("splices", prices))
    saleable = {key: card for key in prober.baselined("cards") if (card := prober.pack.cards[key]).type != "scar"}
    for rarity in Rarity.words():
        cards = [key for key, card in saleable.items() if card.rarity == rarity]
        setup = prober.on_quest(prober.hero(cards[:1] * MAX_DECK))
        # With no gold, a hero can at first only sell.
        setup.extra_gold = -prober.pack.rules.starting_gold
        sample = prober.play(f"rules.shop {rarity}", setup, 20, shop, trades=True)
        gold = sample.of(EventKind.GOLD)["amount"]
        sales = f"{len(sample.of(EventKind.REMOVE))} cards sold for {gold[gold > 0].sum()} gold"
        yield Section(f"selling {rarity} cards in {sample.trials} shops", [sales])
