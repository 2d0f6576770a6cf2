import io
import os
import zipfile
from datetime import UTC, datetime

import pytest

from eventstore.errors import InputError
from replay.files import Upload, input_file, walk, zips

SAVED = {"b.txt": b"B", "a/2.txt": b"2", "a/1.txt": b"1", "a/index.csv": b"I", "a/1.seal": b"S", "a/decks/x.deck": b"D"}
LITTER = dict.fromkeys(["__MACOSX/a/1.txt", ".DS_Store", "a/Thumbs.db", ".git/config", "a/._1.txt"], b"")


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name, (2026, 3, 4, 5, 6, 8)), data)
    return buffer.getvalue()


def write(folder, members):
    for name, data in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.fixture(params=["folder", "zip", "uploaded zip", "zip in a zip"])
def source(request, tmp_path):
    data = zipped(SAVED | LITTER)
    match request.param:
        case "folder":
            return write(tmp_path, SAVED | LITTER)
        case "zip":
            return write(tmp_path, {"logs.zip": data}) / "logs.zip"
        case "uploaded zip":
            return Upload("logs.zip", data)
    return Upload("outer.zip", zipped({"logs.zip": data}))


def test_files_come_in_sorted_order_without_litter_or_side_files(source):
    assert [(file.base_name, file.data) for file in walk([source])] == [
        ("1.txt", b"1"),
        ("2.txt", b"2"),
        ("b.txt", b"B"),
    ]


def test_a_file_can_read_its_neighbours_and_nothing_above(source):
    walking = walk([source])
    file = next(walking)
    assert [file.neighbour(name) for name in ("index.csv", "decks/x.deck", "none", "../b.txt")] == [
        b"I",
        b"D",
        None,
        None,
    ]


def test_uploads_are_neighbours_of_each_other():
    (file,) = walk([Upload("1.txt", b"1"), Upload("index.csv", b"I"), Upload("x.deck", b"D")])
    assert (file.neighbour("index.csv"), file.neighbour("decks/x.deck")) == (b"I", b"D")


def test_a_file_keeps_the_name_given_and_its_time(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"index.csv": b"I", "logs.zip": zipped({"a/é.txt": b"1"})}))
    os.utime("index.csv", (0, 1_800_000_000))
    assert [(file.name, file.modified) for file in walk(["./index.csv", "logs.zip"])] == [
        ("./index.csv", datetime.fromtimestamp(1_800_000_000, UTC)),
        ("logs.zip/a/é.txt", datetime(2026, 3, 4, 5, 6, 8).astimezone()),
    ]


def test_a_file_is_read_only_when_its_turn_comes(tmp_path):
    walking = walk([write(tmp_path, {"1.txt": b"1", "2.txt": b"old"})])
    next(walking)
    (tmp_path / "2.txt").write_bytes(b"new")
    assert next(walking).data == b"new"


def encrypted():
    data = bytearray(zipped({"1.txt": b"1"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped(SAVED)[:-30], "damaged or incomplete"),
        (b"not a zip at all", "damaged or incomplete"),
        (zipped({"1.txt": b"sound"}).replace(b"sound", b"rotte"), "damaged inside"),
        (encrypted(), "encrypted"),
        (zipped({}), "holds no files"),
        (zipped({"[Content_Types].xml": b""}), "Word"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped(SAVED)})})}), "too many other zips"),
    ],
    ids=["cut", "misnamed", "rotten", "encrypted", "empty", "document", "nested"],
)
def test_a_bad_zip_gives_its_reason_and_the_batch_goes_on(data, reason):
    bad, good = walk([Upload("logs.zip", data), Upload("next.txt", b"next")])
    with pytest.raises(InputError, match=reason):
        bad.text()
    assert good.text() == "next"


def test_a_missing_path_and_an_empty_folder_give_their_reasons(tmp_path):
    problems = [file.problem for file in walk([tmp_path / "none.txt", tmp_path])]
    assert problems == ["there is no such file or folder", "the folder holds no files"]


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("ZIP_ENTRIES_MAX", "entries"), ("ZIP_UNPACKED_BYTES_MAX", "unpacks to"), ("FILE_BYTES_MAX", "larger than")],
)
def test_a_zip_beyond_a_limit_is_not_unpacked(monkeypatch, limit, reason):
    monkeypatch.setattr(zips if limit.startswith("ZIP") else input_file, limit, 1)
    file = next(walk([Upload("logs.zip", zipped({"1.txt": b"11", "2.txt": b"22"}))]))
    assert reason in file.problem
    assert file.data == b""


def test_a_file_beyond_the_limit_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(input_file, "FILE_BYTES_MAX", 1)
    small, large = walk([write(tmp_path, {"1.txt": b"1", "2.txt": b"22"})])
    assert (small.data, large.data, "larger than" in large.problem) == (b"1", b"", True)


@pytest.mark.skipif(os.name == "nt", reason="making a link on Windows needs a privilege")
def test_a_link_back_up_is_followed_once(tmp_path):
    (write(tmp_path, {"a/1.txt": b"1"}) / "a" / "up").symlink_to(tmp_path)
    assert [file.data for file in walk([tmp_path])] == [b"1"]
