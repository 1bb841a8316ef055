import pytest
from redis import Redis as RedisClient

from tests.support.processes import REDIS_PROGRAM, Redis
from tests.support.programs import require


@pytest.fixture
def own_redis():
    """A durable Redis that the test may harm."""
    require(REDIS_PROGRAM)
    with Redis("--appendonly", "yes") as process:
        yield process


@pytest.fixture
def admin(own_redis):
    with RedisClient.from_url(own_redis.url) as client:
        yield client
