//! The servers, between a client and a scripted LLM server, all on loopback.

mod budget;
mod connections;
mod inbox;
mod providers;
mod requests;
mod scripted;
