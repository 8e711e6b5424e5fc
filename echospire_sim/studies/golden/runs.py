"""The gate's whole runs: which are played, and their transcripts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise
from typing import Annotated

from pydantic import AfterValidator

from echospire_policies.registry import PolicySpec
from echospire_sim.core.vocabulary import EventKind
from echospire_sim.errors import InputError, quoted
from echospire_sim.game.events import Event, transcript
from echospire_sim.game.game import Game
from echospire_sim.game.seeds import parse_seed, seed_code
from echospire_sim.game.setup import MAX_TIER, RunSpec, checked_spec, run_setup
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.ruleset.schema.fields import Id, Model, Whole, between
from echospire_sim.runner.player import Player
from echospire_sim.runner.playout import run_seed
from echospire_sim.studies.golden.differences import TranscriptPlace

RUNS = 100
TIERS = (1, 2, 1, 5)
SEEDS_TRIED = 12
# An update keeps its seeds, so that its diff shows what an edit did, while this share of them wins.
KEPT_WIN_SHARE = (0.35, 0.65)

_CHOICES = {
    kind.word
    for kind in (
        *(EventKind.PLAY, EventKind.ABILITY, EventKind.USE, EventKind.END_TURN, EventKind.CHOICE),
        *(EventKind.DECLINE, EventKind.GAIN, EventKind.SPLICE, EventKind.TAP),
    )
}
_PLACE_EVENTS = _CHOICES | {kind.word for kind in (EventKind.NODE, EventKind.TURN, EventKind.FIGHT_END)}


def _checked_seed(written: str) -> str:
    try:
        return seed_code(parse_seed(written))
    except InputError:
        raise ValueError(f"{quoted(written)} is not a seed.") from None


class GoldenRun(Model):
    class_id: Id
    faction_id: Id
    # Format 1 has neither: it played the pack's defaults.
    quest: Id | None = None
    difficulty: Id | None = None
    tier: Annotated[Whole, between(1, MAX_TIER)] = 1
    seed: Annotated[str, AfterValidator(_checked_seed)]

    @property
    def name(self) -> str:
        return f"{self.class_id}-{self.faction_id}-{self.seed}"

    @property
    def spec(self) -> RunSpec:
        return RunSpec(self.class_id, self.faction_id, self.difficulty, self.quest, self.tier)


def play_run(content: Content, policy: PolicySpec, run: GoldenRun) -> Game:
    player = Player.ready(content, run_setup(content, checked_spec(content, run.spec)), policy)
    return player.play_stepwise(parse_seed(run.seed))


def run_lines(events: Sequence[Event]) -> list[str]:
    """By ids and not names, so that a change of wording changes no baseline."""
    return transcript(events, {})


def why_unplayable(content: Content, run: GoldenRun) -> str | None:
    """Why a run that was once played no longer can be."""
    pack = content.pack
    quest = run.quest or pack.rules.default_quest
    if quest not in pack.quests:
        return f"(the quest {quest} is no longer in the pack)"
    if run.difficulty and run.difficulty not in pack.difficulties:
        return f"(the difficulty {run.difficulty} is no longer in the pack)"
    if (run.class_id, run.faction_id) not in content.pairs(quest):
        return "(no longer a legal pair)"
    return f"({quest} no longer has tiers)" if run.tier > 1 and not pack.quests[quest].has_tiers else None


def place_of_line(events: Sequence[Event], line: int) -> TranscriptPlace:
    """Where the run was at a line of its transcript, and which earlier line holds the last choice."""
    cuts = (number for number, event in enumerate(events) if number and event["kind"] in _PLACE_EVENTS)
    place, lines = TranscriptPlace("the start"), 0
    for start, end in pairwise([0, *cuts, len(events)]):
        if lines >= line or start == end:
            break
        event = events[start]
        if event["kind"] in _CHOICES:
            place = place._replace(choice=lines)
        elif event["kind"] == EventKind.NODE.word:
            place = place._replace(name=f"node {event['depth']}", turn=None)
        else:
            place = place._replace(turn=event["turn"] if event["kind"] == EventKind.TURN.word else None)
        lines += len(run_lines(events[start:end]))
    return place


def playable_pairs(content: Content) -> set[tuple[str, str]]:
    return {pair for quest in content.pack.quests for pair in content.pairs(quest)}


def _quests_in_turn(content: Content, count: int) -> list[str]:
    """The modes share the runs, and a mode's quests share its part. No quest has two before each has one."""
    modes = {key: quest.mode for key, quest in content.pack.quests.items() if content.pairs(key)}
    of_quest, of_mode, chosen = Counter[str](), Counter[str](), []
    for _ in range(count):
        quest = min(modes, key=lambda key: (of_quest[key] > 0, of_mode[modes[key]], of_quest[key]))
        of_quest[quest] += 1
        of_mode[modes[quest]] += 1
        chosen.append(quest)
    return chosen


def _specs(content: Content) -> Iterator[RunSpec]:
    """Each run has the pair and the difficulty that have been played least. A pair left over gets a run of its own."""
    pack, pairs, tiers = content.pack, playable_pairs(content), cycle(TIERS)
    of_pair, played = Counter[tuple[str, str]](), Counter[object]()
    for quest in _quests_in_turn(content, max(RUNS, len(pairs))):
        pair = min(content.pairs(quest), key=lambda pair: of_pair[pair])
        difficulty = min(pack.difficulties, key=lambda key: (played[quest, key], played[key], played[pair, key]))
        tier = next(tiers) if pack.quests[quest].has_tiers else 1
        played.update([difficulty, (quest, difficulty), (pair, difficulty)])
        of_pair[pair] += 1
        yield RunSpec(*pair, difficulty, quest, tier)
    for pair in sorted(pair for pair in pairs if not of_pair[pair]):
        yield RunSpec(
            *pair, pack.rules.default_difficulty, next(key for key in pack.quests if pair in content.pairs(key))
        )


def _candidates(spec: RunSpec, taken: set[str]) -> Iterator[GoldenRun]:
    key = id_hash(" ".join(map(str, spec[:5])))
    seeds = (seed_code(run_seed(key, index)) for index in range(len(taken) + SEEDS_TRIED))
    run = GoldenRun(class_id=spec.class_id, faction_id=spec.faction_id, seed="0")
    fields = {"quest": spec.quest_id, "difficulty": spec.difficulty, "tier": spec.tier}
    return (run.model_copy(update=fields | {"seed": seed}) for seed in seeds if seed not in taken)


def plan_runs(own: Content, content: Content, policy: PolicySpec, earlier: Sequence[GoldenRun]) -> list[GoldenRun]:
    """`own` is the pack, and `content` what is played. A new run has a seed that brings the wins nearer to half."""
    if not playable_pairs(own):
        raise InputError("this content has no class and faction that can go together.")
    left, runs, new = list(earlier), list[GoldenRun](), []
    for spec in _specs(own):
        if kept := next((run for run in left if run.spec == spec), None):
            left.remove(kept)
            runs.append(kept)
        else:
            new.append(spec)
    wins = sum(play_run(content, policy, run).outcome == "win" for run in runs)
    for spec in new:
        wants_win = 2 * wins <= len(runs)
        for run in islice(_candidates(spec, {run.seed for run in runs}), SEEDS_TRIED):
            if (won := play_run(content, policy, run).outcome == "win") == wants_win:
                break
        wins += won
        runs.append(run)
    if earlier and not KEPT_WIN_SHARE[0] <= wins / len(runs) <= KEPT_WIN_SHARE[1]:
        return plan_runs(own, content, policy, ())
    return sorted(runs, key=lambda run: run.name)
