"""The compiled search: many short hill climbs, each from a build made at random."""

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.jit import inline_kernel, kernel
from echospire_sim.core.rng import seed_stream
from echospire_sim.core.tables import Rules
from echospire_sim.studies.hunt.kits import copy_kit
from echospire_sim.studies.hunt.mutations import change_build, make_fit, new_build
from echospire_sim.studies.hunt.records import Build, Hunt, Start, Step
from echospire_sim.studies.hunt.trials import SHOWN, play_trial

# A build that reaches the goal is played up to this many more times, since one lucky fight is no finding.
REPEATS = 64
_SLACK = 2
# A climb starts afresh after this many trials that are no better.
PATIENCE = 24
# Where a climb stands before its first trial, which is of `hunt.build` as it is.
UNTRIED = -SHOWN
# Ctrl-C waits for a running kernel.
_DECISIONS_PER_CALL = 300_000


@inline_kernel
def _copy_build(copy: Build, build: Build) -> None:
    copy.foes = build.foes
    copy.pilot = build.pilot
    copy_kit(copy.kit, build.kit)


@inline_kernel
def _keeps_pace(shown: int, tried: int, needed: int) -> bool:
    """Repeats come out of the budget, so those of a build that is falling behind are cut short."""
    return (shown + _SLACK) * REPEATS > tried * needed


@kernel
def climb(hunt: Hunt, rules: Rules, start: Start, step: Step, mind: Mind, choose: Policy) -> bool:
    """Search for a while, and say whether `hunt.build` is now a finding. Call again while `hunt.left` is above 0."""
    pause = hunt.decisions + _DECISIONS_PER_CALL
    while hunt.left > 0 and hunt.decisions < pause:
        hunt.left -= 1
        if hunt.stale >= PATIENCE:
            new_build(hunt, rules)
            hunt.best_score, hunt.stale = UNTRIED, 0
        elif hunt.best_score != UNTRIED:
            _copy_build(hunt.build, hunt.best)
            change_build(hunt, rules)
        if not hunt.frozen and not make_fit(hunt):
            hunt.stale = PATIENCE
            hunt.skipped += 1
            continue
        seed_stream(hunt.luck, hunt.build.pilot.luck)
        score = play_trial(hunt, rules, start, step, mind, choose)
        if score == SHOWN:
            shown = tried = 0
            while shown < hunt.terms.needed and tried < REPEATS and _keeps_pace(shown, tried, hunt.terms.needed):
                shown += play_trial(hunt, rules, start, step, mind, choose) == SHOWN
                tried += 1
            hunt.left -= min(tried, hunt.left)
            if shown == hunt.terms.needed:
                return True
            # Below any trial that reaches the goal, and above all that do not.
            score += shown - REPEATS
        hunt.stale = 0 if score > hunt.best_score else hunt.stale + 1
        if score >= hunt.best_score:
            hunt.best_score = score
            _copy_build(hunt.best, hunt.build)
    return False
