//! The parts as closed solids in binary STL, with the engraving as grooves. A printer has no kerf.

use i_triangle::int::unchecked::IntUncheckedTriangulatable;
use stl_io::{Normal, Triangle, Vertex};

use super::geometry::{Point, Polygon, difference, intersection, millimetres, offset, stroke};
use super::sheet::{PlacedPart, Sheet};

/// Where two cells touch only at a corner, four faces would share an edge, and the solid would not
/// be closed. Every area is shrunk by this many micrometres to part them.
const CORNER_GAP: i32 = 2;
/// A groove is this part of a cell wide, and this part of the thickness deep.
const GROOVES_PER_CELL: i32 = 25;
const GROOVES_PER_THICKNESS: i32 = 8;

/// A point of a part, and its height.
type Corner = (Point, i32);

pub fn stl(sheet: &Sheet) -> Vec<u8> {
    let triangles = sheet.parts.iter().flat_map(|placed| {
        solid(sheet, placed).into_iter().map(move |corners| triangle(sheet, placed, corners))
    });
    let mut bytes = Vec::new();
    stl_io::write_stl(&mut bytes, Vec::from_iter(triangles).iter())
        .expect("writing to memory does not fail");
    bytes
}

/// The faces of a part. Each runs anticlockwise when seen from outside, if `y` is taken to grow upward.
fn solid(sheet: &Sheet, PlacedPart { part, .. }: &PlacedPart) -> Vec<[Corner; 3]> {
    let (width, top) = (sheet.dimensions.cell / GROOVES_PER_CELL, sheet.dimensions.thickness);
    let floor = top - top / GROOVES_PER_THICKNESS;
    let outline = offset(&part.outline, -CORNER_GAP);
    let grooves = intersection(&stroke(&part.engraving, width), &offset(&outline, -width));
    let grooves = offset(&grooves, -CORNER_GAP);
    let reversed = |[a, b, c]: [Corner; 3]| [c, b, a];

    let mut faces = Vec::from_iter(flat(&outline, 0).map(reversed));
    faces.extend(sides(&outline, 0, top).chain(sides(&grooves, floor, top).map(reversed)));
    faces.extend(flat(&difference(&outline, &grooves), top).chain(flat(&grooves, floor)));
    faces
}

fn flat(area: &[Polygon], height: i32) -> impl Iterator<Item = [Corner; 3]> {
    area.iter().flat_map(move |polygon| {
        let mesh = polygon.uncheck_triangulate().to_triangulation::<u32>();
        let corner = |index: u32| (mesh.points[index as usize], height);
        Vec::from_iter(mesh.indices.as_chunks().0.iter().map(|indices| indices.map(corner)))
    })
}

fn sides(area: &[Polygon], bottom: i32, top: i32) -> impl Iterator<Item = [Corner; 3]> {
    let edges = area.iter().flatten().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
    edges.flat_map(move |(&from, &to)| {
        [[(from, bottom), (to, bottom), (to, top)], [(from, bottom), (to, top), (from, top)]]
    })
}

fn triangle(sheet: &Sheet, placed: &PlacedPart, corners: [Corner; 3]) -> Triangle {
    // Turning `y` upward mirrors the face, so its corners go in the other order.
    let [c, b, a] = corners.map(|(point, height)| {
        let [x, y] = placed.on_sheet(point);
        [x, sheet.size[1] - y, height.into()].map(millimetres)
    });
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
    let length = normal.iter().map(|it| it * it).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
    Triangle {
        normal: Normal::new(normal.map(|it| (it / length) as f32)),
        vertices: [a, b, c].map(|corner| Vertex::new(corner.map(|it| it as f32))),
    }
}
