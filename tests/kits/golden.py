"""The golden gate at a small size."""

from echospire_sim.studies.golden import fight_probes, gate, rule_probes, run_probes, runs

# None of these borrows from the entries that the baselines list.
FEW_PROBES = ["rules.career", "cards.rift_strike", "classes.drifter"]


def play_less(patch, probes=None):
    if probes:
        patch.setattr(gate, "probe_names", lambda prober: probes)
    patch.setattr(runs, "RUNS", 6)
    patch.setattr(fight_probes, "MANY_FIGHTS", 6)
    patch.setattr(rule_probes, "REWARDS", 20)
    for name in ("VISITS", "VISITS_WITH_ROLLS", "GOAL_TRIALS"):
        patch.setattr(run_probes, name, 20)


def only_probe(patch, names):
    """A check still plays every run, and passes over the other probes."""
    check = gate.probe_difference
    patch.setattr(gate, "probe_difference", lambda *given: check(*given) if given[1] in names else None)
