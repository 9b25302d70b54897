"""What each `koikoi-server` command does and prints."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from koikoi_net.errors import Exit, Failure, worst
from koikoi_net.safe_text import printable
from koikoi_net.text import quoted
from replay_server.archive import database, transfer
from replay_server.archive.query import MATCH_ID, id_in
from replay_server.archive.store import Archive
from replay_server.errors import Damaged, Refusal
from replay_server.settings import Settings
from replay_server.web import serving

# Damaged matches in one line of error.
_NAMED = 5


def serve(settings: Settings) -> None:
    with _archive(settings, create=True, quota=settings.quota) as archive:
        serving.serve(settings, archive)


def remove(settings: Settings, match: str, force: bool) -> None:
    match_id = id_in(match) or ""
    if not MATCH_ID.fullmatch(match_id):
        hint = "give the 16 hex digits of its id, or its link"
        raise Failure(f"{quoted(match)} does not name a match", hint, Exit.USAGE)
    with _archive(settings, create=False) as archive:
        try:
            players = printable(" and ".join(archive.summary(match_id)["players"]))
            done = f"Removed match {match_id}, between {players}."
        except Damaged:
            done = f"Removed match {match_id}."
        except Refusal as refusal:
            if refusal.status == 404 and not force:
                hint = "check the id and --database, or bar it in advance with --force"
                raise Failure(f"the archive has no match {match_id}", hint, Exit.USAGE) from None
            done = f"Match {match_id} is not in the archive."
        is_deleted = archive.remove(match_id)
        print(f"{done} It cannot be uploaded again.")
        _erase(archive, is_deleted)


def export(settings: Settings, folder: Path) -> None:
    with _archive(settings, create=False) as archive:
        written, damaged = transfer.export_archive(archive, folder)
    for match_id in damaged:
        print(f"Left out {match_id}: it is damaged in the database.")
    what = (
        f"{_counted(len(written.uploaded), 'log')} and {_counted(len(written.removed), 'removal')}"
    )
    print(f"Exported {what} to {printable(str(folder))}.")
    if damaged:
        shown = ", ".join(damaged[:_NAMED]) + (" and more" if damaged[_NAMED:] else "")
        raise Failure(
            f"{_counted(len(damaged), 'damaged log')} could not be exported: {shown}",
            "the rest is saved; import it into a new database, and add a player's copy of each",
            Exit.LOCAL,
        )


def import_(settings: Settings, folder: Path) -> None:
    found = transfer.read_manifest(folder)
    manifest = found or transfer.Manifest({}, {}, set())
    paths = transfer.log_paths(folder, manifest)
    if found is None:
        if not paths:
            hint = "give the folder that `export` wrote"
            raise Failure(f"{folder} holds no .koikoi file", hint, Exit.UNREADABLE)
        print(
            f"There is no {transfer.MANIFEST}, so these logs count as uploaded now, and are listed."
        )
    with _archive(settings, create=True) as archive:
        if deleted := [archive.remove(*removal) for removal in manifest.removed.items()]:
            _erase(archive, all(deleted))
        results = [transfer.import_log(archive, path, manifest) for path in _with_progress(paths)]
    _report_import(results, len(manifest.removed))


def _erase(archive: Archive, is_deleted: bool) -> None:
    """Leave nothing of what was removed in SQLite's files, or say that something is left."""
    if not is_deleted:
        print("Damage keeps a removed log's bytes in the file: export, and import into a new one.")
    if not database.erase_history(archive.engine):
        print("A long read keeps a copy in the -wal file: run this again once it has ended.")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _with_progress(paths: list[Path]) -> Iterable[Path]:
    if not sys.stderr.isatty():
        return paths
    from rich.console import Console
    from rich.progress import track

    return track(paths, "Verifying", console=Console(stderr=True), transient=True)


def _report_import(results: list[transfer.Imported], removals: int) -> None:
    refused = [result for result in results if result.code]
    for result in refused:
        print(printable(f"Refused {result.path.name}: {result.reason}"))
    count = Counter(result.outcome for result in results)
    print(
        f"Imported {_counted(count['added'], 'log')} and {_counted(removals, 'removal')}. "
        f"Already here: {count['known']}. Removed earlier: {count['removed']}."
    )
    if refused:
        raise Failure(
            f"{_counted(len(refused), 'file')} could not be imported",
            "the rest is stored; replace the refused files and import again",
            worst([result.code for result in refused]),
        )


@contextmanager
def _archive(settings: Settings, *, create: bool, quota: int | None = None) -> Iterator[Archive]:
    url = database.database_url(settings.database)
    engine = database.open_database(url, create=create)
    try:
        yield Archive(engine, quota)
    except SQLAlchemyError as error:
        raise database.failure(url, error) from None
    finally:
        engine.dispose()
