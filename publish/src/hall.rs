//! This computer's address on the hall's network. It is read from the adapters, since a hall may have no way to the internet.

use std::net::{IpAddr, Ipv4Addr};

/// The starts of the names of adapters that virtual machines, containers and VPNs make, which no phone reaches.
const VIRTUAL_ADAPTERS: [&str; 12] =
    ["docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg"];
const WIRELESS_ADAPTERS: [&str; 3] = ["wl", "wi-fi", "无线"];

/// Such as `http://192.168.1.20:8080/`, unless the computer is on no network.
pub fn hall_address(port: u16) -> Option<String> {
    let mut adapters = Vec::new();
    for adapter in if_addrs::get_if_addrs().ok()? {
        if let IpAddr::V4(address) = adapter.ip()
            && adapter.is_oper_up()
        {
            adapters.push((adapter.name.to_lowercase(), address));
        }
    }
    likeliest(&adapters).map(|address| format!("http://{address}:{port}/"))
}

/// A real adapter before a virtual one, then a private address before a public one, then Wi-Fi before a cable.
fn likeliest(adapters: &[(String, Ipv4Addr)]) -> Option<Ipv4Addr> {
    let is_among = |name: &str, starts: &[&str]| starts.iter().any(|start| name.starts_with(*start));
    let usable = adapters.iter().filter(|(_, address)| !address.is_loopback() && !address.is_link_local());
    let best = usable.min_by_key(|(name, address)| {
        (is_among(name, &VIRTUAL_ADAPTERS), !address.is_private(), !is_among(name, &WIRELESS_ADAPTERS))
    });
    best.map(|(_, address)| *address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wifi_is_chosen_over_a_cable_and_that_over_a_virtual_adapter() {
        let adapters = [
            ("lo".to_owned(), Ipv4Addr::LOCALHOST),
            ("eth1".to_owned(), Ipv4Addr::new(169, 254, 3, 4)),
            ("vmware network adapter vmnet8".to_owned(), Ipv4Addr::new(192, 168, 56, 1)),
            ("以太网".to_owned(), Ipv4Addr::new(10, 0, 0, 7)),
            ("wlan".to_owned(), Ipv4Addr::new(192, 168, 1, 20)),
        ];
        assert_eq!(likeliest(&adapters), Some(adapters[4].1));
        assert_eq!(likeliest(&adapters[..4]), Some(adapters[3].1));
        assert_eq!(likeliest(&adapters[..2]), None);
    }
}
