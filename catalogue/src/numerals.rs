//! Chinese quantities in English: 两千多年 is "over 2,000 years".

const DIGITS: &str = "零一二三四五六七八九";
/// On each line a unit, a tab, and its English with `#` for the number or `@` for its ordinal. Longer units stand first.
const UNITS: &str = include_str!("../glossary/units.tsv");

fn digit(c: char) -> Option<u64> {
    let place = DIGITS.chars().position(|own| own == c).or((c == '两').then_some(2)).or((c == '〇').then_some(0));
    place.map(|place| place as u64)
}

/// Whether it can be a part of a number, exact or not.
pub fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || digit(c).is_some() || "十百千万数几点".contains(c)
}

/// The value of Chinese numerals. 七八 is a range, and has none; 一九五三 is read digit by digit.
pub fn value(numerals: &str) -> Option<u64> {
    if let Some(digits) = numerals.chars().map(digit).collect::<Option<Vec<u64>>>() {
        return [1, 4].contains(&digits.len()).then(|| digits.iter().fold(0, |sum, digit| 10 * sum + digit));
    }
    let (mut total, mut pending) = (0u64, None);
    for c in numerals.chars() {
        match (digit(c), c) {
            (Some(_), _) if pending.is_some_and(|digit| digit > 0) => return None,
            (Some(digit), _) => pending = Some(digit),
            (None, '万') => total = (total + pending.take().unwrap_or(0)).max(1).checked_mul(10_000)?,
            (None, power) => {
                let exponent = "十百千".chars().position(|own| own == power)? as u32 + 1;
                total += pending.take().unwrap_or(1) * 10u64.pow(exponent);
            }
        }
    }
    // In 三百五, the last digit counts tens. Such a number is left alone.
    let is_shortened = pending.is_some() && numerals.chars().nth_back(1).is_some_and(|c| "百千万".contains(c));
    (!is_shortened).then_some(total + pending.unwrap_or(0))
}

fn ordinal(number: &str) -> String {
    let is_teen = number.len() > 1 && number[..number.len() - 1].ends_with('1');
    let endings = [('1', "st"), ('2', "nd"), ('3', "rd")];
    let ending =
        endings.iter().find(|(last, _)| !is_teen && number.ends_with(*last)).map_or("th", |(_, ending)| ending);
    format!("{number}{ending}")
}

/// The English for the quantity that a folded text starts with, and its bytes.
pub fn quantity(text: &str) -> Option<(String, usize)> {
    let after = text.strip_prefix('第').unwrap_or(text);
    let is_ordinal = after.len() < text.len();
    let is_arabic = after.starts_with(|c: char| c.is_ascii_digit());
    let is_numeral = |c: char| {
        if is_arabic {
            c.is_ascii_alphanumeric() || ".:-,%×~".contains(c)
        } else {
            digit(c).is_some() || "十百千万".contains(c)
        }
    };
    let (numerals, after) = after.split_at(after.find(|c| !is_numeral(c)).unwrap_or(after.len()));
    if after.strip_prefix('点').is_some_and(|fraction| fraction.starts_with(self::is_numeral)) {
        return None;
    }
    let number = if is_arabic {
        numerals.trim_end_matches(',').to_owned()
    } else {
        value(numerals).filter(|_| !numerals.is_empty())?.to_string()
    };
    let rest = after.trim_start_matches(['多', '余']);
    let over = if rest.len() < after.len() { "over " } else { "" };
    let unit = UNITS.lines().filter_map(|line| line.split_once('\t')).find(|(unit, _)| rest.starts_with(unit));
    if let (Some(after), Ok(number)) = (rest.strip_prefix('万'), number.parse::<f64>()) {
        let whole = format!("{:.0}{}{after}", number * 1e4, if over.is_empty() { "" } else { "多" });
        let (english, bytes) = quantity(&whole)?;
        return Some((english, text.len() - (whole.len() - bytes)));
    }
    // A Chinese numeral with no unit is as often a part of a word or a name.
    let (unit, mut english) = unit.or(is_arabic.then_some(("", "#")))?;
    // 1953年 is a year, and 2000年 may be one. The bare number is right either way.
    if unit == "年" && over.is_empty() && numerals.chars().count() >= 3 && !numerals.contains(['十', '百', '千', '万'])
    {
        english = "#";
    }
    let is_grouped = english.starts_with("# ") && (4..=6).contains(&number.len()) && number.parse::<u32>().is_ok();
    let shown = if is_grouped {
        format!("{},{}", &number[..number.len() - 3], &number[number.len() - 3..])
    } else {
        number.clone()
    };
    let english = if is_ordinal { english.trim_end_matches('s').replace('#', "the @") } else { english.to_owned() };
    let english = english.replace('#', &format!("{over}{shown}")).replace('@', &ordinal(&number));
    Some((english, text.len() - rest.len() + unit.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_keep_their_units_and_words_that_only_hold_a_numeral_are_left() {
        let english = |text: &str| quantity(text).map(|(english, _)| english);
        for (chinese, expected) in [
            ("两千多年的历史", "over 2,000 years"),
            ("一九五三年", "1953"),
            ("1953年", "1953"),
            ("十八道工序", "18"),
            ("第十二代传人", "the 12th generation"),
            ("19世纪", "the 19th century"),
            ("2000年", "2000"),
            ("一百万件", "1000000"),
            ("25cm", "25cm"),
            ("3.5万元", "35,000 yuan"),
            ("三万零五十件", "30050"),
        ] {
            assert_eq!(english(chinese).as_deref(), Some(expected));
        }
        assert_eq!(["七八岁", "万历", "三百五人", "三点五米", "第", ""].map(english), [const { None }; 6]);
    }
}
