"""A job as the request that the commands take. Its messages use the launcher's words, since it has no options."""

from typing import Unpack

from echospire_sim.api.models.jobs import FIELD_TITLES, BotJob, SweepJob, TuneJob
from echospire_sim.runner.request import RunOptions, RunRequest, every_level, parse_options, regular_level
from echospire_sim.studies.tune.request import tune_options

_PLACES = {keyword: f"“{title}”" for keyword, title in FIELD_TITLES.items()}
_PLACES["no_adapt"] = f"“{FIELD_TITLES['adapt']}”, turned off"


def run_request(asked: BotJob, **options: Unpack[RunOptions]) -> RunRequest:
    chosen = asked.selection() | options
    if isinstance(asked, TuneJob):
        return tune_options(chosen, asked.band, most_runs=asked.runs, places=_PLACES, by_name=True)
    policies = every_level if isinstance(asked, SweepJob) else regular_level
    return parse_options(chosen, most_runs=asked.runs, places=_PLACES, by_name=True, policies=policies)
