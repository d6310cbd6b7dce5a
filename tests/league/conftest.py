import pytest

from tests.league.downloads import intake_of, zipped
from tests.league.leagues import write


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["unpacked", "zip", "zipped folder"])
def read(request, tmp_path):
    def read(files, name="class", entry=None):
        if request.param == "unpacked":
            write(tmp_path / name, files)
            return intake_of(tmp_path / name, entry)
        if request.param == "zipped folder":
            files = {
                f"{top}/{path}": each for top in (name, f"__MACOSX/{name}") for path, each in files.items()
            }
        write(tmp_path, {f"{name}.zip": zipped(files)})
        return intake_of(tmp_path / f"{name}.zip", entry)

    return read
