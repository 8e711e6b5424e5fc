"""Content as the files that the command line reads."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from echospire_sim.authoring.new_pack import init_pack
from echospire_sim.authoring.sheets.columns import checked_kind
from echospire_sim.authoring.sheets.exporting import sheet_of
from echospire_sim.game.scenarios.json_schemas import editor_schemas
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER, Players, player_path
from echospire_sim.ruleset.loading.sources import Source


def zipped_folder(content: Content, players: Players) -> bytes:
    with TemporaryDirectory(prefix="echospire-") as scratch:
        snapshot, folder = Path(scratch, "content.json"), Path(scratch, content.hash)
        snapshot.write_text(content.snapshot_json, "utf-8")
        init_pack(folder, snapshot, editor_schemas())
        for hero, file in players.items():
            (folder / PLAYERS_FOLDER).mkdir(exist_ok=True)
            (folder / player_path(hero)).write_bytes(file.data)
        return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()


def sheet(content: Content, kind: str) -> bytes:
    return sheet_of(checked_kind(kind), Source.of(content.snapshot(), "draft"), content).as_bytes()
