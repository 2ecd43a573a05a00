"""`fetchwell serve`."""

import argparse

from fetchwell.api.settings import Settings
from fetchwell.service.settings import ServiceSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ServiceSettings.add_flags(parser, "the service")
    Settings.add_flags(parser, "reaching the web")


def run(args: argparse.Namespace) -> int:
    engine_settings, settings = Settings.load(args), ServiceSettings.load(args)

    from fetchwell.service import server
    from fetchwell.system.memory import limit_fragmentation

    limit_fragmentation()
    server.run(engine_settings, settings)
    return 0
