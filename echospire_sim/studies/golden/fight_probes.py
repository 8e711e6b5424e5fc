"""The probes of what acts in a fight: cards, relics, consumables, statuses, Constructs, enemies and heroes."""

from collections.abc import Iterator, Sequence

from echospire_sim.core import state
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_AURAS, NONE
from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import EventKind, ItemKind, NodeKind, Verb
from echospire_sim.game.setup import fill
from echospire_sim.ruleset.schema.modifiers import OF_STACKS, QUANTITIES
from echospire_sim.ruleset.schema.triggers import TRIGGERS
from echospire_sim.studies.golden.prober import PREFIX, Prober, using_card
from echospire_sim.studies.golden.sample import EXAMPLES, Section, counted, labelled

DUMMY = f"{PREFIX}dummy"
_FILLERS = ("jab", "guard", "strike", "turret", "scrap", "flare", "bleed", "jab+", "scrap", "stance", "scar", "scrap")
FILLER_DECK = [PREFIX + card for card in (*_FILLERS, "jab", "guard", "jab", "scrap", "guard", "jab")]
# A threshold shows only in a state that lies exactly on it, so an entry with any of these needs more fights.
_THRESHOLDS = {"if", "only", "requires", "limit", "min", "max", "look", "roll"}
# Cards that join the deck only for an entry that uses one of their words. Mutation deals the pack's own Anomalies.
_EXTRAS = {
    ("twist", "twist"): {"mutate", "mutated", "mutations", "mutable", "card_mutated", "anomaly"},
    ("rig", "wreck"): {"constructs", "construct_deployed", "construct_lost", "construct_slots", "free_slots"},
}
_STATUS_TRIGGERS = {trigger.word for trigger, spec in TRIGGERS.items() if spec.subject == "status"}
_STATUS_TRIGGERS |= {quantity.word for quantity in OF_STACKS}
_BETWEEN_FIGHTS = {trigger.word for trigger, spec in TRIGGERS.items() if not spec.in_fight}
_BETWEEN_FIGHTS |= {quantity.word for quantity, spec in QUANTITIES.items() if not spec.in_fight}
_SANCTUARY = {"sanctuary_entered", "service_taken"}
# These need rewards taken and goods bought, and so the pack's own items.
_TRADES = _BETWEEN_FIGHTS - {"shop_entered", "sanctuary_entered", "node_entered", "gold"}
FEW_FIGHTS = 24
MANY_FIGHTS = 300
DECISIONS = 50


def filler_deck(prober: Prober, kind: str, key: str) -> list[str]:
    used = prober.words(kind, key)
    extras = [PREFIX + card for cards, words in _EXTRAS.items() if used & words for card in cards]
    extras += [using_card("keywords", keyword) for keyword in sorted(used & prober.pack.keywords.keys())]
    extras += [using_card("statuses", status) for status in prober.statuses(used) if used & _STATUS_TRIGGERS]
    return extras + FILLER_DECK


def against(prober: Prober, setup: state.Setup, enemies: Sequence[str] = (DUMMY,) * 3) -> state.Setup:
    setup.opponent_count = fill(setup.opponents, [state.Opponent(unit=prober.rows["enemies"][key]) for key in enemies])
    return setup


def _with_statuses(setup: state.Setup, auras: Sequence[int], stacks: int, bodies: Sequence[int]) -> state.Setup:
    marks = [
        state.StartingStatus(body=body, verb=Verb.STATUS, subject=aura, amount=stacks)
        for aura in auras
        for body in bodies
    ]
    setup.mark_count = fill(setup.marks, marks[:MAX_AURAS])
    return setup


def _longest_quest(prober: Prober) -> int:
    return max((len(prober.pack.quests[key].realms) for key in prober.baselined("quests")), default=1)


def realms_read(prober: Prober, words: set[str]) -> int:
    """How many realms the trials of an entry with these words are spread over."""
    return _longest_quest(prober) if "realm" in words else 0


def _fights(
    prober: Prober, kind: str, key: str, setup: state.Setup, title: str = "", fights: int = 0, **options: int
) -> Section:
    """Against the set-up's opponents. One of them, and the hero, start with any status that the entry reads."""
    words = prober.words(kind, key)
    fights = fights or (MANY_FIGHTS if words & _THRESHOLDS else FEW_FIGHTS)
    if not setup.mark_count:
        read = prober.statuses(prober.read_names(kind, key))[1:]
        _with_statuses(setup, [prober.rows["statuses"][status] for status in read], 1, (HERO, FIRST_ENEMY))
    if "ability_used" in words and setup.hero_class == NONE:
        able = (
            prober.rows["classes"][name] for name, hero in prober.pack.classes.items() if hero.innate or hero.ultimate
        )
        setup.hero_class = next(able, NONE)
    if "consumable_used" in words and not setup.consumable_count:
        setup.consumable_count = fill(setup.consumables, [prober.rows["consumables"][f"{PREFIX}tonic"]] * 4)
    plan = {"decisions": DECISIONS, "least_deck": setup.deck_size - 12, "realms": realms_read(prober, words)} | options
    sample = prober.play(f"{kind}.{key}{title}", setup, fights, (), prober.statuses(words), varied=True, **plan)
    return Section(f"{sample.trials} fights{title}", sample.report(prober.symbols(key), () if title else EXAMPLES))


def _journeys(prober: Prober, kind: str, key: str, setup: state.Setup, aura: int = NONE) -> Iterator[Section]:
    """For what happens between fights, or is counted over several."""
    words = prober.words(kind, key)
    if words & (_BETWEEN_FIGHTS - {"gold"} | {"run"}) or setup.relic_count or kind == "run_rules":
        sanctuary = [state.Node(kind=NodeKind.SANCTUARY)] * bool(words & _SANCTUARY)
        route = [state.Node(kind=NodeKind.SHOP), *sanctuary, prober.fight_node(DUMMY)]
        trades, name = bool(words & _TRADES), f"{kind}.{key} travelling"
        setup = prober.paired(prober.on_quest(setup)) if trades and setup.hero_class == NONE else prober.on_quest(setup)
        sample = prober.play(
            name, setup, 30, route, prober.statuses(words), visits=11, varied=True, aura=aura, trades=trades
        )
        yield Section(f"{sample.trials} journeys", sample.report(prober.symbols(key), [EventKind.GAIN]))


def probe_card(prober: Prober, key: str) -> Iterator[Section]:
    card = prober.pack.cards[key]
    copies = [key, f"{key}+" if card.upgrade else key] * 3
    setup = against(prober, prober.hero(copies + filler_deck(prober, "cards", key)))
    yield _fights(prober, "cards", key, setup)
    if card.from_realm:
        yield _offers_by_realm(prober, key)


def _offers_by_realm(prober: Prober, key: str) -> Section:
    card, realms = prober.pack.cards[key], _longest_quest(prober)
    setup = prober.on_quest(prober.hero((), card.class_id, card.faction))
    sample = prober.play(f"cards.{key} offered", setup, 1000 * realms, [state.Node(kind=NodeKind.SHOP)], realms=realms)
    events = sample.events
    offered = (events["kind"] == EventKind.OFFER) & (events["detail"] == ItemKind.CARD)
    trials = sample.trial_numbers()[offered & (events["subject"] == prober.symbols(key)[0])]
    return Section(
        f"{sample.trials} shops", labelled("offered", counted(f"in realm {at % realms + 1}:" for at in trials))
    )


def probe_construct(prober: Prober, key: str) -> Iterator[Section]:
    card = using_card("constructs", key)
    setup = against(prober, prober.hero([card, f"{card}+"] * 3 + filler_deck(prober, "constructs", key)))
    yield _fights(prober, "constructs", key, setup, fights=MANY_FIGHTS // 3)


def probe_relic(prober: Prober, key: str) -> Iterator[Section]:
    def holder() -> state.Setup:
        setup = prober.hero(filler_deck(prober, "relics", key))
        setup.relic_count = fill(setup.relics, [prober.rows["relics"][key]])
        return setup

    yield _fights(prober, "relics", key, against(prober, holder()))
    yield from _journeys(prober, "relics", key, holder())


def probe_consumable(prober: Prober, key: str) -> Iterator[Section]:
    setup = against(prober, prober.hero(filler_deck(prober, "consumables", key)))
    setup.consumable_count = fill(setup.consumables, [prober.rows["consumables"][key]] * 4)
    yield _fights(prober, "consumables", key, setup)


def _with_its_card(prober: Prober, kind: str, key: str) -> Section:
    deck = [using_card(kind, key)] * 6 + filler_deck(prober, kind, key)
    return _fights(prober, kind, key, against(prober, prober.hero(deck)), " with a card that uses it", MANY_FIGHTS // 3)


def probe_keyword(prober: Prober, key: str) -> Iterator[Section]:
    yield _with_its_card(prober, "keywords", key)


def probe_status(prober: Prober, key: str) -> Iterator[Section]:
    yield _with_its_card(prober, "statuses", key)
    if prober.pack.statuses[key].owner == "card":
        return
    for title, stacks in (("", 1), (" with 3 stacks", 3), (" with 20 stacks", 20)):
        setup = against(prober, prober.hero(filler_deck(prober, "statuses", key)))
        _with_statuses(setup, [prober.rows["statuses"][key]], stacks, (HERO, FIRST_ENEMY))
        yield _fights(prober, "statuses", key, setup, title)
    yield from _journeys(prober, "statuses", key, prober.hero(FILLER_DECK), prober.rows["statuses"][key])


def probe_passive_rule(kind: str, prober: Prober, key: str) -> Iterator[Section]:
    """Of one of `environments` or `run_rules`."""
    setup, row = against(prober, prober.hero(filler_deck(prober, kind, key))), prober.rows[kind][key]
    yield _fights(prober, kind, key, _with_statuses(setup, [row], 1, (HERO,)))
    yield from _journeys(prober, kind, key, prober.hero(FILLER_DECK), row)


def probe_enemy(prober: Prober, key: str) -> Iterator[Section]:
    """Long fights, to meet its late moves."""
    deck = filler_deck(prober, "enemies", key)
    alone = against(prober, prober.hero(deck), [key])
    yield _fights(prober, "enemies", key, alone, fights=MANY_FIGHTS // 3, decisions=5 * DECISIONS)
    in_company = against(prober, prober.hero(deck), [key, key, DUMMY])
    yield _fights(prober, "enemies", key, in_company, " beside another", fights=FEW_FIGHTS)


def probe_encounter(prober: Prober, key: str) -> Iterator[Section]:
    encounter = prober.pack.encounters[key]
    words = prober.words("encounters", key).union(*(prober.words("enemies", enemy) for enemy in encounter.enemies))
    fights = MANY_FIGHTS // 3 if encounter.vip or encounter.turns else FEW_FIGHTS
    route, realms = [prober.fight_node(key)], realms_read(prober, words)
    setup = prober.on_quest(prober.hero(FILLER_DECK))
    sample = prober.play(f"encounters.{key}", setup, fights, route, varied=True, decisions=120, realms=realms)
    yield Section(f"{sample.trials} fights", sample.report(prober.symbols(key)))


def starting_lines(prober: Prober, name: str, setup: state.Setup) -> list[str]:
    """What a hero has at the first decision of a run."""
    prober.play(name, prober.on_quest(setup), 1)
    game, rules, symbols = prober.game, prober.content.rules, prober.content.symbols
    hero, progress = game.fight.bodies[HERO], game.run.progress
    deck = [symbols[rules.cards[card.definition].symbol] for card in first(game.run.deck, progress.deck_size)]
    held = [symbols[rules.auras[aura.definition].symbol] for aura in first(game.fight.auras, game.fight.aura_count)]
    figures = f"sets out with {hero.hp} of {hero.max_hp} HP and {progress.gold} gold"
    return [figures, *labelled("deck", counted(deck)), *labelled("holds", held)]


def probe_hero(kind: str, prober: Prober, key: str) -> Iterator[Section]:
    """Of one of `classes` or `factions`, with none of the other."""
    class_id, faction_id = (key, None) if kind == "classes" else (None, key)
    yield Section("the start", starting_lines(prober, f"{kind}.{key}", prober.hero((), class_id, faction_id)))
    deck = filler_deck(prober, kind, key)
    setup = against(prober, prober.hero(deck, class_id, faction_id))
    yield _fights(prober, kind, key, setup, fights=MANY_FIGHTS, decisions=3 * DECISIONS, least_deck=2)
    if class_id and prober.content.rules.classes[setup.hero_class].ultimate != NONE:
        setup.charge = prober.content.rules.classes[setup.hero_class].charge_needed
        yield _fights(prober, kind, key, setup, " with the ultimate charged", fights=MANY_FIGHTS)
    yield from _journeys(prober, kind, key, prober.hero(deck, class_id, faction_id))
