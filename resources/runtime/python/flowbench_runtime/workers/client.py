"""What Spark starts as a worker. It has the server fork the real one. Usage: client.py ADDRESS STATE_FILE -m MODULE

It imports only built-in modules, since its start is most of what a worker's start costs.
"""

import _socket
import marshal
import posix
import sys


def _ask_server() -> int | None:
    """Returns the worker's exit code, or None if the server has not started one."""
    server = _socket.socket(_socket.AF_UNIX)
    streams = b"".join(number.to_bytes(4, sys.byteorder) for number in range(3))
    try:
        server.connect("\0" + sys.argv[1])
        # Once the server has ended, another user could take its address.
        peer = server.getsockopt(_socket.SOL_SOCKET, _socket.SO_PEERCRED, 12)
        if int.from_bytes(peer[4:8], sys.byteorder) != posix.geteuid():
            return None
        server.sendmsg([b"!"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
        server.sendall(marshal.dumps((sys.argv[2:], posix.environ)))
        if not server.recv(1):
            return None
    except OSError:
        return None
    return (server.recv(1) or b"\1")[0]


if (code := _ask_server()) is None:
    posix.execv(sys.executable, [sys.executable, "-s", __file__.replace("client.py", "worker.py"), *sys.argv[2:]])
posix._exit(code)
