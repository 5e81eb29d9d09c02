"""What mail, editors and sync tools make of a file, known by how it then begins."""

from base64 import b64encode
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

_ASK_AGAIN = "Ask for it again, inside a zip file, and unzip that."
_AS_TEXT = f"it was saved as text, which damaged it. {_ASK_AGAIN}"
_NOT_FETCHED = "If a sync tool holds it, let that finish. Otherwise ask for another copy."


def mishap(header: bytes, data: bytes) -> str | None:
    r"""Why `data` does not begin with `header`, and the way out. None if there is no telling.

    >>> mishap(b"fichead transcript 1\n", b"PK\x03\x04...")
    'it is a zip file. Unzip it, and use the file inside.'
    """
    if not data:
        return f"it is empty. {_NOT_FETCHED}"
    if header.startswith(data.rstrip(b"\0")):
        return f"it was cut short before its first line was written. {_NOT_FETCHED}"
    line = header.rstrip()
    if data.startswith(b"<") and b"html" in data[:20].lower():
        return "it is a web page, such as a report or a download page. Use the game's own file."
    beginnings = {
        line + b"\r": f"its line endings were changed on the way, which damaged it. {_ASK_AGAIN}",
        BOM_UTF8 + line: _AS_TEXT,
        BOM_UTF16_LE + line.decode().encode("utf-16-le"): _AS_TEXT,
        BOM_UTF16_BE + line.decode().encode("utf-16-be"): _AS_TEXT,
        b64encode(line[:6]): "it is still encoded for mail. Save the attachment from the message.",
        b"PK\3\4": "it is a zip file. Unzip it, and use the file inside.",
        b"\x1f\x8b": "it is compressed with gzip. Unpack it, and use the file inside.",
        b"\0\5\x16\7": "it is a note that macOS keeps beside a file. Use the one without the ._",
        b"bplist": f"it looks like iCloud's placeholder for a file. {_NOT_FETCHED}",
    }
    return next((cause for start, cause in beginnings.items() if data.startswith(start)), None)
