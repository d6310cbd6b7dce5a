"""The files of a sandboxed bot that lies among other things, as it does for `play` and `check`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from crosstable.players.bot_files import command_in, paths_in, portable_command, with_what_it_names
from crosstable.players.loading import command_of, split_file
from crosstable.players.processes.commands import read_command
from crosstable.sandbox.files import temporary_folder, unpack


def needs_a_folder(typed: str, folder: str | None) -> bool:
    """Whether it is a command or a Python file that a copy of the `folder` would not hold as typed."""
    if command_of(typed) is not None:
        return folder is None
    named = split_file(typed)
    return named is not None and (folder is None or named[0].is_absolute() or ".." in named[0].parts)


@contextmanager
def folder_of_its_own(typed: str, folder: str | None, rivals: Sequence[object]) -> Iterator[tuple[str, str]]:
    """The bot as it is typed there, and a temporary folder with the bot's file and whatever that names."""
    apart = paths_in(rivals)
    with temporary_folder() as copy:
        if (command := command_of(typed)) is not None:
            portable, files = portable_command(read_command(command), apart)
            unpack(files, copy)
            yield command_in(copy, portable, files), str(copy)
        else:
            path, class_name = split_file(typed) or (Path(typed), None)
            unpack(with_what_it_names(Path(folder or "", path), rivals=apart), copy)
            yield f"{path.name}:{class_name}" if class_name else path.name, str(copy)
