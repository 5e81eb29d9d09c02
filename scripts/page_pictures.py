"""Take the README's pictures of the page, from a simulated game. It needs chromium.

.venv/bin/python -m scripts.page_pictures
"""

import io
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.browsers import LAPTOP, PHONE, PHONES, Handset, chromium
from tests.support.gallery import FRIENDS, Easel, gallery
from tests.support.programs import Program

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "party.png"
GAP = 24  # pixels


def main() -> None:
    phones, televisions = gallery(FRIENDS)
    with TemporaryDirectory() as home, chromium() as browser:
        os.environ["FICHEAD_DISCOVERY"] = "off"
        host = Program(home, "host", *PHONES, "--stay")
        try:
            url = host.next("listening")["phone_url"]
            shots = []
            for size, drawing in [
                (LAPTOP, televisions["television turn"]),
                (PHONE, phones["turn"]),
            ]:
                screen = Handset(browser, url, size, color_scheme="dark", reduced_motion="reduce")
                Easel(screen).show(drawing)
                if size == PHONE:
                    screen.has_turn()
                    screen.page.locator("#hand button:not(.barred)").last.tap()
                shots.append(Image.open(io.BytesIO(screen.page.screenshot())))
        finally:
            host.kill()
    television, phone = shots
    phone = phone.resize((phone.width * television.height // phone.height, television.height))
    both = Image.new("RGBA", (television.width + GAP + phone.width, television.height))
    both.paste(television)
    both.paste(phone, (television.width + GAP, 0))
    both.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
