"""Hands finished offline runs to their server.

A run is marked only once the server has answered, and the server knows a run that it already has. So a lost answer
means one more upload, and never a second payment.
"""

from contextlib import suppress

from pydantic import ValidationError

from echospire_sim.api.errors import LoggedOutError, RefusedError, UnreachableError
from echospire_sim.api.models.runs import Upload
from echospire_sim.client.errors import error_text
from echospire_sim.client.storage.run import repeat_note
from echospire_sim.client.storage.saves import InUseError, SaveFile, SaveLabel
from echospire_sim.client.storage.server_link import ServerLink
from echospire_sim.formatting import counted
from echospire_sim.game.saves.format import Playthrough

_WAITING = "Played offline. It is kept, and is synced once you are logged in and the server can be reached."


def is_own(link: ServerLink, label: SaveLabel) -> bool:
    """A run that was played with no account goes to the next one that logs in."""
    return label.account in (None, link.profile.account)


def is_due(label: SaveLabel) -> bool:
    return label.outcome is not None and label.synced_as is None


async def sync_all(link: ServerLink) -> str:
    """Oldest first, since winning one quest may open the next. Gives the news, if there is any."""
    synced, notes, refused = 0, list[str](), list[str]()
    for file, label in reversed(link.saves.labels()[0].items()):
        if is_due(label) and is_own(link, label):
            with suppress(InUseError), file.held():
                after = await _upload(link, file)
                synced += after.synced_as is not None
                notes += [f"{after.title}:{after.sync_note}"] * bool(after.sync_note)
                if after.refusal and not label.refusal:
                    refused.append(f"{after.title} was not synced: {after.refusal}")
    return "\n".join([f"Synced {counted(synced, 'offline run')}, unverified."] * bool(synced) + notes + refused)


async def sync_finished(link: ServerLink, file: SaveFile) -> str:
    """For the end screen of a run whose file is held."""
    label = file.label()
    if is_due(label) and link.is_logged_in:
        with suppress(UnreachableError, RefusedError, LoggedOutError):
            # Another window may have logged in as someone else.
            await link.refresh_account()
            label = await _upload(link, file) if is_own(link, label) else label
    if label.synced_as:
        return f"Played offline, and synced. It is unverified, and so is not ranked.{label.sync_note}"
    return f"The server did not take this run: {label.refusal}" if label.refusal else _WAITING


async def _upload(link: ServerLink, file: SaveFile) -> SaveLabel:
    label, game_text = file.label(), file.game_text()
    if label.account is None:
        # Claimed first, or a lost answer could let a second account be paid for it.
        label.account = link.profile.account
        file.write(label, game_text)
    try:
        save = Playthrough.model_validate_json(game_text)
        save.content = label.snapshot or save.content
        run = await link.server.upload(Upload(save=save, hero_id=label.hero_id))
        label.synced_as, label.refusal, label.sync_note = run.id, None, repeat_note(run.summary)
    except RefusedError as error:
        label.refusal = error_text(error)
    except ValidationError:
        label.refusal = "Its save is damaged."
    file.write(label, game_text)
    return label
