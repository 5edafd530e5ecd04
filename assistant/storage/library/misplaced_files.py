"""Finds library files that were put where the library does not look, so that the page can name them."""

from pathlib import Path

from assistant.catalogue import GameCatalogue
from assistant.storage.library.folder import files_by_id, has_text_suffix
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import kind_of_file, read_limited

# The program's own folders, in the data folder or in one of the library's.
_PROGRAM_FOLDERS = {"backups", "deleted", "pictures", "unsaved", "versions"}
_MAX_DEPTH, _MAX_LISTED = 3, 20


def find_misplaced_files(data_dir: Path, games: GameCatalogue) -> list[str]:
    """Returns a line for each misplaced file in the data folder, which says where it belongs."""
    library = [known for name in games.library_folders() if (known := data_dir / name).is_dir()]
    lines = []
    for folder in _folders_in(data_dir, _MAX_DEPTH):
        if any(folder.samefile(known) for known in library):
            continue
        for path in files_by_id(folder).values():
            if has_text_suffix(path.name) and (cause := _where_it_belongs(path, games)):
                lines.append(f"{path.relative_to(data_dir)}: {cause}")
            if len(lines) == _MAX_LISTED:
                return lines
    return lines


def _folders_in(folder: Path, depth: int) -> list[Path]:
    inner = sorted(folder.glob("[!.]*/")) if depth else []
    wanted = (sub for sub in inner if sub.name not in _PROGRAM_FOLDERS)
    return [folder, *(each for sub in wanted for each in _folders_in(sub, depth - 1))]


def _where_it_belongs(path: Path, games: GameCatalogue) -> str | None:
    """Says where a misplaced file belongs, or returns None if it does not look like a library file."""
    try:
        kind = kind_of_file(read_limited(path), path.name, games)
    except BadFile:
        is_toml = ".toml" in path.name.lower()
        return "is not in one of the library’s folders, so use Import files" if is_toml else None
    return f"is a {kind.word} file, so move it to the folder “{kind.folder}”, or use Import files"
