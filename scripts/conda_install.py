"""conda_install.py FOLDER SPEC... installs packages of conda-forge, with their dependencies, into a new environment."""

import asyncio
import sys

import rattler


async def install(folder: str, specs: list[str]) -> None:
    records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=False)


asyncio.run(install(sys.argv[1], sys.argv[2:]))
