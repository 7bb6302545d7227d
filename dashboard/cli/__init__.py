"""The `endpoints-dashboard` command."""

import gc
import importlib

import click

# Each is the `command` of the module of that name, imported only when it is called for.
_COMMANDS = ("serve", "points", "capacity", "export", "plan", "bids", "accept", "check", "import", "refresh", "history")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        # Imports leave no garbage, and collecting during them would take a tenth of the start.
        gc.disable()
        command: click.Command = importlib.import_module(f"{__name__}.{module}").command
        gc.freeze()
        gc.enable()
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="endpoints-dashboard")
def main() -> None:
    """What each AI serving system carries at your limits, from MLPerf Endpoints results."""
