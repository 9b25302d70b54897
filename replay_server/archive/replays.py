"""What the viewer draws of a stored match.

It is reviewed once, worded once in each language, and never verified again.
"""

import hashlib
import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from weakref import WeakValueDictionary

import anyio
from anyio import to_thread
from sqlalchemy.exc import SQLAlchemyError

import koikoi_net
from koikoi_net.bots.review import Review
from koikoi_net.formats.reviews import REVIEW_VERSION
from replay_server.archive import database
from replay_server.archive.checking import review_stored, unpack_review, word_stored
from replay_server.archive.store import Archive
from replay_server.archive.workers import Workers
from replay_server.errors import Refusal

Admit = Callable[[], AbstractContextManager[None]]

_log = logging.getLogger(__name__)


@cache
def edition() -> str:
    """A hash of all that words a replay, so that no change can leave a stale one in use."""
    digest, root = hashlib.sha256(), Path(koikoi_net.__file__).parent
    for path in sorted([*root.rglob("*.py"), *root.rglob("*.mo")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


class Replays:
    def __init__(self, archive: Archive, checking: Workers, seconds: float) -> None:
        self._archive = archive
        self._edition = edition()
        self._checking = checking
        # Wording is quick, so it has a worker of its own and never waits behind a check.
        self._wording = Workers(1, seconds)
        self._making: WeakValueDictionary[str, anyio.Lock] = WeakValueDictionary()

    async def document(self, match_id: str, language: str, admit: Admit = nullcontext) -> bytes:
        """Gzipped JSON. `admit` is entered if the match has still to be reviewed.

        If that is refused, this reader gets the replay alone and the next one tries again.
        """
        if document := await self._stored(match_id, language):
            return document
        async with self._making.setdefault(match_id, anyio.Lock()):
            if document := await self._stored(match_id, language):
                return document
            review = await self._review(match_id, admit)
            async with self._wording.turn:
                data = await to_thread.run_sync(self._archive.log, match_id)
                document = await self._wording.run(word_stored, data, review, language)
            if review is not None:
                keep = self._archive.keep_replay
                await self._try(keep, match_id, language, self._edition, document)
        return document

    async def _stored(self, match_id: str, language: str) -> bytes | None:
        return await to_thread.run_sync(self._archive.replay, match_id, language, self._edition)

    async def _review(self, match_id: str, admit: Admit) -> Review | None:
        kept = await to_thread.run_sync(self._archive.review, match_id, REVIEW_VERSION)
        if kept and (review := await to_thread.run_sync(unpack_review, kept)) is not None:
            return review
        try:
            with admit():
                async with self._checking.turn:
                    data = await to_thread.run_sync(self._archive.log, match_id)
                    made = await self._checking.run(review_stored, data)
        except Refusal:
            return None
        await self._try(self._archive.keep_review, match_id, REVIEW_VERSION, made)
        return await to_thread.run_sync(unpack_review, made)

    async def _try(self, write: Callable[..., None], *values: object) -> None:
        """A full disk need not stop anybody watching."""
        try:
            await to_thread.run_sync(write, *values)
        except SQLAlchemyError as error:
            _log.error("%s", database.failure(self._archive.engine.url, error))
