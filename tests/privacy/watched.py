"""Run as `sitecustomize`: notes each address that Python turns to, and refuses any but loopback."""

import json
import os
import sys

SWITCHES = {"onnxruntime": "ORT_DISABLE_TELEMETRY", "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY"}
_log = os.open(os.environ["CONNECTIONS_LOG"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def _note(*facts):
    os.write(_log, json.dumps(facts, default=str).encode() + b"\n")


def _watch(event, arguments):
    if event == "import" and arguments[0] in SWITCHES:  # their native code is beyond this hook
        _note("telemetry off", arguments[0], os.environ.get(SWITCHES[arguments[0]]))
    elif event in {"socket.connect", "socket.sendto", "socket.sendmsg"} and isinstance(arguments[1], tuple):
        _allow_only_loopback(*arguments[1][:2])
    elif event == "socket.getaddrinfo":
        _allow_only_loopback(*arguments[:2])
    elif event in {"socket.gethostbyname", "socket.gethostbyaddr"}:
        _allow_only_loopback(arguments[0], None)


def _allow_only_loopback(host, port):
    _note("address", host, port)
    if host != "127.0.0.1":
        raise ConnectionRefusedError(host)


sys.addaudithook(_watch)
