"""Whom the studio answers, and what it will open."""

import json
import socket
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.cli import main
from housewright.readers.settings import FILES
from housewright.studio import art_jobs, jobs
from housewright.studio.downloads import building_offers
from housewright.studio.file_cache import File, FileCache
from housewright.studio.limits import MAX_UPLOAD_BYTES
from housewright.studio.order import KEYS, BuildRequest, painted, rows_in
from housewright.studio.uploads import ROLES
from housewright.writers import writers_of

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def answer(address, path="/", method="GET", **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request(
        method, path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    response = connection.getresponse()
    connection.close()
    return response


def made(**values):
    return jobs.make(BuildRequest.of({"seed": "1"} | values, FileCache(0)))


def test_it_answers_its_own_pages_alone(address):
    own = answer(address)
    assert own.status == 200 and "frame-ancestors 'none'" in own.getheader("Content-Security-Policy")
    assert answer(address, Host="other.example").status == 400
    assert answer(address, Origin="http://other.example").status == 403
    assert answer(address, Sec_Fetch_Site="cross-site").status == 403
    assert answer(address, SOCKET, Origin=address.rstrip("/"), **UPGRADE).status == 101
    assert answer(address, SOCKET, Origin="http://other.example", **UPGRADE).status == 403


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="reads Linux's table of sockets")
def test_it_listens_on_loopback_alone(address):
    answer(address)
    rows = [
        line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()
    ]
    port = f":{urlsplit(address).port:04X}"
    assert [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"] == [f"0100007F{port}"]


def test_a_large_upload_is_refused_before_it_is_read(address):
    assert answer(address, method="POST", Content_Length=str(2 * MAX_UPLOAD_BYTES)).status == 413
    assert answer(address, method="POST", Transfer_Encoding="chunked").status == 413


def test_a_port_that_is_taken_is_a_plain_refusal(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["studio", "--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "can't be used" in capsys.readouterr().err


def test_no_key_of_an_address_names_a_file(tmp_path):
    (brief := tmp_path / "mine.toml").write_text('extends = "cottage"')
    (plot := tmp_path / "plot.txt").write_text("##########\n" * 8)
    for key in ("brief", *ROLES):
        with pytest.raises(hw.HousewrightError, match=r"no built-in brief|no longer held"):
            made(**{key: str(brief if "brief" in key else plot)})
    assert "extends" not in KEYS and set(FILES) <= set(ROLES)
    assert File.named("../up\\and/out.json", b"").name == "_up_and_out.json"


def test_an_uploaded_building_opens_none_of_its_kits_models(tmp_path):
    house = hw.build("modular", seed=1)
    modules = {
        name: replace(module, model=str(tmp_path / "own.glb")) for name, module in house.kit.modules.items()
    }
    hw.save(replace(house, kit=replace(house.kit, modules=modules)), tmp_path / "house.json")
    opened = jobs.make(
        BuildRequest("manor", {}, {}, saved=File("house.json", (tmp_path / "house.json").read_bytes()))
    )
    assert jobs.download(opened.building, "a.glb", {}, opened.order) == jobs.download(house, "a.glb", {})
    assert "left out" in opened.notes[0]
    assert jobs.saved_file(opened, "house.json").content == (tmp_path / "house.json").read_bytes()


def test_a_refusal_names_an_upload_and_no_folder():
    with pytest.raises(hw.HousewrightError, match=r"^inn\.json is not a building file"):
        jobs.make(BuildRequest("manor", {}, {}, saved=File("inn.json", json.dumps({}).encode())))


@pytest.mark.parametrize(
    "values", [{"size": "300x20"}, {"size": "100x100", "storeys": "4"}, {"brief": "split", "cell": "0.02"}]
)
def test_a_size_past_the_limit_is_refused(values):
    with pytest.raises(hw.HousewrightError, match=r"The studio takes|needs a size"):
        made(**values)


@pytest.mark.parametrize("values", [{"size": "400x9"}, {"kind": "cubism"}, {"flipped": "1,2"}])
def test_bad_art_is_refused(values):
    with pytest.raises(hw.HousewrightError):
        art_jobs.make(values, {})


def test_a_painting_comes_back_from_an_address():
    rows = [row.ljust(40, ".") for row in ("", ".##", "#" * 40)]
    assert rows_in(painted(rows)) == rows
    with pytest.raises(hw.HousewrightError, match="damaged"):
        rows_in("f" * 11)


def test_the_shelf_forgets_what_was_used_longest_ago():
    shelf = FileCache(8)
    first, second = (shelf.put(File(name, b"1234")) for name in "ab")
    shelf.get(first)
    shelf.put(File("c", b"1234"))
    assert shelf.get(first) and shelf.get(second) is None


def test_every_format_is_offered_and_can_be_made():
    offers = [offer for some in building_offers().values() for offer in some]
    assert {offer.extension for offer in offers} == set(writers_of())
    cottage = made(brief="cottage", heist="easy").building
    for offer in offers:
        assert len(jobs.download(cottage, f"cottage{offer.extension}", offer.options).content) > 200


def test_a_projection_is_a_code_and_never_a_definition_that_could_name_a_file():
    with pytest.raises(hw.HousewrightError, match="as a code"):
        made(projection="+proj=utm +zone=35 +nadgrids=./grid")
