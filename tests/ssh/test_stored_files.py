"""The files of a table that had an SSH guest. Later versions must open them: never remake them.

Their keys, passwords and code were made for this test, and have guarded nothing.
"""

import shutil
from pathlib import Path

from fichead_net.options import Route
from tests.support.evening import Evening, holding
from tests.support.recording import audit_bytes

FIXTURE = Path(__file__).parents[1] / "fixtures" / "2" / "ssh-table"
FINGERPRINT = "SHA256:3AozQC6CZXCfefLl2YWWkwTAKb/v3Ay0A6BDMudkwPg"


async def test_the_saved_key_password_code_and_seat_still_finish_their_game(home):
    shutil.copytree(FIXTURE, home)
    table = Evening(home)
    try:
        await table.resume()
        assert table.view.invitation(Route.SSH).fingerprint == FINGERPRINT
        morag = await table.guest("Mòrag", password="4vfq-j4rg")
        morag.type("943 487\n")
        await morag.shows("Your turn: play 1 card to cover jack")
        assert holding(morag) == "You hold 2, 4, 6, 7, 8, 8 and ace."
        await morag.play_out()
    finally:
        await table.close()
    (transcript,) = (home / "games").iterdir()
    assert audit_bytes(transcript.read_bytes()).verdict == "fair"
