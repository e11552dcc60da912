"""Finds flags that were given twice, of which click keeps the last without a word."""

import click


def dropped_values(ctx: click.Context, command: click.Command, args: list[str]) -> list[str]:
    """A sentence for each flag in `args` whose earlier values `command` will ignore."""
    while isinstance(command, click.Group) and args:
        command, args = command.get_command(ctx, args[0]) or command, args[1:]
    options = [each for each in command.params if isinstance(each, click.Option)]
    valued = [each for each in options if not (each.is_flag or each.count)]
    collector = click.Command(
        None,
        params=[click.Option(each.opts, multiple=True, nargs=each.nargs) for each in valued],
        context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
        add_help_option=False,
    )
    given = collector.make_context(None, list(args), resilient_parsing=True).params
    sentences = []
    for option, collected in zip(valued, collector.params, strict=True):
        values = list(given[collected.name] or ())
        if not option.multiple and len(set(values)) > 1:
            # A console link holds a token, and a database's address a password.
            last = "." if "://" in str(values[-1]) else f": {values[-1]}"
            sentences.append(
                f"{option.opts[0]} takes one value and was given {len(values)}. "
                f"Only the last is used{last}"
            )
    return sentences
