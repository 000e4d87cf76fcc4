"""slow_link.py HOST PORT: a ProxyCommand that holds every byte for 100 ms in each direction."""

import os
import queue
import socket
import sys
import threading
import time

link = socket.create_connection((sys.argv[1], int(sys.argv[2])))


def carry(read, write):
    held = queue.Queue()

    def deliver():
        while (item := held.get())[1]:
            time.sleep(max(0, item[0] - time.monotonic()))
            write(item[1])
        os._exit(0)

    threading.Thread(target=deliver).start()
    while data := read():
        held.put((time.monotonic() + 0.1, data))
    held.put((0, b""))


threading.Thread(target=carry, args=(lambda: os.read(0, 65536), link.sendall)).start()
carry(lambda: link.recv(65536), lambda data: (sys.stdout.buffer.write(data), sys.stdout.buffer.flush()))
