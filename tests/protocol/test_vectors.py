"""The data in protocol/vectors, and the examples that were written from the specification."""

import json
import re
import subprocess
import sys
import unicodedata
from functools import cache
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from fichead_net.fairness.commitments import chain, is_link, seal
from fichead_net.fairness.keys import SigningKey, digest, is_signed
from fichead_net.fairness.locks import Locks, are_points, face_up, held_link
from fichead_net.fairness.password import KeyAgreement, Proofs
from fichead_net.fairness.shuffle import mark, next_seed, shuffled
from fichead_net.reports import data
from fichead_net.rules.cards import PACK
from fichead_net.text import BadNameError, tidy_name
from fichead_net.transcript import entries
from fichead_net.wire import messages
from tests.support.recording import audit_bytes

ROOT = Path(__file__).parents[2]
VECTORS = ROOT / "protocol" / "vectors"
GAMES = {"open": "open.json", "rough": "rough.json", "blind": "blind-game.json"}
GAMES |= {name: f"{name}.json" for name in ("stacked", "forfeit", "challenge")}
GAMES |= {
    f"format-2/{name}": f"format-2/{name}.json"
    for name in ("called-off", "open", "absent", "leavers", "chosen", "hosted")
}


def load(name):
    def plain(value):
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, list):
            return tuple(map(plain, value))
        is_hex = isinstance(value, str) and re.fullmatch("([0-9a-f]{2}){3,}", value)
        return bytes.fromhex(value) if is_hex else value

    return plain(json.loads((VECTORS / name).read_text(encoding="utf-8")))


@cache
def specification():
    return "".join(page.read_text(encoding="utf-8") for page in VECTORS.parent.glob("*.md"))


def example(name, *arguments):
    command = [sys.executable, ROOT / "scripts" / "examples" / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_hashes_signatures_chains_seals_and_marks():
    vectors = load("shuffle.json")
    hashed, signed, links = vectors["hash"], vectors["signature"], vectors["chain"]["links"]
    assert digest(hashed["label"], hashed["data"]) == hashed["digest"]
    key = SigningKey(signed["private_seed"])
    assert (key.public, key.sign(signed["label"], signed["data"])) == (
        signed["key"],
        signed["signature"],
    )
    assert chain(links[-1]) == links
    assert is_link(links[0], 0, vectors["chain"]["tip"])
    assert seal(vectors["seal"]["salt"], vectors["seal"]["cards"]) == vectors["seal"]["seal"]
    assert mark(vectors["mark"]["record_hash"]) == vectors["mark"]["mark"]


@pytest.mark.parametrize("vector", load("shuffle.json")["shuffles"], ids=lambda v: v["shuffle"])
def test_seeds_and_decks(vector):
    inputs = (
        vector[name] for name in ("table_id", "shuffle", "seed_before", "links", "table_link")
    )
    assert next_seed(*inputs) == vector["seed"]
    assert shuffled(vector["pack"], vector["seed"]) == vector["deck"]


def test_points_and_locks():
    vector = load("blind.json")["locks"]
    locks = Locks(vector["table_id"], vector["link"], len(vector["pack"]))
    assert face_up(PACK) == load("blind.json")["points"]
    assert (locks.order, tuple(locks.keys)) == (vector["order"], vector["place_keys"])
    assert locks.first_round(face_up(vector["pack"])) == vector["first_round"]
    assert locks.second_round(vector["first_round"]) == vector["second_round"]


def test_a_cards_point_is_what_the_formula_gives():
    p, a = 2**255 - 19, 486662
    d = -121665 * pow(121666, -1, p)

    def doubled(x, y):
        dxxyy = d * x * x * y * y
        return 2 * x * y * pow(1 + dxxyy, -1, p) % p, (y * y + x * x) * pow(1 - dxxyy, -1, p) % p

    for card, published in enumerate(load("blind.json")["points"]):
        sign, r = divmod(int.from_bytes(digest("card", bytes([card])), "little"), 2**255)
        u = -a * pow(1 + 2 * r * r, -1, p)
        if pow(u**3 + a * u * u + u, (p - 1) // 2, p) != 1:
            u = -u - a
        y = (u - 1) * pow(u + 1, -1, p) % p
        xx = (y * y - 1) * pow(d * y * y + 1, -1, p) % p
        x = pow(xx, (p + 3) // 8, p)
        x = x if x * x % p == xx else x * pow(2, (p - 1) // 4, p) % p
        x, y = doubled(*doubled(*doubled(x if x % 2 == sign else p - x, y)))
        assert (y + (x % 2 << 255)).to_bytes(32, "little") == published


@pytest.mark.parametrize("vector", json.loads((VECTORS / "names.json").read_bytes()))
def test_names_are_tidied(vector):
    try:
        tidied = tidy_name(vector["given"])
    except BadNameError:
        tidied = None
    assert tidied == vector["tidied"]


@pytest.mark.parametrize("vector", json.loads((VECTORS / "endings.json").read_bytes()))
def test_the_ways_that_a_file_can_end(vector):
    whole = (VECTORS / "format-2" / "open.fichead").read_bytes()
    ended = whole[: len(whole) - vector["cut"]] + bytes.fromhex(vector["tail"])
    report = data.as_json(audit_bytes(ended.replace(b" 2\n", b" %d\n" % vector["format"], 1)))
    found = report["verdict"], report["fingerprint"], report["game"]["winners"]
    assert found == (vector["verdict"], vector["fingerprint"], vector["winners"])


def test_a_password_is_stripped_of_just_what_the_specification_says():
    stripped = {code for code in range(0x3001) if not chr(code).strip()}
    spaces = {code for code in range(0x3001) if unicodedata.category(chr(code)).startswith("Z")}
    assert stripped == {*range(0x09, 0x0E), *range(0x1C, 0x20), 0x85, *spaces}
    messages = {
        KeyAgreement(word, bytes(32), lambda size: bytes([7]) * size, table=False).message
        for word in ("sesame", "\x1f sesame\u3000")
    }
    assert len(messages) == 1


def test_no_signature_is_good_under_a_small_order_key():
    forged = load("small-order.json")["signatures"]
    assert [is_signed(**one) for one in forged] == [False] * 8


def test_no_point_outside_the_prime_order_group_is_let_into_a_pack():
    vectors = load("small-order.json")
    points = vectors["small_order_points"] + vectors["marked_cards"]
    assert [are_points((point,)) for point in points] == [False] * 15


def test_the_password_exchange():
    vector = load("password.json")
    for scalar, table, mine, theirs in (
        ("x", False, "guess", "answer"),
        ("y", True, "answer", "guess"),
    ):
        random = vector[scalar][::-1]
        side = KeyAgreement(
            vector["password"],
            vector["certificate_hash"],
            lambda n, r=random: r.rjust(n, b"\0"),
            table=table,
        )
        assert side.message == vector[mine]
        assert side.finish(vector[theirs]) == Proofs(vector["table_proof"], vector["guest_proof"])


@pytest.mark.parametrize("game", GAMES)
def test_whole_transcripts(game):
    report = data.report(audit_bytes((VECTORS / f"{game}.fichead").read_bytes()))
    ours = json.loads(report)
    published = json.loads((VECTORS / GAMES[game]).read_text(encoding="utf-8"))
    ours["game"] = {field: ours["game"][field] for field in published["game"]}  # it may gain more
    assert ours == published


def test_a_held_seats_link():
    vector = load("format-2/held.json")
    link = vector.pop("link")
    assert held_link(**vector) == link


@pytest.mark.parametrize("name", ["wire.json", "wire-blind.json"])
def test_wire_messages(name):
    samples = json.loads((VECTORS / name).read_text(encoding="utf-8"))
    assert {sample["from"] for sample in samples} == {"guest", "table"}
    for sample in samples:
        read = messages.read_up if sample["from"] == "guest" else messages.read_down
        message = msgspec.to_builtins(read(bytes.fromhex(sample["bytes"])), builtin_types=(bytes,))
        assert json.loads(json.dumps(message, default=bytes.hex)) == sample["decoded"]


@pytest.mark.parametrize("kind", get_args(entries.Entry | entries.Act | entries.Declaration))
def test_each_signed_type_has_a_row_in_the_specification_with_all_its_fields(kind):
    words = {f"`{word}`" for word in (kind.__struct_config__.tag, *kind.__struct_fields__)}
    rows = [line for line in specification().splitlines() if line.startswith("|")]
    assert any(all(word in row for word in words) for row in rows)


@pytest.mark.parametrize("kind", get_args(messages.Up | messages.Down))
def test_each_message_and_its_fields_are_named_in_the_specification(kind):
    for word in (kind.__struct_config__.tag, *kind.__struct_fields__):
        assert f"`{word}`" in specification()


@pytest.mark.parametrize("game", ["open", "rough", "format-2/open", "format-2/called-off"])
def test_the_example_auditor_rebuilds_the_decks(game):
    hands = json.loads((VECTORS / GAMES[game]).read_text(encoding="utf-8"))["game"]["hands"]
    result = example("check_transcript.py", VECTORS / f"{game}.fichead")
    assert result.returncode == 0
    assert result.stdout.splitlines()[:-1] == [
        f"hand {h['number']}: {' '.join(h['deck'])}" for h in hands
    ]


@pytest.mark.parametrize(
    ("game", "words"),
    [("absent", "the table acted for seats [1]"), ("called-off", "the game was called off")],
)
def test_the_example_auditor_says_what_leaves_a_game_unproven(game, words):
    result = example("check_transcript.py", VECTORS / "format-2" / f"{game}.fichead")
    assert (result.returncode, words in result.stdout) == (0, True)


def test_the_example_auditor_refuses_an_altered_file(tmp_path):
    altered = bytearray((VECTORS / "open.fichead").read_bytes())
    altered[len(altered) // 2] ^= 1
    (tmp_path / "altered").write_bytes(altered)
    result = example("check_transcript.py", tmp_path / "altered")
    assert result.returncode == 1
    assert re.fullmatch(
        r"failed: record \d+ (has a bad record signature|breaks .*)\n", result.stderr
    )


@pytest.mark.parametrize(("lost", "tail"), [(0, b"\r\n"), (40, bytes(40))], ids=["space", "zeros"])
def test_the_example_auditor_passes_over_white_space_and_a_zeroed_end(tmp_path, lost, tail):
    data = (VECTORS / "open.fichead").read_bytes()
    (tmp_path / "game").write_bytes(data[: len(data) - lost] + tail)
    result = example("check_transcript.py", tmp_path / "game")
    assert result.returncode == 0
    assert ("cut short" in result.stdout) is bool(lost)


@pytest.mark.slow
def test_the_example_bot_plays_a_game():
    result = example("json_bot.py", "play", "--bots", "1")
    assert result.returncode == 0
    assert result.stdout.startswith("Winners: ")
