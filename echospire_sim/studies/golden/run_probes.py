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
from echospire_sim.studies.golden.fight_probes import SPARRING_DECK, realms_read, starting_lines
from echospire_sim.studies.golden.rule_probes import reward_lines
from echospire_sim.studies.golden.sample import Rows, Sample, Section, in_lines
from echospire_sim.studies.golden.stage import EMPTY_NODE, PREFIX, ProbePack

EVERY_NODE = MAX_REALMS * MAX_LAYERS
VISITS = 600
# So that one percent shows in a chance that lies behind several choices.
VISITS_WITH_ROLLS = 15_000
TIERS = (1, 2, 12)
ENVIRONMENT_TIERS = 25
# Enough for each sum of gold that a goal is likely to name.
GOAL_TRIALS = 1200


def _visits(stage: ProbePack, kind: str, key: str, route: list[state.Node], faction_id: str | None = None) -> Section:
    setup = stage.sent(stage.hero([f"{PREFIX}finish", *SPARRING_DECK], None, faction_id))
    words = stage.words(kind, key)
    visits, realms = VISITS_WITH_ROLLS if "roll" in words else VISITS, realms_read(stage, words)
    sample = stage.play(f"{kind}.{key}", setup, visits, route, varied=True, least_deck=1, realms=realms, decisions=40)
    offers = sample.tallied("offered", sample.of(EventKind.OFFER)["subject"]) if kind == "events" else []
    return Section(f"{sample.trials} visits", [*sample.report(stage.symbols(key)), *offers])


def probe_event(stage: ProbePack, key: str) -> Iterator[Section]:
    yield _visits(stage, "events", key, [state.Node(kind=NodeKind.ANOMALY, content=stage.rows["events"][key])])


def probe_service(stage: ProbePack, key: str) -> Iterator[Section]:
    yield _visits(stage, "services", key, [state.Node(kind=NodeKind.SANCTUARY)], stage.pack.services[key].faction)


def probe_minigame(stage: ProbePack, key: str) -> Iterator[Section]:
    """Twice, since a reward may be paid once."""
    yield _visits(stage, "minigames", key, [state.Node(kind=NodeKind.ANCHOR, content=stage.rows["minigames"][key])] * 2)


def probe_unlock(stage: ProbePack, key: str) -> Iterator[Section]:
    faction_id = stage.pack.unlocks[key].faction
    if pair := next((pair for pair in stage.own.pairs() if faction_id in (None, pair[1])), None):
        setup = run_setup(stage.content, RunSpec(*pair, unlocks=(key,)))
        yield Section(f"the start, as {pair[0]} of {pair[1]}", starting_lines(stage, f"unlocks.{key}", setup))
    else:
        yield Section("no pair can hold it", [])
    yield from unlock_in_career(stage.own, key)


def _walk(stage: ProbePack, name: str, setup: state.Setup, walks: int, **options: int) -> Sample:
    """Through a whole quest, with every node emptied just before the hero reaches it."""
    return stage.play(name, setup, walks, [EMPTY_NODE], **{"visits": EVERY_NODE} | options)


def _nodes(layers: Rows) -> Rows:
    nodes: Rows = layers["layer"]["nodes"][np.arange(MAX_LANES) < layers["layer"]["width"][:, None]]
    return nodes


def _counts(numbers: Rows) -> list[tuple[int, int]]:
    return [(number, count) for number, count in enumerate(np.bincount(numbers).tolist()) if count]


def _legs(stage: ProbePack) -> list[tuple[str, int]]:
    """Each quest and the place of each of its legs, with the default quest's first."""
    quests = sorted(stage.baselined("quests"), key=lambda key: key != stage.pack.rules.default_quest)
    return [(key, number) for key in quests for number in range(len(stage.pack.quests[key].realms))]


def probe_map(stage: ProbePack, key: str) -> Iterator[Section]:
    uses = [(quest, leg) for quest, leg in _legs(stage) if stage.pack.quests[quest].realms[leg].map == key]
    if not uses:
        yield Section("no quest uses it", [])
        return
    quest, leg = uses[0]
    sample = _walk(stage, f"maps.{key}", stage.traveller(quest), 400)
    dealt, lines = sample.layers[sample.layers["realm"] == leg], []
    for number, _ in _counts(dealt["number"]):
        layers = dealt[dealt["number"] == number]
        kinds = ", ".join(f"{NodeKind(kind).word} {count}" for kind, count in _counts(_nodes(layers)["kind"]))
        widths = ", ".join(f"{width} wide {count}" for width, count in _counts(layers["layer"]["width"]))
        lines.append(f"layer {number + 1}: {kinds}; {widths}; {layers['paths'].sum()} paths in")
    yield Section(f"{sample.trials} deals for {quest}", lines)


def probe_realm(stage: ProbePack, key: str) -> Iterator[Section]:
    def can_draw(quest: str, leg: int) -> bool:
        named = stage.pack.quests[quest].realms[leg].realms
        return key in named if named is not None else stage.pack.realms[key].weight > 0

    if not (quest := next((quest for quest, leg in _legs(stage) if can_draw(quest, leg)), None)):
        yield Section("no quest crosses it", [])
        return
    sample = _walk(stage, f"realms.{key}", stage.traveller(quest, f"{PREFIX}environment"), 300)
    events = sample.events
    entered = np.flatnonzero((events["kind"] == EventKind.REALM) & np.isin(events["subject"], stage.symbols(key)))
    met = events[entered + 1]
    environments = sample.tallied("under", met["subject"][met["kind"] == EventKind.ENVIRONMENT])
    yield Section(f"{sample.trials} walks of {quest}", [f"crossed {len(entered)} times", *environments])


def _commonest(counts: dict[str, int]) -> list[str]:
    """A change to any weight in a pool moves the count of each member, so one is enough to show it."""
    return [f"{name} {counts[name]} (1 of {len(counts)})" for name in sorted(counts, key=lambda key: -counts[key])[:1]]


def _dealt(stage: ProbePack, quest: str) -> Section:
    sample, lines = _walk(stage, f"quests.{quest}", stage.traveller(quest), 150), []
    ids = {kind: list(stage.rows[kind]) for kind in ("encounters", "events", "minigames")}
    pools = dict.fromkeys(FIGHT_NODES, "encounters")
    pools |= {NodeKind.ANOMALY: "events", NodeKind.ANCHOR: "minigames"}
    realms = sample.of(EventKind.REALM)
    for leg, _ in _counts(sample.layers["realm"]):
        nodes = _nodes(sample.layers[sample.layers["realm"] == leg])
        phrases = _commonest(sample.tally(realms["subject"][realms["amount"] == leg + 1]))
        for kind, pool in pools.items():
            rows = nodes["content"][(nodes["kind"] == kind) & (nodes["content"] != NONE)]
            phrases += _commonest({ids[pool][row]: count for row, count in _counts(rows)})
        lines += in_lines(f"realm {leg + 1}", phrases)
    walks = sample.trials
    sample = _walk(stage, f"quests.{quest} transit", stage.traveller(quest, f"{PREFIX}transit"), 30, eager=True)
    lines += in_lines("in transit", _commonest(sample.tally(sample.of(EventKind.STORY)["subject"])))
    return Section(f"the commonest of each pool in {walks} walks", lines)


def _strength(stage: ProbePack, name: str, setup: state.Setup, visits: int = EVERY_NODE) -> list[str]:
    """Of an enemy with 100 HP that hits for 100, in the first fight of each realm."""
    events = stage.play(name, setup, 1, [stage.fight_node(f"{PREFIX}skirmish")], visits=visits, eager=True).events
    gauge, phrases = stage.symbols(f"{PREFIX}gauge")[0], []
    for realm in np.split(events, np.flatnonzero(events["kind"] == EventKind.REALM))[1:]:
        hp = realm["amount"][realm["kind"] == EventKind.SPAWN]
        damage = realm["amount"][(realm["kind"] == EventKind.HIT) & (realm["subject"] == gauge)]
        phrases.append(f"{hp[:1].sum()} HP and {damage[:1].sum()} damage")
    return phrases


def _pay(stage: ProbePack, quest: str, tier: int) -> list[str]:
    """The end screen after a win, with no objective met and then with each."""
    _walk(stage, f"quests.{quest} pay", stage.traveller(quest, tier=tier), 1)
    objectives = stage.pack.quests[quest].objectives
    phrases = []
    for mask, label in [(0, ""), *((1 << number, f" with {goal.id}") for number, goal in enumerate(objectives))]:
        stage.game.run.progress.objectives_met = mask
        summary = summarise(stage.game, stage.content)
        phrases.append(f"{summary['xp']} XP and {summary['currency']} currency{label}")
    return [*phrases, *summary["unlocked"]]


def _objectives(stage: ProbePack, quest: str) -> Section:
    setup = stage.sent(stage.hero([f"{PREFIX}finish", *SPARRING_DECK * 2]), quest)
    sample = _walk(stage, f"quests.{quest} goals", setup, GOAL_TRIALS, varied=True, least_deck=1, visits=1)
    lines = sample.tallied(f"met by {sample.trials} heroes", sample.of(EventKind.OBJECTIVE)["subject"])
    sample = _walk(stage, f"quests.{quest} missed", setup, 100, varied=True, least_deck=1)
    verdicts, statuses = sample.of(EventKind.OBJECTIVE), sample.of(EventKind.STATUS)
    lines += sample.tallied(f"missed by {sample.trials} heroes", verdicts["subject"][verdicts["amount"] == 0])
    lines += sample.tallied("given", statuses["subject"]) + sample.summed()
    return Section("objectives", lines)


def probe_quest(stage: ProbePack, key: str) -> Iterator[Section]:
    quest = stage.pack.quests[key]
    for tier in TIERS if quest.has_tiers else TIERS[:1]:
        strength = _strength(stage, f"quests.{key}", stage.traveller(key, tier=tier))
        lines = in_lines("an enemy of 100 has", strength) + in_lines("a win pays", _pay(stage, key, tier))
        yield Section(f"tier {tier}", lines)
    if quest.has_tiers:
        heroes = (stage.traveller(key, tier=tier + 1) for tier in range(ENVIRONMENT_TIERS))
        met = [len(_walk(stage, f"quests.{key}", hero, 1).of(EventKind.ENVIRONMENT)) for hero in heroes]
        yield Section(f"tiers 1 to {ENVIRONMENT_TIERS}", [f"environments met: {' '.join(map(str, met))}"])
    yield _dealt(stage, key)
    if quest.objectives:
        yield _objectives(stage, key)
    yield from quest_in_career(stage.own, key)


def probe_difficulty(stage: ProbePack, key: str) -> Iterator[Section]:
    name, quest = f"difficulties.{key}", stage.pack.rules.default_quest
    yield Section(
        "a fight", in_lines("an enemy of 100 has", _strength(stage, name, stage.traveller(difficulty=key), 1))
    )
    yield Section(
        "rewards", reward_lines(stage, name, key, NodeKind.BOSS) + reward_lines(stage, name, key, NodeKind.ELITE)
    )
    sample = _walk(stage, name, stage.traveller(quest, key), 800, eager=True)
    met = f"{len(sample.of(EventKind.TRANSIT))} jumps interrupted, {len(sample.of(EventKind.ENVIRONMENT))} environments"
    yield Section(f"{sample.trials} walks of {quest}", [met])
