"""Players adapt for a few runs only, since most tests need them to adapt and not to gain."""

from echospire_sim.runner.forks import hints
from echospire_sim.studies.adapt import requests, training
from echospire_sim.studies.value import for_reports

USUAL, USUAL_TRAININGS, USUAL_PLAYS = training.SCHEDULE, requests.TRAININGS, hints.PLAYS
USUAL_FORKS = {name: getattr(for_reports, name) for name in ("_RUNS_FOR_AMOUNTS", "_FORKS_OF_AN_OPTION")}
BRIEF = training.Schedule(each_round=10, for_numbers=20, for_designs=40, most=40, gaining_by=99, start_counts_for=0)


def shorten():
    training.SCHEDULE, requests.TRAININGS = BRIEF, 3
    # Likewise, most tests follow hints and do not read their reasons.
    hints.PLAYS = 1
    # And most write a report, and do not read what its forks found.
    vars(for_reports).update(dict.fromkeys(USUAL_FORKS, 20))
