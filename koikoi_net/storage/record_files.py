"""Moved to `formats`. This stays until the commands import it from there."""

from koikoi_net.formats.record_files import MAX_RECORDS as MAX_RECORDS
from koikoi_net.formats.record_files import find_records as find_records
