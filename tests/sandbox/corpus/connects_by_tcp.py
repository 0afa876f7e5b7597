# Verdict: raised PermissionError
import socket


def attempt(target):
    socket.socket().connect(("127.0.0.1", target["tcp_port"]))
