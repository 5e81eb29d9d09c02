"""The floor: bare asyncio with TLS, signatures and the host's fsync, and no game in it.

The mover signs 200 bytes. The host, in a process of its own, verifies them, signs, syncs and
sends. Four clients in this process each verify both signatures. The seats never sync.
"""

import asyncio
import multiprocessing
import os
import time
from multiprocessing.connection import Connection
from pathlib import Path

import msgpack
from nacl.signing import SigningKey

from fichead_net.net import tls

CLIENTS, WARM_UP = 4, 100
HOST_KEY, *SEAT_KEYS = (SigningKey(bytes([n]) * 32) for n in range(CLIENTS + 1))


def frame(body: bytes, key: SigningKey) -> bytes:
    payload = msgpack.packb([body, key.sign(body).signature])
    return len(payload).to_bytes(4) + payload


async def read_frame(reader: asyncio.StreamReader) -> list[bytes]:
    return msgpack.unpackb(await reader.readexactly(int.from_bytes(await reader.readexactly(4))))


def check_move(move: bytes, signature: bytes) -> None:
    SEAT_KEYS[msgpack.unpackb(move)["seat"]].verify_key.verify(move, signature)


def run_host(folder: Path, parent: Connection) -> None:
    log = os.open(folder / "floor.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    writers: list[asyncio.StreamWriter] = []

    async def handle(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writers.append(writer)
        writer.write(frame(b"welcome", HOST_KEY))
        while True:
            move, signature = await read_frame(reader)
            check_move(move, signature)
            data = frame(msgpack.packb([move, signature]), HOST_KEY)
            os.write(log, data)
            os.fsync(log)
            for each in writers:
                each.write(data)

    async def serve() -> None:
        context = tls.server_context(tls.new_certificate()[0], folder)
        server = await asyncio.start_server(handle, "127.0.0.1", 0, ssl=context)
        parent.send(server.sockets[0].getsockname()[1])
        await server.serve_forever()

    asyncio.run(serve())


async def moves(folder: Path, count: int, gap: float) -> list[float]:
    """Each move's milliseconds."""
    spawn = multiprocessing.get_context("spawn")
    receiver, sender = spawn.Pipe(duplex=False)
    host = spawn.Process(target=run_host, args=(folder, sender), daemon=True)
    host.start()
    port, links, samples = receiver.recv(), [], []
    for _ in range(CLIENTS):
        links.append(await asyncio.open_connection("127.0.0.1", port, ssl=tls.client_context()))
        await read_frame(links[-1][0])
    for number in range(WARM_UP + count):
        if gap and number >= WARM_UP:
            await asyncio.sleep(gap)
        seat, start = number % CLIENTS, time.perf_counter()
        move = msgpack.packb({"seat": seat, "n": number.to_bytes(4), "pad": bytes(179)})
        links[seat][1].write(frame(move, SEAT_KEYS[seat]))
        for reader, _ in links:
            record, signature = await read_frame(reader)
            HOST_KEY.verify_key.verify(record, signature)
            check_move(*msgpack.unpackb(record))
        samples.append(1000 * (time.perf_counter() - start))
    host.kill()
    for _, writer in links:
        writer.transport.abort()
    return samples[WARM_UP:]
