"""The probes of what shapes a run: events, services, mini-games, realms, maps, quests, unlocks and difficulties."""

from collections.abc import Iterator

import numpy as np

from echospire_sim.core import state
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.limits import MAX_LANES, MAX_LAYERS, MAX_REALMS, NONE
from echospire_sim.core.vocabulary import EventKind, NodeKind
from echospire_sim.game.setup import RunSpec, run_setup
from echospire_sim.game.summary import summarise
from echospire_sim.studies.golden.career_probes import quest_in_career, unlock_in_career
from echospire_sim.studies.golden.fight_probes import FILLER_DECK, realms_read, starting_lines
from echospire_sim.studies.golden.prober import EMPTY_NODE, PREFIX, Prober
from echospire_sim.studies.golden.rule_probes import reward_lines
from echospire_sim.studies.golden.sample import Rows, Section, TrialSample, labelled

EVERY_NODE = MAX_REALMS * MAX_LAYERS
VISITS = 600
# So that one percent shows in a chance that lies behind several choices.
VISITS_WITH_ROLLS = 15_000
TIERS = (1, 2, 12)
ENVIRONMENT_TIERS = 25
# Enough for each sum of gold that a goal is likely to name.
GOAL_TRIALS = 1200


def _visits(prober: Prober, kind: str, key: str, route: list[state.Node], faction_id: str | None = None) -> Section:
    setup = prober.on_quest(prober.hero([f"{PREFIX}finish", *FILLER_DECK], None, faction_id))
    words = prober.words(kind, key)
    visits, realms = VISITS_WITH_ROLLS if "roll" in words else VISITS, realms_read(prober, words)
    sample = prober.play(f"{kind}.{key}", setup, visits, route, varied=True, least_deck=1, realms=realms, decisions=40)
    offers = sample.tallied("offered", sample.of(EventKind.OFFER)["subject"]) if kind == "events" else []
    return Section(f"{sample.trials} visits", [*sample.report(prober.symbols(key)), *offers])


def probe_event(prober: Prober, key: str) -> Iterator[Section]:
    yield _visits(prober, "events", key, [state.Node(kind=NodeKind.ANOMALY, content=prober.rows["events"][key])])


def probe_service(prober: Prober, key: str) -> Iterator[Section]:
    yield _visits(prober, "services", key, [state.Node(kind=NodeKind.SANCTUARY)], prober.pack.services[key].faction)


def probe_minigame(prober: Prober, key: str) -> Iterator[Section]:
    """Twice, since a reward may be paid once."""
    yield _visits(
        prober, "minigames", key, [state.Node(kind=NodeKind.ANCHOR, content=prober.rows["minigames"][key])] * 2
    )


def probe_unlock(prober: Prober, key: str) -> Iterator[Section]:
    faction_id = prober.pack.unlocks[key].faction
    if pair := next((pair for pair in prober.original.pairs() if faction_id in (None, pair[1])), None):
        setup = run_setup(prober.content, RunSpec(*pair, unlocks=(key,)))
        yield Section(f"the start, as {pair[0]} of {pair[1]}", starting_lines(prober, f"unlocks.{key}", setup))
    else:
        yield Section("no pair can hold it", [])
    yield from unlock_in_career(prober.original, key)


def _walk(prober: Prober, name: str, setup: state.Setup, walks: int, **options: int) -> TrialSample:
    """Through a whole quest, with every node emptied just before the hero reaches it."""
    return prober.play(name, setup, walks, [EMPTY_NODE], prober.statuses(set()), **{"visits": EVERY_NODE} | options)


def _nodes(layers: Rows) -> Rows:
    nodes: Rows = layers["layer"]["nodes"][np.arange(MAX_LANES) < layers["layer"]["width"][:, None]]
    return nodes


def _counts(numbers: Rows) -> list[tuple[int, int]]:
    return [(number, count) for number, count in enumerate(np.bincount(numbers).tolist()) if count]


def _legs(prober: Prober) -> list[tuple[str, int]]:
    """Each quest and the place of each of its legs, with the default quest's first."""
    quests = sorted(prober.baselined("quests"), key=lambda key: key != prober.pack.rules.default_quest)
    return [(key, number) for key in quests for number in range(len(prober.pack.quests[key].realms))]


def probe_map(prober: Prober, key: str) -> Iterator[Section]:
    uses = [(quest, leg) for quest, leg in _legs(prober) if prober.pack.quests[quest].realms[leg].map == key]
    if not uses:
        yield Section("no quest uses it", [])
        return
    quest, leg = uses[0]
    sample = _walk(prober, f"maps.{key}", prober.unbeatable(quest), 400)
    dealt, lines = sample.layers[sample.layers["realm"] == leg], []
    for number, _ in _counts(dealt["number"]):
        layers = dealt[dealt["number"] == number]
        kinds = ", ".join(f"{NodeKind(kind).word} {count}" for kind, count in _counts(_nodes(layers)["kind"]))
        widths = ", ".join(f"{width} wide {count}" for width, count in _counts(layers["layer"]["width"]))
        lines.append(f"layer {number + 1}: {kinds}; {widths}; {layers['paths'].sum()} paths in")
    yield Section(f"{sample.trials} deals for {quest}", lines)


def probe_realm(prober: Prober, key: str) -> Iterator[Section]:
    def can_draw(quest: str, leg: int) -> bool:
        named = prober.pack.quests[quest].realms[leg].realms
        return key in named if named is not None else prober.pack.realms[key].weight > 0

    if not (quest := next((quest for quest, leg in _legs(prober) if can_draw(quest, leg)), None)):
        yield Section("no quest crosses it", [])
        return
    sample = _walk(prober, f"realms.{key}", prober.unbeatable(quest, f"{PREFIX}environment"), 300)
    events = sample.events
    entered = np.flatnonzero((events["kind"] == EventKind.REALM) & np.isin(events["subject"], prober.symbols(key)))
    met = events[entered + 1]
    environments = sample.tallied("under", met["subject"][met["kind"] == EventKind.ENVIRONMENT])
    yield Section(f"{sample.trials} walks of {quest}", [f"crossed {len(entered)} times", *environments])


def _commonest(counts: dict[str, int]) -> list[str]:
    """A change to any weight in a pool moves the count of each member, so one is enough to show it."""
    return [f"{name} {counts[name]} (1 of {len(counts)})" for name in sorted(counts, key=lambda key: -counts[key])[:1]]


def _dealt(prober: Prober, quest: str) -> Section:
    sample, lines = _walk(prober, f"quests.{quest}", prober.unbeatable(quest), 150), []
    ids = {kind: list(prober.rows[kind]) for kind in ("encounters", "events", "minigames")}
    pools = dict.fromkeys(FIGHT_NODES, "encounters")
    pools |= {NodeKind.ANOMALY: "events", NodeKind.ANCHOR: "minigames"}
    realms = sample.of(EventKind.REALM)
    for leg, _ in _counts(sample.layers["realm"]):
        nodes = _nodes(sample.layers[sample.layers["realm"] == leg])
        phrases = _commonest(sample.tally(realms["subject"][realms["amount"] == leg + 1]))
        for kind, pool in pools.items():
            rows = nodes["content"][(nodes["kind"] == kind) & (nodes["content"] != NONE)]
            phrases += _commonest({ids[pool][row]: count for row, count in _counts(rows)})
        lines += labelled(f"realm {leg + 1}", phrases)
    walks = sample.trials
    sample = _walk(prober, f"quests.{quest} transit", prober.unbeatable(quest, f"{PREFIX}transit"), 30, eager=True)
    lines += labelled("in transit", _commonest(sample.tally(sample.of(EventKind.STORY)["subject"])))
    return Section(f"the commonest of each pool in {walks} walks", lines)


def _strength(prober: Prober, name: str, setup: state.Setup, visits: int = EVERY_NODE) -> list[str]:
    """Of an enemy with 100 HP that hits for 100, in the first fight of each realm."""
    events = prober.play(name, setup, 1, [prober.fight_node(f"{PREFIX}skirmish")], visits=visits, eager=True).events
    gauge, phrases = prober.symbols(f"{PREFIX}gauge")[0], []
    for realm in np.split(events, np.flatnonzero(events["kind"] == EventKind.REALM))[1:]:
        hp = realm["amount"][realm["kind"] == EventKind.SPAWN]
        damage = realm["amount"][(realm["kind"] == EventKind.HIT) & (realm["subject"] == gauge)]
        phrases.append(f"{hp[:1].sum()} HP and {damage[:1].sum()} damage")
    return phrases


def _pay(prober: Prober, quest: str, tier: int) -> list[str]:
    """The end screen after a win, with no objective met and then with each."""
    _walk(prober, f"quests.{quest} pay", prober.unbeatable(quest, tier=tier), 1)
    objectives = prober.pack.quests[quest].objectives
    phrases = []
    for mask, label in [(0, ""), *((1 << number, f" with {goal.id}") for number, goal in enumerate(objectives))]:
        prober.game.run.progress.objectives_met = mask
        summary = summarise(prober.game, prober.content)
        phrases.append(f"{summary['xp']} XP and {summary['currency']} currency{label}")
    return [*phrases, *summary["unlocked"]]


def _objectives(prober: Prober, quest: str) -> Section:
    setup = prober.on_quest(prober.hero([f"{PREFIX}finish", *FILLER_DECK * 2]), quest)
    sample = _walk(prober, f"quests.{quest} goals", setup, GOAL_TRIALS, varied=True, least_deck=1, visits=1)
    lines = sample.tallied(f"met by {sample.trials} heroes", sample.of(EventKind.OBJECTIVE)["subject"])
    sample = _walk(prober, f"quests.{quest} missed", setup, 100, varied=True, least_deck=1)
    verdicts, statuses = sample.of(EventKind.OBJECTIVE), sample.of(EventKind.STATUS)
    lines += sample.tallied(f"missed by {sample.trials} heroes", verdicts["subject"][verdicts["amount"] == 0])
    lines += sample.tallied("given", statuses["subject"]) + sample.summed()
    return Section("objectives", lines)


def probe_quest(prober: Prober, key: str) -> Iterator[Section]:
    quest = prober.pack.quests[key]
    for tier in TIERS if quest.has_tiers else TIERS[:1]:
        strength = _strength(prober, f"quests.{key}", prober.unbeatable(key, tier=tier))
        lines = labelled("an enemy of 100 has", strength) + labelled("a win pays", _pay(prober, key, tier))
        yield Section(f"tier {tier}", lines)
    if quest.has_tiers:
        heroes = (prober.unbeatable(key, tier=tier + 1) for tier in range(ENVIRONMENT_TIERS))
        met = [len(_walk(prober, f"quests.{key}", hero, 1).of(EventKind.ENVIRONMENT)) for hero in heroes]
        yield Section(f"tiers 1 to {ENVIRONMENT_TIERS}", [f"environments met: {' '.join(map(str, met))}"])
    yield _dealt(prober, key)
    if quest.objectives:
        yield _objectives(prober, key)
    yield from quest_in_career(prober.original, key)


def probe_difficulty(prober: Prober, key: str) -> Iterator[Section]:
    name, quest = f"difficulties.{key}", prober.pack.rules.default_quest
    yield Section(
        "a fight", labelled("an enemy of 100 has", _strength(prober, name, prober.unbeatable(difficulty=key), 1))
    )
    yield Section(
        "rewards", reward_lines(prober, name, key, NodeKind.BOSS) + reward_lines(prober, name, key, NodeKind.ELITE)
    )
    sample = _walk(prober, name, prober.unbeatable(quest, key), 800, eager=True)
    met = f"{len(sample.of(EventKind.TRANSIT))} jumps interrupted, {len(sample.of(EventKind.ENVIRONMENT))} environments"
    yield Section(f"{sample.trials} walks of {quest}", [met])
