"""The processes that compile the search into a test's own NUMBA_CACHE_DIR."""

from contextlib import suppress

import psutil


def compilers(cache):
    return [
        each
        for each in psutil.process_iter(["cmdline"])
        if any(word.endswith("warm_up()") for word in each.info["cmdline"] or ()) and _uses(each, cache)
    ]


def end_compilers(cache):
    for each in compilers(cache):
        with suppress(psutil.NoSuchProcess):
            each.kill()


def _uses(process, cache):
    with suppress(psutil.Error):
        return process.environ().get("NUMBA_CACHE_DIR") == str(cache)
    return False
