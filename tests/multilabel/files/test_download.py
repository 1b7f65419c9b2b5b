"""Every request here goes to a server that the test starts on loopback."""

import hashlib
import http.server
import sys
import threading

import pytest
from support.commands import SAMPLES, run
from support.notices import collect

from c45py.errors import C45Error, OutputError
from c45py.multilabel.files import mulan_sets
from c45py.multilabel.files.download import download_set

CONTENT = {"flags.arff": b"@relation stand-in\n", "flags.xml": b"<labels/>\n"}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.files.get(self.path)
        if answer is None:
            self.send_error(404, "\x1b[31m")
        elif answer == "not http":
            self.wfile.write(b"\x1b[31m\r\n")
        else:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(answer)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    files = tuple(
        mulan_sets.RemoteFile(name, len(content), hashlib.sha256(content).hexdigest())
        for name, content in CONTENT.items()
    )
    monkeypatch.setitem(mulan_sets.SETS, "flags", files)
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {f"/flags/{name}": content for name, content in CONTENT.items()}
        server.asked = []
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def download(server, folder):
    notes = []
    download_set("flags", server.url, str(folder), collect(notes))
    return notes


def test_files_are_saved_and_not_fetched_twice(server, tmp_path):
    assert all("SHA-256 checked" in note for note in download(server, tmp_path))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == CONTENT
    assert all("already here" in note for note in download(server, tmp_path))
    assert server.asked == ["/flags/flags.arff", "/flags/flags.xml"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (b"<labelz/>\n", "SHA-256"),
        (CONTENT["flags.xml"][:-1], "SHA-256"),
        (CONTENT["flags.xml"] + b" ", "SHA-256"),
        (None, "404 Not Found"),
        ("not http", "faulty address or answer"),
    ],
)
def test_one_bad_file_saves_nothing(server, tmp_path, answer, message):
    server.files["/flags/flags.xml"] = answer
    with pytest.raises(C45Error, match=message) as caught:
        download(server, tmp_path)
    assert "\x1b" not in str(caught.value)
    assert not list(tmp_path.iterdir())


def test_a_users_file_is_never_replaced(server, tmp_path):
    (tmp_path / "flags.xml").write_text("mine")
    with pytest.raises(OutputError, match="is not Mulan's file"):
        download(server, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_command_holds_a_mirror_to_the_real_checksums(server, tmp_path):
    done = run("ecc45", "--download", "flags", "--mirror", server.url, cwd=tmp_path)
    assert (done.returncode, server.asked) == (1, ["/flags/flags.arff"])
    assert "SHA-256" in done.stderr and not list(tmp_path.iterdir())


def test_an_unknown_set_is_refused_before_any_request(server, tmp_path):
    done = run("ecc45", "--download", "flags,emotion", "--mirror", server.url, cwd=tmp_path)
    assert (done.returncode, server.asked) == (2, [])
    assert "emotions" in done.stderr


@pytest.fixture
def ecc45_with_songs_as_emotions(server, tmp_path):
    """A command line whose `emotions` has the checksums of songs, which the server offers under that name."""
    listed = []
    for suffix in (".arff", ".xml"):
        content = (SAMPLES / f"songs{suffix}").read_bytes()
        server.files[f"/emotions/emotions{suffix}"] = content
        listed.append((f"emotions{suffix}", len(content), hashlib.sha256(content).hexdigest()))
    script = (
        "from c45py.multilabel.files.mulan_sets import SETS, RemoteFile\n"
        f"SETS['emotions'] = tuple(RemoteFile(*file) for file in {listed})\n"
        "from c45py.cli.ecc45 import main; main()"
    )
    return [sys.executable, "-c", script, "--mirror", server.url, "--chains", "2"]


def on_terminal(command, reply, folder):
    """The exit status and the screen of a run that is given `reply` at its question."""
    pexpect = pytest.importorskip("pexpect")
    child = pexpect.spawn(command[0], command[1:], cwd=folder, encoding="utf-8", timeout=120)
    child.expect_exact("[Y/n] ")
    child.send(reply)
    screen = child.before + child.read()
    child.close()
    return child.exitstatus, screen


@pytest.mark.parametrize("name", ["emotions", "Emotions.arff"])
def test_enter_fetches_a_missing_benchmark_and_the_run_goes_on(
    ecc45_with_songs_as_emotions, server, tmp_path, name
):
    status, screen = on_terminal([*ecc45_with_songs_as_emotions, "-f", name, "-credal"], "\n", tmp_path)
    assert status == 0
    assert server.url in screen and "Hamming loss" in screen and "Credal" in screen
    assert sorted(path.name for path in tmp_path.iterdir()) == ["emotions.arff", "emotions.xml"]


@pytest.mark.parametrize("reply", ["n\n", "\x04"])
def test_a_refusal_fetches_nothing(ecc45_with_songs_as_emotions, server, tmp_path, reply):
    status, screen = on_terminal([*ecc45_with_songs_as_emotions, "-f", "emotions"], reply, tmp_path)
    assert (status, server.asked) == (1, [])
    assert "ecc45 --download emotions" in screen


def test_without_a_terminal_the_network_is_never_used_unasked(server, tmp_path):
    done = run("ecc45", "-f", "emotions", "-credal", "--mirror", server.url, cwd=tmp_path, input="y\n")
    assert (done.returncode, server.asked) == (1, [])
    assert "ecc45 --download emotions" in done.stderr and "samples/songs" in done.stderr
