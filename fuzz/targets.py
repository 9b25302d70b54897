"""Every parser of ours, in groups that are fuzzed together."""

from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from fuzz import browser, channel, home, keys, lines, logs, matches, pasted, web
from fuzz.link import afterwards_seeds, link_seeds, talk_afterwards, talk_to_peer
from fuzz.target import Target, grouped


def link(folder: Path) -> Target:
    return Target(partial(talk_to_peer, folder), link_seeds())


def afterwards(folder: Path) -> Target:
    return Target(partial(talk_afterwards, folder), afterwards_seeds())


GROUPS = {
    "log": (logs.log, logs.entry),
    "link": (link, afterwards),
    "channel": (channel.sealed,),
    "invite": (pasted.invite,),
    "typed": (pasted.url, pasted.proxy, lines.line),
    "keys": (keys.keys,),
    "home": (home.rules, home.config, home.friends, home.secrets, home.backup, home.seal),
    "browser": browser.TARGETS,
    "match": (matches.record, matches.their_layout, matches.page, matches.stored_review),
    "web": (web.request,),
}


def target_of(group: str, folder: Path) -> Target:
    return grouped([make(Path(mkdtemp(dir=folder))) for make in GROUPS[group]])
