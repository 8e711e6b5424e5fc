import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from kits.careers import career
from kits.examples import examples
from kits.fights import frozen_pack
from kits.interfaces.service import PAIR, STORES, empty_store, in_process

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = int(os.environ.get("TEST_API_EXAMPLES", examples(8)))


@pytest.fixture(scope="module", params=STORES)
def admin(request, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with (
        empty_store(request.param, data) as empty,
        in_process(empty | {"plays_jobs": False}, frozen_pack().changed([career()])) as api,
    ):
        yield api.first_admin(data)


def test_every_route_is_described(admin):
    document = admin.client.get("/openapi.json").json()
    schemathesis.openapi.from_dict(document).validate()
    operations = [operation for path in document["paths"].values() for operation in path.values()]
    assert all(operation["description"] for operation in operations)
    assert len({operation["operationId"] for operation in operations}) == len(operations)


def test_the_schemas_keep_the_names_that_were_released(admin):
    schemas = admin.client.get("/openapi.json").json()["components"]["schemas"]
    released = ["Posting", "Standing", "Status", "Trial", "Verdict"]
    assert [schemas[name]["title"] for name in released] == released
    assert schemas["JobState"]["properties"]["status"] == {"$ref": "#/components/schemas/Status"}


def test_no_request_gets_a_server_error_or_an_answer_that_is_not_described(admin):
    schema = schemathesis.openapi.from_dict(admin.client.get("/openapi.json").json())
    # Each request is sent with the admin's token, whatever was made up.
    schema.config.generation.update(with_security_parameters=False)
    real = {
        "run_id": admin.post("runs", PAIR)["id"],
        "hero_id": admin.post("heroes", PAIR | {"name": "Ada"})["id"],
        "job_id": admin.post("simulation/jobs", {"kind": "sweep"})["id"],
        "kind": "cards",
        "id": "rift_strike",
    }
    for found in schema.exclude(path="/api/v1/auth/logout").get_all_operations():
        operation = found.ok()
        cases = operation.as_strategy()
        if operation.body or operation.query:
            cases |= operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)

        is_fixed = not operation.body and all(each.name in real for each in operation.iter_parameters())

        # Where nothing can vary, the second request is there to meet what the first has done.
        @settings(
            max_examples=2 if is_fixed else EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
        )
        @given(cases)
        def check(case):
            # A made-up id is turned away before it reaches anything.
            case.path_parameters = {name: real.get(name, value) for name, value in (case.path_parameters or {}).items()}
            request = case.as_transport_kwargs("http://testserver", admin.headers)
            if isinstance(request.get("data"), str | bytes):
                request["content"] = request.pop("data")
            request.pop("cookies", None)
            case.validate_response(admin.client.request(**request), checks=CHECKS)

        check()
