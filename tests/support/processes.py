"""Looking at processes, any of which may end between two looks."""

from contextlib import suppress

import psutil


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def descendants(pid=None):
    """The living ones, parents first, and by default of this process. Each has its `info` of that moment."""
    found = []
    for each in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            each.info = each.as_dict(["cmdline", "name", "nice", "ppid", "status"])
            if each.info["status"] != psutil.STATUS_ZOMBIE:
                found.append(each)
    return found
