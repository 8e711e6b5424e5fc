"""Weights that are not in a pack's folder: those that a results folder keeps, and those that a server has published."""

import json
import logging
from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import BaseModel, Field, TypeAdapter

from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location, local_file, read_url
from echospire_sim.ruleset.loading.players import (
    MAX_PLAYER_BYTES,
    PLAYERS_FOLDER,
    SHIPPED_PLAYERS,
    PlayerFile,
    Players,
    PlayerSource,
    read_player,
)
from echospire_sim.ruleset.schema.fields import Id

# Of a results folder.
MANIFEST = "manifest.json"
CONTENT = "content.json"
VARIANTS_FOLDER = "variants"
# The hash of each class's weights. Both become parts of paths.
PlayerHashes = dict[Id, Annotated[str, Field(pattern="^[0-9a-f]{16}$")]]


def weights_path(weights_hash: str) -> str:
    return f"{PLAYERS_FOLDER}/{weights_hash}.json"


def stored_players(folder: Location, hashes: Mapping[str, str]) -> PlayerSource | None:
    return PlayerSource(_read_stored, (folder, tuple(hashes.items()))) if hashes else None


def _read_stored(folder: Location, hashes: Iterable[tuple[str, str]]) -> Players:
    found, advice = Players(), "Run the same sweep on this folder to restore it."
    for class_id, weights_hash in hashes:
        file = folder / weights_path(weights_hash)
        try:
            found[class_id] = read_player(local_file(file), str(file))
        except InputError as error:
            raise InputError(f"{error} {advice}") from None
        if found[class_id].hash != weights_hash:
            raise InputError(f"{file}: is damaged. {advice}")
    return found


def snapshot_players(snapshot: Location) -> PlayerSource | None:
    """Those that were played with a results folder's copy of its content, or of a variant."""
    is_variant = snapshot.parent.name == VARIANTS_FOLDER
    folder = snapshot.parent.parent if is_variant else snapshot.parent
    if not is_variant and snapshot.name != CONTENT:
        return None
    return PlayerSource(_read_played, (folder, f"{VARIANTS_FOLDER}/" * is_variant + snapshot.name))


class _Variant(BaseModel):
    file: str
    players: PlayerHashes = {}


class _Experiment(BaseModel):
    variants: dict[str, _Variant]


class _Manifest(BaseModel):
    """As much of it as says which weights go with which content."""

    experiment: _Experiment


def _read_played(folder: Location, name: str) -> Players:
    try:
        variants = [*_Manifest.model_validate_json((folder / MANIFEST).read_bytes()).experiment.variants.values()]
        classes = set(json.loads((folder / name).read_bytes())["classes"])
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError):
        raise InputError(f"{folder / MANIFEST}: cannot be read, so this sweep's weights cannot be found.") from None
    # An experiment may play only variants of its content, and they all have that content's weights.
    hashes = next((one.players for one in [*(one for one in variants if one.file == name), *variants]), {})
    if lacking := sorted(classes - hashes.keys()):
        logging.getLogger("echospire").warning(
            "%s: keeps only the weights that its sweep played, so the shipped ones stand in for %s.",
            folder,
            ", ".join(lacking),
        )
    return _read_stored(folder, hashes.items())


def published_players(snapshot_url: str) -> PlayerSource:
    return PlayerSource(_download, (f"{snapshot_url}/players",))


def _download(url: str) -> Players:
    try:
        # A server from before there were weights has no such route.
        hashes = TypeAdapter(PlayerHashes).validate_python(json.loads(read_url(url, MAX_PLAYER_BYTES, b"{}")))
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError(f"{url}: did not give a list of weights. Is it an EchoSpire server?") from None
    found, held = Players(), {file.hash: file for file in SHIPPED_PLAYERS.files.values()}
    for class_id, weights_hash in hashes.items():
        place = f"{url}/{class_id}"
        found[class_id] = held.get(weights_hash) or PlayerFile(read_url(place, MAX_PLAYER_BYTES), place)
        if found[class_id].hash != weights_hash:
            raise InputError(f"{place}: arrived damaged, or was replaced just now. Try again.")
    return found
