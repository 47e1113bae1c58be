"""#bounce: the classic red ball, one tick every 16 ms."""
