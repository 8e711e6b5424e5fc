"""The part of the proof for `collect`: bots stand in for people, and must be matched to their own level."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from echospire_sim.devtools.prove.flags import at_least
from echospire_sim.devtools.prove.learned_players import adapted_content, for_learners
from echospire_sim.devtools.prove.trials import ProofCheck, ProofTrials
from echospire_sim.game.saves.format import Playthrough, playthrough
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.playout import run_seed
from echospire_sim.runner.request import find_policies
from echospire_sim.runner.selection import CellSelection, cell_spec
from echospire_sim.studies.collect.command import add_runs
from echospire_sim.studies.collect.sources import RunSource
from echospire_sim.studies.run import play_run


def bots_as_people(proof: ProofTrials) -> Iterator[ProofCheck]:
    trials = for_learners(proof, proof.content, CellSelection())
    content, runs = adapted_content(trials, proof.content), trials.share(0.005)
    for level in LEVELS:
        matched = 0
        for repeat in range(trials.repeats):
            request = trials.asking(content, f"people {level} {repeat}", policies=find_policies(LEVELS))
            source = RunSource()
            for seed in (run_seed(request.seed, number) for number in range(runs)):
                game = play_run(content, cell_spec(request.cells[seed % len(request.cells)]), policy=level, seed=seed)
                source.add(str(seed), content, Playthrough.model_validate(playthrough(game)))
            with TemporaryDirectory(prefix="echospire-proof-") as folder:
                results = add_runs(request, source, Path(folder)).results
                assert results
                matched += results.people().filter("closest")["who"].to_list() == [level]
        what = f"Collected runs by {level}, {runs} at a time, are matched to {level}"
        yield at_least(f"people_{level}", what, matched, trials.repeats)
