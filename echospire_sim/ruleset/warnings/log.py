"""Gathers what is found about each key path, over all of its versions and contexts."""

from echospire_sim.errors import KeyPath


class WarningLog:
    def __init__(self) -> None:
        self._reasons: dict[KeyPath, str | None] = {}

    def add(self, path: KeyPath, reason: str | None) -> None:
        """Say why something does nothing in one context. None says that it works there, which clears it for good."""
        if reason is None or path not in self._reasons:
            self._reasons[path] = reason

    def works(self, path: KeyPath) -> bool:
        return self._reasons.get(path, "") is None

    def beyond(self, entry: KeyPath) -> list[tuple[KeyPath, str | None]]:
        """What a log of one entry has to tell the pack's. A card also runs the options of its keywords."""
        return [(path, reason) for path, reason in self._reasons.items() if reason or path[:2] != entry]

    def reasons(self) -> dict[KeyPath, str]:
        """Without those inside something that has been warned of as a whole."""
        found = {path: reason for path, reason in self._reasons.items() if reason}
        return {path: found[path] for path in found if not any(path[:end] in found for end in range(len(path)))}
