"""Put the routes, the guard and the error replies together."""

from importlib.metadata import version

from fastapi import FastAPI

from hardwon.http import problems
from hardwon.http.guard import Guard
from hardwon.http.metrics import Metrics
from hardwon.http.observing import Observer
from hardwon.http.openapi import complete_spec
from hardwon.http.routes import declared, evidence, operation, traces
from hardwon.mcp.mounting import mount as mount_mcp
from hardwon.service import Service
from hardwon.web.mounting import mount as mount_web


def create_app(service: Service, *, behind_gateway: bool = False) -> FastAPI:
    # FastAPI's own docs pages load scripts from another site.
    app = FastAPI(
        title="Hardwon",
        version=version("hardwon"),
        docs_url=None,
        redoc_url=None,
        responses=problems.RESPONSES,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    app.state.metrics = Metrics(service)
    for router in (evidence.router, traces.router, declared.router(service, app.state.metrics), operation.router):
        app.include_router(router)
    mount_mcp(app, service)
    mount_web(app, service)
    problems.answer_with_problems(app)
    complete_spec(app)
    app.add_middleware(Guard, keys=service.keys, behind_gateway=behind_gateway)
    app.add_middleware(Observer, metrics=app.state.metrics)
    return app
