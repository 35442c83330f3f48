//! Embeds every passage, and has usearch index the vectors.

use docent_catalogue::indexes::embedder::Embedder;
use docent_catalogue::indexes::{slots, vectors};
use docent_catalogue::passages::{embedded_text, passages_of};
use docent_shared::record::Record;
use rayon::prelude::*;
use usearch::{Index, IndexOptions, MetricKind, ScalarKind};

use super::BuildError;

/// The neighbours of a node, and how many are weighed for that.
const CONNECTIVITY: usize = 10;
const EXPANSION: usize = 80;

/// An index holds up to about so many records, and there are at most so many indexes.
const RECORDS: usize = 512;
const MOST: usize = 16;

pub fn files(records: &[Record], embedder: &Embedder) -> Result<Vec<Vec<u8>>, BuildError> {
    let (numbered, count) = (slots::numbered(records), records.len().div_ceil(RECORDS).next_power_of_two().min(MOST));
    let embed = |&(slot, record): &(u32, &Record)| {
        let passages = (1..).zip(passages_of(record));
        passages
            .map(|(number, text)| (vectors::key(slot as usize, number), embedder.embed(&embedded_text(record, text))))
            .collect::<Vec<_>>()
    };
    let file = |number: usize| {
        let own = numbered.iter().filter(|(_, record)| record.id.spread() as usize % count == number);
        saved(&index(&own.flat_map(embed).collect::<Vec<_>>(), embedder.width)?)
    };
    (0..count).into_par_iter().map(file).collect()
}

fn failed(cause: impl ToString) -> BuildError {
    BuildError::Vectors(cause.to_string())
}

/// On one thread, so that the same records give the same file.
fn index(vectors: &[(u64, Vec<i8>)], dimensions: usize) -> Result<Index, BuildError> {
    let options = IndexOptions {
        dimensions,
        metric: MetricKind::Cos,
        quantization: ScalarKind::I8,
        connectivity: CONNECTIVITY,
        expansion_add: EXPANSION,
        ..IndexOptions::default()
    };
    let index = Index::new(&options).map_err(failed)?;
    index.reserve_capacity_and_threads(vectors.len().max(1), 1).map_err(failed)?;
    vectors.iter().try_for_each(|(key, vector)| index.add(*key, vector)).map_err(failed)?;
    Ok(index)
}

fn saved(index: &Index) -> Result<Vec<u8>, BuildError> {
    let mut file = vec![0; index.serialized_length()];
    index.save_to_buffer(&mut file).map_err(failed)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use docent_catalogue::indexes::vectors::Graph;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn random(count: u64, seed: u64) -> Vec<(u64, Vec<i8>)> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        (0..count).map(|key| (7 * key, (0..32).map(|_| random.random_range(-100..100)).collect())).collect()
    }

    #[test]
    fn the_engine_finds_what_usearch_finds() {
        let index = index(&random(3000, 1), 32).unwrap();
        index.change_expansion_search(40);
        let graph = Graph::read(saved(&index).unwrap()).unwrap();
        for (_, query) in random(100, 2) {
            let (theirs, ours) = (index.search(&query, 10).unwrap(), graph.nearest(&query, 40));
            assert_eq!(ours.iter().take(10).map(|(key, _)| *key).collect::<Vec<_>>(), theirs.keys);
            assert!((1.0 - theirs.distances[0] - ours[0].1).abs() < 1e-3);
        }
    }

    #[test]
    fn an_index_is_repeatable_and_may_be_empty() {
        let file = |count| saved(&index(&random(count, 1), 32).unwrap()).unwrap();
        assert_eq!(file(300), file(300));
        assert!(Graph::read(file(0)).unwrap().nearest(&[1; 32], 5).is_empty());
    }

    #[test]
    fn a_cut_or_changed_file_causes_no_panic() {
        let file = saved(&index(&random(20, 1), 32).unwrap()).unwrap();
        for at in 0..file.len() {
            assert!(Graph::read(file[..at].to_vec()).is_none());
            let mut changed = file.clone();
            changed[at] ^= 0x81;
            Graph::read(changed).map(|graph| graph.nearest(&[1; 32], 5));
        }
    }
}
