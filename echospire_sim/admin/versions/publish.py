"""The publish page: what would change, its comparison, and the button."""

from functools import partial

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.draft_comparison import comparison_panel, is_compared_with_live
from echospire_sim.admin.balance.proposals import is_in_draft
from echospire_sim.admin.differences import difference_list, is_own
from echospire_sim.admin.page import PageContext, draft_name
from echospire_sim.api.models.versions import DraftState
from echospire_sim.authoring.differences import Difference
from echospire_sim.formatting import counted


async def draw(page: PageContext) -> None:
    async def show() -> None:
        accepted = [each for each in await page.api.proposals(status="accepted") if is_in_draft(page, each)]
        draft = page.draft
        with changes.clear():
            _unsaved(page)
            widgets.note(f"From {page.snapshot_name(draft.published)}, which is live, to {draft_name(draft.hash)}.")
            if draft.retrained:
                _weights(page, draft)
            if draft.differences or not draft.retrained:
                difference_list(draft.differences, tools=partial(_revert_button, page))
            if accepted:
                widgets.note(
                    f"Publishing also starts the run that verifies {counted(len(accepted), 'accepted proposal')}."
                )
        publish_shown[:] = [partial(_publish, page, draft, note, bool(accepted))]
        button.enabled = bool(draft.differences or draft.retrained)

    with ui.element().classes("editor"):
        with widgets.panel("Unpublished changes"):
            with widgets.row() as publishing:
                note = note_input().classes("grow")
                publish_shown: list[widgets.Handler] = []
                button = widgets.button("Publish", lambda: publish_shown[0](), main=True)
                button.disable()
            publishing.visible = page.may_edit
            changes = widgets.stack()
        with ui.element("aside").classes("stack"):
            comparison_panel(page)
    page.watch(changes, show)
    await show()


def note_input() -> ui.input:
    return widgets.text_input("Note for the history").props("maxlength=500")


def typed_note(note: ui.input) -> str:
    """A pasted tab would be refused."""
    return " ".join(note.value.split())


def _unsaved(page: PageContext) -> None:
    if edits := page.unsaved.all():
        with widgets.row().classes("banner"):
            widgets.text("Your unsaved edits are not in the draft, and will not be published:")
            for key, edit in edits.items():
                ui.link(edit.data.get("name") or key[1], widgets.record_path(key))


async def _publish(page: PageContext, seen: DraftState, note: ui.input, verified: bool) -> None:
    """The revision is that of the changes on the page, so nothing that came later goes out unseen."""
    measured = "" if await is_compared_with_live(page, seen) else "\nNo finished comparison has measured this draft."
    message = f"{counted(len(seen.differences), 'record')} will change for every new run.{measured}"
    if not seen.differences:
        message = "Only the learned players' weights will change."
    if not await widgets.confirm(f"Publish {draft_name(seen.hash)}?", message, "Publish"):
        return
    try:
        published = await page.api.publish(seen.revision, typed_note(note))
    finally:
        await page.refresh()
    ui.notify(f"Publication {published.number} is live.", type="positive")
    ui.navigate.to("/proposals" if verified else "/publications")


def _weights(page: PageContext, draft: DraftState) -> None:
    with widgets.row():
        difference_list([], retrained=page.class_names(draft.retrained))
        for hero in draft.retrained if page.may_edit else ():
            label = f"Revert the weights of {page.name('classes', hero)}"
            widgets.small_button(label, partial(_revert_weights, page, hero, draft.revision))


async def _revert_weights(page: PageContext, hero: str, revision: int) -> None:
    title = f"Revert the weights of {page.name('classes', hero)}?"
    message = "The draft takes the published weights again. If a training made these, its job still has them."
    if await widgets.confirm(title, message, "Revert"):
        try:
            await page.api.revert_weights(hero, revision)
        finally:
            await page.refresh()


def _revert_button(page: PageContext, difference: Difference) -> None:
    if page.may_edit and is_own(difference):
        widgets.small_button("Revert", lambda: _revert(page, difference))


async def _revert(page: PageContext, difference: Difference) -> None:
    key = difference.kind, difference.id
    version = (await page.api.versions(key))[0].version
    message = "The draft takes the published record again. Its history keeps this one."
    if await widgets.confirm(f"Revert {difference.name}?", message, "Revert"):
        live = (await page.api.published(difference.kind)).records.get(difference.id)
        await (page.api.delete(key, version) if live is None else page.api.replace(key, version, live))
        await page.refresh()
