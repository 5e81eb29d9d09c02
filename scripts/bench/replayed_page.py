"""What the browsers alone cost: the real page, from a server that only repeats its drawings."""

import asyncio
import socket
from contextlib import suppress
from functools import partial
from importlib.resources import files

from aiohttp import web

from fichead_net.web import limits
from fichead_net.web.server import STATIC


def serve(sock: socket.socket, drawings: list[list[dict]]) -> None:
    """`drawings` is by tap, and then by seat. A page gives its seat as its password."""
    taps = 0
    changed = asyncio.Condition()

    async def static(name: str, kind: str, request: web.Request) -> web.Response:
        body = (files("fichead_net.web") / "static" / name).read_bytes()
        return web.Response(body=body, content_type=kind, charset="utf-8")

    async def tap(request: web.Request) -> web.Response:
        nonlocal taps
        async with changed:
            taps += 1
            changed.notify_all()
        return web.Response(status=204)

    async def poll(request: web.Request) -> web.Response:
        asked = await request.json()
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.POLL), changed:
                await changed.wait_for(lambda: asked.get("since") != str(taps))
            drawing = drawings[taps][int(asked["password"])]
            return web.json_response(drawing | {"version": str(taps)})
        return web.Response(status=204)

    app = web.Application()
    app.add_routes(web.get(path, partial(static, *file)) for path, file in STATIC.items())
    app.add_routes([web.post("/tap", tap), web.post("/poll", poll)])
    web.run_app(app, sock=sock, print=None)
