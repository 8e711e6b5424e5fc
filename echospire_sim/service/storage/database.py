"""Transactions, on SQLite or PostgreSQL, and the migrations that bring either up to date."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, ColumnElement, Connection, GenerativeSelect, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DatabaseError
from sqlalchemy.orm import Session

from echospire_sim.api.models.common import Page
from echospire_sim.errors import InputError
from echospire_sim.service.settings import PREFIX, Settings

Query = TypeVar("Query", bound=GenerativeSelect)

SQLITE_FILE = "echospire.sqlite"

_DRIVERS = {"sqlite": "sqlite", "postgresql": "postgresql+psycopg", "postgres": "postgresql+psycopg"}
_PRAGMAS = ("busy_timeout = 30000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")
_MIGRATION_LOCK = 0xEC05


class Database:
    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # Parameters are hidden because errors are logged, and some rows hold secrets.
        self.engine = create_engine(url, pool_size=10, hide_parameters=True)
        # Each statement is a transaction of its own.
        alone: dict[str, Any] = {"alone": True} if self.is_sqlite else {"isolation_level": "AUTOCOMMIT"}
        self.autocommitting = self.engine.execution_options(**alone)
        # PostgreSQL's reads see each commit with or without a transaction, which costs two more round trips.
        self._reader = self.engine if self.is_sqlite else self.autocommitting
        self._writer = self.engine.execution_options(writes=True)
        # SQLite makes a second writer sleep and try again, where a lock hands over at once.
        self._write_lock: AbstractContextManager[Any] = threading.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)

    def reading(self) -> Session:
        return Session(self._reader)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """All or nothing, and durable once it ends. A row that is read in order to be changed needs its lock."""
        with self._write_lock, Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """As `writing`, without the cost of a session."""
        with self._write_lock, self._writer.begin() as connection:
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Session]:
        """Brings the tables up to date. Other servers that are starting wait until it ends."""
        try:
            with self.writing() as session:
                if not self.is_sqlite:
                    session.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                command.upgrade(alembic_config(session.connection()), "head")
                yield session
        except CommandError as error:
            raise InputError(f"{self.engine.url}: was written by a later release ({error}). Upgrade.") from None
        except DatabaseError as error:
            place = self.engine.url.set(query={})
            raise InputError(f"{place}: cannot be opened: {str(error.orig).splitlines()[0]}") from None


def paged(query: Query, page: Page) -> Query:
    return query.limit(page.limit).offset(page.offset)


def row_count(session: Session, *conditions: ColumnElement[bool]) -> int:
    return session.scalars(select(func.count()).where(*conditions)).one()


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        file = settings.data / SQLITE_FILE
        file.touch(0o600)
        return URL.create("sqlite", database=str(file))
    try:
        url = make_url(settings.database_url.get_secret_value())
        return url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise InputError(
            f"{PREFIX}DATABASE_URL: write postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."
        ) from None


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    options = connection.get_execution_options()
    if not options.get("alone"):
        # SQLite has no row locks, so a writer takes the whole database before it reads.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN")
