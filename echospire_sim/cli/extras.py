"""Refuses a command whose optional packages are missing, and says how to get them."""

import re

from echospire_sim.errors import InputError
from echospire_sim.shell_commands import command_line


def require_extra(command: str, extra: str) -> None:
    from importlib.metadata import distributions, requires

    marked = (line.partition(";") for line in requires("echospire-sim") or ())
    wanted = [requirement.strip() for requirement, _, marker in marked if re.search(f"extra == .{extra}.", marker)]
    missing = [requirement for requirement in wanted if not any(distributions(name=_name(requirement)))]
    if missing:
        # Whoever installed a wheel or a git URL has no project folder.
        raise InputError(
            f"{command}: needs the extra `{extra}`. "
            f"From the project's folder: pip install {command_line(f'.[{extra}]')}\n"
            f"From anywhere: pip install {command_line(*missing)}"
        )


def _name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]
