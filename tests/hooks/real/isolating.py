"""Inside a new network namespace: bring loopback up, hand a listening socket back, and become the program.

python isolating.py DESCRIPTOR PORT PROGRAM [ARGUMENT...]
"""

import fcntl
import os
import socket
import struct
import sys

SET_FLAGS, UP = 0x8914, 1

if __name__ == "__main__":
    descriptor, port, *command = sys.argv[1:]
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SET_FLAGS, struct.pack("16sH22x", b"lo", UP))
    with socket.socket(fileno=int(descriptor)) as parent, socket.create_server(("127.0.0.1", int(port))) as listener:
        socket.send_fds(parent, [b"listening"], [listener.fileno()])
    os.execv(command[0], command)
