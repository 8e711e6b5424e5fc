"""Which open proposals are worth a designer's time, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.api.models.proposals import ProposalStatus, causes_first
from echospire_sim.service.content.history import THE_DRAFT
from echospire_sim.service.content.snapshots import latest_publication
from echospire_sim.service.jobs.standard_sweep import DONE_SWEEPS, is_standard, non_standard_options, standard_sweep
from echospire_sim.service.storage.tables import Draft, Proposal, StoredJob


@dataclass
class ProposalRanking:
    """How proposals stand to the live game and the draft, in one transaction."""

    session: Session

    @cached_property
    def _current(self) -> set[str]:
        draft = self.session.scalars(select(Draft.hash).filter_by(id=THE_DRAFT)).one()
        return {draft, latest_publication(self.session).hash}

    @cached_property
    def _followed(self) -> str:
        job_id = standard_sweep(self.session)
        return self.session.get_one(StoredJob, job_id).content if job_id else latest_publication(self.session).hash

    def is_stale(self, proposal: Proposal) -> bool:
        return proposal.content not in self._current

    def is_standard(self, proposal: Proposal) -> bool:
        return proposal.content == self._followed and is_standard(proposal.job.request)

    def waiting(self) -> list[Proposal]:
        """The standard sweep's come first, with causes before symptoms. The rest follow job by job."""

        def place(proposal: Proposal) -> tuple[bool, bool, float, int]:
            is_other = not self.is_standard(proposal)
            newness = proposal.job.created_at.timestamp() if is_other else 0
            return is_other, self.is_stale(proposal), -newness, causes_first(proposal.kind)

        every = self.session.scalars(select(Proposal).order_by(Proposal.created_at.desc())).all()
        return sorted(self._distinct(every), key=place)

    def _distinct(self, newest_first: Sequence[Proposal]) -> Iterator[Proposal]:
        """Nothing is stored as replaced, since a rollback makes an earlier sweep's proposals the right ones again."""
        done = self.session.scalars(DONE_SWEEPS.order_by(StoredJob.created_at))
        sweeps = sorted(done, key=lambda job: (job.content in self._current, job.content == self._followed))
        # For each thing that has been played, the snapshot whose sweep matters most.
        swept = {_played(job): job.content for job in sweeps}
        # For each set of numbers, what the jobs played that have had their say on it.
        heard: dict[frozenset[str], set[tuple[str, str]]] = {}
        for proposal in sorted(newest_first, key=lambda each: (not self.is_standard(each), self.is_stale(each))):
            others, played = heard.setdefault(frozenset(proposal.changes), set()), _played(proposal.job)
            if self.is_stale(proposal) and not self.is_standard(proposal):
                is_replaced = bool(others) or swept.get(played, proposal.content) != proposal.content
            else:
                is_replaced = (played, proposal.content) in others
            others.add((played, proposal.content))
            if proposal.status == ProposalStatus.OPEN and not is_replaced:
                yield proposal


def _played(job: StoredJob) -> str:
    """Jobs that have the same ask the same question. Each tune asks its own."""
    return repr(non_standard_options(job.request)) if job.kind == "sweep" else str(job.id)
