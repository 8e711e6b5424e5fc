"""/simulation"""

from typing import Annotated, Any
from uuid import UUID

from fastapi import Body, Query, Response
from fastapi.responses import HTMLResponse

from echospire_sim.api.models import jobs
from echospire_sim.api.models.proposals import Acceptance, ProposalFilter, ProposalState
from echospire_sim.api.models.runs import EndedRun, EndedRunFilter, LatestRunFilter, RunDigest
from echospire_sim.service.web.access import Analyst, Designer, Service, WordInPath, route_group

router = route_group("simulation")

SANDBOX = {"Content-Security-Policy": "sandbox allow-scripts allow-downloads"}


@router.post("/jobs", status_code=202)
def queue_job(asked: Annotated[jobs.NewJob, Body()], caller: Designer, service: Service) -> jobs.JobState:
    """Queue a job of any `kind`. It plays the content as it is now, whatever is edited later."""
    return service.simulations.queue(caller.user_id, asked)


@router.get("/jobs")
def list_jobs(asked: Annotated[jobs.JobFilter, Query()], _: Analyst, service: Service) -> list[jobs.JobState]:
    """Newest first. Those that are deleted, with no files left, are listed only under that `status`."""
    return service.simulations.all(asked)


@router.get("/jobs/{job_id}")
def read_job(job_id: UUID, _: Analyst, service: Service) -> jobs.JobState:
    """Its status, its progress and the size of its results."""
    return service.simulations.one(job_id)


@router.post("/jobs/{job_id}/cancel")
def cancel_job(job_id: UUID, caller: Designer, service: Service) -> jobs.JobState:
    """One that has ended stays as it is."""
    return service.simulations.cancel(caller.user_id, job_id)


@router.delete("/jobs/{job_id}", status_code=204)
def delete_job(job_id: UUID, caller: Designer, service: Service) -> None:
    """Remove the results and files of one that has ended. Its request and its proposals stay."""
    service.job_files.delete(caller.user_id, job_id)


@router.get("/storage")
def results_storage(_: Analyst, service: Service) -> jobs.Storage:
    """The room that the results of all jobs take."""
    return service.job_files.storage()


@router.get("/jobs/{job_id}/results")
def job_results(job_id: UUID, _: Analyst, service: Service) -> dict[str, Any]:
    """What the command of the same name prints with `--json`. For a sweep or a collection, that is `report`."""
    return service.simulations.result(job_id)


@router.get("/jobs/{job_id}/flags")
def job_flags(job_id: UUID, _: Analyst, service: Service) -> list[dict[str, Any]]:
    """Its findings, if it is of a kind that has any. A comparison has those of both sides, by `variant`."""
    return list(service.simulations.result(job_id).get("flags", ()))


@router.get("/jobs/{job_id}/report", response_class=HTMLResponse)
def job_report(job_id: UUID, _: Analyst, service: Service) -> HTMLResponse:
    """`report.html` or a review's page, in a sandbox that keeps it apart from this server's other pages."""
    return HTMLResponse(service.simulations.report(job_id), headers=SANDBOX)


@router.get("/jobs/{job_id}/charts", response_model=list[jobs.SettingCharts])
def job_charts(job_id: UUID, _: Analyst, service: Service) -> Response:
    """The report's charts for each setting, starting with the one that it opens on."""
    return Response(service.simulations.charts(job_id), media_type="application/json")


@router.get("/jobs/{job_id}/notes", response_class=HTMLResponse)
def job_patch_notes(job_id: UUID, _: Analyst, service: Service) -> HTMLResponse:
    """`patch_notes.html`, of a comparison that was queued with `notes`."""
    return HTMLResponse(service.simulations.patch_notes(job_id), headers=SANDBOX)


@router.get("/jobs/{job_id}/players/{id}", response_model=dict[str, Any])
def job_weights(job_id: UUID, id: WordInPath, _: Analyst, service: Service) -> Response:
    """The better weights that a training found for one class, as a pack holds them in `players/CLASS.json`."""
    return Response(service.simulations.weights(job_id, id), media_type="application/json")


@router.get("/history")
def win_rate_history(
    asked: Annotated[jobs.HistoryFilter, Query()], _: Analyst, service: Service
) -> list[jobs.Measurement]:
    """The win rates that each finished sweep found, newest first."""
    return service.simulations.history(asked)


@router.get("/standard")
def standard_sweep(_: Analyst, service: Service) -> jobs.Measurement | None:
    """The live game's standard sweep. If it has none, that of the nearest earlier publication that still stands."""
    return service.simulations.standard()


@router.get("/runs")
def ended_runs(asked: Annotated[EndedRunFilter, Query()], _: Analyst, service: Service) -> list[EndedRun]:
    """The runs that people have ended, by `id`, with their seeds and actions and with no names. `collect` reads it."""
    return service.simulations.ended_runs(asked)


@router.get("/runs/latest")
def latest_runs(asked: Annotated[LatestRunFilter, Query()], _: Analyst, service: Service) -> list[RunDigest]:
    """The same runs in brief, newest first, to choose one for a review."""
    return service.simulations.latest_runs(asked)


@router.get("/proposals")
def list_proposals(asked: Annotated[ProposalFilter, Query()], _: Analyst, service: Service) -> list[ProposalState]:
    """The changes that sweeps and tunes have suggested, newest first.

    With only `status=open`, they are in the order to deal with them, and those that others replace are left out.
    """
    return service.proposals.all(asked)


@router.get("/proposals/{proposal_id}")
def read_proposal(proposal_id: UUID, _: Analyst, service: Service) -> ProposalState:
    """Once it is published, it names the job that verifies it."""
    return service.proposals.one(proposal_id)


@router.post("/proposals/{proposal_id}/accept")
def accept_proposal(
    proposal_id: UUID, caller: Designer, service: Service, asked: Acceptance | None = None
) -> ProposalState:
    """Make its changes in the draft, or your own in their place."""
    return service.proposals.accept(caller.user_id, proposal_id, asked or Acceptance())


@router.post("/proposals/{proposal_id}/dismiss")
def dismiss_proposal(proposal_id: UUID, caller: Designer, service: Service) -> ProposalState:
    """It is not proposed again for the same snapshot."""
    return service.proposals.dismiss(caller.user_id, proposal_id)


@router.post("/proposals/{proposal_id}/reopen")
def reopen_proposal(proposal_id: UUID, _: Designer, service: Service) -> ProposalState:
    """Undo its dismissal."""
    return service.proposals.reopen(proposal_id)
