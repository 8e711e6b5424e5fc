"""The learned players' weights. Each file is stored once, and the draft, publications and jobs name it by its hash."""

from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.api.errors import existing
from echospire_sim.api.models.versions import changed_classes
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER, PlayerFile, Players, player_path
from echospire_sim.service.content.history import THE_DRAFT
from echospire_sim.service.content.snapshots import latest_publication
from echospire_sim.service.storage.tables import AuditRow, Draft, Publication, StoredPlayer

# By class.
Hashes = dict[str, str]


def hashes_of(players: Players) -> Hashes:
    return {hero: file.hash for hero, file in players.items()}


def store_players(session: Session, players: Players) -> Hashes:
    """Stores them for good. The draft's lock must be held."""
    for file in players.values():
        if session.scalar(select(StoredPlayer.hash).filter_by(hash=file.hash)) is None:
            session.add(StoredPlayer(hash=file.hash, data=file.data))
            session.flush()
    return hashes_of(players)


def player_files(session: Session, hashes: Hashes) -> Players:
    return {
        hero: PlayerFile(session.get_one(StoredPlayer, hash).data, player_path(hero).as_posix())
        for hero, hash in hashes.items()
    }


def published_players(session: Session, hash: str) -> list[Hashes]:
    """Those of each publication of a snapshot, newest first."""
    return list(session.scalars(select(Publication.players).filter_by(hash=hash).order_by(Publication.number.desc())))


def players_of(session: Session, which: str | int) -> Hashes:
    """By a publication's number or a `SnapshotRef`. A hash has its last publication's, or else the draft's."""
    if isinstance(which, int):
        return existing(session.get(Publication, which), "publication").players
    if which == "published":
        return latest_publication(session).players
    if which != "draft" and (published := published_players(session, which)):
        return published[0]
    return session.scalars(select(Draft.players).filter_by(id=THE_DRAFT)).one()


def write_players(session: Session, draft: Draft, players: Hashes, action: str, by: UUID) -> None:
    """Makes the next revision of a draft whose lock is held."""
    changed = changed_classes(draft.players, players)
    for hero in changed:
        where = {"kind": PLAYERS_FOLDER, "record": hero, "field": "hash"}
        session.add(AuditRow(action=action, **where, old=draft.players.get(hero), new=players.get(hero), user_id=by))
    if changed:
        draft.revision, draft.players = draft.revision + 1, players
