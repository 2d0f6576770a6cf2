"""The dashboard as a Streamlit app: the frame, and the pages that it finds."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from dashboard.web import pages
from dashboard.web.kit import Page, run_pages

_HERE = Path(__file__).parent
_AT_THE_ROOT = "window.__streamlit = {BACKEND_BASE_URL: location.origin};"


def build() -> st.App:
    home, *others = find_pages()
    paths = ["", *(page.path for page in others)]
    routes = [Route(f"/{home.path}", _to_the_root), *(Route(f"/{path}", _front_end) for path in paths)]
    return st.App(_run, routes=[*routes, Route("/play", _play, methods=["POST"])])


def _run() -> None:
    st.set_page_config(page_icon=str(_HERE / "icon.svg"), layout="wide")
    st.logo(str(_HERE / "logo.svg"), size="large")
    st.html(_HERE / "frame.css")
    with st.container(key="unseen"):
        _run_on_reconnecting()
    run_pages(find_pages())


@st.fragment(run_every="1d")
def _run_on_reconnecting() -> None:
    """A page with a timed fragment runs again as soon as its server is back.

    Any other waits for the user's next action, and drops it, since the new server knows none of its callbacks.
    """


@cache
def find_pages() -> list[Page]:
    names = (found.name for found in pkgutil.iter_modules(pages.__path__))
    modules = (importlib.import_module(f"{pages.__name__}.{name}") for name in names)
    return sorted((module.PAGE for module in modules if hasattr(module, "PAGE")), key=lambda page: page.order)


def _front_end(_: Request) -> HTMLResponse:
    """Streamlit's own page, told where its server is. At `/replay` it would first look there, and log errors."""
    index = (Path(st.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")
    scripts = f"<script>{_AT_THE_ROOT}{(_HERE / 'history.js').read_text(encoding='utf-8')}</script>"
    return HTMLResponse(index.replace("<head>", f"<head>{scripts}", 1), headers={"Cache-Control": "no-cache"})


async def _play(request: Request) -> Response:
    from dashboard.web.playing import play_route  # The engine is slow to import.

    return await play_route(request)


def _to_the_root(request: Request) -> RedirectResponse:
    """Streamlit serves the home page at `/` alone."""
    return RedirectResponse(f"/?{request.url.query}".rstrip("?"))
