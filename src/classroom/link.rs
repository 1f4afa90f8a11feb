//! A place and a set-up in one line: `asteroids-lab:friction/top-speed/thrust=0.05/game=off`.
//!
//! It holds nothing that a shell would take for its own. In a browser, all after the colon is the
//! fragment of an ordinary address.

use std::fmt::Write as _;

use percent_encoding::percent_decode_str;

use super::{SharedProgram, program_link};
use crate::game::Preset;
use crate::lesson::{Cell, Course, Lab};
use crate::platform;
use crate::quantity::{BadValue, Param, find_name};
use crate::sim::{Plan, SceneId};

const SCHEME: &str = "asteroids-lab:";
const LONGEST: usize = 4096;
pub const NO_GAME: &str = "game=off";

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub to: Target,
    /// The Game tab is to be put away.
    pub no_game: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// By its index, and the index of a cell. A lab comes with the value of each of its parameters.
    Lesson {
        lesson: usize,
        cell: Option<usize>,
        values: Vec<f64>,
    },
    Game(Option<(Preset, Vec<f64>)>),
    Class,
    Studio(Option<SharedProgram>),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLink {
    #[error("a link is at most {LONGEST} bytes long")]
    TooLong,
    #[error("the program in it is longer than 64 KiB, which is the limit")]
    ProgramTooLong,
    #[error("the program in it is cut short. Copy the whole link")]
    ProgramCutShort,
    #[error("the link names no lesson")]
    NoPlace,
    #[error("`{0}` is not NAME=VALUE, such as friction=0.02")]
    NotASetting(String),
    #[error("`{NO_GAME}` puts away the game that the link leads to")]
    GameIsAway,
    #[error("that tab has no `{0}`")]
    NotInTab(String),
    #[error("`{0}` has no lab to belong to")]
    NoLab(String),
    #[error("`{name}` cannot be {value}. In this lab it goes from {min} to {max}")]
    OffTheSlider { name: String, value: String, min: String, max: String },
    #[error("`{0}` is there twice")]
    Twice(String),
    #[error(transparent)]
    Value(#[from] BadValue),
}

/// The link to the lab or the preset with this `key`, with its constants at `values`.
pub fn write(key: &str, plan: &Plan, values: &[f64], no_game: bool) -> String {
    let start = platform::page_address().unwrap_or_else(|| SCHEME.to_owned());
    let set_up = set_up(key, &plan.scene.params, values, &plan.values);
    if no_game { format!("{start}{set_up}/{NO_GAME}") } else { start + &set_up }
}

pub fn of_program(program: &SharedProgram) -> String {
    platform::page_address().unwrap_or_else(|| SCHEME.to_owned()) + &program.packed()
}

/// The part of a link that is the place, and those of `values` that are not `usual`.
pub(super) fn set_up(key: &str, params: &[Param], values: &[f64], usual: &[f64]) -> String {
    let mut link = key.to_owned();
    for ((param, &value), &usual) in params.iter().zip(values).zip(usual) {
        if value != usual {
            let value = param.word(value).map_or_else(|| value.to_string(), str::to_owned);
            write!(link, "/{}={value}", param.name).ok();
        }
    }
    link
}

/// The name in a workbook, and in a link, of a preset's constants.
pub fn game_key(preset: Preset) -> String {
    format!("game/{}", preset.word())
}

impl Link {
    /// Whether pasted text is meant for a link, rather than being something else on the clipboard.
    pub fn is_meant(text: &str) -> bool {
        let text = text.trim();
        text.to_lowercase().contains(SCHEME)
            || (text.contains('/') && !text.contains(char::is_whitespace))
    }

    /// Reads a link, or a bare place such as `friction` or `7`.
    pub fn read(text: &str, course: &Course) -> Result<Self, BadLink> {
        let place = place_in(text).trim();
        if let Some(packed) = place.strip_prefix(program_link::START).filter(|packed| {
            !packed.is_empty()
                && !packed.starts_with(NO_GAME)
                && course.position("studio").is_none()
        }) {
            return Ok(Self {
                to: Target::Studio(Some(SharedProgram::unpack(packed)?)),
                no_game: false,
            });
        }
        if text.len() > LONGEST {
            return Err(BadLink::TooLong);
        }
        let text = percent_decode_str(text).decode_utf8_lossy().to_lowercase();
        let text = place_in(&text);
        // Mail and chat put these around a link.
        let text = text.trim().trim_matches(['<', '>', '(', ')', '"', '\'', '`', '.', ',']);
        let parts = text.split('/').map(str::trim).filter(|part| !part.is_empty());
        let (mut settings, places): (Vec<&str>, Vec<&str>) =
            parts.partition(|part| part.contains('='));
        let no_game = settings.extract_if(.., |part| *part == NO_GAME).count() > 0;
        let (place, inner) = match places[..] {
            [] => return Err(BadLink::NoPlace),
            [place] => (place, None),
            [place, inner] => (place, Some(inner)),
            [_, _, extra, ..] => {
                return Err(BadLink::NotASetting(extra.to_owned()));
            }
        };

        let count = course.lessons.len();
        let ids = course.lessons.iter().map(|lesson| lesson.id.as_str());
        let ids = ids.chain(["game", "class", "studio"]);
        let numbered = place.parse().ok().filter(|number| {
            (course.first_number()..count + course.first_number()).contains(number)
        });
        let index = numbered.map_or_else(
            || find_name("place", place, ids),
            |number: usize| Ok(number - course.first_number()),
        )?;
        let to = match (index.checked_sub(count), inner) {
            (None, _) => in_lesson(course, index, inner, &settings)?,
            (Some(0), _) if no_game => {
                return Err(BadLink::GameIsAway);
            }
            (Some(0), None) if settings.is_empty() => Target::Game(None),
            (Some(0), preset) => in_game(preset.unwrap_or(Preset::Classroom.word()), &settings)?,
            (Some(tab), extra) => match extra.or(settings.first().copied()) {
                Some(extra) => return Err(BadLink::NotInTab(extra.to_owned())),
                None if tab == 1 => Target::Class,
                None => Target::Studio(None),
            },
        };
        Ok(Self { to, no_game })
    }
}

fn in_lesson(
    course: &Course,
    index: usize,
    id: Option<&str>,
    settings: &[&str],
) -> Result<Target, BadLink> {
    let lesson = &course.lessons[index];
    let named = lesson
        .cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| cell.id().is_some_and(|id| !id.starts_with('#')));
    let named: Vec<(usize, &str)> =
        named.filter_map(|(index, cell)| Some((index, cell.id()?))).collect();
    let what = format!("lab or exercise in {} called", lesson.title);
    let find = |id| find_name(&what, id, named.iter().map(|&(_, id)| id));
    let cell = id.map(find).transpose()?.map(|found| named[found].0);
    let values = match (cell.map(|cell| &lesson.cells[cell]).and_then(Cell::lab), settings.first())
    {
        (Some(lab), _) => in_lab(lab, settings)?,
        (None, Some(setting)) => return Err(BadLink::NoLab((*setting).to_owned())),
        (None, None) => Vec::new(),
    };
    Ok(Target::Lesson { lesson: index, cell, values })
}

fn in_lab(lab: &Lab, settings: &[&str]) -> Result<Vec<f64>, BadLink> {
    let (params, mut values) = (&lab.plan.scene.params, lab.plan.values.clone());
    let offered: Vec<&Param> = lab.adjustable.iter().map(|&(param, _)| &params[param]).collect();
    for (index, value) in read_settings(settings, &offered)? {
        let (param, span) = lab.adjustable[index];
        if !(span.min..=span.max).contains(&value) {
            let [min, max, value] =
                [span.min, span.max, value].map(|value| params[param].show(value));
            let name = params[param].name.to_string();
            return Err(BadLink::OffTheSlider { name, value, min, max });
        }
        values[param] = lab.admit(&params[param].name, value).map_or(value, |(_, value)| value);
    }
    Ok(values)
}

fn in_game(preset: &str, settings: &[&str]) -> Result<Target, BadLink> {
    let preset = Preset::ALL[find_name("preset", preset, Preset::ALL.map(Preset::word))?];
    let (params, mut values) = (&SceneId::Game.info().params, preset.values());
    // These two are chosen before a game, and have no slider.
    let offered = params
        .iter()
        .enumerate()
        .filter(|(_, param)| !["preset", "players"].contains(&&*param.name));
    let (indices, offered): (Vec<usize>, Vec<&Param>) = offered.unzip();
    for (index, value) in read_settings(settings, &offered)? {
        values[indices[index]] = value;
    }
    Ok(Target::Game(Some((preset, values))))
}

/// Each value, with the index of its parameter.
fn read_settings(settings: &[&str], params: &[&Param]) -> Result<Vec<(usize, f64)>, BadLink> {
    let mut read: Vec<(usize, f64)> = Vec::new();
    for (name, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        let index =
            find_name("constant here called", name, params.iter().map(|param| &*param.name))?;
        if read.iter().any(|&(known, _)| known == index) {
            return Err(BadLink::Twice(name.to_owned()));
        }
        read.push((index, params[index].parse(value)?));
    }
    Ok(read)
}

/// What follows a page's address or the scheme, if `text` has either.
fn place_in(text: &str) -> &str {
    text.split_once('#').or_else(|| text.split_once(SCHEME)).map_or(text, |(_, rest)| rest)
}
