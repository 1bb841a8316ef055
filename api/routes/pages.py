"""What a browser opens: the page to play on, and Swagger UI. Neither makes an outside request."""

from pathlib import Path
from typing import Any

from fastapi.openapi.docs import get_swagger_ui_html
from starlette.responses import FileResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from api.http.call import Call
from api.http.routing import new_router

router = new_router("", "Pages")

_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # An upgrade must not leave a browser with half the old modules.
}


class _PageFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(_PAGE_HEADERS)
        # Windows can have .js registered as plain text, which a browser will not run as a module.
        if isinstance(response, FileResponse) and str(response.path).endswith(".js"):
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


_page_files = _PageFiles(directory=Path(__file__).parents[1] / "web")
MOUNTS = [
    Mount("/web", _page_files),
    Mount("/swagger-ui", StaticFiles(packages=[("fastapi_swagger", "resources")])),
]


@router.get("/", include_in_schema=False)
async def page(call: Call) -> Response:
    return await _page_files.get_response("index.html", call.scope)


@router.get("/docs", include_in_schema=False)
async def swagger_ui(call: Call) -> Response:
    return get_swagger_ui_html(
        title=call.app.title,
        openapi_url=call.path_to("/openapi.json"),
        swagger_js_url=call.path_to("/swagger-ui/swagger-ui-bundle.js"),
        swagger_css_url=call.path_to("/swagger-ui/swagger-ui.css"),
        swagger_favicon_url=call.path_to("/swagger-ui/favicon-32x32.png"),
        swagger_ui_parameters={
            "displayRequestDuration": True,
            "showCommonExtensions": False,
            "validatorUrl": None,
        },
    )
