"""Starts the studio's web server, which listens on this machine alone."""

import asyncio
import socket
from collections.abc import Callable

from fastapi import HTTPException, Response
from fastapi.responses import FileResponse
from nicegui import app, core, ui
from nicegui.server import Server

from housewright.draw.typeface import Typeface
from housewright.errors import HousewrightError
from housewright.studio.art_page import ArtPage
from housewright.studio.backend import Backend
from housewright.studio.build_page import BuildPage
from housewright.studio.file_cache import MODEL_ROUTE
from housewright.studio.page import FONT_ROUTE, ICON
from housewright.studio.play_page import PlayPage
from housewright.studio.request_filter import RequestFilter

HOST = "127.0.0.1"
USUAL_PORT = 8417
RECONNECT_S = 30.0  # for which a tab that has lost its connection keeps its state


def serve(port: int | None, browser: bool, announce: Callable[[str], None]) -> None:
    """Serves the studio until it is interrupted. `announce` is given the address. Port 0 is any that is free."""
    port = _free(port)
    backend = Backend()
    BuildPage.register("/", backend)
    PlayPage.register("/play", backend)
    ArtPage.register("/art", backend)

    @app.get(f"{MODEL_ROUTE}/{{token}}")
    def shelved(token: str) -> Response:
        if (model := backend.models.get(token)) is None:
            raise HTTPException(404)
        return Response(model.content, media_type="model/gltf-binary")

    @app.get(FONT_ROUTE)
    def font() -> Response:
        return FileResponse(Typeface.of(None).path)

    async def announce_once_listening() -> None:
        while not Server.instance.started:
            await asyncio.sleep(0.02)
        announce(f"http://{HOST}:{port}/")

    app.add_middleware(RequestFilter)
    app.on_startup(announce_once_listening)
    app.on_startup(backend.open)
    app.on_shutdown(backend.close)
    core.sio.eio.cors_allowed_origins = None  # which means the page's own origin alone
    ui.run(
        host=HOST,
        port=port,
        show=browser,
        title="Housewright",
        favicon=ICON,
        language="en-US",
        reload=False,
        tailwind=False,
        reconnect_timeout=RECONNECT_S,
        message_history_length=50,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )


def _free(port: int | None) -> int:
    """The port asked for. With none asked for, the usual one, or any other if that is taken."""
    try:
        with socket.create_server((HOST, USUAL_PORT if port is None else port)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        if port is None:
            return _free(0)
        raise HousewrightError(f"Port {port} can't be used: {error.strerror}. Choose another.") from None
