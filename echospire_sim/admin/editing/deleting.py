"""Deleting a record: what stands in the way, and the way back."""

from echospire_sim.admin import widgets
from echospire_sim.admin.editing import dialogs
from echospire_sim.admin.editing.uses import use_list
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.records import RecordKey


async def delete_record(page: PageContext, key: RecordKey, name: str, version: int | None) -> bool:
    """Whether it is gone. With no version it is not in the draft, and only its unsaved edits go."""
    if version is None:
        return await widgets.confirm(f"Delete {name}?", "It is not in the draft, so your edits are lost.", "Delete")
    loss = " Your unsaved edits to it are lost." * bool(page.unsaved.get(key))
    message = f"No other record names it. It leaves the draft, and its history can bring it back.{loss}"
    if await _is_needed(page, key, name) or not await widgets.confirm(f"Delete {name}?", message, "Delete"):
        return False
    try:
        await page.api.delete(key, version)
    except RefusedError as error:
        if not await _is_needed(page, key, name):
            await dialogs.explain_refusal(page, f"{name} was not deleted", error)
        return False
    widgets.offer_undo(f"{name} was deleted from the draft.", lambda: dialogs.restore(page, key, version + 1, version))
    return True


async def _is_needed(page: PageContext, key: RecordKey, name: str) -> bool:
    """If so, it says by what."""
    if used_by := (await page.api.uses(key)).used_by:
        await page.refresh()
        async with dialogs.explanation(f"{name} was not deleted"):
            widgets.text("Other records need it. Take it out of each of them, and then delete it.")
            widgets.heading("Used by", 3)
            use_list(page, key, used_by)
    return bool(used_by)
