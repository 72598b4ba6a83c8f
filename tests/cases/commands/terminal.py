"""Runs a command on a terminal of 60 columns, and prints what it wrote there with each escape as "^[" and each return as "^M"."""

import fcntl
import os
import struct
import sys
import termios

ours, theirs = os.openpty()
fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 60, 0, 0))
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ,
                        file_actions=[(os.POSIX_SPAWN_DUP2, theirs, 1), (os.POSIX_SPAWN_DUP2, theirs, 2)])
os.close(theirs)
written = b""
try:
    while more := os.read(ours, 65536):
        written += more
except OSError:  # how Linux says that the command has closed the terminal
    pass
sys.stdout.buffer.write(written.replace(b"\r\n", b"\n").replace(b"\r", b"^M").replace(b"\033", b"^["))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
