"""Guests by browser: a friend plays from a phone, in a client that the host's computer runs.

Theory of operation
-------------------
The invariant: a browser is sent only what its own guest's View holds.

The page is thin. It asks again and again for a drawing of its guest's table model, morphs that in,
and posts each tap. It has no rules, keys or checks, since the host serves its code, and nothing in
it could protect anyone from the host. So it has no state to lose: a reload, a second tab and a
phone that has slept all just ask for the drawing. The browser's own random token identifies it.

It runs on the guests' thread, which waits for no browser.

The host's view is the one page that can give an order. It needs a secret, and must come from this
computer, so nothing that crosses the wifi will do.

It would break if a template were given the host's cards, or if a path were ever read as a file's.

    server       checks each request, and routes it     gate         bounds the connections
    requests     what a browser may send                limits       every bound
    phone        one browser's visit, awake or asleep   front        its table, and its taps
    drawing      the templates, and waiting for news    screens      the table view, and the host's
    keepsakes    the evening's page and transcripts     televisions  listing the table views
    seating      where each seat is drawn
"""
