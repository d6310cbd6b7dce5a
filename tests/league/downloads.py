"""Making a course system's download, and reading it."""

import io
import zipfile

from crosstable.league.submissions import Intake, read_submissions
from tests.league.leagues import bot

OLD, NEW = bot(before="# old"), bot(before="# new")
HELPED = bot(before="import helper")
UUID = "0a1b2c3d-1111-4222-8333-abcdefabcdef"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def intake_of(path, entry=None):
    read_submissions(path, entry, intake := Intake())
    return intake


def field(intake):
    return {each.name: {path: data.decode() for path, data in each.files.items()} for each in intake.entrants}


def facts(intake, *names):
    return {each.name: tuple(getattr(each, name) for name in names) for each in intake.submissions}


METADATA = """---
submission_1:
  :submitters:
  - :name: Ada Lovelace
    :sid: 00123
    :email: al@example.org
  - :name: Bo Ray
    :sid:
  :created_at: 2026-10-05 09:00:00.123456000 Z
  :history:
  - :id: 7
submission_2:
  :submitters:
  - :name: Cy Ng
"""
GRADESCOPE = {"submission_metadata.yml": METADATA, "submission_1/bot.py": NEW}


def with_mode(name, mode):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = mode << 16
    return entry
