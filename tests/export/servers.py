"""Starts PostgreSQL, MariaDB and Spark on loopback, each in a folder of its own, and stops them again.

The tests and the benchmark of SQL use these. Each raises `NotInstalled` where its program is missing.
"""

import contextlib
import importlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

HOST = "127.0.0.1"
_SECONDS_TO_START = 120


class NotInstalled(Exception):
    pass


@contextlib.contextmanager
def postgresql():
    """A connection to a new server, which has the default settings but does not wait for the disk."""
    psycopg = _module("psycopg")
    programs = _program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"))).resolve().parent
    with _folder_of_user() as (folder, user):
        password = _secret(folder, user)
        data = folder / "data"
        setup = ["-D", data, "-U", "tester", "-A", "password", "--pwfile", folder / "secret"]
        _run([programs / "initdb", *setup, "-E", "UTF8", "--no-locale", "--no-sync"], user)
        port = _free_port()
        command = [programs / "postgres", "-D", data, "-h", HOST, "-p", port, "-k", "", "-F"]
        login = {"host": HOST, "port": port, "user": "tester", "password": password, "dbname": "postgres"}
        with (
            _serving(command, folder, user, signal.SIGQUIT) as server,
            _connected(
                lambda: psycopg.connect(**login, autocommit=True), psycopg.Error, server
            ) as connection,
        ):
            yield connection


@contextlib.contextmanager
def mariadb():
    """A connection to a new server, whose collation ignores letter case and accents, as is usual."""
    pymysql = _module("pymysql")
    program = _program("mariadbd", "/usr/sbin")
    with _folder_of_user() as (folder, user):
        password = _secret(folder, user)
        setup = ["--no-defaults", f"--datadir={folder / 'data'}", "--innodb-log-file-size=4M"]
        _run([_program("mariadb-install-db"), *setup, "--skip-test-db", "--skip-name-resolve"], user)
        (folder / "start.sql").write_text(
            "CREATE DATABASE tests CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci;\n"
            f"GRANT ALL ON tests.* TO tester@'{HOST}' IDENTIFIED BY '{password}';\n"
        )
        port = _free_port()
        command = [program, *setup, f"--bind-address={HOST}", f"--port={port}", "--skip-name-resolve"]
        command += [f"--socket={folder / 'socket'}", f"--init-file={folder / 'start.sql'}"]
        login = {"host": HOST, "port": port, "user": "tester", "password": password, "database": "tests"}
        with (
            _serving(command, folder, user, signal.SIGKILL) as server,
            _connected(
                lambda: pymysql.connect(**login, autocommit=True), pymysql.Error, server
            ) as connection,
        ):
            yield connection


@contextlib.contextmanager
def spark():
    """A session in local mode."""
    sql = _module("pyspark.sql")
    _program("java")
    os.environ["SPARK_LOCAL_IP"] = HOST
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "spark.driver.host": HOST,
            "spark.driver.bindAddress": HOST,
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.warehouse.dir": folder,
        }
        session = sql.SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
        session.sparkContext.setLogLevel("OFF")
        try:
            yield session
        finally:
            session.stop()


def _module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        raise NotInstalled(f"{name} is not installed") from None


def _program(name, *folders):
    """Debian keeps the servers' programs in `folders` that are not on the PATH."""
    found = shutil.which(name) or shutil.which(name, path=os.pathsep.join(map(str, folders)))
    if not found or os.name != "posix":
        raise NotInstalled(f"{name} is not installed")
    return Path(found)


@contextlib.contextmanager
def _folder_of_user():
    """A temporary folder, and who is to run the server. None is ourselves, but no server will run as root."""
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="c45py-sql-") as folder:
        if user:
            shutil.chown(folder, user)
        yield Path(folder), user


def _secret(folder, user):
    """A password, since the machine's other users can reach loopback too."""
    password = os.urandom(16).hex()
    (folder / "secret").write_text(password)
    if user:
        shutil.chown(folder / "secret", user)
    return password


def _free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def _run(command, user):
    done = subprocess.run(list(map(str, command)), user=user, cwd="/", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@contextlib.contextmanager
def _serving(command, folder, user, stop_signal):
    """The server's process, and its log."""
    log = folder / "log"
    with log.open("wb") as output:
        process = subprocess.Popen(list(map(str, command)), user=user, cwd="/", stdout=output, stderr=output)
    try:
        yield process, log
    finally:
        process.send_signal(stop_signal)
        process.wait()


def _connected(connect, refusal, server):
    process, log = server
    deadline = time.monotonic() + _SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(refusal):
            return contextlib.closing(connect())
        time.sleep(0.05)
    raise AssertionError(f"the server did not start:\n{log.read_text(errors='replace')}")
