"""An address as a person types it: HOST or HOST:PORT."""

import re

from gorilla_tui.text.language import _
from net.model.table import Endpoint
from net.runtime.tcp import DEFAULT_PORT

_NAME = re.compile(r"[A-Za-z0-9_-]{1,63}(\.[A-Za-z0-9_-]{1,63})*\.?")


def parse_address(text: str) -> Endpoint:
    host, colon, port = text.strip().partition(":")
    numbers = host.split(".")
    if all(number.isdecimal() for number in numbers):
        valid = host.isascii() and len(numbers) == 4 and all(int(n[:9]) < 256 for n in numbers)
        host = ".".join(str(int(n[:9])) for n in numbers)  # some systems read 010 as octal
    else:
        valid = bool(_NAME.fullmatch(host)) and ":" not in port
    if not valid:
        message = _("{text} is not an address. One looks like 192.168.1.20 or 192.168.1.20:47475.")
        raise ValueError(message.format(text=repr(text[:60])))
    if colon and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        message = _("{text} is not a port: a port is a number from 1 to 65535.")
        raise ValueError(message.format(text=repr(port[:60])))
    return host, int(port) if colon else DEFAULT_PORT


def format_address(host: str, port: int) -> str:
    return host if port == DEFAULT_PORT else f"{host}:{port}"
