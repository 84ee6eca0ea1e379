"""The messages, and the connections over which they are sent. No real socket is opened here."""
