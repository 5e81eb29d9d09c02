"""`fichead record`. This raises OutputError."""

import json

import msgspec

from fichead_net.cli.console import Mode
from fichead_net.cli.wiring import default_name
from fichead_net.lines.meter import Meter
from fichead_net.lines.output import say, warn
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.home import data_folder
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.coaching import record


def run_record(mode: Mode) -> Stopped:
    """Progress goes to standard error, so that the output is the record alone."""
    meter = Meter(record.MEANWHILE, "Ctrl-C stops, and keeps what is done.", warn)
    home = data_folder()
    found = record.look(home, default_name(SettingsFile(home)), meter)
    if mode is Mode.JSON:
        say(json.dumps(msgspec.to_builtins(found)))
    else:
        say(*record.in_lines(found))
    return Stopped(Exit.DONE, "")
