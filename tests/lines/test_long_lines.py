"""A line of input that is far too long."""

from fichead_net.lines.input import MAX_LINE


def test_it_is_refused_before_it_ends_and_the_next_is_read(start):
    me = start("me", "play", "--pace", 0, moves=0)
    me.next("turn")
    me.process.stdin.write(" " * 2 * MAX_LINE)
    me.process.stdin.flush()
    assert "longer than" in me.next("refused")["reason"]
    me.send("x" * 20_000_000)
    me.send("/say still here")
    assert me.next("chat")["text"] == "still here"
    assert len(me.all("refused")) == 1
