"""The parts of one server process, put together from its settings."""

import logging
from collections.abc import Callable

from sqlalchemy import select
from sqlalchemy.exc import DatabaseError

from echospire_sim.errors import os_errors_as
from echospire_sim.game.game import load_engine
from echospire_sim.ruleset.content import load_content
from echospire_sim.runner.forks.hints import load_hints
from echospire_sim.service.accounts.keys import signing_key
from echospire_sim.service.accounts.logins import Logins
from echospire_sim.service.accounts.users import Users
from echospire_sim.service.content.draft import Drafts
from echospire_sim.service.content.gamedata import GameData
from echospire_sim.service.content.snapshots import Snapshots
from echospire_sim.service.jobs.job_files import JobFiles
from echospire_sim.service.jobs.proposals import Proposals
from echospire_sim.service.jobs.queue import JobQueue
from echospire_sim.service.jobs.runner import JobRunner
from echospire_sim.service.jobs.simulations import Simulations
from echospire_sim.service.play.heroes import Heroes
from echospire_sim.service.play.hint_queue import HintQueue
from echospire_sim.service.play.meta import Meta
from echospire_sim.service.play.runs import Runs
from echospire_sim.service.providers.bus import Bus, Notification
from echospire_sim.service.providers.cache import Cache, RedisCache
from echospire_sim.service.providers.redis_link import RedisLink
from echospire_sim.service.providers.telemetry import Telemetry
from echospire_sim.service.publishing import Publishing, publish_first
from echospire_sim.service.settings import Settings
from echospire_sim.service.storage.database import Database

log = logging.getLogger("echospire.service")


class ServerContext:
    def __init__(self, settings: Settings) -> None:
        with os_errors_as(f"{settings.data}: cannot be used for the server's data"):
            settings.data.mkdir(0o700, parents=True, exist_ok=True)
            key, database = signing_key(settings), Database(settings)
        self.settings, self.database, self.snapshots = settings, database, Snapshots(database)
        self.redis = RedisLink(settings.redis_url.get_secret_value()) if settings.redis_url else None
        pack = load_content(settings.content) if settings.content else None
        with database.migrating() as session:
            publish_first(session, self.snapshots, pack)
        self.job_files = JobFiles(database, Telemetry(settings))
        self.runner = JobRunner(JobQueue(database, settings.job_lease_seconds), self.job_files, settings)
        # It is called from any thread.
        self.on_access_change: Callable[[], object] = lambda: None
        self.cache = RedisCache(self.redis) if self.redis else Cache()
        self.bus = Bus(self.redis, self._receive)
        self.logins = Logins(database, key)
        self.users = Users(database, self.logins, key, settings.data)
        self.gamedata = GameData(database, self.snapshots, self.cache)
        self.drafts = Drafts(database, self.snapshots)
        self.proposals = Proposals(database, self.snapshots, self.drafts)
        self.publishing = Publishing(database, self.snapshots, self.bus, self.proposals)
        self.heroes, self.meta = Heroes(database, self.snapshots), Meta(database, self.snapshots)
        self.runs = Runs(database, self.snapshots, self.logins)
        self.hints = HintQueue(self.runs.hint)
        self.simulations = Simulations(database, self.snapshots, self.job_files, self.bus, settings.max_job_runs)

    def start(self) -> None:
        """Does now what the first player would otherwise wait for."""
        load_engine()
        load_hints()
        self._receive(Notification.PUBLISHED)
        if file := self.users.offer_setup():
            log.warning(
                "There is no SuperAdmin yet. /admin or POST /api/v1/auth/setup makes one, with the token in %s", file
            )
        if self.settings.plays_jobs:
            self.runner.start()

    def close(self) -> None:
        self.runner.stop()
        self.hints.close()
        self.bus.close()
        self.database.engine.dispose()

    def database_is_up(self) -> bool:
        try:
            with self.database.reading() as session:
                session.execute(select(1))
        except DatabaseError:
            return False
        return True

    def _receive(self, notification: Notification) -> None:
        if notification == Notification.JOBS_CHANGED:
            self.runner.wake()
        elif notification == Notification.ACCESS_CHANGED:
            self.on_access_change()
        else:
            with self.database.reading() as session:
                hash, content = self.snapshots.published(session)
            content.finish_tables()
            log.info("Snapshot %s is live.", hash)
