"""The routes, in the order in which they are tried and documented."""

from starlette.routing import BaseRoute

from api.routes import coach, digits, events, games, health, lobby, pages, rolls, simulations

# One flat list: a request would pay for each level of included routers.
ROUTES: list[BaseRoute] = [
    *(
        route
        for module in (games, lobby, events, coach, rolls, digits, simulations, health, pages)
        for route in module.router.routes
    ),
    *pages.MOUNTS,
]
