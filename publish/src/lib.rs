//! Takes a built site to its visitors: into an S3-compatible bucket, into a zip, or onto the hall's Wi-Fi. All of it blocks.

mod archive;
mod client;
mod error;
mod hall;
mod keys;
mod lease;
mod limits;
mod listing;
mod live;
mod ownership;
mod plan;
mod provider;
mod report;
mod site;
mod upload;
mod workers;

pub use docent_kb::exhibition::Bucket;

pub use self::archive::zip;
pub use self::error::PublishError;
pub use self::hall::hall_address;
pub use self::keys::Keys;
pub use self::limits::host_warnings;
pub use self::report::Report;
pub use self::upload::upload;
