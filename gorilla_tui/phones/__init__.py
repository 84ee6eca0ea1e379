"""A laptop's phones: who each is, and the peer that plays for it. Nothing here speaks HTTP."""
