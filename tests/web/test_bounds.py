"""What the phone server refuses, and the limits in docs/phones.md."""

import asyncio
import errno
import logging
import mimetypes
import re
import secrets
import ssl
from pathlib import Path

import pytest

from fichead_net.hosting import guests
from fichead_net.options import Route
from fichead_net.web import limits, server
from fichead_net.wire.limits import GUESS_RATE, Rate
from tests.support.evening import PATIENCE
from tests.support.phones import Page, in_a_game, phones_on


@pytest.fixture
async def page(evening):
    return Page(await phones_on(evening))


async def status_of(page, path="/", method="GET", **options):
    async with page.session.request(method, path, **options) as response:
        return response.status


async def answer_to(port, data):
    """All that is sent back, until the server hangs up."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(data)
    try:
        return await asyncio.wait_for(reader.read(), PATIENCE)
    except ConnectionError:
        return b""
    finally:
        writer.close()


async def test_the_first_load_is_small_has_the_right_types_and_needs_no_internet(page, monkeypatch):
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")  # as Windows' registry may
    await page.shows("Your name")
    size = len(page.raw[0])
    kinds = {"": "text/html", ".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
    static = (Path(server.__file__).parent / "static").iterdir()
    paths = [f"/{file.name}" for file in static if file.suffix not in (".html", ".txt")]
    for path in ["/", "/report.css", *paths]:
        async with page.session.get(path) as response:
            body = (await response.read()).decode("latin-1")
        size += len(body)
        assert response.content_type == kinds.get(Path(path).suffix, "image/svg+xml")
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert not re.search(r"https?://(?!www\.w3\.org)", body)
    assert size < 150_000


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example:PORT"},
        {"Host": "127.0.0.1.evil.example:PORT"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
async def test_another_sites_host_or_origin_is_forbidden(page, headers):
    headers = {name: value.replace("PORT", str(page.port)) for name, value in headers.items()}
    assert await status_of(page, headers=headers) == 403
    assert (
        await status_of(page, "/poll", "POST", headers=headers, json={"token": page.token}) == 403
    )


async def test_no_path_is_a_file_of_the_hosts(page):
    for path in ("/../pyproject.toml", "/static/page.js", "/%2e%2e/server.py", "//etc/passwd"):
        request = f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1:{page.port}\r\n\r\n"
        assert b" 404 " in await answer_to(page.port, request.encode())


async def test_a_stranger_from_afar_is_refused_and_the_host_is_told(evening, monkeypatch):
    monkeypatch.setattr(server, "is_near", lambda address: False)
    table = await phones_on(evening)
    assert await status_of(Page(table)) == 403
    await table.shows("a table with a password would let them in")


async def test_the_password_is_a_made_up_one_and_guards_everything(evening):
    table = await phones_on(evening, password="secret")
    password = table.view.invitation(Route.PHONE).password
    await Page(table).shows("This table has a password")
    await Page(table, table_view=True).shows("This table has a password")
    wrong = Page(table, password="secret")
    wrong.was_typed = True
    await wrong.shows("That is not the password")
    for path in ("/games.zip", "/evening.html"):
        assert (await wrong.post(path))[0].status == 401
    assert password.encode() not in b"".join(wrong.raw)
    bob = await Page(table, password=f" {password.upper()}").sit()
    for _ in range(GUESS_RATE.burst):
        await wrong.post("/poll")
    await Page(table, password=password).shows("too many wrong passwords")
    await bob.tap("say", text="still here")
    await bob.shows("still here")


async def test_bad_requests_are_refused_at_once_and_are_not_logged(page, caplog):
    caplog.set_level(logging.INFO)
    big = b"x" * (limits.MAX_BODY + 1)
    assert await status_of(page, "/tap", "POST", data=big) == 413
    for body in (b"", b"\xff", b"[" * 4000, b'{"token": "x"}', b'{"token": "\\ud800"}'):
        assert await status_of(page, "/poll", "POST", data=body) == 400
    assert b" 400 " in await answer_to(page.port, b"GET / HTTP/1.1\r\nX: " + b"x" * 9000)
    assert b" 400 " in await answer_to(page.port, b"nonsense\r\n\r\n")
    with pytest.raises(OSError):  # a browser that tries https first
        await asyncio.open_connection("127.0.0.1", page.port, ssl=ssl.create_default_context())
    assert [one for one in caplog.records if not one.name.startswith("wakepy")] == []


async def test_a_request_that_never_ends_is_cut_off(evening, monkeypatch):
    monkeypatch.setattr(limits, "TIME_TO_SEND", 0.2)
    port = (await phones_on(evening)).view.invitation(Route.PHONE).port
    head = f"POST /tap HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: 9\r\n".encode()
    assert await answer_to(port, b"") == await answer_to(port, head) == b""
    assert b" 400 " in await answer_to(port, head + b"\r\n{")


async def test_a_flood_is_refused(evening, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_RATE", Rate(5, 0.001))
    page = Page(await phones_on(evening))
    assert [await status_of(page) for _ in range(6)][-1] == 429


async def test_a_game_goes_on_beside_too_many_connections_that_never_read(evening, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 8)
    _, bob = await in_a_game(evening)
    request = f"GET /page.css HTTP/1.1\r\nHost: 127.0.0.1:{bob.port}\r\n\r\n".encode()
    idle = [await asyncio.open_connection("127.0.0.1", bob.port) for _ in range(12)]
    assert await asyncio.wait_for(idle[0][0].read(), limits.TIME_TO_SEND / 2) == b""
    idle[-1][1].write(request * 100)
    assert await bob.move()
    for _, writer in idle:
        writer.close()


async def test_strangers_give_way_and_a_seated_guest_does_not(evening):
    _, bob = await in_a_game(evening)
    for _ in range(2 * limits.MAX_STRANGERS):
        await bob.post("/poll", token=secrets.token_hex(16))
    assert await bob.move()
    assert "You are back" not in bob.text


async def test_one_guest_too_many_is_told_so(evening, monkeypatch):
    monkeypatch.setattr(guests, "MAX_SEATED", 1)
    table = await phones_on(evening)
    await Page(table).sit()
    col = Page(table)
    await col.answer("Your name", "Col")
    await col.shows("all the 1 guests it can run")


async def test_a_flood_of_taps_is_refused_before_it_reaches_the_table(evening, monkeypatch):
    monkeypatch.setattr(limits, "TAP_RATE", Rate(2, 0.001))
    bob = await Page(await phones_on(evening)).sit()
    await bob.tap("say", text="one")
    response, _ = await bob.post("/tap", id="0" * 32, do="say", text="two")
    assert response.status == 429


async def test_a_connection_that_is_reset_at_once_is_just_closed_on_macos(page, monkeypatch):
    def refuse(transport):
        raise OSError(errno.EINVAL, "Invalid argument")

    await page.shows("Your name")
    monkeypatch.setattr("aiohttp.web_protocol.tcp_keepalive", refuse)
    reader, writer = await asyncio.open_connection("127.0.0.1", page.port)
    assert await asyncio.wait_for(reader.read(), limits.TIME_TO_SEND / 2) == b""
    writer.close()
