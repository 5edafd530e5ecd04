import pytest

from tests.fuzz.trial import Trial


@pytest.fixture
def trial(client, tables):
    """Whatever it finds fails the test."""
    trial = Trial(client, tables)
    yield trial
    assert trial.findings.faults == {}
