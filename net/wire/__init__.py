"""Messages, and the connections that carry them. No real socket is opened here."""
