"""Parses and formats an address as a person types it: HOST or HOST:PORT, or a URL with either."""

import re
import unicodedata
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address

from gorilla_tui.text.language import _
from net.model.fields import DEFAULT_PORT, Endpoint

_LINK = r"(?i)([a-z]+://)?(?P<address>[^/]*)(/\S*)?"
_NAME = r"[A-Za-z0-9_-]{1,63}(\.[A-Za-z0-9_-]{1,63})*\.?"
_NUMBERS = r"[0-9.]*"
_LEADING_ZEROS = r"\b0+(?=[0-9])"


def parse_ipv4(text: str) -> IPv4Address:
    """Parse an IPv4 address, or raise `ValueError`.

    Leading zeros are ignored, so 010 is ten, although some systems would read it as octal.
    """
    return IPv4Address(re.sub(_LEADING_ZEROS, "", text.strip().removesuffix(".")))


def parse_address(text: str) -> Endpoint:
    """Return the host and the port, or raise a `ValueError` whose message is for the player."""
    # An East Asian keyboard types full-width digits and dots, and a French keypad types a comma
    # instead of a dot.
    plain = unicodedata.normalize("NFKC", text).replace("。", ".").replace(",", ".").strip()
    address = link["address"] if (link := re.fullmatch(_LINK, plain)) else plain
    typed, colon, port = (part.strip() for part in address.partition(":"))
    if _is_ipv6(address):
        message = _("{text} is an IPv6 address. The game needs IPv4, such as 192.168.1.20.")
        raise ValueError(message.format(text=repr(text[:60])))
    if (host := _parse_host(typed)) is None or ":" in port:
        message = _("{text} is not an address. One looks like 192.168.1.20 or 192.168.1.20:47475.")
        raise ValueError(message.format(text=repr(text[:60])))
    if colon and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        message = _("{text} is not a port: a port is a number from 1 to 65535.")
        raise ValueError(message.format(text=repr(port[:60])))
    return host, int(port) if colon else DEFAULT_PORT


def _parse_host(text: str) -> str | None:
    with suppress(ValueError):
        return str(parse_ipv4(text))
    return text if re.fullmatch(_NAME, text) and not re.fullmatch(_NUMBERS, text) else None


def _is_ipv6(address: str) -> bool:
    try:
        IPv6Address(address.removeprefix("[").partition("]")[0])
    except ValueError:
        return False
    return True


def format_address(host: str, port: int) -> str:
    return host if port == DEFAULT_PORT else f"{host}:{port}"
