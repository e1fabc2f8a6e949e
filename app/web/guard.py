"""Lets through only the requests of our own page, on this machine."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BYTES = 2 << 20
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?")  # any port, so that a tunnel works
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
# A report or a review holds its own script, and needs nothing from the server.
POLICY_OF_A_FILE = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def _refusal(scope: Scope) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return 403, "This server answers only at 127.0.0.1 and localhost."
    is_a_link_to_the_page = scope["method"] == "GET" and scope["path"] == "/"
    is_from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or (is_from_elsewhere and not is_a_link_to_the_page):
        return 403, "This server answers only its own page."
    if scope["method"] in ("GET", "HEAD"):
        return None
    length = headers.get("content-length", "")
    if not re.fullmatch(r"[0-9]{1,12}", length) or "transfer-encoding" in headers:
        return 411, "A request must give its length."
    if int(length) > MAX_BYTES:
        return 413, f"That is larger than the limit of {MAX_BYTES >> 20} MB."
    if headers.get("content-type", "").partition(";")[0] != "application/json":
        return 415, "A request must be JSON."
    return None


class LoopbackGuard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("content-security-policy", _POLICY)
                headers["x-content-type-options"] = "nosniff"
                headers["cache-control"] = "no-store"
            await send(message)

        refusal = _refusal(scope)
        answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self._app
        await answer(scope, receive, send_with_headers)
