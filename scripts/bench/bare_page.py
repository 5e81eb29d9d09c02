"""The floor for a tap: an aiohttp page that shows a count, and a button that raises it."""

import asyncio
import socket

from aiohttp import web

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


def serve(sock: socket.socket) -> None:
    count = 0
    changed = asyncio.Condition()

    async def page(request: web.Request) -> web.Response:
        return web.Response(text=PAGE, content_type="text/html")

    async def tap(request: web.Request) -> web.Response:
        nonlocal count
        async with changed:
            count += 1
            changed.notify_all()
        return web.Response(status=204)

    async def poll(request: web.Request) -> web.Response:
        since = int(await request.text())
        async with changed:
            await changed.wait_for(lambda: count != since)
        return web.Response(text=str(count))

    app = web.Application()
    app.add_routes([web.get("/", page), web.post("/tap", tap), web.post("/poll", poll)])
    web.run_app(app, sock=sock, print=None)
