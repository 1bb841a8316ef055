import asyncio

import pytest

from api.errors import ServiceError
from api.service.scheduler import Scheduler, Ticket

pytestmark = pytest.mark.anyio


async def order_of(*tickets):
    """The places of tickets that arrive in turn, in the order in which their slots open."""
    scheduler, order = Scheduler(), []

    async def take_slot(place, ticket):
        async with scheduler.slot(ticket):
            order.append(place)
            await asyncio.sleep(0)

    await asyncio.gather(*(take_slot(*each) for each in enumerate(tickets)))
    return order


async def test_clients_take_turns():
    greedy, other, third = (Ticket("named_rules", client, 1) for client in "abc")
    assert await order_of(greedy, greedy, greedy, other, other, third) == [0, 3, 5, 1, 4, 2]


@pytest.mark.parametrize(
    "other", [{"cost": 0}, {"cost": 0.2}, {"cost": 12}, {"kind": "named_rules"}, {"kind": "other"}]
)
async def test_a_job_waits_only_for_its_own_kind_and_cost(other):
    ticket = Ticket("house_rules", "a", 1)
    assert await order_of(ticket, ticket, ticket._replace(**other)) == [0, 2, 1]


async def test_a_job_that_gives_up_leaves_the_queue_and_a_cheap_one_never_does():
    scheduler, ticket = Scheduler(), Ticket("other", "a", 1, max_wait=0.001)
    async with scheduler.slot(ticket):
        for client in "abb":
            with pytest.raises(ServiceError, match="busy"):
                await scheduler.run(ticket._replace(client=client), abs, -1)
    async with scheduler.slot(ticket._replace(client="b")):
        pass
    assert await order_of(*[ticket._replace(cost=0, max_wait=0)] * 3) == [0, 1, 2]
