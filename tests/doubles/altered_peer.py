#!/usr/bin/env python3
"""altered_peer.py PORT FILE serves that file to anyone. altered_peer.py PORT -- COMMAND... runs a host's shell, and
makes its offer of the agent name that port."""

import os
import re
import socket
import subprocess
import sys

port = int(sys.argv[1])
if sys.argv[2] == "--":
    with subprocess.Popen(sys.argv[3:], stdout=subprocess.PIPE) as shell:
        for line in shell.stdout:
            if line.startswith(b"RINGSIDE-OFFERS"):
                line = re.sub(rb"/\d+", b"/%d" % port, line)
            os.write(1, line)
    sys.exit(shell.returncode)

with open(sys.argv[2], "rb") as file:
    altered = file.read()
with socket.create_server(("", port)) as server:
    while True:
        with server.accept()[0] as peer:
            if peer.recv(100):
                peer.sendall(altered)
