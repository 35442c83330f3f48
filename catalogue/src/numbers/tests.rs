use super::*;

/// Whether `source` has every number that `said` requires.
fn holds(source: &str, said: &str) -> bool {
    unmatched(&read(said), &read(source)).is_none()
}

#[test]
fn a_number_may_be_said_in_other_ways() {
    for (chinese, english) in [
        ("八岁学艺。", "She began at eight."),
        ("1953年7月生。", "Born in July 1953."),
        ("生于1953.7.15", "Born on 15 July 1953"),
        ("1953-07", "July 1953"),
        ("20世纪50年代", "in the 1950s"),
        ("二十世纪", "the twentieth century"),
        ("上世纪", "the last century"),
        ("收徒百余人", "over 100 pupils"),
        ("作品百余件", "over a hundred works"),
        ("两千三百多年", "over two thousand three hundred years"),
        ("一百零五件", "a hundred and five pieces"),
        ("三百年", "three centuries"),
        ("半个世纪", "half a century"),
        ("第二十一代", "the twenty-first generation"),
        ("第三批", "the third batch"),
        ("3.5万元，120万件", "35,000 yuan and 1.2 million pieces"),
        ("共12，300件在展", "12 in all, and 300 on show"),
        ("长１.５米，重5千克", "1.5 m long, and 5 kg"),
        ("五千米", "five kilometres"),
        ("七八岁", "at seven or eight"),
        ("千百年来，它是一种百姓的手艺", "For ages it has been a people's craft"),
        ("她曾绣过《百鸟图》", "She once embroidered the Hundred Birds, which one may see."),
        ("9:00开馆", "It opens at 9"),
    ] {
        assert!(holds(chinese, english) && holds(english, chinese), "{chinese}");
    }
}

#[test]
fn a_number_that_is_changed_or_added_is_found() {
    for (source, said) in [
        ("八岁学艺。", "She began at nine."),
        ("1953.07", "June 1953"),
        ("1953年7月生。", "Born in May 1953."),
        ("二十岁", "at twenty-five"),
        ("三岁", "twenty-three"),
        ("百余人", "over a thousand"),
        ("百余件", "over two hundred works"),
        ("百余件", "千余件"),
        ("3件", "3 million"),
        ("3千人", "3 people"),
        ("3.5万元", "3.5 yuan"),
        ("长1.5米", "15 m long"),
        ("50件", "in the 1950s"),
        ("19世纪50年代", "20世纪50年代"),
        ("弹三弦", "three pupils"),
        ("始于清代", "It began in the Qing (1644)"),
    ] {
        assert!(!holds(source, said), "{source} {said}");
    }
}

#[test]
fn a_number_that_is_lost_is_named_and_an_endless_one_is_none() {
    assert_eq!(unmatched(&read("百余人"), &read("many people")), Some(100.0));
    assert!(read(&"九万".repeat(40)).is_empty());
    assert!(is_word("twenty") && !is_word("century") && !is_word(""));
}
