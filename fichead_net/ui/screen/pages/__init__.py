"""One file to a page. A page paints from what it is given, and says what each key means."""
