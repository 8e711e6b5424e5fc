"""The publish page: what would change, the evidence for it, and the button."""

from functools import partial

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.evidence import evidence_panel, has_evidence
from echospire_sim.admin.balance.proposals import is_in_draft
from echospire_sim.admin.desk import Desk, draft_name
from echospire_sim.admin.differences import difference_list, is_own
from echospire_sim.api.models.versions import DraftState
from echospire_sim.authoring.differences import Difference
from echospire_sim.formatting import counted


async def draw(desk: Desk) -> None:
    async def show() -> None:
        accepted = [each for each in await desk.api.proposals(status="accepted") if is_in_draft(desk, each)]
        draft = desk.draft
        with changes.clear():
            _unsaved(desk)
            widgets.note(f"From {desk.snapshot_name(draft.published)}, which is live, to {draft_name(draft.hash)}.")
            difference_list(draft.differences, tools=partial(_revert_button, desk))
            if accepted:
                widgets.note(
                    f"Publishing also starts the run that verifies {counted(len(accepted), 'accepted proposal')}."
                )
        with action.clear():
            widgets.button("Publish", lambda: _publish(desk, draft, note, bool(accepted)), main=True).enabled = bool(
                draft.differences
            )

    with ui.element().classes("editor"):
        with widgets.panel("Unpublished changes"):
            with widgets.line() as publishing:
                note = note_input().classes("grow")
                action = widgets.line()
            publishing.visible = desk.may_edit
            changes = widgets.stack()
        with ui.element("aside").classes("stack"):
            evidence_panel(desk)
    desk.watch(changes, show)
    await show()


def note_input() -> ui.input:
    return widgets.text_input("Note for the history").props("maxlength=500")


def typed_note(note: ui.input) -> str:
    """A pasted tab would be refused."""
    return " ".join(note.value.split())


def _unsaved(desk: Desk) -> None:
    if edits := desk.unsaved.all():
        with widgets.line().classes("banner"):
            widgets.text("Your unsaved edits are not in the draft, and will not be published:")
            for key, edit in edits.items():
                ui.link(edit.data.get("name") or key[1], widgets.record_path(key))


async def _publish(desk: Desk, seen: DraftState, note: ui.input, verified: bool) -> None:
    """The revision is that of the changes on the page, so nothing that came later goes out unseen."""
    measured = "" if await has_evidence(desk, seen) else "\nNo finished comparison has measured this draft."
    message = f"{counted(len(seen.differences), 'record')} will change for every new run.{measured}"
    if not await widgets.confirm(f"Publish {draft_name(seen.hash)}?", message, "Publish"):
        return
    try:
        published = await desk.api.publish(seen.revision, typed_note(note))
    finally:
        await desk.look()
    ui.notify(f"Publication {published.number} is live.", type="positive")
    ui.navigate.to("/proposals" if verified else "/publications")


def _revert_button(desk: Desk, difference: Difference) -> None:
    if desk.may_edit and is_own(difference):
        widgets.small_button("Revert", lambda: _revert(desk, difference))


async def _revert(desk: Desk, difference: Difference) -> None:
    key = difference.kind, difference.id
    version = (await desk.api.versions(key))[0].version
    message = "The draft takes the published record again. Its history keeps this one."
    if await widgets.confirm(f"Revert {difference.name}?", message, "Revert"):
        live = (await desk.api.published(difference.kind)).records.get(difference.id)
        await (desk.api.delete(key, version) if live is None else desk.api.replace(key, version, live))
        await desk.look()
