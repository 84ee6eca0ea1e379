"""The app on Windows. Each line of input is a string to type in its console, or None for Break."""

import ast
import ctypes
import msvcrt
import os
import sys
import threading
import time
from pathlib import Path

from textual.drivers import win32

from gorilla_tui.commands.console import on_close
from tests.gorilla_tui.sitter import make_app

KEY_EVENT = CTRL_BREAK_EVENT = 1


def type_in(console, text):
    keys, count = (win32.INPUT_RECORD * len(text))(), ctypes.c_ulong()
    for key, character in zip(keys, text, strict=True):
        key.EventType, press = KEY_EVENT, key.Event.KeyEvent
        press.bKeyDown, press.wRepeatCount, press.uChar.UnicodeChar = True, 1, character
    assert win32.KERNEL32.WriteConsoleInputW(console, keys, len(keys), ctypes.byref(count))
    while count.value:  # so that each line is read apart
        time.sleep(0.01)
        assert win32.KERNEL32.GetNumberOfConsoleInputEvents(console, ctypes.byref(count))


def obey(console, commands):
    for text in map(ast.literal_eval, commands):
        if text is None:
            ctypes.windll.kernelbase.CtrlRoutine(CTRL_BREAK_EVENT)  # as Windows delivers it
        else:
            type_in(console, text)


def main(home):
    commands = os.fdopen(os.dup(0))
    console = ctypes.c_void_p(msvcrt.get_osfhandle(os.open("CONIN$", os.O_RDWR)))
    win32.KERNEL32.SetStdHandle(win32.STD_INPUT_HANDLE, console)
    threading.Thread(target=obey, args=(console, commands), daemon=True).start()
    app = make_app(home, lambda intent: None, settings={})
    with on_close(lambda: None):
        app.run()
    return 130 if app.interrupted else app.return_code


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
