"""Why can't we see each other?"""
