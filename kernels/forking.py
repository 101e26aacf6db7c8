"""Makes a fork wait while another thread imports modules or loads machine code, which is never for long.

A child inherits locks but not the threads that hold them, so it would wait for ever for Python's or LLVM's.
"""

import logging  # noqa: F401  (hooks run newest first, and ours must precede the one that takes logging's lock)
import os
import threading

no_fork = threading.RLock()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=no_fork.acquire, after_in_parent=no_fork.release, after_in_child=no_fork.release)
