"""A job as the request that the commands take. Its messages use the launcher's words, since it has no options."""

from typing import Any, Unpack, assert_never

from echospire_sim.api.models import jobs
from echospire_sim.api.models.common import MAX_NUMBER
from echospire_sim.runner.request import RunOptions, RunRequest, every_level, parse_options, regular_level
from echospire_sim.studies import builds, seeds
from echospire_sim.studies.even_game import check_one_setting, expert_level
from echospire_sim.studies.patch_notes import runs_for_notes
from echospire_sim.studies.review.command import ROLLOUTS
from echospire_sim.studies.sweep import counted_runs
from echospire_sim.studies.synergies import command as synergies
from echospire_sim.studies.train.command import default_runs
from echospire_sim.studies.train.curriculum import selected_specs
from echospire_sim.studies.tune.request import tune_options, tune_request

# Besides the patched side, a confirmation plays the other, and then about as much again to measure each edit.
_OTHER_CONFIRMING_PASSES = 2
# A review's short rollouts take about as long again as its whole ones.
_REVIEW_PASSES = 2
_DEFAULTS: dict[str, dict[str, Any]] = {
    "sweep": {"policies": every_level},
    "compare": {"policies": regular_level},
    "builds": {"runs": builds.RUNS, "policies": expert_level},
    "synergies": {"runs": synergies.RUNS, "policies": expert_level},
    "seeds": {"runs": seeds.PLAYS, "policies": regular_level},
}


def run_request(asked: jobs.BotJob, **options: Unpack[RunOptions]) -> RunRequest:
    """Its runs have no limit here, since the server has one for the whole job."""
    chosen = asked.selection() | options
    parsing: dict[str, Any] = {"most_runs": MAX_NUMBER, "places": _places(asked.kind), "by_name": True}
    match asked:
        case jobs.TuneJob():
            return tune_options(chosen, asked.band, **parsing)
        case jobs.TrainJob():
            return parse_options(chosen, default_runs(asked.from_scratch), **parsing)
        case jobs.ReviewJob():
            return parse_options(chosen, ROLLOUTS[asked.level], **parsing)
    return parse_options(chosen, **_DEFAULTS[asked.kind], **parsing)


def _places(kind: str) -> dict[str, str]:
    places = {keyword: f"“{title}”" for keyword, title in jobs.field_titles(kind).items()}
    return places | {"no_adapt": f"{places['adapt']}, turned off", "card": places["cards"], "relic": places["relics"]}


def checked_size(asked: jobs.BotJob, request: RunRequest) -> int:
    """Of one side, in runs with no search. It refuses all that the command would refuse before playing."""
    if isinstance(asked, jobs.BuildsJob | jobs.SynergiesJob | jobs.SeedsJob):
        check_one_setting(request, asked.kind)
    match asked:
        case jobs.SweepJob():
            return counted_runs(request)
        case jobs.CompareJob():
            return counted_runs(request) + (runs_for_notes(request, not asked.policies) if asked.notes else 0)
        case jobs.TuneJob():
            costs = [request.policies[cell.policy_id].cost for cell in request.cells]
            tune = tune_request(request, **asked.options())
            confirming = sum(band.runs * cost for band, cost in zip(tune.goal, costs, strict=True))
            return (tune.confirming_multiple + _OTHER_CONFIRMING_PASSES) * confirming + tune.budget * max(costs)
        case jobs.BuildsJob():
            builds.check_builds(request)
            return builds.runs_for_builds(request)
        case jobs.SynergiesJob():
            synergies.named_gifts(request, asked.cards, asked.relics)
            return synergies.runs_for_synergies(request)
        case jobs.SeedsJob():
            return seeds.runs_for_seeds(request, seeds.wanted_seeds(request, **asked.options())[0])
        case jobs.TrainJob():
            return request.runs * len(selected_specs(request.content, request.selection))
        case jobs.ReviewJob():
            return _REVIEW_PASSES * request.runs * request.policies[asked.level].cost
    assert_never(asked)
