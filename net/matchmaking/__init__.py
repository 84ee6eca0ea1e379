"""Which tables there are, which to join, and when two become one."""
