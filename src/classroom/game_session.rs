//! One game from its start screen to its end, and whether its score may go on the table.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Computer, HighScore, OpenWorkbook, SharedSetup, Sliders, link};
use crate::game::{Constants, Game, Phase, Preset};
use crate::physics::TICKS_PER_SECOND;
use crate::platform::Store;
use crate::quantity::ParamSet as _;
use crate::sim::{Command, Flights, Mode, Plan, SceneId, State, Timeline, Variant};

/// A replay of a loss starts this long before it, and runs at half speed.
const LEAD_UP_TICKS: usize = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Ready,
    Playing,
    /// Also while looking back.
    Paused,
    Over,
}

#[expect(clippy::struct_excessive_bools, reason = "any of them can hold with any other")]
pub struct Session {
    pub timeline: Timeline,
    rewound: bool,
    /// Some tick was played on constants other than the preset's.
    tweaked: bool,
    /// The player has chosen to stop.
    quit: bool,
    /// The end has been reached once, and its scores dealt with.
    settled: bool,
    /// A replay stops at this tick.
    replay_end: Option<usize>,
    /// High scores that are on the table and still want initials, each with its player's number.
    pub unsigned: Vec<(u32, HighScore)>,
}

impl Session {
    /// A game that waits at tick 0, on the preset with the learner's changes to it.
    pub fn new(
        preset: Preset,
        players: u32,
        seed: u64,
        workbook: &mut OpenWorkbook,
        shared: Option<&mut SharedSetup>,
    ) -> Self {
        let scene = SceneId::Game.info();
        let with = |mut values: Vec<f64>, changes: &[(&str, f64)]| {
            for (index, value) in
                changes.iter().filter_map(|&(name, value)| Some((scene.param(name).ok()?, value)))
            {
                values[index] = value;
            }
            values
        };
        let own = [("preset", f64::from(preset as u8)), ("players", players.into())];
        let usual = with(preset.values(), &own);
        let kept = Sliders::new(&link::game_key(preset), workbook, shared).get(&scene.params);
        let values = with(with(usual.clone(), &kept), &own);
        let variants =
            vec![Variant { learners: workbook.preferences().my_rules, ..Variant::default() }];
        let plan = Plan {
            values: usual,
            seed,
            variants,
            flights: Flights::Unscripted,
            ..Plan::new(Arc::clone(scene), 0)
        };
        let timeline = Timeline::new(plan, values);
        Self {
            timeline,
            rewound: false,
            tweaked: false,
            quit: false,
            settled: false,
            replay_end: None,
            unsigned: Vec::new(),
        }
    }

    /// As the sliders stand.
    pub fn constants(&self) -> Constants {
        Constants::from_values(self.timeline.values())
    }

    /// At the tick that is being looked at.
    pub fn state(&self) -> Option<Cow<'_, State>> {
        self.timeline.main().state_at(self.timeline.tick())
    }

    /// At the last tick that was played.
    pub fn latest(&self) -> Option<&Game> {
        self.timeline.main().head()?.game()
    }

    pub fn has_ended(&self) -> bool {
        self.quit || self.latest().is_some_and(|game| game.phase == Phase::Over)
    }

    /// Ends the game where it stands. Its score counts.
    pub fn end(&mut self) {
        self.quit = true;
        self.apply(Command::Seek(self.timeline.main().last()));
    }

    pub fn stage(&self) -> Stage {
        let at_end = self.timeline.tick() >= self.timeline.main().last();
        match self.timeline.mode() {
            _ if at_end && self.has_ended() => Stage::Over,
            Mode::Flying => Stage::Playing,
            _ if self.timeline.flown() => Stage::Paused,
            _ => Stage::Ready,
        }
    }

    pub fn on_my_rules(&self) -> bool {
        self.timeline.plan().variants[0].learners
    }

    pub fn is_changed(&self) -> bool {
        self.timeline.values() != self.timeline.plan().values
    }

    /// Why this game stays off the table of high scores, if it does.
    pub fn unranked(&self) -> Option<&'static str> {
        if self.on_my_rules() {
            Some("Your own rules")
        } else if self.tweaked || (self.is_changed() && !self.settled) {
            Some("Constants changed")
        } else {
            self.rewound.then_some("Rewound")
        }
    }

    /// Starts, or goes on from the tick that is being looked at.
    pub fn play(&mut self) {
        self.rewound |= self.timeline.tick() < self.timeline.main().last();
        self.replay_end = None;
        self.quit = false;
        self.timeline.apply(Command::Slowdown(1));
        self.timeline.apply(Command::Fly);
    }

    pub fn apply(&mut self, command: Command) {
        self.replay_end = None;
        self.timeline.apply(command);
    }

    /// Before the start, new constants make a new game. After it, they apply from the next tick.
    pub fn set(&mut self, changes: Vec<(usize, f64)>, mut sliders: Sliders<'_>) {
        let command = if self.stage() == Stage::Ready {
            Command::Set(changes)
        } else {
            Command::SetFromNow(changes)
        };
        self.timeline.apply(command);
        sliders.set(self.timeline.plan(), self.timeline.values());
    }

    /// The name of its constants, in a workbook and in a link.
    pub fn key(&self) -> String {
        link::game_key(self.constants().preset)
    }

    /// Plays back the moments before the last ship was lost, and stops on the tick before.
    pub fn replay_last_loss(&mut self) {
        if let Some((tick, _)) = self.latest().and_then(|game| game.last_loss) {
            for command in [
                Command::Seek(tick.saturating_sub(LEAD_UP_TICKS)),
                Command::Slowdown(2),
                Command::Play,
            ] {
                self.apply(command);
            }
            self.replay_end = Some(tick - 1);
        }
    }

    /// Follows each frame's ticks. A high score goes on the table at once, so that it is there even
    /// if nobody stays to sign it.
    /// Gives any trouble with saving it.
    pub fn after_ticks(&mut self, computer: &mut Computer, store: &Store) -> Option<String> {
        self.tweaked |= self.timeline.mode() == Mode::Flying && self.is_changed();
        if let Some(end) = self.replay_end.filter(|&end| self.timeline.tick() >= end) {
            self.apply(Command::Seek(end));
        }
        if self.stage() != Stage::Over {
            return None;
        }
        self.apply(Command::Pause);
        if std::mem::replace(&mut self.settled, true) || self.unranked().is_some() {
            return None;
        }
        let (preset, seed) = (self.constants().preset, self.timeline.plan().seed as u32);
        let players = self.latest().map(Game::players).unwrap_or_default();
        let entry = |player: &crate::game::Player| HighScore {
            initials: "···".to_owned(),
            score: player.score,
            id: seed.wrapping_mul(2).wrapping_add(player.number),
        };
        let mut entries: Vec<(u32, HighScore)> =
            players.into_iter().map(|player| (player.number, entry(player))).collect();
        let trouble = computer.update(store, |computer| {
            entries.iter().for_each(|(_, entry)| computer.enter(preset, entry.clone()))
        });
        entries.retain(|(_, entry)| computer.scores(preset).contains(entry));
        self.unsigned = entries;
        trouble
    }

    /// Gives the first unsigned high score these initials, as they are typed.
    pub fn sign(
        &mut self,
        initials: &str,
        computer: &mut Computer,
        store: &Store,
    ) -> Option<String> {
        let preset = self.constants().preset;
        let (_, entry) = self.unsigned.first_mut()?;
        entry.initials = format!("{initials:·<3}");
        computer.update(store, |computer| computer.enter(preset, entry.clone()))
    }
}
