//! The photo, turned upright, with an outline around each field.

use std::sync::Arc;

use docent_scan::ocr::geometry::{Point, Rect};
use docent_shared::field::Field;
use docent_shared::scan::{Corners, Scan};
use leptos::prelude::*;

use super::fields::Pointer;
use crate::language::t;

/// Where a point of the photo lies once the photo is upright.
fn upright(scan: &Scan, x: i32, y: i32) -> (i32, i32) {
    let (width, height) = (scan.width as i32, scan.height as i32);
    match scan.rotation {
        90 => (height - y, x),
        180 => (width - x, height - y),
        270 => (y, width - x),
        _ => (x, y),
    }
}

/// A little larger than the box, so that the line leaves the characters clear.
fn outline(scan: &Scan, corners: &Corners) -> impl IntoView + use<> {
    let corner = |index: usize| {
        let (x, y) = upright(scan, corners[index % 4 * 2], corners[index % 4 * 2 + 1]);
        Point::new(x as f32, y as f32)
    };
    let margin = 0.12 * (corner(3) - corner(0)).length();
    let grown = |index: usize| {
        let away = |other: usize| (corner(index) - corner(index + other)).unit() * margin;
        corner(index) + away(1) + away(3)
    };
    let points: String = (0..4).map(grown).map(|Point { x, y }| format!("{},{} ", x as i32, y as i32)).collect();
    view! {
        <polygon class="halo" points=points.clone() />
        <polygon points=points />
    }
}

/// The photo's width and height once it is upright.
fn upright_size(scan: &Scan) -> (u32, u32) {
    if scan.rotation.is_multiple_of(180) { (scan.width, scan.height) } else { (scan.height, scan.width) }
}

fn image(scan: &Scan, address: String) -> impl IntoView + use<> {
    let (left, top) = upright(scan, 0, 0);
    view! {
        <image
            href=address
            width=scan.width
            height=scan.height
            preserveAspectRatio="none"
            transform=format!("translate({left} {top}) rotate({})", scan.rotation)
        />
    }
}

/// The part of the photo around `boxes`, or all of it if there are none.
pub fn piece(scan: &Scan, address: &str, boxes: &[Corners]) -> impl IntoView + use<> {
    let corners = boxes.iter().flat_map(|corners| corners.as_chunks().0).map(|&[x, y]| upright(scan, x, y));
    let (across, down) = upright_size(scan);
    let whole = Rect::new(0.0, 0.0, across as f32, down as f32);
    let area =
        if boxes.is_empty() { whole } else { Rect::around(corners.map(|(x, y)| Point::new(x as f32, y as f32))) };
    let margin = if boxes.is_empty() { 0.0 } else { 0.01 * across as f32 };
    let [width, height] = [area.width(), area.height()].map(|side| (side + 2.0 * margin) as i32);
    let frame = format!("{} {} {width} {height}", (area.left - margin) as i32, (area.top - margin) as i32);
    // The inner picture clips, whatever room the page gives the outer one.
    view! {
        <svg class="piece" viewBox=format!("0 0 {width} {height}") aria-hidden="true">
            <svg viewBox=frame>{image(scan, address.to_owned())}</svg>
        </svg>
    }
}

#[component]
pub fn OutlinedPhoto(scan: Arc<Scan>, address: String, pointer: Pointer) -> impl IntoView {
    let (across, down) = upright_size(&scan);
    let radius = across.max(down * 3 / 4).div_ceil(52);
    let mark = |(number, field): (u32, Field)| {
        let boxes = &scan.person.fields.get(&field)?.boxes;
        // Where the first line ends, since a caption usually stands before its start.
        let (x, y) = boxes.first().map(|corners| upright(&scan, corners[2], corners[3]))?;
        Some(view! {
            <g class="mark" class:pointed=move || pointer.get() == Some(field) on:click=move |_| pointer.set(Some(field))>
                {boxes.iter().map(|corners| outline(&scan, corners)).collect_view()}
                <circle cx=x + radius as i32 cy=y r=radius />
                <text x=x + radius as i32 y=y font-size=radius * 4 / 3>{number}</text>
            </g>
        })
    };
    let lines = scan.lines.iter().filter(|_| scan.person.fields.is_empty()).map(|line| outline(&scan, &line.corners));
    view! {
        <svg class="photo" viewBox=format!("0 0 {across} {down}") role="img" aria-label=t("照片和读到的位置", "The photo, and where it was read")>
            {image(&scan, address)}
            <g class="mark">{lines.collect_view()}</g>
            {(1..).zip(Field::SHOWN).map(mark).collect_view()}
        </svg>
    }
}
