"""No request that the OpenAPI description suggests, valid or not, gives a 500."""

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    response_schema_conformance,
    status_code_conformance,
)

from tests.support import SOAK
from tests.tables.clients import new_table
from tests.tables.server import Server

EXAMPLES = 200 if SOAK else 8
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.mark.parametrize("mode", list(GenerationMode))
def test_no_request_gives_a_server_error(tmp_path, monkeypatch, mode):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, timeout=120) as http:
        schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
        operations = [found.ok() for found in schema.get_all_operations()]
        assert len(operations) > 20
        for operation in operations:
            if mode is GenerationMode.POSITIVE or list(operation.body):
                fuzz(operation, mode, new_table(http, "march", "me", "open"))
    assert "Traceback" not in server.log.read_text()


def fuzz(operation, mode, host):
    @settings(
        max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    @given(operation.as_strategy(generation_mode=mode), st.integers(0, 3))
    def run(case, stranger):
        # Most requests come from a real table's host, to get past the first checks.
        if stranger != 3 and "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = host.id
        case.call_and_validate(headers=host.headers, checks=CHECKS, timeout=120)

    run()
