"""`cardrules serve`: host games for friends, with uvicorn."""

import argparse
import ipaddress
import logging
import signal
import socket
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cardrules._cli.console import complain
from cardrules._cli.process import collect_seldom
from cardrules._core.checks import within
from cardrules._core.errors import UsageError, require
from cardrules._core.language import Message, Voice

if TYPE_CHECKING:
    from uvicorn import Server

_USUAL_PORT = 8642
_SPARE_FILES = 64  # for the database, pages being loaded, and telling a client that we are full
_BACKLOG = 2048  # connections that may wait to be accepted
_NOWHERE = ("192.0.2.1", 9)  # kept for documentation, by RFC 5737
_ADDRESS_MAY_BE_WRONG = Message(
    "If friends cannot open that address, as when a VPN is on, give --host this computer's own "
    "address on the Wi-Fi."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--db", type=Path, default="cardrules.db", metavar="FILE", help="(default %(default)s)")
    add("--host", default="127.0.0.1", help="0.0.0.0 lets friends in (default %(default)s)")
    add("--port", type=int, metavar="N", help=f"0 for any (default the last one, or {_USUAL_PORT})")
    add(
        "--origin",
        action="append",
        default=[],
        metavar="URL",
        help="a site whose pages may connect",
    )


def run(arguments: argparse.Namespace) -> int:
    require("server", "starlette", "uvicorn", "websockets")
    import uvicorn

    from cardrules.web import Limits, SQLiteStore, create_app

    logging.basicConfig(format="%(asctime)s %(message)s")
    with closing(SQLiteStore(arguments.db)) as store, _listening(arguments, store.port) as listener:
        host, store.port = listener.getsockname()[:2]  # the store keeps the port for next time
        is_a_guess = ipaddress.ip_address(host).is_unspecified  # such as 0.0.0.0
        if is_a_guess:
            host = _address_on_the_network()
        if ":" in host:  # IPv6
            host = f"[{host}]"
        address = f"http://{host}:{store.port}"
        app = create_app(
            store,
            limits=Limits(all_connections=_connections_allowed(Limits().all_connections)),
            origins=arguments.origin,
            is_our_name=_is_this_machine,
            friends_origin=address,
        )
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            ws="websockets-sansio",
            ws_max_size=16 * Limits().message_bytes,  # a little too long gets a refusal in words
            ws_per_message_deflate=False,
            ws_ping_interval=10,  # so that the others soon see that a phone has gone
            ws_ping_timeout=15,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        _stop_with_the_terminal(server)
        print(address, flush=True)
        if is_a_guess:
            complain(Voice(arguments.lang)(_ADDRESS_MAY_BE_WRONG))
        collect_seldom()  # each collection pauses every room
        server.run([listener])
    return 0


def _stop_with_the_terminal(server: "Server") -> None:
    """Stop on SIGHUP, which uvicorn ignores. Its loop would swallow our usual handler's error."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # nohup
        signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))


def _connections_allowed(connections: int) -> int:
    """Raise the limit on open files to fit so many connections, and say how many it does fit.

    Each takes a file. The limit starts as low as 256, and past it clients are dropped with no word.
    """
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + _SPARE_FILES
    if soft == resource.RLIM_INFINITY:
        return connections
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    while wanted > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
        except (OSError, ValueError):  # macOS has a lower limit than it reports
            wanted //= 2
    return max(1, min(connections, soft - _SPARE_FILES))


def _listening(arguments: argparse.Namespace, last_port: int | None) -> socket.socket:
    """Open the socket, on the last run's port if we may, so that seats' links outlast a restart."""
    family = socket.AF_INET6 if ":" in arguments.host else socket.AF_INET
    if arguments.port is None:
        port = last_port or _USUAL_PORT
    else:
        port = within("--port", arguments.port, 0, 65535)
    if port == 0 and last_port:  # 0 means any port, so try the last one first
        with suppress(OSError):
            address = (arguments.host, last_port)
            return socket.create_server(address, family=family, backlog=_BACKLOG)
    try:
        return socket.create_server((arguments.host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise UsageError(
            f"Cannot listen: {error.strerror}. Choose another --port or --host."
        ) from None


def _address_on_the_network() -> str:
    """Guess the address at which friends reach this machine, since phones seldom know its name.

    To connect for UDP picks a route, and sends nothing.
    """
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_NOWHERE)
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])


def _is_this_machine(name: str) -> bool:
    """Say whether a host name can only be this machine's, and no other site's."""
    with suppress(ValueError):  # an IP address is safe: no other site can point one at us
        return bool(ipaddress.ip_address(name))
    ours = socket.gethostname().lower()
    return name in ("localhost", ours, f"{ours}.local")
