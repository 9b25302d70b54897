"""The commands that read logs and records, and their flags."""

from pathlib import Path
from typing import Annotated

import typer

from koikoi_net.cli.failure import Exit, Failure
from koikoi_net.cli.options import RULES_HELP, JsonFlag, PlainFlag, chosen_rules, exclusive


def verify(
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="Files, match ids or URLs.")
    ],
    explain: Annotated[
        bool, typer.Option("--explain", help="Walk through each deal, and report the luck.")
    ] = False,
    expect_key: Annotated[
        list[str] | None,
        typer.Option(metavar="FINGERPRINT", help="Require an entry signed by this key."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check that a match was played fairly."""
    from koikoi_net.cli.verifying import verify_sources

    raise typer.Exit(verify_sources(sources, expect_key or [], explain=explain, as_json=as_json))


def replay(
    source: Annotated[str, typer.Argument(help="A log, a file of records, a match id or a URL.")],
    number: Annotated[
        int, typer.Option("--match", min=1, metavar="N", help="Which record of the file.")
    ] = 1,
    plain: PlainFlag = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the match as a record.")] = False,
) -> None:
    """Step through a match."""
    from koikoi_net.cli.replaying import replay_source

    exclusive(plain=plain, json=as_json)
    raise typer.Exit(replay_source(source, number, plain=plain, as_json=as_json))


def score(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="JSON records; - is stdin.")
    ],
    rules: Annotated[
        str | None, typer.Option(metavar="PRESET|FILE", help=f"{RULES_HELP} Overrides theirs.")
    ] = None,
    rescore: Annotated[
        bool, typer.Option("--rescore", help="Ignore the results that the records state.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check and score match records."""
    from koikoi_net.cli.scoring import score_files

    override = None if rules is None else chosen_rules(rules, None)
    raise typer.Exit(score_files(list(map(Path, files)), override, rescore, as_json))


def matches(
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Browse this replay server instead.")
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="On a server: once or twice.")
    ] = None,
    key: Annotated[str | None, typer.Option(metavar="FINGERPRINT", help="On a server.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="On a server.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="On a server.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most N.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List your matches, or those on a replay server."""
    if server is not None:
        from koikoi_net.cli.archive import browse

        return browse(
            server, player=player or [], key=key, since=since, until=until, limit=limit or 20,
            as_json=as_json,
        )  # fmt: skip
    if player or key or since or until:
        message = "--player, --key, --since and --until search a replay server"
        raise Failure(message, "add --server URL", Exit.USAGE)
    from koikoi_net.cli.listing import list_matches

    raise typer.Exit(list_matches(limit, as_json))
