"""A job as the request that the commands take. Its messages use the launcher's words, since it has no options."""

from typing import Unpack

from echospire_sim.api.models.jobs import FIELD_TITLES, NewJob
from echospire_sim.runner.request import RunOptions, RunRequest, parse_options

_PLACES = {keyword: f"“{title}”" for keyword, title in FIELD_TITLES.items()}


def run_request(asked: NewJob, **options: Unpack[RunOptions]) -> RunRequest:
    return parse_options(asked.selection() | options, most_runs=asked.runs, places=_PLACES, by_name=True)
