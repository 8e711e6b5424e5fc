"""The application: the routes of one `ServerContext`."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI

from echospire_sim.api.models.common import Health, Problem
from echospire_sim.service.context import ServerContext
from echospire_sim.service.web.access import Service
from echospire_sim.service.web.middleware import RequestMiddleware
from echospire_sim.service.web.problems import add_error_handlers, documented, problem
from echospire_sim.service.web.routes import admin, auth, draft, gamedata, heroes, meta, runs, simulation

_DESCRIPTION = """Accounts, content, runs and simulations. Every error is a `Problem`.

To play, get a token from `auth/signup` and start a run with `POST runs`. Then send one of the run's `actions`, with
its `step`, to `runs/{run_id}/actions`, for as long as its `status` is `playing`.

| `view.decision` | The `kind` of its actions |
|---|---|
| `route` | `travel` |
| `play` | `play`, `innate`, `ultimate`, `passive`, `use`, `end_turn` |
| `pick_card`, `pick_option` | `pick`, `done` |
| `reward`, `sanctuary` | `take`, `done` |
| `shop` | `take`, `sell`, `splice`, `done` |
| `minigame` | `tap`. The routes under `runs/{run_id}/minigame` play the same board, and add its text. |
| `over` | None |

An action's `subject` is the id of what it plays or takes, and `index` is that thing's place in the hand, the deck, the
map's next layer or the offer. `target` is the place of an enemy or a Construct, or the word of a splice.
"""


def health(service: Service) -> object:
    """200 for as long as play can go on, which it can without Redis."""
    if not service.database_is_up():
        return problem(HTTPStatus.SERVICE_UNAVAILABLE, "The database does not answer.")
    return Health(redis="unused" if not service.redis else "up" if service.redis.is_up() else "down")


# Generated clients name their types after the document's schemas, so those keep the names that they were released with.
_SCHEMA_NAMES = {
    "BoardQuest": "Posting",
    "JobStatus": "Status",
    "LeaderboardRow": "Standing",
    "ProposalStatus": "Verdict",
    "UnsavedPreview": "Trial",
}


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Made when it is first asked for, since that takes longer than the rest of a start."""
        document = super().openapi()
        schema = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= schema.pop("$defs") | {"Problem": schema}
        text = re.sub(rf"\b({'|'.join(_SCHEMA_NAMES)})\b", lambda name: _SCHEMA_NAMES[name[0]], json.dumps(document))
        return dict(json.loads(text))


def create_app(service: ServerContext) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.service.start()
        yield
        app.state.service.close()

    app = _Api(
        title="EchoSpire",
        version=version("echospire-sim"),
        description=_DESCRIPTION,
        lifespan=lifespan,
        # FastAPI's own pages load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    api = APIRouter(prefix="/api/v1")
    api.add_api_route("/health", health, response_model=Health, tags=["health"], responses=documented(503))
    for module in (runs, auth, gamedata, heroes, meta, admin, draft, simulation):
        api.include_router(module.router)
    app.include_router(api)
    app.add_middleware(RequestMiddleware)
    add_error_handlers(app)
    return app
