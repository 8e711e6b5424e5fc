"""The probes of what acts in a fight: cards, relics, consumables, statuses, Constructs, enemies and heroes."""

from collections.abc import Iterator, Sequence

from echospire_sim.core import state
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_AURAS, NONE
from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import EventKind, ItemKind, NodeKind, Verb
from echospire_sim.game.setup import fill
from echospire_sim.studies.golden.sample import EXAMPLES, Section, counted, in_lines
from echospire_sim.studies.golden.stage import PREFIX, ProbePack, deploying_card

DUMMY = f"{PREFIX}dummy"
_SPARRING = ("jab", "guard", "strike", "turret", "scrap", "flare", "bleed", "jab+", "scrap", "stance", "scar", "scrap")
SPARRING_DECK = [PREFIX + card for card in (*_SPARRING, "jab", "guard", "jab", "scrap", "guard", "jab")]
# A threshold shows only in a state that lies exactly on it, so an entry with any of these needs more fights.
_THRESHOLDS = {"if", "only", "requires", "limit", "min", "max", "look", "roll"}
# Cards that join the deck only for an entry that uses one of their words. Mutation deals the pack's own Anomalies.
_EXTRAS = {
    ("twist", "twist"): {"mutate", "mutated", "mutations", "mutable", "card_mutated", "anomaly"},
    ("rig", "wreck"): {"constructs", "construct_deployed", "construct_lost", "construct_slots", "free_slots"},
}
FEW_FIGHTS = 24
MANY_FIGHTS = 300
DECISIONS = 50


def sparring_deck(stage: ProbePack, kind: str, key: str) -> list[str]:
    used = stage.words(kind, key)
    return [PREFIX + card for cards, words in _EXTRAS.items() if used & words for card in cards] + SPARRING_DECK


def against(stage: ProbePack, setup: state.Setup, enemies: Sequence[str] = (DUMMY,) * 3) -> state.Setup:
    setup.opponent_count = fill(setup.opponents, [state.Opponent(unit=stage.rows["enemies"][key]) for key in enemies])
    return setup


def _marked(setup: state.Setup, auras: Sequence[int], stacks: int, bodies: Sequence[int]) -> state.Setup:
    marks = [
        state.StartingStatus(body=body, verb=Verb.AURA, subject=aura, amount=stacks)
        for aura in auras
        for body in bodies
    ]
    setup.mark_count = fill(setup.marks, marks[:MAX_AURAS])
    return setup


def _longest_quest(stage: ProbePack) -> int:
    return max((len(stage.pack.quests[key].realms) for key in stage.baselined("quests")), default=1)


def realms_read(stage: ProbePack, words: set[str]) -> int:
    """How many realms the trials of an entry with these words are spread over."""
    return _longest_quest(stage) if "realm" in words else 0


def _fights(
    stage: ProbePack, kind: str, key: str, setup: state.Setup, title: str = "", fights: int = 0, **options: int
) -> Section:
    """Against the set-up's opponents. One of them, and the hero, start with any status that the entry reads."""
    words = stage.words(kind, key)
    fights = fights or (MANY_FIGHTS if words & _THRESHOLDS else FEW_FIGHTS)
    if not setup.mark_count:
        read = sorted(stage.read_names(kind, key) & stage.rows["statuses"].keys())
        _marked(setup, [stage.rows["statuses"][status] for status in read], 1, (HERO, FIRST_ENEMY))
    if "ability_used" in words and setup.hero_class == NONE:
        able = (
            stage.rows["classes"][name] for name, hero in stage.pack.classes.items() if hero.innate or hero.ultimate
        )
        setup.hero_class = next(able, NONE)
    plan = {"decisions": DECISIONS, "least_deck": setup.deck_size - 12, "realms": realms_read(stage, words)} | options
    sample = stage.play(f"{kind}.{key}{title}", setup, fights, route=(), varied=True, **plan)
    return Section(f"{sample.trials} fights{title}", sample.report(stage.symbols(key), () if title else EXAMPLES))


def _journeys(stage: ProbePack, kind: str, key: str, setup: state.Setup, aura: int = NONE) -> Iterator[Section]:
    """For what happens between fights, or is counted over several."""
    if stage.words(kind, key) & {"shop_entered", "sanctuary_entered", "run"} or setup.relic_count:
        sanctuary = [state.Node(kind=NodeKind.SANCTUARY)] * ("sanctuary_entered" in stage.words(kind, key))
        route = [state.Node(kind=NodeKind.SHOP), *sanctuary, stage.fight_node(DUMMY)]
        sample = stage.play(f"{kind}.{key} travelling", stage.sent(setup), 30, route, visits=11, varied=True, aura=aura)
        yield Section(f"{sample.trials} journeys", sample.report(stage.symbols(key), [EventKind.GAIN]))


def probe_card(stage: ProbePack, key: str) -> Iterator[Section]:
    card = stage.pack.cards[key]
    copies = [key, f"{key}+" if card.upgrade else key] * 3
    setup = against(stage, stage.hero(copies + sparring_deck(stage, "cards", key)))
    yield _fights(stage, "cards", key, setup)
    if card.from_realm:
        yield _offers_by_realm(stage, key)


def _offers_by_realm(stage: ProbePack, key: str) -> Section:
    card, realms = stage.pack.cards[key], _longest_quest(stage)
    setup = stage.sent(stage.hero((), card.class_id, card.faction))
    sample = stage.play(f"cards.{key} offered", setup, 1000 * realms, [state.Node(kind=NodeKind.SHOP)], realms=realms)
    events = sample.events
    offered = (events["kind"] == EventKind.OFFER) & (events["detail"] == ItemKind.CARD)
    trials = sample.trial_numbers()[offered & (events["subject"] == stage.symbols(key)[0])]
    return Section(
        f"{sample.trials} shops", in_lines("offered", counted(f"in realm {at % realms + 1}:" for at in trials))
    )


def probe_construct(stage: ProbePack, key: str) -> Iterator[Section]:
    card = deploying_card(key)
    setup = against(stage, stage.hero([card, f"{card}+"] * 3 + sparring_deck(stage, "constructs", key)))
    yield _fights(stage, "constructs", key, setup, fights=MANY_FIGHTS // 3)


def probe_relic(stage: ProbePack, key: str) -> Iterator[Section]:
    def holder() -> state.Setup:
        setup = stage.hero(sparring_deck(stage, "relics", key))
        setup.relic_count = fill(setup.relics, [stage.rows["relics"][key]])
        return setup

    yield _fights(stage, "relics", key, against(stage, holder()))
    yield from _journeys(stage, "relics", key, holder())


def probe_consumable(stage: ProbePack, key: str) -> Iterator[Section]:
    setup = against(stage, stage.hero(sparring_deck(stage, "consumables", key)))
    setup.consumable_count = fill(setup.consumables, [stage.rows["consumables"][key]] * 4)
    yield _fights(stage, "consumables", key, setup)


def probe_status(stage: ProbePack, key: str) -> Iterator[Section]:
    for title, stacks in (("", 1), (" with 3 stacks", 3), (" with 20 stacks", 20)):
        setup = against(stage, stage.hero(sparring_deck(stage, "statuses", key)))
        _marked(setup, [stage.rows["statuses"][key]], stacks, (HERO, FIRST_ENEMY))
        yield _fights(stage, "statuses", key, setup, title)
    yield from _journeys(stage, "statuses", key, stage.hero(SPARRING_DECK), stage.rows["statuses"][key])


def probe_environment(stage: ProbePack, key: str) -> Iterator[Section]:
    setup = against(stage, stage.hero(sparring_deck(stage, "environments", key)))
    row = stage.rows["environments"][key]
    yield _fights(stage, "environments", key, _marked(setup, [row], 1, (HERO,)))
    yield from _journeys(stage, "environments", key, stage.hero(SPARRING_DECK), row)


def probe_enemy(stage: ProbePack, key: str) -> Iterator[Section]:
    """Long fights, to meet its late moves."""
    deck = sparring_deck(stage, "enemies", key)
    alone = against(stage, stage.hero(deck), [key])
    yield _fights(stage, "enemies", key, alone, fights=MANY_FIGHTS // 3, decisions=5 * DECISIONS)
    in_company = against(stage, stage.hero(deck), [key, key, DUMMY])
    yield _fights(stage, "enemies", key, in_company, " beside another", fights=FEW_FIGHTS)


def probe_encounter(stage: ProbePack, key: str) -> Iterator[Section]:
    encounter = stage.pack.encounters[key]
    words = stage.words("encounters", key).union(*(stage.words("enemies", enemy) for enemy in encounter.enemies))
    fights = MANY_FIGHTS // 3 if encounter.vip or encounter.turns else FEW_FIGHTS
    route, realms = [stage.fight_node(key)], realms_read(stage, words)
    setup = stage.sent(stage.hero(SPARRING_DECK))
    sample = stage.play(f"encounters.{key}", setup, fights, route, varied=True, decisions=120, realms=realms)
    yield Section(f"{sample.trials} fights", sample.report(stage.symbols(key)))


def starting_lines(stage: ProbePack, name: str, setup: state.Setup) -> list[str]:
    """What a hero has at the first decision of a run."""
    stage.play(name, stage.sent(setup), 1)
    game, rules, symbols = stage.game, stage.content.rules, stage.content.symbols
    hero, progress = game.fight.bodies[HERO], game.run.progress
    deck = [symbols[rules.cards[card.definition].symbol] for card in first(game.run.deck, progress.deck_size)]
    held = [symbols[rules.auras[aura.definition].symbol] for aura in first(game.fight.auras, game.fight.aura_count)]
    figures = f"sets out with {hero.hp} of {hero.max_hp} HP and {progress.gold} gold"
    return [figures, *in_lines("deck", counted(deck)), *in_lines("holds", held)]


def _probe_hero(
    stage: ProbePack, kind: str, key: str, class_id: str | None, faction_id: str | None
) -> Iterator[Section]:
    yield Section("the start", starting_lines(stage, f"{kind}.{key}", stage.hero((), class_id, faction_id)))
    deck = sparring_deck(stage, kind, key)
    setup = against(stage, stage.hero(deck, class_id, faction_id))
    yield _fights(stage, kind, key, setup, fights=MANY_FIGHTS, decisions=3 * DECISIONS, least_deck=2)
    if class_id and stage.content.rules.classes[setup.hero_class].ultimate != NONE:
        setup.charge = stage.content.rules.classes[setup.hero_class].charge_needed
        yield _fights(stage, kind, key, setup, " with the ultimate charged", fights=MANY_FIGHTS)
    yield from _journeys(stage, kind, key, stage.hero(deck, class_id, faction_id))


def probe_class(stage: ProbePack, key: str) -> Iterator[Section]:
    return _probe_hero(stage, "classes", key, key, None)


def probe_faction(stage: ProbePack, key: str) -> Iterator[Section]:
    return _probe_hero(stage, "factions", key, None, key)
