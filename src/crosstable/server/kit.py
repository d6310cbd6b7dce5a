"""What the hall hands out: the workshop's runtime and editor, and Crosstable itself as it is installed."""

import asyncio
import gzip
import hashlib
import io
from base64 import urlsafe_b64encode
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile, ZipInfo

from crosstable.server.network.addresses import HallUrl
from crosstable.web.manual import manual_files

PACKAGE = Path(__file__).parents[1]
NOT_FOR_BROWSERS = ("cli/", "manual/", "server/", "store/", "web/")
_VENDOR = "web/vendor/"
_VENDORED = {"pyodide/pyodide.asm.wasm": "Python for browsers (Pyodide)", "ace/ace.js": "the editor (Ace)"}

_INSTALLED = distribution("crosstable")
_RELEASE = f"crosstable-{_INSTALLED.version}"
WHEEL_NAME = f"{_RELEASE}-py3-none-any.whl"
_WHEEL_TAGS = b"Wheel-Version: 1.0\nGenerator: crosstable\nRoot-Is-Purelib: true\nTag: py3-none-any\n"

_thread = ThreadPoolExecutor(1, "kit")


class Download:
    """A file in memory, which is compressed once, when that is first asked for."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self.sha256 = hashlib.sha256(content).hexdigest()

    async def compressed(self) -> bytes:
        return await asyncio.shield(asyncio.wrap_future(self._compressing))

    @cached_property
    def _compressing(self) -> Future[bytes]:
        return _thread.submit(gzip.compress, self.content, 6)


class Kit:
    """The downloads, made from the package in this folder.

    A browser finds `files` under the path `base`, which changes whenever one of them does. `missing` is None,
    or says what the install could not fetch, and what to do.
    """

    def __init__(self, package: Path) -> None:
        paths = {path.relative_to(package).as_posix(): path for path in package.rglob("*")}
        own = {
            name: path.read_bytes()
            for name, path in sorted(paths.items())
            if "__pycache__" not in name and path.is_file()
        }
        vendored = [name for name in own if name.startswith(_VENDOR)]
        self.files = {name.removeprefix(_VENDOR): Download(own.pop(name)) for name in vendored}
        self.files["crosstable.zip"] = _wheel(
            {name: content for name, content in own.items() if not name.startswith(NOT_FOR_BROWSERS)}
        )
        self.wheel = _wheel(own | {f"manual/{name}": content for name, content in manual_files().items()})
        stamp = hashlib.sha256("".join(name + each.sha256 for name, each in self.files.items()).encode())
        self.base = f"/kit/{stamp.hexdigest()[:16]}/"
        lacking = " and ".join(what for name, what in _VENDORED.items() if name not in self.files)
        self.missing = (
            f"This hall was installed without {lacking}, which the install fetches from npm. Whoever runs "
            "the hall should repeat its `pip install` with `--force-reinstall --no-deps --no-cache-dir`, "
            "where the internet can be reached, and start the hall again."
            if lacking
            else None
        )


def _wheel(package: dict[str, bytes]) -> Download:
    """Undated and uncompressed, so that every server of a hall makes the same bytes."""
    info = f"{_RELEASE}.dist-info"
    files = {f"crosstable/{name}": content for name, content in package.items()}
    for name in ("METADATA", "entry_points.txt"):
        files[f"{info}/{name}"] = (_INSTALLED.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL_TAGS
    record = "".join(
        f'"{name}",sha256={urlsafe_b64encode(hashlib.sha256(content).digest()).decode()[:-1]},{len(content)}\n'
        for name, content in files.items()
    )
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    return Download(buffer.getvalue())


@cache
def _loading() -> Future[Kit]:
    return _thread.submit(Kit, PACKAGE)


async def load_kit() -> Kit:
    """It is made once, off the event loop."""
    return await asyncio.shield(asyncio.wrap_future(_loading()))


async def install_command(url: HallUrl) -> str:
    wheel = f"{url}/kit/{WHEEL_NAME}"
    if url.for_programs == url:
        return f"pip install {wheel}"
    # pip cannot check the hall's own certificate, so it checks the file instead.
    pinned = f"{wheel}#sha256={(await load_kit()).wheel.sha256}"
    return f'pip install --trusted-host {urlsplit(url).netloc} "{pinned}"'
