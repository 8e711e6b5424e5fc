"""The cards and relics that `expert` really brings together, for the search to start from."""

import threading
from collections import defaultdict

from echospire_sim.game.setup import RunSpec, run_setup
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.player import Player, WorkerInputs
from echospire_sim.runner.shards import batch_columns
from echospire_sim.studies.hunt.search_space import Piece

EXPERT = "expert"
_KINDS = {"cards": ("card", "card_id"), "offers": ("relic", "item_id")}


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
