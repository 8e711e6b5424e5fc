"""What each column of an observation's `state` means, and each number in its `subjects`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypedDict

import numpy as np

from echospire_policies.learned.inputs.names import POSITION_INPUTS
from echospire_policies.learned.inputs.numbering import number_inputs
from echospire_policies.learned.records import MAX_INPUTS, InputRole
from echospire_sim.core.limits import MAX_LANES, MAX_MINIGAME_SLOTS
from echospire_sim.core.vocabulary import NodeKind
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content

SCREEN_NAMES = [
    "allowance.0",
    "picks_left.0",
    *(f"{name}.{slot}" for name in ("known_slot", "wrong_slot") for slot in range(MAX_MINIGAME_SLOTS)),
    *(f"beyond_lane.{kind}.{lane}" for kind in NodeKind.words() for lane in range(MAX_LANES)),
]
NODE_NAMES = [f"node:{word}" for word in NodeKind.words()]
# These describe an action, or need weights.
_NOT_OF_A_POSITION = {
    role.word
    for role in (InputRole.ACTION, InputRole.UPGRADED_ACTION, InputRole.KEPT, InputRole.TARGET, InputRole.PAIRED)
}


class ObservationNames(TypedDict):
    state: list[str]
    # The first is "", for an action with no subject, or with one that is not listed.
    subjects: list[str]


@lru_cache(maxsize=8)
def _pack_names(content: Content) -> ObservationNames:
    keys = number_inputs(content).keys
    of_ids = [key for key in keys if ":" in key and key.partition(":")[0] not in _NOT_OF_A_POSITION]
    upgrades = [f"{key}+" for key in content.pack.cards]
    return {
        "state": [*POSITION_INPUTS, *SCREEN_NAMES, *of_ids][:MAX_INPUTS],
        "subjects": ["", *NODE_NAMES, *sorted({*content.symbols, *upgrades} - {""})],
    }


def observation_names(content: Content, written: object = None, place: str = "names") -> ObservationNames:
    """The pack's own, but for any that are written. Those need not be in the pack, since it may have been edited."""
    own, written = _pack_names(content), {} if written is None else written
    if not isinstance(written, Mapping) or not written.keys() <= own.keys():
        raise InputError(f'{place}: write {{"state": [...], "subjects": [...]}}, like an environment\'s `names`.')
    for part, names in written.items():
        if not isinstance(names, list | tuple | np.ndarray) or not all(isinstance(name, str) for name in names):
            raise InputError(f"{place}: {part}: write a list of names.")
        if not 0 < len(names) == len({*names}) <= MAX_INPUTS:
            raise InputError(f"{place}: {part}: write from 1 to {MAX_INPUTS:,} names, and each only once.")
        if not {*names} & {*own[part]} - {""}:  # type: ignore[literal-required]
            raise InputError(f"{place}: {part}: this pack has none of these. Choose among an environment's `names`.")
    if (subjects := [*map(str, written.get("subjects", own["subjects"]))])[0] != "":
        raise InputError(f'{place}: subjects: must start with "", which stands for none.')
    return {"state": [*map(str, written.get("state", own["state"]))], "subjects": subjects}
