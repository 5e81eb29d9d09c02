"""The code on the host's terminal, read back from its cells as a camera would see them."""

import os

import pytest
import zxingcpp
from PIL import Image, ImageColor, ImageDraw

from tests.support.programs import LOOPBACK, Screen

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

CELL = (8, 18)  # pixels, of which the top 2 are line spacing that no glyph fills
LIGHT, DARK = ("#202020", "#fafafa"), ("#d0d0d0", "#101018")


def scanned(screen, theme):
    width, height = CELL
    image = Image.new("RGB", (width * screen.columns, height * screen.lines))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            colours = [colour(cell.fg, theme[0]), colour(cell.bg, theme[1])]
            ink, ground = reversed(colours) if cell.reverse else colours
            left, top = x * width, y * height
            draw.rectangle([left, top, left + width - 1, top + height - 1], ground)
            if cell.data == "▄":
                draw.rectangle([left, top + 10, left + width - 1, top + height - 1], ink)
    return [code.text for code in zxingcpp.read_barcodes(image)]


def colour(name, default):
    if name == "default":
        return default
    return name if name in ImageColor.colormap else f"#{name}".replace("#bright", "")


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"PYTHONIOENCODING": "latin-1"}], ids=str)
def test_a_terminal_that_could_not_draw_one_that_scans_gives_the_address_alone(start, env):
    host = start("host", "party", *LOOPBACK, "--phone-port", 0, kind=Screen, env=env)
    host.shows("By phone: +http")
    host.shows("esc menu")
    assert "▄" not in host.text and "camera" not in host.text


@pytest.mark.parametrize(
    "env", [{}, {"PROMPT_TOOLKIT_COLOR_DEPTH": "DEPTH_4_BIT"}], ids=["256", "16"]
)
def test_it_fits_80_by_24_in_the_lobby_and_in_a_game_on_any_theme(start, env):
    options = ["--phones", "--phone-port", 0, "--password", "x", "--bots", 1, "--name", "Ann"]
    host = start("host", "host", *LOOPBACK, *options, kind=Screen, env=env)
    address = host.shows(r"By phone: (\S+)")[1]
    password = host.shows(r"Phone password: (\S+)")[1]
    host.shows("esc menu")
    for theme in (LIGHT, DARK):
        assert scanned(host.screen, theme) == [f"{address}/#{password}"]
    host.press("enter").shows("Your turn")
    host.press("esc").shows("Show the code for phones")
    host.press("down", "down", "down", "enter").shows("any key back")
    assert scanned(host.screen, DARK) == [f"{address}/#{password}"]


@pytest.mark.slow
def test_plain_mode_and_json_give_the_address(start):
    options = [*LOOPBACK, "--phones", "--phone-port", 0, "--name", "Ann"]
    listening = start("json", "host", *options, "--password", "x").next("listening")
    address, _, password = listening["phone_url"].partition("/#")
    assert listening["table_view_url"] == f"{address}/table#{password}"
    start("plain", "host", *options, "--plain", kind=Screen).shows("phone open: http://127.0.0.1:")
