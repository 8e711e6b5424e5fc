"""What real runs come to hold: `expert`'s drafts, and a compiled count of given sets of pieces."""

import threading
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.jit import kernel
from echospire_sim.core.limits import HERO
from echospire_sim.core.rows import CombatRow
from echospire_sim.core.runtime.records import I32, I64, U8, U16, U64, Array, Flag, Record, allocate, first, record
from echospire_sim.core.state import CardInstance, Game
from echospire_sim.core.step import start, step
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Keyword, NodeKind, Splice
from echospire_sim.game.setup import RunSpec, fill, run_setup
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.plan import CellRuns
from echospire_sim.runner.player import Player, WorkerInputs, check_wanted
from echospire_sim.runner.playout import Start, Step, choose_action, reset_mind, run_seed
from echospire_sim.runner.policy_errors import illegal_choice, policy_failure
from echospire_sim.runner.selection import cell_spec
from echospire_sim.runner.shards import batch_columns
from echospire_sim.studies.hunt.piece_sets import PieceSet, holds_pieces
from echospire_sim.studies.hunt.records import HuntGoal
from echospire_sim.studies.hunt.search_space import Piece, SearchSpace
from echospire_sim.studies.hunt.searcher import Pieces
from echospire_sim.studies.hunt.trials import reaches_goal
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell

MAX_WATCHES = 4096
EXPERT = "expert"
_KINDS = {"cards": ("card", "card_id"), "offers": ("relic", "item_id")}


@record
class WatchedSet(Record):
    goal: U8
    # The symbol of the encounter at which it must be held, or 0 for any.
    encounter: U16
    held_now: Flag
    # In the run under way: it was held as some fight began, and such a fight reached the goal.
    assembled: Flag
    happened: Flag
    pieces: PieceSet


@record
class RunWatcher(Record):
    seed_key: U64
    refused_action: I64
    bosses_met: I32
    count: I32
    held: PieceSet
    watches: Annotated[Array[WatchedSet], MAX_WATCHES]
    # The watches that the run assembled.
    hit_count: I32
    hits: Annotated[Array[I32], MAX_WATCHES]
    game: Game


@kernel
def watch_run(
    watcher: RunWatcher, rules: Rules, start: Start, step: Step, mind: Mind, choose: Policy, run: int
) -> bool:
    """Play one run as a sweep would. False if the policy chose an illegal action."""
    game, ledger = watcher.game, watcher.game.ledger
    for hit in range(watcher.hit_count):
        watch = watcher.watches[watcher.hits[hit]]
        watch.assembled = watch.happened = False
    watcher.hit_count = watcher.bosses_met = opened = closed = 0
    seed = run_seed(watcher.seed_key, run)
    reset_mind(mind, seed)
    start(game, rules, seed)
    while True:
        # A fight can begin and end within one step.
        while closed < ledger.combat_count:
            if opened == closed:
                _open_fight(watcher, rules, ledger.combats[closed])
            _close_fight(watcher, ledger.combats[closed])
            opened = closed = closed + 1
        if game.decision == Decision.OVER:
            return True
        if game.fight.board.active and opened == closed:
            _open_fight(watcher, rules, ledger.combat)
            opened += 1
        watcher.refused_action = choose_action(game, rules, mind, choose)
        if not step(game, rules, watcher.refused_action):
            return False


@kernel
def _open_fight(watcher: RunWatcher, rules: Rules, fight: CombatRow) -> None:
    _read_inventory(watcher.held, watcher.game, rules)
    watcher.bosses_met += fight.tier == NodeKind.BOSS
    is_first_boss = fight.tier == NodeKind.BOSS and watcher.bosses_met == 1
    for number in range(watcher.count):
        watch = watcher.watches[number]
        is_place = watch.encounter == 0 or watch.encounter == fight.encounter_id
        is_time = is_first_boss or watch.goal != HuntGoal.FIRST_TURN_KILL
        watch.held_now = is_place and is_time and holds_pieces(watcher.held, watch.pieces)
        if watch.held_now and not watch.assembled:
            watch.assembled = True
            watcher.hits[watcher.hit_count] = number
            watcher.hit_count += 1


@kernel
def _close_fight(watcher: RunWatcher, fight: CombatRow) -> None:
    for hit in range(watcher.hit_count):
        watch = watcher.watches[watcher.hits[hit]]
        watch.happened |= watch.held_now and reaches_goal(watch.goal, fight)


@kernel
def _read_inventory(held: PieceSet, game: Game, rules: Rules) -> None:
    held.count = game.run.progress.deck_size
    for slot in range(held.count):
        card, part = game.run.deck[slot], held.parts[slot]
        part.symbol, part.is_relic = rules.cards[card.definition].symbol, False
        part.upgraded, part.splice = card.keywords & Keyword.UPGRADED != 0, _splice_on(rules, card)
    for index in range(game.fight.aura_count):
        aura = rules.auras[game.fight.auras[index].definition]
        if aura.is_relic and game.fight.auras[index].owner == HERO:
            part = held.parts[held.count]
            part.symbol, part.is_relic, part.upgraded, part.splice = aura.symbol, True, False, 0
            held.count += 1


@kernel
def _splice_on(rules: Rules, card: CardInstance) -> int:
    """As a `PieceRecord` has it. A card keeps only what its splice did."""
    if not card.keywords & Keyword.SPLICED:
        return 0
    added = card.keywords & ~rules.cards[card.definition].keywords
    return 1 + (Splice.DAMAGE if card.extra_damage else Splice.RETAIN if added & Keyword.RETAIN else Splice.EXHAUST)


class WantedSet(NamedTuple):
    group: int
    goal: HuntGoal
    pieces: Pieces


@dataclass(frozen=True)
class CountTask(CellRuns):
    wanted: tuple[WantedSet, ...]


# Runs, by group and by what is counted: that it happened, that any of its sets was held, or that one set was.
Counts = Counter[tuple[int, str | Pieces]]
HAPPENED, ASSEMBLED = "happened", "assembled"


def count_runs(inputs: WorkerInputs, task: CountTask, stop: threading.Event) -> tuple[Cell, Counts]:
    cell, content, watcher = task.cell, inputs.contents[BASE_VARIANT], allocate(RunWatcher)
    space, policy, symbols = SearchSpace(content, cell_spec(cell)), inputs.policies[cell.policy_id], content.symbols
    watcher.game.setup, watcher.count, watcher.seed_key = space.setup, len(task.wanted), task.key
    for number, (_, goal, pieces) in enumerate(task.wanted):
        watch = watcher.watches[number]
        watch.goal, watch.pieces.count = goal, fill(watch.pieces.parts, space.parts(pieces) or [])
        watch.encounter = next((symbols.index(piece.id) for piece in pieces if piece.kind == "encounter"), 0)
    engine = as_argument(start), as_argument(step), policy.mind(content, space.setup), as_argument(policy.function)
    counts: Counts = Counter()
    for index in task.runs:
        check_wanted(stop)
        try:
            is_finished = compiled(watch_run)(watcher, content.rules, *engine, index)
        except Exception as error:
            raise policy_failure(policy, watcher.game, error) from None
        if not is_finished:
            raise illegal_choice(policy, watcher.game, f"{watcher.refused_action:#x}")
        hits = [(task.wanted[hit], watcher.watches[hit]) for hit in first(watcher.hits, watcher.hit_count)]
        counts.update((wanted.group, wanted.pieces) for wanted, _ in hits)
        counts.update({(wanted.group, ASSEMBLED) for wanted, _ in hits})
        counts.update({(wanted.group, HAPPENED) for wanted, watch in hits if watch.happened})
    return cell, counts


def expert_drafts(
    inputs: WorkerInputs, content: Content, spec: RunSpec, key: int, runs: int, stop: threading.Event
) -> list[set[Piece]]:
    """For each run, the cards that it held and, as relics, all that it took. The search knows which of them are."""
    player, held = Player.ready(content, run_setup(content, spec), inputs.policies[EXPERT]), defaultdict(set)
    for batch in player.batches(key, range(runs), stop, first_id=0):
        for table, (kind, column) in _KINDS.items():
            rows = batch_columns(batch, table)
            chosen = rows["taken"].astype(bool) if table == "offers" else slice(None)
            for run, symbol in zip(rows["run_id"][chosen].tolist(), rows[column][chosen].tolist(), strict=True):
                held[run].add(Piece(kind, content.symbols[symbol]))
    return [held[run] for run in range(runs)]
