"""One file to a page. A page paints what it is given, and says what each key means."""
