"""Middleware that refuses requests which don't come from the user's own tab, and uploads that are too large."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from housewright.studio.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES

MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + 1000 * MAX_UPLOAD_FILES  # with what an upload's form adds to each file
# The page loads nothing from elsewhere, and is shown in no other. Vue compiles its templates in the browser.
POLICY = (
    "default-src 'self' blob: data:; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
)


class RequestFilter:
    def __init__(self, app: ASGIApp) -> None:
        self.app = TrustedHostMiddleware(app, ["127.0.0.1", "localhost"], www_redirect=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        if scope["type"] == "lifespan" or not (refusal := _refusal(Headers(scope=scope))):
            await self.app(scope, receive, with_policy)
        else:
            await (refusal if scope["type"] == "http" else WebSocketClose())(scope, receive, send)


def _refusal(headers: Headers) -> PlainTextResponse | None:
    own, site = f"http://{headers.get('host')}", headers.get("sec-fetch-site", "none")
    if headers.get("origin", own) != own or site not in ("none", "same-origin"):
        return PlainTextResponse(
            "The studio answers no other site. Paste its address into the address bar.", 403
        )
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        return PlainTextResponse(
            f"An upload must state its length, of at most {MAX_UPLOAD_BYTES:,} bytes.", 413
        )
    return None
