"""Listening for browsers: what every request must pass, and the few paths that there are."""

import asyncio
import logging
import re
import socket
from functools import partial
from hmac import compare_digest
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from fichead_net import reports
from fichead_net.hosting.doors import Entrance
from fichead_net.hosting.guests import is_same_secret
from fichead_net.net.adapters import is_near
from fichead_net.net.addresses import Address, is_loopback
from fichead_net.net.client import explain
from fichead_net.seat.view import Update
from fichead_net.table.guesses import TOO_MANY_PASSWORDS, Allowances, Guesses
from fichead_net.table.handshake import too_far
from fichead_net.ui import invitations
from fichead_net.web import limits
from fichead_net.web.drawing import Drawing, Followed, render
from fichead_net.web.gate import Gate, address_of
from fichead_net.web.keepsakes import Keepsakes
from fichead_net.web.phone import Phone
from fichead_net.web.requests import NOT_A_REQUEST, Do, Poll, Request, Tap
from fichead_net.web.screens import HostsView, TableView
from fichead_net.web.televisions import Televisions
from fichead_net.wire.limits import REPORT_RATE, Bucket, oldest_of_the_busiest

R = TypeVar("R", bound=Request)

# Content types by extension. `mimetypes` is not used, as Windows' registry may be wrong.
TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
}
# The table view and the host's, as people type them.
ANY_VIEW = "/{view:(?i:table|host)/?}"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "Fichead",
}
WRONG_ADDRESS = "Open this table by the address on the host's screen."
WRONG_PASSWORD = "That is not the password for phones. It is on the host's screen."

NEW_TABLE = "This is a new table: scan its code, or type its password."
_SILENT = logging.Logger(__name__, level=logging.CRITICAL + 1)  # a stranger must not fill the log


class PhoneServer:
    """The web server of one table."""

    fingerprint = ""  # plain http has no key

    def __init__(self, entrance: Entrance) -> None:
        self._loop = asyncio.get_running_loop()
        self._entrance = entrance
        self._guests = entrance.guests
        self._password = entrance.invitation.password
        self._requests = Allowances(limits.REQUEST_RATE)
        self._guesses = Guesses()
        self._reports = Bucket(REPORT_RATE, self._loop.time())
        self._admitted: dict[str, None] = {}  # the tokens that gave the password, the oldest first
        self._phones: dict[str, Phone] = {}  # by token, the oldest first
        self._is_closing = False
        self._table_view = TableView(entrance.invitation)
        self._hosts_view = HostsView(entrance.invitation, self._guests.obey)
        self._televisions = Televisions(self._guests.obey)
        self._keepsakes = Keepsakes(entrance.home, entrance.evening)
        self._listening: asyncio.Server | None = None

    async def listen(self, sock: socket.socket) -> None:
        if self._listening:
            self._listening.close()
        else:
            await self._start()
        self._listening = await self._loop.create_server(self._gate, sock=sock)

    async def _start(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MAX_BODY)
        for path, file in _static_files().items():
            kind = TYPES[file.name.rpartition(".")[2]]
            app.router.add_get(path, partial(_static, file.read_bytes(), kind))
        app.router.add_post("/poll", self._poll)
        app.router.add_post("/tap", self._tap)
        app.router.add_post(r"/{keepsake:evening\.html|games\.zip}", self._keepsake)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_SILENT,
            auto_decompress=False,
            keepalive_timeout=limits.TIME_TO_SEND,
            lingering_time=0,
            max_line_size=limits.MAX_HEADER,
            max_field_size=limits.MAX_HEADER,
            max_headers=limits.MAX_HEADERS,
            shutdown_timeout=limits.FRAME,
        )
        await self._runner.setup()
        assert self._runner.server
        self._gate = Gate(self._runner.server)
        worry = partial(self._guests.tell_host, invitations.NO_PHONE_YET)
        self._worry = self._loop.call_later(limits.TIME_TO_WORRY, worry)
        for guest in self._guests.waiting_by_phone():
            self._phone(guest.token, address="").doze()

    def show_table(self, update: Update) -> None:
        self._table_view.show(update)
        self._hosts_view.show(update)
        self._keepsakes.hear(update)

    async def close(self, reason: str) -> None:
        self._is_closing = True
        self._worry.cancel()
        self._televisions.close()
        await self._keepsakes.made()  # now, so that it is ready to go with each phone's finale
        phones = (phone.close(reason) for phone in self._phones.values())
        await asyncio.gather(
            *phones, self._table_view.close(reason), self._hosts_view.close(reason)
        )
        if self._listening:
            self._listening.close()
        await self._runner.cleanup()
        self._gate.close()

    # What every request must pass.

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        address = address_of(request.transport)
        now = self._loop.time()
        if not self._requests.of(address, now).take(now):
            refusal = web.HTTPTooManyRequests()
            refusal.force_close()
            raise refusal
        if not self._is_for_this_table(request):
            raise web.HTTPForbidden(text=WRONG_ADDRESS)
        if not (self._password or is_near(address)):
            for_guest, for_host = too_far(address)
            if self._reports.take(now):
                self._guests.tell_host(for_host)
            raise web.HTTPForbidden(text=for_guest)
        try:
            return await handler(request)
        except web.HTTPException:
            raise
        except Exception as error:
            explain(error)  # to the log, since its text may name a path of the host's
            raise web.HTTPInternalServerError from None

    def _is_for_this_table(self, request: web.Request) -> bool:
        """Whether Host and Origin are ours, so that no other site can use a guest's browser."""
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin", f"http://{host}").lower()
        invitation = self._entrance.invitation
        names = [address_of(request.transport, "sockname"), "localhost", *invitation.hosts]
        # Allow any .local name: no internet site has one, and a Mac's may not be its host name.
        names += re.findall(r"^[\w-]+\.local\.?(?=:|$)", host)
        ours = [str(Address(name.lower(), invitation.port)).removesuffix(":80") for name in names]
        return host in ours and origin == f"http://{host}"

    def _check_host(self, sent: Request, request: web.Request) -> None:
        """Only this computer's own browser, with the secret, may be the host's view."""
        peer = address_of(request.transport)
        is_here = is_loopback(peer) or peer == address_of(request.transport, "sockname")
        has_secret = compare_digest(sent.secret.encode(), self._entrance.view_secret.encode())
        if not (peer and is_here and has_secret):
            raise _turning_away("not_the_host")

    async def _read(self, request: web.Request, kind: type[R]) -> R:
        """A request's body, if it is from a browser that has been let in."""
        try:
            async with asyncio.timeout(limits.TIME_TO_SEND):
                sent = msgspec.json.decode(await request.read(), type=kind)
        except (OSError, web.RequestPayloadError, *NOT_A_REQUEST):
            refusal = web.HTTPBadRequest()
            refusal.force_close()
            raise refusal from None
        is_known = sent.token in self._admitted or self._guests.with_token(sent.token)
        if sent.secret:
            self._check_host(sent, request)
        elif self._password and not is_known:
            self._check_password(sent, address_of(request.transport))
        return sent

    def _check_password(self, sent: Request, address: str) -> None:
        now = self._loop.time()
        if not sent.password:
            raise _turning_away("password", problem="")
        if not self._guesses.allow(address, now):
            raise _turning_away("password", problem=TOO_MANY_PASSWORDS)
        if not is_same_secret(sent.password, self._password):
            raise _turning_away("password", problem=WRONG_PASSWORD if sent.was_typed else NEW_TABLE)
        self._guesses.was_right(address, now)
        self._admitted[sent.token] = None
        if len(self._admitted) > limits.MAX_TOKENS:
            del self._admitted[next(iter(self._admitted))]

    # The paths.

    async def _poll(self, request: web.Request) -> web.Response:
        poll = await self._read(request, Poll)
        address = address_of(request.transport)
        followed: Followed
        if poll.secret:
            followed = self._hosts_view
        elif not poll.table_view:
            followed = self._phone(poll.token, address)
        elif self._televisions.heard_from(address):
            followed = self._table_view
        else:
            raise web.HTTPTooManyRequests
        drawing = await followed.next_drawing(poll.since, poll.sheet)
        if drawing is None:
            return web.Response(status=204)
        if drawing.has_finale and (made := await self._keepsakes.made()):
            drawing = msgspec.structs.replace(drawing, report=made.page.decode())
        response = web.Response(body=msgspec.json.encode(drawing), content_type="application/json")
        if drawing.report:
            response.enable_compression()
        return response

    async def _tap(self, request: web.Request) -> web.Response:
        tap = await self._read(request, Tap)
        if self._is_closing:
            raise web.HTTPServiceUnavailable
        if tap.secret:
            self._hosts_view.tap(tap)
            return web.Response(status=204)
        phone = self._phone(
            tap.token, address_of(request.transport), is_asked_for=tap.do is Do.JOIN
        )
        if not phone.allowance.take(self._loop.time()):
            raise web.HTTPTooManyRequests
        phone.tap(tap)
        return web.Response(status=204)

    async def _keepsake(self, request: web.Request) -> web.Response:
        sent = await self._read(request, Request)
        is_television = address_of(request.transport) in self._televisions
        if not (sent.secret or is_television or self._guests.with_token(sent.token)):
            raise web.HTTPForbidden(text="Sit down at the table first.")
        made = await self._keepsakes.made()
        if made is None:
            raise web.HTTPNotFound(text="No game has ended yet.")
        is_page = request.match_info["keepsake"] == "evening.html"
        return web.Response(body=made.page if is_page else made.transcripts)

    def _phone(self, token: str, address: str, *, is_asked_for: bool = False) -> Phone:
        if token not in self._phones:
            if self._is_closing:
                raise web.HTTPServiceUnavailable
            self._worry.cancel()
            self._make_room()
            forget = partial(self._forget, token)
            self._phones[token] = Phone(
                self._guests, address, token, forget, is_asked_for=is_asked_for
            )
        self._phones[token].heard_from()
        return self._phones[token]

    def _make_room(self) -> None:
        """Forget the oldest stranger from the busiest address, if there are too many."""
        strangers = [phone for phone in self._phones.values() if phone.is_stranger]
        if len(strangers) >= limits.MAX_STRANGERS:
            strangers[oldest_of_the_busiest([phone.address for phone in strangers])].end()

    def _forget(self, token: str) -> None:
        del self._phones[token]


def _static_files() -> dict[str, Traversable]:
    """The static files by URL path. They are listed up front, so no request can name another."""
    folder = files(__package__) / "static"
    found = {f"/{file.name}": file for file in folder.iterdir() if not file.name.endswith(".txt")}
    page = found.pop("/page.html")
    return found | {"/": page, ANY_VIEW: page, "/report.css": files(reports) / "page.css"}


async def _static(body: bytes, kind: str, request: web.Request) -> web.Response:
    return web.Response(body=body, headers={"Content-Type": kind})


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def _turning_away(screen: str, **values: object) -> web.HTTPException:
    drawing = Drawing(screen, render(screen, **values), is_final=True)
    text = msgspec.json.encode(drawing).decode()
    return web.HTTPUnauthorized(text=text, content_type="application/json")
