"""Uses Schemathesis to send valid and invalid requests, made from the OpenAPI document, to real games."""

import hypothesis
import schemathesis
from hypothesis import strategies as st

from tests.fuzz.contract import DOCUMENT


def send_cases(trial, game_ids, examples, seed):
    operations = [result.ok() for result in schemathesis.openapi.from_dict(DOCUMENT).get_all_operations()]
    cases = [
        operation.as_strategy(mode, path_parameters={"game_id": "ID"} if "{" in operation.path else {})
        for operation in operations
        for mode in schemathesis.GenerationMode
        if operation.method == "post"
    ]

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.one_of(cases), st.sampled_from(game_ids))
    def send(case, game_id):
        body = case.body if isinstance(case.body, dict | list | str | int | float) else None
        if isinstance(body, dict) and type(body.get("revision")) is int:
            body = body | {"revision": trial.service.revision(game_id)}
        trial.post(case.path.format(game_id=game_id), json=body)

    send()
