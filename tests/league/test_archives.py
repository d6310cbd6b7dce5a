"""Zip files and links that are damaged, too large or unsafe."""

import stat
from io import BytesIO
from zipfile import ZipFile

import pytest

from crosstable import CrosstableError
from crosstable.sandbox.files import Executable
from tests.league.downloads import (
    GRADESCOPE,
    NEW,
    field,
    intake_of,
    with_mode,
    zipped,
)
from tests.league.leagues import write


def nested(times):
    return zipped({"in.zip": nested(times - 1)} if times > 1 else {"bot.py": NEW})


def with_password():
    content = bytearray(zipped({"bot.py": NEW}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def declaring_megabytes(size, names):
    """Sizes are judged before anything is read."""
    with ZipFile(saved := BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, NEW)
            archive.getinfo(name).file_size = size * 2**20
    return saved.getvalue()


def listing_again(name, times):
    """Much quicker to make than a file with so many members."""
    member, signature, rest = zipped({name: ""}).partition(b"PK\x01\x02")
    entry, closing, end = (signature + rest).partition(b"PK\x05\x06")
    return member + entry * times + closing + end[:8] + (len(entry) * times).to_bytes(4, "little") + end[12:]


@pytest.mark.parametrize(
    ("archive", "words"),
    [
        (declaring_megabytes(100, ["bot.py", "film"]), "more than 100 MB"),
        (zipped({"bot.py": NEW, "a/" * 2000 + "x": ""}), "folders are nested more than 24 deep"),
        (nested(4), "zip files are nested more than 3 deep"),
        (zipped({"bot.py": NEW, with_mode("peek", stat.S_IFLNK): "../ada"}), "peek is a link"),
        (listing_again(".git/object", 100_001), "more than 100,000 files"),
        (zipped({"bot.py": NEW, "x" * 60000: ""}), "too long for a disk"),
        (with_password(), "it has a password"),
        (zipped({"bot.py": NEW})[:-30], "Cannot open"),
    ],
    ids=["large", "deep", "nested", "link", "many hidden", "long name", "password", "cut short"],
)
def test_a_bad_archive_costs_only_its_student(tmp_path, archive, words):
    write(tmp_path, {"all.zip": zipped({"ada_101_9001_a.zip": nested(3), "bo_102_9002_b.zip": archive})})
    intake = intake_of(tmp_path / "all.zip")
    assert (list(field(intake)), len(intake.not_entered)) == (["ada"], 1)
    assert words in intake.not_entered[0]


@pytest.mark.slow
def test_so_does_one_with_too_many_files(tmp_path):
    many = zipped({f"{n}.py": "" for n in range(10_001)})
    test_a_bad_archive_costs_only_its_student(tmp_path, many, "more than 10,000 files")


def test_a_download_that_is_unusable_as_a_whole_is_refused(tmp_path):
    downloads = {
        "Cannot open": b"<html>Log in</html>",
        "more than 4,000 MB in all": declaring_megabytes(100, [f"{n}/bot.py" for n in range(41)]),
        "damaged": zipped(GRADESCOPE | {"submission_metadata.yml": "[" * 10**5}),
        "is damaged": zipped(GRADESCOPE | {"submission_metadata.yml": "a: [b"}),
    }
    for words, content in downloads.items():
        write(tmp_path, {"all.zip": content})
        with pytest.raises(CrosstableError, match=words):
            intake_of(tmp_path / "all.zip")


def test_a_link_on_disk_may_not_lead_out_of_its_folder(tmp_path):
    write(tmp_path / "class", {"ada/bot.py": NEW, "ada/data/2": "2", "bo/bot.py": NEW})
    (tmp_path / "class/ada/latest").symlink_to("data/2")
    (tmp_path / "class/bo/peek").symlink_to("../ada/bot.py")
    intake = intake_of(tmp_path / "class")
    assert field(intake) == {"ada": {"bot.py": NEW, "data/2": "2", "latest": "2"}}
    assert intake.not_entered == ["bo: peek is a link; hand in the file itself."]


def test_a_zip_keeps_run_bits_and_names_and_loses_its_environment(tmp_path):
    files = {
        "ZoXXX\\bot.py": NEW,
        with_mode("ZoXXX/engine", 0o755): "",
        "ZoXXX/env/pyvenv.cfg": "",
        with_mode("ZoXXX/env/bin/python", stat.S_IFLNK): "python3",
        "JosX/bot.py": NEW,
    }
    content = zipped(files).replace(b"ZoXXX", "Zoe\u0308".encode()).replace(b"JosX", "José".encode("cp437"))
    write(tmp_path, {"all.zip": content})
    jose, zoe = intake_of(tmp_path / "all.zip").entrants
    assert (jose.name, zoe.name) == ("José", "Zoë")
    assert {name: isinstance(each, Executable) for name, each in zoe.files.items()} == {
        "bot.py": False,
        "engine": True,
    }
