//! The published OCR networks, converted and run on Burn. They must be in the models folder or on their hub.

use std::path::Path;

use burn::backend::Flex;
use burn::prelude::{Tensor, TensorData};
use docent_kb::ocr::{DETECTOR, Hub, ORIENTER, Pretrained, RECOGNISER, convert, pack};
use docent_models::ocr::{Ocr, Program};
use docent_scan::ocr as pipeline;
use docent_scan::ocr::{TextLine, crop, layout};
use docent_scan::photo::Photo;
use docent_shared::network::Network;
use docent_shared::weights::Weights;
use image::{RgbImage, imageops};

fn file(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

fn picture(path: &str) -> RgbImage {
    Photo::open(&file(path)).unwrap().pixels
}

fn converted(model: &Pretrained) -> Weights<Network> {
    convert(&Hub::default().get(model, &|_| ()).unwrap()).unwrap()
}

/// As a site stores it.
fn program(model: &Pretrained) -> Program<Flex> {
    Program::new(Weights::from_bytes(&pack(converted(model)).unwrap()).unwrap(), &Default::default()).unwrap()
}

/// The network's output for the top `height` rows of `line.png`.
fn output<const D: usize>(model: &Pretrained, height: usize) -> Vec<f32> {
    let top = imageops::crop_imm(&picture("tests/fixtures/line.png"), 0, 0, 192, height as u32).to_image();
    let input = TensorData::new(crop::planes(&[&top], 192).planes, [1, 3, height, 192]);
    let exact = Program::<Flex>::new(converted(model), &Default::default()).unwrap();
    exact.run::<D>(Tensor::from_data(input, &Default::default())).unwrap().into_data().into_vec().unwrap()
}

/// `line.json` holds the highest outputs and those nearest one half, which show an error best.
#[test]
fn the_networks_agree_with_onnxruntime() {
    let reference: serde_json::Value = serde_json::from_slice(&file("tests/fixtures/line.json")).unwrap();
    let outputs = [
        ("detector", output::<4>(&DETECTOR, 64)),
        ("orienter", output::<2>(&ORIENTER, 48)),
        ("recogniser", output::<3>(&RECOGNISER, 48)),
    ];
    for (name, got) in outputs {
        for (at, expected) in serde_json::from_value::<Vec<(usize, f32)>>(reference[name].clone()).unwrap() {
            assert!((got[at] - expected).abs() < 1e-4, "{name} at {at}: {} for {expected}", got[at]);
        }
    }
}

/// The quarter turns that made it upright, and its lines in reading order.
fn read(picture: &RgbImage) -> (usize, Vec<String>) {
    let model = Ocr { detector: program(&DETECTOR), orienter: program(&ORIENTER), recogniser: program(&RECOGNISER) };
    let reading = pollster::block_on(pipeline::read(&model, picture, &|_| ())).unwrap();
    let placed = layout::arrange(&reading.lines).placed;
    (reading.turns, placed.iter().map(|placed| &reading.lines[placed.line]).map(TextLine::text).collect())
}

#[test]
fn rare_characters_are_read() {
    assert_eq!(read(&picture("tests/fixtures/line.png")), (0, vec!["褙子襦裙26".to_owned()]));
}

#[test]
fn rows_and_columns_are_turned_upright_from_any_side() {
    for (path, text) in [
        ("tests/fixtures/plaque.png", "湘绣展区丝线可以劈成许多股"),
        ("kb/demo/samples/3.jpg", "代表项目：湘绣柳建新是长沙人"),
    ] {
        for turns in 0..4 {
            let (undone, lines) = read(&pipeline::turned(&picture(path), turns));
            assert_eq!((turns + undone) % 4, 0, "{path} after {turns} turns");
            assert!(lines.concat().contains(text), "{lines:?}");
        }
    }
}
