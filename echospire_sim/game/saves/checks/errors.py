"""The one error for a save that cannot be sound."""

from echospire_sim.errors import InputError


def damaged(place: str, complaint: str) -> InputError:
    return InputError(f"save: {place}: {complaint}. The save is damaged, or has been edited. Load an earlier copy.")


def require(is_sound: object, field: str, complaint: str) -> None:
    """The first failure is the only one told, since each check relies on those before it."""
    if not is_sound:
        raise damaged(f"state.{field}", complaint)
