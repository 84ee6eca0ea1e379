"""The Textual screens.

Each shows the `AppState`, and turns keys and clicks into uses of controls.
"""
