import pytest

from tests.fuzz.trial import Trial


@pytest.fixture
def trial(client, service):
    """A fuzzing trial. Any fault that it finds fails the test."""
    trial = Trial(client, service)
    yield trial
    assert trial.findings.faults == {}
