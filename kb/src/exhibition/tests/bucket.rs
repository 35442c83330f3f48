use super::{read, texts};

fn refusal(lines: &str) -> String {
    let settings = format!("costume = false\n[publish]\n{lines}");
    read(&[("exhibition.toml", settings.as_bytes())]).unwrap_err().to_string()
}

#[test]
fn a_bucket_is_read_as_a_console_shows_it() {
    let settings =
        "costume = false\n[publish]\nendpoint = 'oss-cn-hangzhou.aliyuncs.com/'\nbucket = 'hall'\nprefix = '/a/b'";
    let bucket = texts(&[("exhibition.toml", settings)]).bucket.unwrap();
    assert_eq!(bucket.server(), "https://oss-cn-hangzhou.aliyuncs.com");
    assert_eq!(bucket.name, "hall");
    assert_eq!(bucket.folder(), "a/b/");
    assert_eq!(texts(&[("exhibition.toml", "costume = false\n[publish]")]).bucket, None);
}

#[test]
fn keys_are_refused_and_not_repeated() {
    for line in ["secret = 'hush'", "AccessKeyId = 'hush'", "endpoint = 'https://me:hush@example.org'"] {
        let message = refusal(line);
        assert!(message.contains("row 3") && message.contains("DOCENT_S3_SECRET"), "{message}");
        assert!(!message.contains("hush"), "{message}");
    }
}

#[test]
fn a_wrong_setting_is_named() {
    assert!(refusal("bucket = 'hall'").contains("endpoint in"));
    assert!(refusal("endpoint = 'example.org/hall'\nbucket = 'hall'").contains("endpoint in"));
    assert!(refusal("endpoint = 'example.org'").contains("bucket in"));
    assert!(refusal("endpoint = 'example.org'\nbucket = 'hall'\nregion = '杭州'").contains("region in"));
    assert!(refusal("endpoint = 'example.org'\nbucket = 'hall'\nprefix = 'a/../b'").contains("prefix in"));
}
