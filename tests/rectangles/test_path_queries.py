"""Starts and goals read alike, however they were saved or typed."""

import pytest

import housewright as hw
from housewright.readers.queries import BUILDING_AXES, MAP_AXES, read_place, read_queries

TWO = [((1.5, 2), (3, 4)), ((5, 6), (7, -8))]


@pytest.fixture
def read(tmp_path):
    def save_and_read(text, name="queries.csv", axes=MAP_AXES):
        (tmp_path / name).write_bytes(text.encode())
        return [query[:2] for query in read_queries(tmp_path / name, axes)]

    return save_and_read


@pytest.mark.parametrize(
    "text",
    [
        "1.5,2,3,4\n5,6,7,-8\n",
        "\ufeff1.5, 2, 3, 4\r\n\r\n,,,\r\n5, 6, 7, -8",
        "1.5 2 3 4  # the first\n# the second\n5\t6\t7\t-8\n",
        "1.5,2 3,4\n(5, 6) -> (7, -8)\n",
        "sep=;\n1,5;2;3;4;\n5;6;7;-8;\n",
        '"1,5","2","3","4"\n"5","6","7","-8"\n',
        "Patrols, March 2026\n\nwest,north,east,south\n1.5,2,3,4\n5,6,7,-8\n",
        "x1,y1,x2,y2\n1.5,2,3,4\n5,6,7,-8\n",
        'Name,To X,To Y,From X,From Y\n"gate, north",3,4,1.5,2\n,7,-8,5,6\n',
        "id;start_x;start_y;goal_x;goal_y;note\n1;1,5;2;3;4;a, b\n2;5;6;7;-8\n",
        "version 1\n0\tmy maps/a.map\t9\t9\t1.5\t2\t3\t4\t2.5\n0 a.map 9 9 5 6 7 -8 14.1\n",
    ],
)
def test_a_table_reads_in_each_form(read, text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "[[1.5, 2, 3, 4], [[5, 6], [7, -8]]]",
        '{"paths": [{"from": [1.5, 2], "to": [3, 4], "length": 2.5}, {"to": [7, -8], "from": [5, 6]}]}',
    ],
)
def test_json_reads_in_each_form(read, text):
    assert read(text, "queries.json") == TWO


def test_a_building_has_levels(read):
    assert read("1,2,0 3,4,1\n", axes=BUILDING_AXES) == [((1, 2, 0), (3, 4, 1))]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "has no queries"),
        ("x0,y0,x1,y1\n", "has no queries"),
        ("1,2,3\n", "line 1: '1 2 3' is not a query"),
        ("1,2,3,4,5\n", "line 1.*header"),
        ("1,2,3,4O\n5,6,7,8\n", "line 1"),
        ("1,2,?,?\n5,6,7,8\n", "line 1"),
        ("1,2,3,4\n\nnan,2,3,4\n", "line 3"),
        ("1,2,3,1e999\n", "line 1"),
        ("x0,y0,x1,y1\n1,,3,4\n", "line 2"),
        ("x0,y0,x1,y1\n1,5,2,3,4\n", "line 2"),
        ("1,200;2;3;4\n", "may be 1.200 or 1200"),
    ],
)
def test_what_is_not_a_query_is_refused_with_its_line(read, text, words):
    with pytest.raises(hw.HousewrightError, match=words):
        read(text)


@pytest.mark.parametrize(
    "text", ["[1, 2", "7", '[{"from": [1, 2]}]', "[[1, 2, 3, true]]", "[[[1], [2, 3, 4]]]"]
)
def test_other_json_is_refused(read, text):
    with pytest.raises(hw.HousewrightError, match=r"queries\.json"):
        read(text, "queries.json")


@pytest.mark.parametrize("text", ["1.5,200", " 1.5, 200 ", "(1.5, 200)", "1.5 200", "1,5;200"])
def test_a_place_is_typed_in_many_ways(text):
    assert read_place(text, MAP_AXES, "--from") == (1.5, 200)
