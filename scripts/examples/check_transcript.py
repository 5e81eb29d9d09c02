"""Check a transcript and print each hand's deck, top card first. Written from protocol/ alone.

Usage: python scripts/examples/check_transcript.py FILE

It checks the framing, the chain of records and every signature. In an open game it also checks
every revealed link, and follows each hand to learn which cards leave the pack. It does not check
the order of records, the shape of fields, seals, slips, the legality of moves, scores or winners.
So passing is weaker than a `fair` verdict from `fichead audit`.
"""

import hashlib
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgpack
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

Entry = dict[str, Any]
HEADERS: dict[bytes, int] = {b"fichead transcript 1\n": 1, b"fichead transcript 2\n": 2}
HEADER_SIZE: int = 21
LAST_RECORDS: tuple[str, ...] = ("end", "call-off")
MAX_BYTES: int = 8 << 20


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(f"failed: {problem}")


def labelled(label: str, data: bytes) -> bytes:
    return f"fichead/1/{label}\0".encode() + data


def digest(label: str, data: bytes) -> bytes:
    return hashlib.sha256(labelled(label, data)).digest()


def is_signed(key: bytes, label: str, data: bytes, signature: bytes) -> bool:
    try:  # libsodium, because OpenSSL accepts weak keys that the protocol refuses.
        VerifyKey(key).verify(labelled(label, data), signature)
    except CryptoError:
        return False
    return True


def verify(key: bytes, label: str, data: bytes, signature: bytes, where: str) -> None:
    require(is_signed(key, label, data, signature), f"{where} has a bad {label} signature")


def read_records(data: bytes) -> tuple[list[bytes], bytes]:
    """Check the framing. Return the whole records, and what is left if the file was cut short."""
    is_known = data[:HEADER_SIZE] in HEADERS and len(data) <= MAX_BYTES
    require(is_known, "not a transcript of format 1 or 2")
    records: list[bytes] = []
    rest = data[HEADER_SIZE:]
    while len(rest.rstrip().rstrip(b"\0")) >= 4:
        size, inverse = struct.unpack_from(">HH", rest)
        require(size ^ inverse == 0xFFFF, f"record {len(records)} has a damaged length")
        record = rest[4 : 4 + size]
        after = rest[4 + size :]
        runs_into_zeros = record.endswith(b"\0") and not after.strip(b"\0")
        if len(record) < size or (runs_into_zeros and is_zeroed(record, records)):
            break
        records.append(record)
        rest = after
    return records, rest.strip()


def is_zeroed(record: bytes, before: list[bytes]) -> bool:
    """Whether the zeros that end a file's last record are a power cut's, and not its own."""
    if not before:
        return record.endswith(b"\0\0")
    key = msgpack.unpackb(before[0][32:-64])["key"]

    def is_good(last: int) -> bool:
        return is_signed(key, "record", record[:-64], record[-64:-1] + bytes([last]))

    return not is_good(0) and (record.endswith(b"\0\0") or any(map(is_good, range(1, 17))))


def read_entries(records: list[bytes]) -> list[Entry]:
    """Check the chain and the signatures."""
    require(bool(records), "there is no opening record")
    table_id = digest("record-hash", records[0])
    head = bytes(32)
    entries: list[Entry] = []
    keys: list[bytes] = []  # By seat.
    for number, record in enumerate(records):
        where = f"record {number}"
        require(not entries or entries[-1]["type"] not in LAST_RECORDS, "a record follows the end")
        require(record[:32] == head, f"{where} breaks the chain, or is a slip saved after a fault")
        entry = msgpack.unpackb(record[32:-64])
        entries.append(entry)
        verify(entries[0]["key"], "record", record[:-64], record[-64:], where)
        if entry["type"] == "roster":
            for commit in entry["commits"]:
                commit["fields"] = msgpack.unpackb(commit["body"])
                keys.append(commit["fields"]["key"])
                verify(keys[-1], "commit", table_id + commit["body"], commit["signature"], where)
        elif entry["type"] in ("move", "aside"):
            signed = (head if entry["type"] == "move" else table_id) + entry["body"]
            verify(keys[entry["seat"]], entry["type"], signed, entry["signature"], where)
            entry["act"] = msgpack.unpackb(entry["body"])  # Now it reads like a stand-in's.
        head = digest("record-hash", record)
    require(entries[0]["type"] == "opening", "there is no opening record")
    return entries


def check_links(links: list[bytes | None], tips: list[bytes], k: int) -> None:
    for link, tip in zip(links, tips, strict=True):
        if link is not None:
            for _ in range(k + 1):
                link = digest("link", link)
            require(link == tip, f"a link of shuffle {k} does not lead to its tip")


def shuffled(pack: list[int], seed: bytes) -> list[int]:
    # This library takes the counter and the nonce as one 16-byte value.
    stream = Cipher(algorithms.ChaCha20(seed, bytes(16)), None).encryptor()
    deck = list(pack)
    for i in range(len(deck) - 1, 0, -1):
        word = limit = 2**32 - 2**32 % (i + 1)
        while word >= limit:  # The highest words would favour the low places.
            word = int.from_bytes(stream.update(bytes(4)), "little")
        j = word % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def first_dealer(deck: list[int], tied: list[int]) -> int:
    while 1 < len(tied) <= len(deck):
        ranks = [card // 4 for card in deck[: len(tied)]]
        deck = deck[len(tied) :]
        tied = [seat for seat, rank in zip(tied, ranks, strict=True) if rank == max(ranks)]
    return tied[0]


def scorers(deck: list[int], order: list[int], size: int, moves: list[Entry]) -> dict[int, int]:
    """Follow a hand. Return each scoring seat's card, in the order that they are shown."""
    n = len(order)
    leader = order[0]
    held = {seat: set(deck[i : size * n : n]) for i, seat in enumerate(order)}
    stock = deck[size * n :]
    played = 0
    best: list[int] = []
    for move in moves:
        seat = move["seat"]
        cards = move["act"]["cards"]
        require(held[seat] >= set(cards), f"seat {seat} gave up a card that it did not hold")
        held[seat] -= set(cards)
        if move["act"]["type"] == "discard":
            held[seat] |= {stock.pop(0) for _ in cards}
            continue
        ranks = sorted(card // 4 for card in cards)
        if played % n == 0 or all(a >= b for a, b in zip(ranks, best, strict=True)):
            best = ranks
            leader = seat
        played += 1
    require(all(len(cards) == 1 for cards in held.values()), "a hand closed before its last trick")
    start = order.index(leader)
    shown = {seat: held[seat].pop() for seat in order[start:] + order[:start]}
    return {seat: card for seat, card in shown.items() if card // 4 == max(shown.values()) // 4}


def decks(table_id: bytes, entries: list[Entry]) -> Iterator[list[int]]:
    """Check an open game's links, and yield the deck of each closed hand."""
    pack = list(range(52))
    seed = bytes(32)
    k = -1  # The shuffle's number.
    wanted = 7  # The next hand's size.
    dealer = 0
    least = 5 if "five-card-minimum" in entries[0]["rules"] else 0
    tips: list[bytes] = [commit["fields"]["tip"] for e in entries[1:2] for commit in e["commits"]]
    live: dict[int, int] = dict.fromkeys(range(len(tips)), 0)  # Each live seat's score.
    links: list[bytes | None] = []
    moves: list[Entry] = []
    leaving: set[int] = set()
    for entry in entries:
        kind = entry["type"]
        if kind in ("draw", "shuffle"):
            k += 1
            links = entry["links"]
            moves = []
            check_links(links, tips, k)
        elif kind in ("move", "stand-in"):
            moves.append(entry)
        elif kind in ("drop", "aside"):  # An open game's only aside is a resignation.
            leaving.add(entry["seat"])
        if kind not in ("draw", "close"):
            continue  # Only these two reveal the table's link, and so the deck.
        check_links([entry["link"]], [entries[0]["tip"]], k)
        parts = b"".join(b"\0" if link is None else b"\1" + link for link in links)
        material = bytes([k]) + seed + entry["link"] + parts
        seed = HKDF(SHA256(), 32, table_id, labelled("seed", b"")).derive(material)
        deck = shuffled(pack, seed)
        if kind == "draw":
            dealer = first_dealer(deck, list(live))
            continue
        sealed = [move["act"] for move in moves if move["act"]["type"] == "discard"]
        for act, opened in zip(sealed, entry["discards"], strict=True):
            act["cards"] = opened["cards"]
        order = [seat for seat in live if seat > dealer] + [seat for seat in live if seat <= dealer]
        size = min(max(wanted, least), len(pack) // len(order))
        for seat, card in scorers(deck, order, size, moves).items():
            dealer = seat
            wanted = 11 if card >= 48 else min(card // 4 + 2, 10)  # The card's points.
            live[seat] += wanted
            pack.remove(card)
        live = {seat: score for seat, score in live.items() if score < 22 and seat not in leaving}
        yield deck


def on_trust(entries: list[Entry]) -> list[int]:
    """The seats for which the table acted, with no signature of theirs."""
    resigned: set[int] = set()
    seats: set[int] = set()
    is_open = entries[0]["deal"] == "open"
    for entry in entries:
        kind = entry["type"]
        if kind == "aside" and entry["act"]["type"] == "resign":
            resigned.add(entry["seat"])
        is_the_tables = kind in ("stand-in", "drop", "hold", "fold", "forfeit")
        if is_the_tables and not (is_open and entry["seat"] in resigned):
            seats.add(entry["seat"])
    return sorted(seats)


def main() -> None:
    require(len(sys.argv) == 2, "usage: check_transcript.py FILE")
    try:
        with Path(sys.argv[1]).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        records, torn = read_records(data)
        entries = read_entries(records)
        version = HEADERS[data[:HEADER_SIZE]]
        require(entries[0]["format"] == version, "the header is of another format than the game")
        table_id = digest("record-hash", records[0])
        finished = entries[-1]["type"] in LAST_RECORDS
        require(not (finished and torn.strip(b"\0")), "bytes follow the end record")
        passed = "blind game: checked only the chain and signatures"
        if entries[0]["deal"] != "blind":
            passed = "open game: checked the chain, signatures and links"
            for number, deck in enumerate(decks(table_id, entries), 1):
                print(f"hand {number}:", *("23456789TJQKA"[c // 4] + "CDHS"[c % 4] for c in deck))
        if seats := on_trust(entries):
            passed += f"; the table acted for seats {seats}"
        if entries[-1]["type"] == "call-off":
            passed += "; the game was called off"
    except OSError as error:
        sys.exit(f"failed: {error}")
    except (ValueError, LookupError, TypeError, ZeroDivisionError) as error:
        sys.exit(f"failed: a record is malformed ({type(error).__name__})")
    if torn:
        passed += "; the file was cut short"
    print(passed if finished else f"{passed}; the game is unfinished")


if __name__ == "__main__":
    main()
