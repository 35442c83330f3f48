//! The number by which the indexes know a record. It follows from the record's id, so sorting a sheet changes
//! none, and a new row hardly any.

use docent_shared::record::Record;

/// For each slot, the position of its record. Records are hashed in the order of their ids, each to the next free slot.
pub fn of(records: &[Record]) -> Vec<Option<u32>> {
    let mut slots = vec![None; (records.len() * 5 / 4 + 1).next_power_of_two()];
    let mut order: Vec<(&Record, u32)> = records.iter().zip(0..).collect();
    order.sort_by_key(|(record, _)| &record.id);
    for (record, position) in order {
        let mut slot = record.id.spread() as usize % slots.len();
        while slots[slot].is_some() {
            slot = (slot + 1) % slots.len();
        }
        slots[slot] = Some(position);
    }
    slots
}

/// Each record with its slot, in the slots' order.
pub fn numbered(records: &[Record]) -> Vec<(u32, &Record)> {
    (0..).zip(of(records)).filter_map(|(slot, position)| Some((slot, &records[position? as usize]))).collect()
}
