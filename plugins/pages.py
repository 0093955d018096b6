"""The pages that prereq adds to Airflow's UI, for users who are logged in."""

from pathlib import Path

from airflow.api_fastapi.core_api.security import requires_authenticated
from airflow.models.dagrun import DagRun
from airflow.plugins_manager import AirflowPlugin
from airflow.utils.session import create_session
from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse, Response
from sqlalchemy import select

from prereq.core import run_report
from prereq.core.errors import UserError
from prereq.orchestration import wiring
from prereq.publish.pages import render
from prereq.schema.migration import current

_HEADERS = {
    "Cache-Control": "no-store",  # or Back shows the page again after signing out
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'",
}
_CHECKPOINTS = ["dumps", "ingest", "labels", "scores", "marts"]


def _html(content: str | bytes, status: int = 200) -> Response:
    return HTMLResponse(content, status, _HEADERS)


async def _explain(_: Request, error: Exception) -> Response:
    return _html(render("notice", text=str(error)), 404)


def _app() -> FastAPI:
    # Airflow mounts a plugin's pages outside its own login.
    login = [Depends(requires_authenticated())]
    return FastAPI(dependencies=login, openapi_url=None, exception_handlers={UserError: _explain})


explorer, reports = _app(), _app()


@explorer.get("/")
def explore() -> Response:
    home = wiring.home()
    if not home.live_pointer.exists():
        raise UserError("There is no release yet. Trigger prereq_nightly first.")
    release = home.live_release()
    if (folder := current(release)) == release:
        return _html((release / "explorer.html").read_bytes())
    from prereq.serve.explorer.page import render_page  # a converted copy has no page

    return _html(render_page(folder))


@reports.get("/runs")
def runs() -> Response:
    ended = select(DagRun).where(DagRun.dag_id == "prereq_nightly", DagRun.state.in_(["success", "failed"]))
    with create_session() as session:
        dag_runs = [
            run_report.DagRun(run.run_id, run.start_date or run.end_date, run.end_date, run.state == "failed")
            for run in session.scalars(ended.order_by(DagRun.id.desc()).limit(run_report.KEPT))
        ]
    return _html(render("runs", reports=run_report.with_dag_runs(run_report.recent(wiring.home()), dag_runs)))


@reports.get("/quality/")
def quality() -> Response:
    from prereq.publish.checks.data_docs import history

    return _html(
        render(
            "quality",
            checkpoints={checkpoint: history(wiring.home().data_docs, checkpoint) for checkpoint in _CHECKPOINTS},
        )
    )


@reports.get("/quality/{page:path}")
def data_docs(page: str) -> Response:
    docs = wiring.home().data_docs
    if Path(page) not in {file.relative_to(docs) for file in docs.rglob("*.html")}:
        raise HTTPException(404)
    return _html((docs / page).read_bytes())


@reports.get("/dbt")
def dbt_docs() -> Response:
    from prereq.publish.warehouse.docs import page

    return _html(page(wiring.home()).read_bytes())


def _view(name: str, href: str) -> dict[str, object]:
    route = name.lower().replace(" ", "-")
    return {"name": name, "href": href, "url_route": route, "destination": "nav", "nav_top_level": True}


class PagesPlugin(AirflowPlugin):
    name = "prereq"
    fastapi_apps = [  # noqa: RUF012
        {"name": "Explorer", "app": explorer, "url_prefix": "/explorer"},
        {"name": "Reports", "app": reports, "url_prefix": "/reports"},
    ]
    external_views = [  # noqa: RUF012
        _view("Last night", "/reports/runs"),
        _view("Explorer", "/explorer/"),
        _view("Quality", "/reports/quality/"),
        _view("dbt docs", "/reports/dbt"),
    ]
