//! Numbers as people type them and as they should read them.

use super::BadValue;

/// No number is shown with more decimals than this.
pub const MAX_DECIMALS: usize = 6;

/// Reads a finite number. `0,05` and `0.05` are the same, and so are both minus signs.
pub fn parse(text: &str) -> Result<f64, BadValue> {
    let text = text.trim();
    let plain = text.replace('−', "-");
    if let Some((whole, rest)) = plain.split_once(',') {
        let digits = whole.trim_start_matches(['-', '+']);
        let could_be_thousands = (1..=3).contains(&digits.len())
            && !digits.starts_with('0')
            && rest.len() == 3
            && digits.chars().chain(rest.chars()).all(|c| c.is_ascii_digit());
        if could_be_thousands {
            let [text, whole, rest] = [text, whole, rest].map(str::to_owned);
            return Err(BadValue::AmbiguousComma { text, whole, rest });
        }
    }
    match plain.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(number) if number.is_infinite() => Err(BadValue::TooLarge(text.to_owned())),
        _ => Err(BadValue::NotANumber(text.to_owned())),
    }
}

/// A number, or one over another, such as `1/0.2`.
pub fn parse_fraction(text: &str) -> Result<f64, BadValue> {
    let Some((top, bottom)) = text.split_once('/') else { return parse(text) };
    let value = parse(top).and_then(|top| Ok(top / parse(bottom)?)).ok();
    (value.filter(|value| value.is_finite()))
        .ok_or_else(|| BadValue::NotAFraction(text.trim().to_owned()))
}

/// Whoever types the `unit` as well means the same number, in the singular or spelt out too.
pub fn without_unit<'a>(text: &'a str, unit: &str) -> &'a str {
    let words = |unit: &str| -> Vec<String> {
        let unit = unit.to_lowercase().replace('/', " per ").replace('°', "degree");
        let word = |word: &str| match word.trim_end_matches('s') {
            "pixel" => "px".to_owned(),
            "deg" => "degree".to_owned(),
            "a" => "per".to_owned(),
            "" => word.to_owned(),
            singular => singular.to_owned(),
        };
        unit.split_whitespace().map(word).collect()
    };
    let mut ends = text.char_indices().map(|(index, _)| index);
    &text[..ends.find(|&end| words(&text[end..]) == words(unit)).unwrap_or(text.len())]
}

/// `value` to the nearest multiple of 10^-`decimals`, and never -0.
pub fn round(value: f64, decimals: usize) -> f64 {
    let scale = libm::exp10(decimals as f64);
    (value * scale).round() / scale + 0.0
}

/// Whether two numbers differ by no more than the error of floating-point arithmetic.
pub fn same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(b.abs()).max(1.0)
}

/// The fewest decimals that show `value` exactly, up to `most`.
pub fn decimals_of(value: f64, most: usize) -> usize {
    (0..most).find(|&decimals| same(round(value, decimals), value)).unwrap_or(most)
}

/// `value` with exactly this many decimals and a true minus sign, or a dash if it has no value.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = if !value.is_finite() {
        "–".to_owned()
    } else if value.abs() >= 1e9 {
        format!("{value:.2e}")
    } else {
        format!("{:.decimals$}", round(value, decimals))
    };
    text.replace('-', "−")
}

/// Like [`fixed`], without the zeros that would follow an exact value.
pub fn short(value: f64, most_decimals: usize) -> String {
    fixed(value, decimals_of(value, most_decimals))
}

/// `1 rock` or `2 rocks`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `(3, 4.5)`.
pub fn pair([x, y]: [f64; 2]) -> String {
    format!("({}, {})", short(x, 2), short(y, 2))
}

/// For the scale of a plot, where there is room for five characters.
pub fn compact(value: f64) -> String {
    match value.abs() {
        1e9.. => format!("{value:.1e}").replace(".0e", "e").replace('-', "−"),
        1e6.. => format!("{}M", short(value / 1e6, 1)),
        1e4.. => format!("{}k", short(value / 1e3, 1)),
        _ => short(value, 4),
    }
}

/// `= 5` or `≈ 1.41`: the value, behind the sign that is true of it as shown.
pub fn stated(value: f64, most_decimals: usize) -> String {
    let sign = if same(round(value, most_decimals), value) { '=' } else { '≈' };
    format!("{sign} {}", short(value, most_decimals))
}

/// The smallest of `steps` times a power of ten that is at least `value`, which is positive.
pub fn round_up_to(steps: &[f64], value: f64) -> f64 {
    let power = libm::exp10(libm::log10(value).floor());
    let mut candidates = steps.iter().map(|step| step * power);
    candidates.find(|&candidate| candidate >= value * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}
