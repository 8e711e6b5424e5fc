"""Makes a copy of a pack to edit, set up so that editors complete and check it."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from echospire_sim.authoring.reference.json_schemas import Schema
from echospire_sim.authoring.yaml_editing.editor import BOM, YamlEdit, edit_yaml
from echospire_sim.authoring.yaml_editing.splices import line_end
from echospire_sim.errors import InputError, os_errors_as
from echospire_sim.files.yaml_documents import read_bytes, read_text
from echospire_sim.ruleset.loading.players import player_path
from echospire_sim.ruleset.loading.sources import GOLDEN_FOLDER, Source, content_files, section_of
from echospire_sim.ruleset.schema.entries import FORMAT

BLANK_PACK = Path(__file__).with_name("blank_pack")
_SCHEMA_LINE = re.compile(r"^# *yaml-language-server: *\$schema=[^\r\n]*(\r\n|\r|\n)?", re.MULTILINE)


def init_pack(folder: Path, content: str | Path | None, schemas: Mapping[str, Schema]) -> list[str]:
    """Fill a new or empty folder, and list its files."""
    source = Source()
    origin = source.open(content)
    _check_destination(folder, origin)
    texts = _folder_texts(origin) if origin.is_dir() else _snapshot_texts(source)
    files = {name: _with_schema_line(name, text).encode() for name, text in texts.items()}
    files |= {file.relative_to(origin): read_bytes(file) for file in _golden_files(origin)}
    files |= {player_path(hero): file.data for hero, file in (source.players.files if source.players else {}).items()}
    files |= {Path("schemas", f"{name}.json"): f"{json.dumps(schemas[name], indent=1)}\n".encode() for name in schemas}
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        _clear(folder, {name.parts[0] for name in files})
        raise InputError(f"{folder}: cannot be written: {error.strerror}.") from None
    return sorted(name.as_posix() for name in files)


def _check_destination(folder: Path, origin: Path) -> None:
    with os_errors_as(f"{folder}: cannot be read"):
        taken = folder.exists() and (not folder.is_dir() or any(folder.iterdir()))
    if taken:
        raise InputError(f"{folder}: is not an empty folder, so it was left alone. Name a new one.")
    if folder.resolve().is_relative_to(origin.resolve()):
        raise InputError(f"{folder}: is inside the pack that it would copy. Name a folder outside {origin}.")


def _clear(folder: Path, names: set[str]) -> None:
    """Remove a partial copy, which would load as a smaller game and block the next try."""
    for name in names:
        if (folder / name).is_file():
            (folder / name).unlink()
        else:
            shutil.rmtree(folder / name, ignore_errors=True)


def _folder_texts(origin: Path) -> dict[Path, str]:
    return {file.relative_to(origin): read_text(file) for file in content_files(origin)}


def _snapshot_texts(source: Source) -> dict[Path, str]:
    sections = {"pack": {"format": FORMAT}} | source.data
    return {
        Path(f"{section}.yaml"): edit_yaml("", [YamlEdit((key,), entry) for key, entry in entries.items()])
        for section, entries in sections.items()
        if entries
    }


def _golden_files(origin: Path) -> list[Path]:
    return [
        file for file in (origin / GOLDEN_FOLDER).rglob("*") if file.is_file() and file.suffix not in (".py", ".pyc")
    ]


def _with_schema_line(name: Path, text: str) -> str:
    line = f"# yaml-language-server: $schema={'../' * (len(name.parts) - 1)}schemas/{section_of(name)}.json"
    return BOM * text.startswith(BOM) + line + line_end(text) + _SCHEMA_LINE.sub("", text.removeprefix(BOM))
