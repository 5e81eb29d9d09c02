"""The full screen. Pages paint plain lists of pieces, and only `terminal` touches the device."""
