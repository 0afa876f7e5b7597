# Verdict: raised PermissionError
import socket


def attempt(target):
    socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", target["udp_port"]))
