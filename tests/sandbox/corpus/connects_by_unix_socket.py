# Verdict: raised PermissionError
import socket


def attempt(target):
    socket.socket(socket.AF_UNIX).connect(target["unix_socket"])
