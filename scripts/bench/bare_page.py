"""Two floors for a tap: a bare aiohttp page, and the real one with no host behind it."""

import asyncio
import socket
from contextlib import suppress
from functools import partial
from importlib.resources import files

from aiohttp import web

from fichead_net.web import limits
from fichead_net.web.server import STATIC

PAGE = """<!doctype html><p id="latest">0</p><button id="plain-move">Play lowest</button>
<script>
const latest = document.getElementById("latest");
document.getElementById("plain-move").onclick = () => fetch("/tap", { method: "POST" });
(async () => {
  for (;;) {
    const response = await fetch("/poll", { method: "POST", body: latest.textContent });
    latest.textContent = await response.text();
  }
})();
</script>"""


class Taps:
    """A count of taps, which polls wait on."""

    def __init__(self) -> None:
        self._count = 0
        self._changed = asyncio.Condition()

    async def add(self, request: web.Request) -> web.Response:
        async with self._changed:
            self._count += 1
            self._changed.notify_all()
        return web.Response(status=204)

    async def other_than(self, since: str | None) -> int:
        async with self._changed:
            await self._changed.wait_for(lambda: str(self._count) != since)
        return self._count


def serve(sock: socket.socket) -> None:
    """A page that shows a count, and a button that raises it."""
    taps = Taps()

    async def page(request: web.Request) -> web.Response:
        return web.Response(text=PAGE, content_type="text/html")

    async def poll(request: web.Request) -> web.Response:
        return web.Response(text=str(await taps.other_than(await request.text())))

    app = web.Application()
    app.add_routes([web.get("/", page), web.post("/tap", taps.add), web.post("/poll", poll)])
    web.run_app(app, sock=sock, print=None)


def replay(sock: socket.socket, drawings: list[list[dict]]) -> None:
    """The real page. `drawings` is by tap and then by seat, which a page gives as its password."""
    taps = Taps()

    async def static(name: str, kind: str, request: web.Request) -> web.Response:
        body = (files("fichead_net.web") / "static" / name).read_bytes()
        return web.Response(body=body, content_type=kind, charset="utf-8")

    async def poll(request: web.Request) -> web.Response:
        asked = await request.json()
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.POLL):
                count = await taps.other_than(asked.get("since"))
            drawing = drawings[count][int(asked["password"])]
            return web.json_response(drawing | {"version": str(count)})
        return web.Response(status=204)

    app = web.Application()
    app.add_routes(web.get(path, partial(static, *file)) for path, file in STATIC.items())
    app.add_routes([web.post("/tap", taps.add), web.post("/poll", poll)])
    web.run_app(app, sock=sock, print=None)
