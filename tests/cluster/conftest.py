import pytest

from tests.cluster.nodes import Cluster


@pytest.fixture
def cluster(tmp_path, postgres, nats):
    with Cluster(tmp_path, postgres.new_database(), nats.url) as running:
        yield running
