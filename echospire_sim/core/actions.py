"""An action is one integer: its kind, an index (of a card, an option, a lane ...) and a target."""

from echospire_sim.core.jit import inline_kernel


@inline_kernel
def action(kind: int, index: int, target: int) -> int:
    return kind | index << 8 | target << 16


@inline_kernel
def action_kind(code: int) -> int:
    return code & 0xFF


@inline_kernel
def action_index(code: int) -> int:
    return code >> 8 & 0xFF


@inline_kernel
def action_target(code: int) -> int:
    return code >> 16
