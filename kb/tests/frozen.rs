//! A site and an exhibition folder of each format, which every later release must open whole. Never make them again.
//! The sites' models and code were taken out, to keep them small.

use std::collections::HashMap;
use std::path::PathBuf;

use async_trait::async_trait;
use docent_answer::ask::Guide;
use docent_answer::library::AskError;
use docent_answer::library::Library;
use docent_catalogue::indexes::vectors::{Vectors, record_of};
use docent_catalogue::site::Site;
use docent_kb::exhibition::Exhibition;
use docent_shared::answer::Question;
use docent_shared::record::{MediumKind, Record, RecordId};
use docent_shared::site::{Chunk, SiteError};
use docent_shared::store::Store;
use pollster::block_on;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ANSWERS: [(&str, &str); 5] = [
    ("林秀芳哪年出生", "1953"),
    ("画蜡的工具是什么", "铜刀"),
    ("可以拍照吗", "闪光灯"),
    ("作品卖多少钱", "不作回答"),
    ("深衣起源于什么朝代", "周"),
];

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/frozen", name].iter().collect()
}

fn site() -> Library {
    docent_kb::folder::open(&path("1/site")).unwrap()
}

fn ask(site: &Library, question: &str) -> Result<String, AskError> {
    Ok(block_on(
        Guide::new(site, docent_kb::classifiers::shipped()?, None)
            .ask(&Question { question: question.into(), ..Question::default() }),
    )?
    .answer)
}

#[test]
fn the_site_answers_and_holds_what_its_folder_gives() {
    let site = site();
    for (question, part) in ANSWERS {
        assert!(ask(&site, question).unwrap().contains(part), "{question}");
    }
    let catalogue = block_on(site.catalogue()).unwrap();
    let stored = block_on(site.whole(&catalogue.records().iter().collect::<Vec<_>>())).unwrap();
    let plain = |record: &Record| (record.id.clone(), record.fields.clone());
    let read = Exhibition::read(&path("1/exhibition")).unwrap().records;
    assert_eq!(stored.iter().copied().map(plain).collect::<Vec<_>>(), read.iter().map(plain).collect::<Vec<_>>());
    // A site shows its pictures with its own pages, which for formats 1 and 2 take them from chunks.
    let picture = &stored[0].media[0];
    assert!(picture.kind == MediumKind::Picture && picture.path.starts_with("media/") && !picture.alt.zh.is_empty());

    let index = block_on(site.store.read(&site.manifest.search.vectors[0])).unwrap();
    let keys = Vectors::new(128, vec![index]).unwrap().nearest(&[1; 128], 100);
    let found: Vec<&RecordId> = keys.iter().map(|(key, _)| &catalogue.in_slot(record_of(*key)).unwrap().id).collect();
    assert!(stored.iter().all(|record| found.contains(&&record.id)));
}

#[test]
fn format_2_keeps_its_objects_approvals_links_and_ids() {
    let site = docent_kb::folder::open(&path("2/site")).unwrap();
    let catalogue = block_on(site.catalogue()).unwrap();
    let stored = block_on(site.whole(&catalogue.records().iter().collect::<Vec<_>>())).unwrap();
    let read = Exhibition::read(&path("2/exhibition")).unwrap().records;
    let without_media = |record: &&Record| Record { media: Vec::new(), ..(*record).clone() };
    assert_eq!(stored.iter().map(without_media).collect::<Vec<_>>(), read);
    assert_eq!(stored.iter().flat_map(|record| &record.media).map(|medium| medium.line).collect::<Vec<_>>(), [0, 2]);
    assert!(ask(&site, "百鸟纹被面的制作者是谁").unwrap().contains("林秀芳"));
}

/// Gives its files whatever their hashes, so that damage reaches the parsers behind that check.
struct Unchecked(HashMap<String, Vec<u8>>);

#[async_trait(?Send)]
impl Store for Unchecked {
    async fn file(&self, chunk: &Chunk) -> Result<Vec<u8>, SiteError> {
        Ok(self.0[&chunk.hash].clone())
    }
}

#[test]
fn a_damaged_chunk_gives_an_error_or_an_answer_and_never_a_panic() {
    let (whole, mut random, mut errors) = (site(), ChaCha8Rng::seed_from_u64(1), 0);
    let chunks: Vec<&Chunk> = whole.manifest.chunks().collect();
    let files: HashMap<_, _> = chunks
        .iter()
        .map(|chunk| (chunk.hash.clone(), std::fs::read(path("1/site").join(chunk.path())).unwrap()))
        .collect();
    for (round, &chunk) in chunks.iter().cycle().take(240).enumerate() {
        let mut files = files.clone();
        let mut content = Vec::new();
        chunk.unpack(&files[&chunk.hash], &mut content).unwrap();
        let at = random.random_range(0..content.len());
        match round % 4 {
            0 => content.truncate(at),
            1 => content[at] = random.random(),
            _ => content[at] ^= 1 << random.random_range(0..3),
        }
        let mut file = Chunk::pack(&content).unwrap().1;
        file.truncate(if round % 11 == 0 { file.len() / 2 } else { file.len() });
        files.insert(chunk.hash.clone(), file);
        let site = Site::new(whole.manifest.clone(), Box::new(Unchecked(files))).into();
        errors += usize::from(ANSWERS.iter().any(|(question, _)| ask(&site, question).is_err()));
    }
    assert!((40..240).contains(&errors), "{errors}");
}

#[test]
fn format_3_keeps_its_hall_its_switches_and_its_english() {
    let (site, read) =
        (docent_kb::folder::open(&path("3/site")).unwrap(), Exhibition::read(&path("3/exhibition")).unwrap());
    for hall in [&site.manifest.hall, &read.hall] {
        assert_eq!((hall.tour[0].entry.id.own(), hall.tour[0].at), ("A-1", Some([250, 405])));
        assert_eq!(hall.rooms[0].text.as_ref().unwrap().own(), "染");
    }
    let person = block_on(site.record(&read.records[0].id)).unwrap().unwrap();
    assert_eq!((person, read.about.inheritors), (&read.records[0], 1));
    assert_eq!(person.english("biography"), Some("Learnt to draw with wax at eight."));
    assert_eq!(block_on(site.phrasebook()).unwrap().english("林秀芳"), Some("Lin Xiufang"));
    let thumbnail = &block_on(site.catalogue()).unwrap().get(&read.hall.tour[0].entry.id).unwrap().thumbnail;
    assert!(block_on(site.media()).unwrap().iter().any(|file| file.path() == *thumbnail));
    assert_eq!(ask(&site, "可以拍照吗").unwrap(), "可以。");
}
