import pytest

from tests.fuzz.trial import Trial


@pytest.fixture
def trial(client, service):
    """Whatever it finds fails the test."""
    trial = Trial(client, service)
    yield trial
    assert trial.findings.faults == {}
