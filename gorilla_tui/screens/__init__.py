"""One module a screen. Each draws itself on a canvas and lists its keys."""
