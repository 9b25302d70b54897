"""The route over TCP: a host's port, perhaps forwarded by the router, and a guest who dials it."""

import errno
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from ipaddress import ip_address

import trio

from koikoi_net.language import _
from koikoi_net.transport.addresses import Endpoint, parse_endpoint
from koikoi_net.transport.causes import system_cause
from koikoi_net.transport.errors import CannotListen, Unreachable
from koikoi_net.transport.interfaces import usable_interfaces
from koikoi_net.transport.routes import Door, Interface, Port
from koikoi_net.transport.strangers import Strangers
from koikoi_net.transport.streams import Notice, Serve
from koikoi_net.transport.tasks import task_group

# A firewall that drops packets says nothing, and the system would go on trying for minutes.
CONNECT_LIMIT = 8.0


async def listen(
    route: Port, serve: Serve, notice: Notice, task_status: trio.TaskStatus[Door]
) -> None:
    strangers = Strangers()

    async def accept_from(listener: trio.SocketListener) -> None:
        while True:
            try:
                tasks.start_soon(handle, await listener.accept())
            except OSError:
                await trio.sleep(0.1)  # out of files or memory, until some connection ends

    async def handle(stream: trio.SocketStream) -> None:
        address = ""
        with suppress(OSError):
            address = stream.socket.getpeername()[0]
        with stream.socket, strangers.admit(address) as proved:
            await serve(stream, proved)

    async with AsyncExitStack() as stack:
        listeners = await bind(route.bind, route.port)
        for listener in listeners:
            stack.callback(listener.socket.close)
        route = replace(route, port=listeners[0].socket.getsockname()[1])
        door = door_of(route, listeners)
        if route.open_port:
            from koikoi_net.transport.port_mapping import open_port  # slow to load

            public = await stack.enter_async_context(open_port(route.port, notice))
            inside = Interface(str(door.address), _("this network"))
            door = Door(door.routes, Endpoint(*public), (inside,))
        task_status.started(door)
        async with task_group() as tasks:
            for listener in listeners:
                tasks.start_soon(accept_from, listener)


async def bind(host: str | None, port: int) -> list[trio.SocketListener]:
    try:
        listeners = await trio.open_tcp_listeners(port, host=host)
        ports = [listener.socket.getsockname()[1] for listener in listeners]
        if len(set(ports)) > 1:
            # Port 0 gave IPv4 and IPv6 a port each, and the invite has room for one.
            for listener in listeners:
                listener.socket.close()
            listeners = await trio.open_tcp_listeners(ports[0], host=host)
    except (socket.gaierror, UnicodeError):
        message = _("cannot listen on {host}: it is not an address")
        raise CannotListen(message.format(host=host)) from None
    except OSError as error:
        message = {
            errno.EADDRINUSE: _("port {port} is already in use"),
            errno.EADDRNOTAVAIL: _("{host} is not an address of this machine"),
            errno.EACCES: _("this user may not listen on port {port}"),
        }.get(error.errno or 0, _("cannot listen on port {port}: {cause}"))
        raise CannotListen(
            message.format(host=host, port=port, cause=system_cause(error))
        ) from None
    return listeners


def door_of(route: Port, listeners: list[trio.SocketListener]) -> Door:
    if route.advertise:
        return Door((route,), parse_endpoint(route.advertise, route.port))
    bound = [ip_address(listener.socket.getsockname()[0]) for listener in listeners]
    interfaces = [Interface(str(address), "") for address in bound]
    if bound[0].is_unspecified:
        interfaces = usable_interfaces({address.version for address in bound})
    others = (Interface(str(Endpoint(host, route.port)), name) for host, name in interfaces[1:])
    return Door((route,), Endpoint(interfaces[0].address, route.port), tuple(others))


@asynccontextmanager
async def dial(endpoint: Endpoint) -> AsyncIterator[trio.abc.Stream]:
    stream = await _connect(endpoint)
    with stream.socket:
        yield stream


async def _connect(endpoint: Endpoint) -> trio.SocketStream:
    message = _("nothing answers at {address}")
    try:
        with trio.move_on_after(CONNECT_LIMIT):
            return await trio.open_tcp_stream(endpoint.host, endpoint.port)
    except socket.gaierror:
        message = _("the name {host} cannot be looked up")
    except OSError as error:
        causes = getattr(error.__cause__, "exceptions", [error.__cause__])
        if any(isinstance(cause, ConnectionRefusedError) for cause in causes):
            message = _("nobody is listening at {address}")
        else:
            message = _("there is no route to {address} from here")
    raise Unreachable(message.format(host=endpoint.host, address=endpoint))
