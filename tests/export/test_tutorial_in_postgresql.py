"""The tutorial's last walk, typed into a shell beside a real PostgreSQL."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from databases import server
from support.commands import PROJECT, run

WALK = (PROJECT / "docs/tutorial.md").read_text(encoding="utf-8").split("## From a table to a colleague")[1]


def test_psql_prints_the_segments_that_are_shown(samples):
    if not shutil.which("psql"):
        pytest.skip("psql is not installed")
    login = server("postgresql").info
    learning = re.search(r"^\$ c45 (.*)", WALK, re.MULTILINE)[1]
    scoring, shown = re.search(r"```sh\n(.*?)```\n+```text\n(.*?)```", WALK, re.DOTALL).groups()
    run("c45", *shlex.split(learning), cwd=samples)
    # The other tests have a table of the same name in the usual database.
    server("postgresql").execute("CREATE DATABASE tutorial")
    settings = {
        "PGHOST": login.host,
        "PGHOSTADDR": login.host,
        "PGPORT": str(login.port),
        "PGUSER": login.user,
        "PGPASSWORD": login.password,
        "PGDATABASE": "tutorial",
    }
    done = subprocess.run(
        ["sh", "-ec", scoring], cwd=samples, env=os.environ | settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert " ".join(shown.split()) in " ".join(done.stdout.split())
