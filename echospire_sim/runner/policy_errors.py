"""What a user is told when a policy fails, with the seed that repeats it."""

from echospire_policies.registry import PolicySpec
from echospire_policies.user.loading import failure
from echospire_sim.core import state
from echospire_sim.errors import JobError
from echospire_sim.game.seeds import seed_code


def _moment(game: state.Game) -> str:
    return f"at decision {game.ledger.run.decisions + 1} of the run with seed {seed_code(game.run.seed)}"


def policy_failure(policy: PolicySpec, game: state.Game, error: BaseException, others: int = 0) -> JobError:
    """`others` counts the other games that it was asked about in the same call."""
    if isinstance(error, JobError):
        return error
    what = failure(error, policy.copy, policy.source) if policy.module == "own" else f"{type(error).__name__}: {error}"
    where = _moment(game) + f", or in one of {others} others" * (others > 0)
    return JobError(f"the policy {policy.id} failed {where}: {what}")


def illegal_choice(policy: PolicySpec, game: state.Game, chosen: str) -> JobError:
    return JobError(f"the policy {policy.id} chose an illegal action {_moment(game)}: {chosen}")
