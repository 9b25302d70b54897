"""A whole archive as a folder: each log as `ID.koikoi`, and the rest in `archive.json`."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from koikoi_net.errors import VERDICT_CODES, Exit, Failure
from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.text import quoted
from replay_server.archive import times
from replay_server.archive.checking import Checked, check_for_archive
from replay_server.archive.query import MATCH_ID
from replay_server.archive.store import Archive
from replay_server.errors import Damaged, Refusal

MANIFEST = "archive.json"
# A release that knows only the first format refuses the second, and so lists nothing by mistake.
_ALL_LISTED, _WITH_UNLISTED = 1, 2
# Every release refuses this one, which stands in the folder until the export is whole.
_UNFINISHED = "unfinished"
_SUFFIX = ".koikoi"
# A cursor holds no time before 1970, and Python writes none after 9999.
_TIMES = range(times.from_text("9999-12-31"))


class Manifest(NamedTuple):
    uploaded: dict[str, int]  # times by match id
    removed: dict[str, int]
    unlisted: set[str]


class Imported(NamedTuple):
    """What became of one file."""

    path: Path
    outcome: str  # "added", "known", "removed" or "refused"
    reason: str = ""
    code: Exit = Exit.DONE


def export_archive(archive: Archive, folder: Path) -> tuple[Manifest, list[str]]:
    """What was written, and the ids of the matches that are too damaged to be.

    Safe while servers run.
    """
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise Failure(f"the folder {folder} is not empty", "export to a new folder", Exit.USAGE)
    _write_manifest(folder, {"format": _UNFINISHED})
    uploaded, unlisted, damaged = {}, set(), []
    for match_id in archive.ids():
        try:
            time, is_unlisted = archive.upload_of(match_id)
            if is_unlisted:
                unlisted.add(match_id)
            (folder / f"{match_id}{_SUFFIX}").write_bytes(archive.log(match_id))
            uploaded[match_id] = time
        except Refusal as refusal:
            if refusal.status != 410:  # Otherwise it was removed just now.
                damaged.append(match_id)
    manifest = Manifest(uploaded, archive.removals(), unlisted)
    written: dict[str, object] = {"format": _WITH_UNLISTED if unlisted else _ALL_LISTED}
    for part, by_id in (("uploaded", manifest.uploaded), ("removed", manifest.removed)):
        written[part] = {match_id: times.to_text(time) for match_id, time in by_id.items()}
    if unlisted:
        written["unlisted"] = sorted(unlisted)
    _write_manifest(folder, written)
    return manifest, damaged


def _write_manifest(folder: Path, written: dict[str, object]) -> None:
    """Any part of it is refused as unreadable, so only its absence could list a match."""
    with (folder / MANIFEST).open("w") as file:
        file.write(json.dumps(written, indent=1) + "\n")
        file.flush()
        os.fsync(file.fileno())


def read_manifest(folder: Path) -> Manifest | None:
    """None for a plain folder of logs."""
    if not folder.is_dir():
        hint = "give a folder that `export` wrote, or any folder of .koikoi files"
        raise Failure(f"{folder} is not a folder", hint, Exit.UNREADABLE)
    path = folder / MANIFEST
    if not path.is_file():
        return None
    try:
        written = json.loads(path.read_bytes())
        form = written.get("format") if isinstance(written, dict) else None
        if form == _UNFINISHED:
            hint = "export again, to a new folder; this one does not say which matches are unlisted"
            raise Failure(f"the export in {folder} was not finished", hint, Exit.INCOMPLETE)
        if form not in (_ALL_LISTED, _WITH_UNLISTED):
            raise ValueError(f"it is not a manifest of format {_ALL_LISTED} or {_WITH_UNLISTED}")
        uploaded, removed = (
            _read_times(written.get(part), part) for part in ("uploaded", "removed")
        )
        unlisted = written.get("unlisted", [] if form == _ALL_LISTED else None)
        return Manifest(uploaded, removed, _read_ids(unlisted))
    except (ValueError, RecursionError) as error:
        hint = "export again; without that file, times and removals are lost and all is listed"
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Failure(f"cannot read {path}: {cause}", hint, Exit.UNREADABLE) from None


def log_paths(folder: Path, manifest: Manifest) -> list[Path]:
    """The logs that are there, and those that the manifest says should be."""
    expected = {folder / f"{match_id}{_SUFFIX}" for match_id in manifest.uploaded}
    return sorted(expected | {path for path in folder.iterdir() if path.suffix == _SUFFIX})


def import_log(archive: Archive, path: Path, manifest: Manifest) -> Imported:
    """A file is verified exactly as an upload is."""
    if not path.is_file():
        return Imported(path, "refused", "it is missing, or not a file", Exit.UNREADABLE)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_LOG + 1)
        if not (stored := archive.recognise(data)):
            checked = check_for_archive(data)
            if not isinstance(checked, Checked):
                return Imported(
                    path, "refused", checked["reason"], VERDICT_CODES[checked["verdict"]]
                )
            uploaded, unlisted = manifest.uploaded.get(checked.id), checked.id in manifest.unlisted
            stored = archive.add(checked, data, uploaded, unlisted=unlisted)
        if stored.id in manifest.unlisted and not stored.unlisted:
            archive.unlist(stored.id)
    except OSError as error:
        return Imported(path, "refused", error.strerror or str(error), Exit.UNREADABLE)
    except Refusal as refusal:
        if refusal.status == 410:
            return Imported(path, "removed")
        code = Exit.LOCAL if isinstance(refusal, Damaged) else Exit.INVALID
        return Imported(path, "refused", refusal.message, code)
    return Imported(path, "added" if stored.is_new else "known")


def _read_ids(written: object) -> set[str]:
    if not isinstance(written, list):
        raise ValueError("it has no list named unlisted")
    return set(map(_read_id, written))


def _read_id(match_id: object) -> str:
    if not isinstance(match_id, str) or not MATCH_ID.fullmatch(match_id):
        raise ValueError(f"{quoted(match_id)} is not a match id")
    return match_id


def _read_times(written: object, part: str) -> dict[str, int]:
    if not isinstance(written, dict):
        raise ValueError(f"it has no table named {part}")
    read = {}
    for match_id, text in written.items():
        _read_id(match_id)
        if not isinstance(text, str) or (time := times.from_text(text)) not in _TIMES:
            raise ValueError(f"{quoted(text)} is not a time since 1970")
        read[match_id] = time
    return read
