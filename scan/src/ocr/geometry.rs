//! Points, quadrilaterals and perspective.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Point {
        self * (1.0 / self.length().max(1e-6))
    }

    /// A quarter turn clockwise on the screen, where y grows downwards.
    pub fn across(self) -> Point {
        Point::new(-self.y, self.x)
    }

    /// This point in the frame whose x axis is the unit vector `axis`.
    pub fn along(self, axis: Point) -> Point {
        Point::new(self.dot(axis), self.dot(axis.across()))
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;
    fn mul(self, factor: f32) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Rect {
        Rect { left, top, right: left + width, bottom: top + height }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Rect {
        let empty = Rect { left: f32::MAX, top: f32::MAX, right: f32::MIN, bottom: f32::MIN };
        points.into_iter().fold(empty, |rect, Point { x, y }| Rect {
            left: rect.left.min(x),
            top: rect.top.min(y),
            right: rect.right.max(x),
            bottom: rect.bottom.max(y),
        })
    }

    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        Point::new((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    /// How far the two share the x axis. Negative, it is the gap between them.
    pub fn overlap_x(&self, other: &Rect) -> f32 {
        self.right.min(other.right) - self.left.max(other.left)
    }

    pub fn overlap_y(&self, other: &Rect) -> f32 {
        self.bottom.min(other.bottom) - self.top.max(other.top)
    }

    pub fn quad(&self) -> Quad {
        let Rect { left, top, right, bottom } = *self;
        Quad([Point::new(left, top), Point::new(right, top), Point::new(right, bottom), Point::new(left, bottom)])
    }
}

/// Four corners, clockwise. Text runs from the first towards the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad(pub [Point; 4]);

impl Quad {
    /// From the middle of the start edge to the middle of the end edge.
    pub fn run(&self) -> Point {
        let [a, b, c, d] = self.0;
        ((b - a) + (c - d)) * 0.5
    }

    pub fn length(&self) -> f32 {
        self.run().length()
    }

    pub fn thickness(&self) -> f32 {
        let [a, b, c, d] = self.0;
        ((d - a).length() + (c - b).length()) / 2.0
    }

    pub fn aspect(&self) -> f32 {
        self.length() / self.thickness().max(1e-6)
    }

    pub fn centre(&self) -> Point {
        self.0.into_iter().fold(Point::default(), Add::add) * 0.25
    }

    pub fn is_vertical(&self) -> bool {
        self.run().y.abs() > self.run().x.abs()
    }

    /// The same box, read in a direction that is `turns` quarter turns further clockwise.
    pub fn turned(mut self, turns: usize) -> Quad {
        self.0.rotate_left(turns % 4);
        self
    }

    /// The stretch between two shares of the length.
    pub fn between(&self, from: f32, to: f32) -> Quad {
        let [a, b, c, d] = self.0;
        Quad([a + (b - a) * from, a + (b - a) * to, d + (c - d) * to, d + (c - d) * from])
    }

    pub fn map(self, change: impl FnMut(Point) -> Point) -> Quad {
        Quad(self.0.map(change))
    }
}

/// A projective map of the plane.
#[derive(Clone, Copy, Debug)]
pub struct Perspective([[f32; 3]; 3]);

impl Perspective {
    /// Takes the unit square to `quad`, by Heckbert's closed form.
    pub fn onto(quad: &Quad) -> Self {
        let [a, b, c, d] = quad.0;
        let (side, base, bend) = (b - c, d - c, (a - b) + (c - d));
        let area = side.x * base.y - side.y * base.x;
        let (g, h) = if area.abs() < 1e-9 {
            (0.0, 0.0)
        } else {
            ((bend.x * base.y - bend.y * base.x) / area, (side.x * bend.y - side.y * bend.x) / area)
        };
        let (u, v) = (b - a + b * g, d - a + d * h);
        Self([[u.x, v.x, a.x], [u.y, v.y, a.y], [g, h, 1.0]])
    }

    pub fn inverse(&self) -> Self {
        // The adjugate is enough, since the map ignores scale.
        let m = self.0;
        Self([0, 1, 2].map(|row| {
            [0, 1, 2].map(|column| {
                let (r, s, c, d) = ((column + 1) % 3, (column + 2) % 3, (row + 1) % 3, (row + 2) % 3);
                m[r][c] * m[s][d] - m[r][d] * m[s][c]
            })
        }))
    }

    pub fn apply(&self, point: Point) -> Point {
        let [x, y, w] = self.0.map(|row| row[0] * point.x + row[1] * point.y + row[2]);
        Point::new(x / w, y / w)
    }
}

/// The weighted least-squares line through points, as its height at zero and its slope. `ridge`
/// pulls the slope towards zero when the points say little about it.
pub fn fit_line(points: &[(Point, f32)], ridge: f32) -> (f32, f32) {
    let total = points.iter().map(|(_, weight)| weight).sum::<f32>().max(1e-6);
    let mean = points.iter().fold(Point::default(), |sum, &(point, weight)| sum + point * (weight / total));
    let moments = points.iter().fold(Point::default(), |sum, &(point, weight)| {
        let offset = point - mean;
        sum + offset * (offset.x * weight / total)
    });
    let slope = moments.y / (moments.x + ridge).max(1e-6);
    (mean.y - slope * mean.x, slope)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn perspective_meets_the_corners_and_comes_back() {
        let quad = Quad([Point::new(3.0, 2.0), Point::new(90.0, 14.0), Point::new(80.0, 40.0), Point::new(1.0, 55.0)]);
        let map = Perspective::onto(&quad);
        for (corner, target) in Rect::new(0.0, 0.0, 1.0, 1.0).quad().0.into_iter().zip(quad.0) {
            assert!((map.apply(corner) - target).length() < 1e-3);
            assert!((map.inverse().apply(target) - corner).length() < 1e-3);
        }
    }
}
