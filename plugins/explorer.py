"""Shows the live release's explorer in the Airflow UI, to users who are logged in."""

from airflow.api_fastapi.core_api.security import requires_authenticated
from airflow.plugins_manager import AirflowPlugin
from fastapi import Depends, FastAPI
from fastapi.responses import FileResponse, PlainTextResponse, Response

from prereq.core.errors import UserError
from prereq.orchestration import wiring

# Airflow mounts a plugin's pages outside its own login.
app = FastAPI(dependencies=[Depends(requires_authenticated())], openapi_url=None)


@app.get("/")
def page() -> Response:
    try:
        release = wiring.home().live_release()
    except UserError:
        return PlainTextResponse("There is no release yet. Trigger the nightly DAG first.", status_code=404)
    return FileResponse(release / "explorer.html", headers={"Cache-Control": "private, no-cache"})


class ExplorerPlugin(AirflowPlugin):
    name = "explorer"
    fastapi_apps = [{"name": "Explorer", "app": app, "url_prefix": "/explorer"}]  # noqa: RUF012
    external_views = [  # noqa: RUF012
        {"name": "Explorer", "href": "/explorer/", "url_route": "explorer", "destination": "nav"}
    ]
