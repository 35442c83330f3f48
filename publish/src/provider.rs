//! How each provider wants its buckets addressed.

use docent_kb::exhibition::Bucket;
use rusty_s3::UrlStyle;

use crate::error::PublishError;

/// Aliyun OSS and Tencent COS.
pub const OSS: &str = ".aliyuncs.com";
pub const COS: &str = ".myqcloud.com";
const AWS: &str = ".amazonaws.com";
/// These want the bucket's name in the host. Any other server gets it in the path.
const VIRTUAL_HOSTED: [&str; 6] = [OSS, COS, AWS, ".tencentcos.cn", ".myhuaweicloud.com", ".volces.com"];
/// What stands before the region in those providers' hosts.
const BEFORE_REGION: [&str; 8] = ["s3.oss-", "oss-", "cos.", "obs.", "tos-s3-", "s3.dualstack.", "s3.", "s3-"];
const USUAL_REGION: &str = "us-east-1";

/// The bucket's address and region, as requests are signed with them.
pub fn locate(bucket: &Bucket) -> Result<rusty_s3::Bucket, PublishError> {
    if let Some((_, cause)) = bucket.fault() {
        return Err(PublishError::Settings(cause));
    }
    let server = bucket.server();
    let (scheme, mut host) = server.split_once("://").unwrap_or_default();
    let mut style = UrlStyle::Path;
    let mut region = USUAL_REGION;
    if let Some(domain) = VIRTUAL_HOSTED.into_iter().find(|domain| host.ends_with(*domain)) {
        // A console also shows the endpoint with the bucket's name in front.
        let own_label = format!("{}.", bucket.name);
        host = host.strip_prefix(own_label.as_str()).filter(|rest| rest.ends_with(domain)).unwrap_or(host);
        // No certificate covers a host that is made of a name with a dot.
        if !bucket.name.contains('.') {
            style = UrlStyle::VirtualHost;
        }
        let labels = host.trim_end_matches(domain).trim_end_matches("-internal");
        region = BEFORE_REGION.into_iter().find_map(|start| labels.strip_prefix(start)).unwrap_or(USUAL_REGION);
    }
    if !bucket.region.is_empty() {
        region = &bucket.region;
    }
    let unusable = |cause: String| PublishError::Settings(format!("[publish] endpoint, bucket: {cause}"));
    match format!("{scheme}://{host}").parse() {
        Ok(endpoint) => rusty_s3::Bucket::new(endpoint, style, bucket.name.clone(), region.to_owned())
            .map_err(|cause| unusable(cause.to_string())),
        Err(_) => Err(unusable(server.clone())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bucket(endpoint: &str, name: &str) -> Bucket {
        Bucket { endpoint: endpoint.into(), name: name.into(), ..Bucket::default() }
    }

    #[test]
    fn each_provider_gets_its_own_form_of_address_and_its_region() {
        let cases = [
            ("oss-cn-hangzhou.aliyuncs.com", "hall", "https://hall.oss-cn-hangzhou.aliyuncs.com/", "cn-hangzhou"),
            ("s3.oss-cn-beijing.aliyuncs.com", "hall", "https://hall.s3.oss-cn-beijing.aliyuncs.com/", "cn-beijing"),
            ("cos.ap-chengdu.myqcloud.com", "hall-1", "https://hall-1.cos.ap-chengdu.myqcloud.com/", "ap-chengdu"),
            (
                "hall-1.cos.ap-chengdu.myqcloud.com",
                "hall-1",
                "https://hall-1.cos.ap-chengdu.myqcloud.com/",
                "ap-chengdu",
            ),
            ("s3.amazonaws.com", "hall", "https://hall.s3.amazonaws.com/", "us-east-1"),
            ("s3.eu-west-1.amazonaws.com", "a.org", "https://s3.eu-west-1.amazonaws.com/a.org/", "eu-west-1"),
            ("http://127.0.0.1:8333/", "hall", "http://127.0.0.1:8333/hall/", "us-east-1"),
        ];
        for (endpoint, name, address, region) in cases {
            let located = locate(&bucket(endpoint, name)).unwrap();
            assert_eq!((located.base_url().as_str(), located.region()), (address, region));
        }
    }

    #[test]
    fn a_given_region_wins_and_bad_settings_are_errors() {
        let given = Bucket { region: "auto".into(), ..bucket("oss-cn-hangzhou.aliyuncs.com", "hall") };
        assert_eq!(locate(&given).unwrap().region(), "auto");
        for (endpoint, name) in [("", "hall"), ("ftp://example.org", "hall"), ("a:b:c", "hall"), ("example.org", "..")]
        {
            assert!(matches!(locate(&bucket(endpoint, name)), Err(PublishError::Settings(_))), "{endpoint}");
        }
    }
}
