"""Reads what `slidec cut` writes with other people's readers, and measures it."""

import itertools
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import pytest
import trimesh
from shapely import LineString, Polygon, affinity, box, union_all

REPOSITORY = Path(__file__).parents[2]
SLIDEC = REPOSITORY / os.environ.get("SLIDEC", "target/debug/slidec")
TOLERANCE = 0.01

KLOTSKI = "board { ARRB / ARRB / CHHD / CabD / c..d }\ntarget R at 4, 2"
L_AND_WALLS = "board { L . . . # / L . # . . / L L . . . }\ntarget L at 1, 4"
EXITS = "board { A . . / . . B }\nexit A at right 1\nexit B at left 2\ntarget all out"
# Cells that touch only at a corner, and holes, are where a mesh most easily fails to close.
AWKWARD = [
    "board { A A A . / A b A . / A A . . }\ntarget A at right",
    "board { A A A . / A . A . / A A A . }\ntarget A at right",
    "board { # . . . . / . # . . . / . . # . . / A . . . . }\ntarget A at right",
    "board { 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 . }\ntarget ordered",
    "board { & @ / . . }\nlabeled all\ntarget { _ _ / & @ }",
    "board { A A - . / . b - . }\nlengthwise A\ngate A\ntarget A at right",
]


@pytest.fixture
def cut(tmp_path):
    def run(puzzle, ending, flags=""):
        path = tmp_path / f"parts.{ending}"
        command = [SLIDEC, "cut", "-", "--output", path, *flags.split()]
        subprocess.run(command, input=puzzle, text=True, check=True)
        return path

    return run


def dxf_lines(path, layer):
    drawing = ezdxf.readfile(path)
    audit = drawing.audit()
    assert not audit.has_errors and not audit.has_fixes
    assert drawing.header["$INSUNITS"] == ezdxf.units.MM
    lines = drawing.modelspace().query(f'*[layer=="{layer}"]')
    assert all(line.is_closed == (layer == "CUT") for line in lines)
    return [[(point.x, point.y) for point in line.points()] for line in lines]


def dxf_contours(path):
    return [Polygon(points) for points in dxf_lines(path, "CUT")]


def size(shape):
    left, bottom, right, top = shape.bounds
    return (right - left, top - bottom)


def assert_sizes(found, expected):
    found = sorted(tuple(round(float(length), 3) for length in it) for it in found)
    assert len(found) == len(expected), found
    for one, other in zip(found, sorted(expected), strict=True):
        assert one == pytest.approx(other, abs=TOLERANCE)


def at_origin(shape):
    return affinity.translate(shape, -shape.bounds[0], -shape.bounds[1])


def has_shape(contours, expected):
    expected = at_origin(expected)
    return any(
        at_origin(it).hausdorff_distance(expected) <= TOLERANCE for it in contours
    )


def cells(side, *places):
    """The area of these rows and columns, with `y` growing upward."""
    squares = [box(column, -row, column + 1, 1 - row) for row, column in places]
    return affinity.scale(union_all(squares), side, side)


def grown(shape, distance):
    return shape.buffer(distance, join_style="mitre")


def klotski_blocks(cell, change):
    counts = [(2, 2), (2, 1)] + [(1, 2), (1, 1)] * 4
    return [(columns * cell + change, rows * cell + change) for columns, rows in counts]


@pytest.mark.parametrize(
    ("flags", "cell", "clearance", "kerf"),
    [("", 20, 0.4, 0.15), ("--cell 12.7 --clearance 0.25 --kerf 0", 12.7, 0.25, 0)],
)
def test_klotski_in_dxf_has_the_sizes_asked_for(cut, flags, cell, clearance, kerf):
    base_and_frame = [(5 * cell + kerf, 6 * cell + kerf)] * 2
    inside_of_frame = [(4 * cell - kerf, 5 * cell - kerf)]
    assert_sizes(
        map(size, dxf_contours(cut(KLOTSKI, "dxf", flags))),
        base_and_frame + inside_of_frame + klotski_blocks(cell, kerf - clearance),
    )


def test_klotski_in_stl_has_the_sizes_asked_for(cut):
    solids = trimesh.load_mesh(cut(KLOTSKI, "stl", "--thickness 6")).split(
        only_watertight=False
    )
    outlines = [(100, 120)] * 2 + klotski_blocks(20, -0.4)
    assert_sizes((solid.extents for solid in solids), [(*it, 6) for it in outlines])


def test_an_l_and_walls_have_their_shapes_and_are_not_mirrored(cut):
    contours = dxf_contours(cut(L_AND_WALLS, "dxf"))
    assert len(contours) == 5
    assert has_shape(
        contours, grown(cells(20, (1, 1), (2, 1), (3, 1), (3, 2)), 0.075 - 0.2)
    )
    assert has_shape(contours, grown(cells(20, (2, 3)), 0.075))
    inside = set(itertools.product([1, 2, 3], [1, 2, 3, 4, 5])) - {(1, 5)}
    assert has_shape(contours, grown(cells(20, *inside), -0.075))


def test_an_l_in_stl_has_its_shape(cut):
    solids = trimesh.load_mesh(cut(L_AND_WALLS, "stl")).split(only_watertight=False)
    undersides = [
        union_all(
            [Polygon(face[:, :2]) for face in solid.triangles if not face[:, 2].any()]
        )
        for solid in solids
    ]
    assert has_shape(undersides, grown(cells(20, (1, 1), (2, 1), (3, 1), (3, 2)), -0.2))


def test_the_base_shows_the_target_and_the_place_of_an_inner_wall(cut):
    path = cut(L_AND_WALLS, "dxf", "--kerf 0")
    lines = dxf_lines(path, "ENGRAVE")
    marks = [Polygon(points) for points in lines if points[0] == points[-1]]
    signs = [LineString(points) for points in lines if points[0] != points[-1]]
    assert (
        sum(any(mark.contains(it) for mark in marks) for it in signs) * 2
        == len(signs)
        > 0
    )
    (base,) = [
        it for it in dxf_contours(path) if all(it.contains(mark) for mark in marks)
    ]
    left, _, _, top = base.bounds
    found = sorted(
        (mark.bounds[0] - left, top - mark.bounds[3], *size(mark)) for mark in marks
    )
    assert found == [pytest.approx((50, 30, 20, 20)), pytest.approx((72, 12, 36, 56))]


def test_two_exits_part_the_frame_in_two(cut):
    solids = trimesh.load_mesh(cut(EXITS, "stl")).split(only_watertight=False)
    expected = [(80, 60, 4), (80, 30, 4), (80, 30, 4), (19.6, 19.6, 4), (19.6, 19.6, 4)]
    assert_sizes((solid.extents for solid in solids), expected)


@pytest.mark.parametrize("flags", ["", "--cell 5 --clearance 0 --kerf 1", "--cell 200"])
@pytest.mark.parametrize("puzzle", [KLOTSKI, L_AND_WALLS, EXITS, *AWKWARD])
def test_every_solid_is_watertight_and_apart(cut, puzzle, flags):
    mesh = trimesh.load_mesh(cut(puzzle, "stl", flags))
    assert mesh.is_watertight and mesh.is_winding_consistent
    solids = mesh.split(only_watertight=False)
    assert all(solid.is_volume for solid in solids)
    outlines = [box(*solid.bounds[:, :2].flatten()) for solid in solids]
    assert all(
        a.distance(b) >= 3 - TOLERANCE for a, b in itertools.combinations(outlines, 2)
    )


@pytest.mark.parametrize("puzzle", [KLOTSKI, L_AND_WALLS, EXITS, *AWKWARD])
def test_svg_and_dxf_agree_and_no_cuts_cross(cut, puzzle):
    root = ElementTree.parse(cut(puzzle, "svg")).getroot()
    width, height = (
        float(root.get(name).removesuffix("mm")) for name in ["width", "height"]
    )
    assert [float(it) for it in root.get("viewBox").split()] == [0, 0, width, height]
    contours = [
        Polygon(
            [
                (float(x), height - float(y))
                for x, y in re.findall(r"(\S+?) ([\d.]+)L?", line)
            ]
        )
        for path in root.find("*[@id='cut']")
        for line in path.get("d").split("M")[1:]
    ]
    for in_svg, in_dxf in zip(contours, dxf_contours(cut(puzzle, "dxf")), strict=True):
        assert in_svg.equals_exact(in_dxf, 1e-6)
        assert in_svg.is_valid and box(0, 0, width, height).contains(in_svg)
    edges = [LineString(it.exterior) for it in contours]
    assert not any(a.intersects(b) for a, b in itertools.combinations(edges, 2))


def test_cutters_are_told_the_units_the_line_type_and_the_width(cut):
    lines = [line.strip() for line in cut(KLOTSKI, "dxf").read_text().splitlines()]
    # ezdxf supplies what is missing, so the file's own pairs are read.
    pairs = list(zip(lines[::2], lines[1::2], strict=True))
    assert pairs[pairs.index(("9", "$MEASUREMENT")) + 1] == ("70", "1")
    assert pairs[pairs.index(("0", "LTYPE")) + 1] == ("2", "CONTINUOUS")
    layer = ElementTree.parse(cut(KLOTSKI, "svg")).find("*[@id='cut']")
    assert layer.get("stroke-width") == "0.025"
