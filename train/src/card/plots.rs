//! The experiments' plots, as SVG.

use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const FONT: (&str, u32) = ("sans-serif", 16);
const INDIGO: RGBColor = RGBColor(29, 80, 150);
const RED: RGBColor = RGBColor(200, 70, 40);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn plot(
    out: &Path,
    name: &str,
    size: (u32, u32),
    draw: impl FnOnce(&Canvas) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        draw(&canvas)?;
        canvas.present()?;
    }
    crate::checkpoint::replace(out, name, svg.as_bytes())
}

/// A row for each label, with a dot for each score of two series.
pub fn dots(
    out: &Path,
    name: &str,
    measure: &str,
    series: &[&str; 2],
    rows: &[(String, Vec<Vec<f64>>)],
) -> anyhow::Result<()> {
    let all = || rows.iter().flat_map(|row| row.1.iter().flatten().copied());
    let range = all().fold(1.0, f64::min) - 0.02..all().fold(0.0, f64::max) + 0.02;
    plot(out, name, (760, 110 + 30 * rows.len() as u32), |canvas| {
        let mut chart = ChartBuilder::on(canvas);
        chart.margin(12).margin_top(36).x_label_area_size(46).y_label_area_size(250);
        let mut chart = chart.build_cartesian_2d(range.clone(), 0.5 - rows.len() as f64..0.5)?;
        chart
            .configure_mesh()
            .max_light_lines(1)
            .x_labels(7)
            .disable_y_mesh()
            .disable_y_axis()
            .x_desc(measure)
            .label_style(FONT)
            .draw()?;
        let rows = || (0..).map(|row: i32| -f64::from(row)).zip(rows);
        for (y, (label, _)) in rows() {
            let (left, middle) = chart.backend_coord(&(range.start, y));
            chart.draw_series(LineSeries::new([(range.start, y), (range.end, y)], BLACK.mix(0.1)))?;
            canvas.draw_text(
                label,
                &FONT.into_font().color(&BLACK).pos(Pos::new(HPos::Right, VPos::Center)),
                (left - 8, middle),
            )?;
        }
        for (index, colour) in [INDIGO, RED].into_iter().enumerate() {
            let points = rows().flat_map(|(y, own)| own.1[index].iter().map(move |&score| (score, y)));
            chart.draw_series(points.map(|point| Circle::new(point, 5, colour.mix(0.7).filled())))?;
            canvas.draw_text(
                &format!("● {}", series[index]),
                &FONT.into_font().color(&colour),
                (264 + 200 * index as i32, 12),
            )?;
        }
        Ok(())
    })
}

/// Each count as a percentage of its row.
pub fn matrix(out: &Path, name: &str, names: &[&str], rows: &[Vec<usize>]) -> anyhow::Result<()> {
    const CELL: i32 = 52;
    const MARGIN: i32 = 140;
    let side = (MARGIN + CELL * names.len() as i32 + 10) as u32;
    plot(out, name, (side, side), |canvas| {
        let text = |colour: &RGBColor, across: HPos| FONT.into_font().color(colour).pos(Pos::new(across, VPos::Center));
        for ((row, counts), name) in (0..).zip(rows).zip(names) {
            let (top, total) = (MARGIN + CELL * row, counts.iter().sum::<usize>().max(1));
            canvas.draw_text(name, &text(&BLACK, HPos::Right), (MARGIN - 8, top + CELL / 2))?;
            canvas.draw_text(
                name,
                &text(&BLACK, HPos::Left).transform(FontTransform::Rotate270),
                (top + CELL / 2, MARGIN - 8),
            )?;
            for (column, &count) in (0..).zip(counts) {
                let (left, share) = (MARGIN + CELL * column, count as f64 / total as f64);
                let shade = INDIGO.mix(0.03 + 0.97 * share.sqrt()).filled();
                canvas.draw(&Rectangle::new([(left, top), (left + CELL - 1, top + CELL - 1)], shade))?;
                let ink = text(if share > 0.4 { &WHITE } else { &BLACK }, HPos::Center);
                if count > 0 {
                    canvas.draw_text(&format!("{:.1}", 100.0 * share), &ink, (left + CELL / 2, top + CELL / 2))?;
                }
            }
        }
        Ok(())
    })
}

/// With false positives on a logarithmic axis, since a good model's curves would all hug the corner.
pub fn roc(out: &Path, name: &str, lines: &[(&str, Vec<(f64, f64)>)]) -> anyhow::Result<()> {
    const LEAST: (f64, f64) = (1e-5, 0.8);
    plot(out, name, (760, 480), |canvas| {
        let mut chart = ChartBuilder::on(canvas);
        chart.margin(20).x_label_area_size(46).y_label_area_size(64);
        let mut chart = chart.build_cartesian_2d((LEAST.0..1.0).log_scale(), LEAST.1..1.0)?;
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(1).x_desc("false positive rate").y_desc("true positive rate").label_style(FONT).draw()?;
        for (index, (name, points)) in lines.iter().enumerate() {
            let mut points: Vec<(f64, f64)> =
                points.iter().map(|point| (point.0.max(LEAST.0), point.1.max(LEAST.1))).collect();
            points.dedup_by(|next, kept| next.0 < 1.2 * kept.0 && next.1 < kept.1 + 0.004);
            let style = Palette99::pick(index).stroke_width(2);
            chart
                .draw_series(LineSeries::new(points, style))?
                .label(*name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        Ok(chart
            .configure_series_labels()
            .position(SeriesLabelPosition::LowerRight)
            .background_style(WHITE)
            .label_font(FONT)
            .draw()?)
    })
}
