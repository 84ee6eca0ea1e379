"""The real sockets, clock, thread and mDNS that a peer runs on."""
