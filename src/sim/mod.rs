//! Scenes, runs of them, and the timeline that a lab shows them on.
//!
//! A run is a pure function of scene, parameters, seed, keys and rules.

pub mod chart;
mod clock;
pub mod expr;
mod info;
mod inputs;
mod job;
mod keyframes;
pub mod outline;
mod plan;
mod problem;
pub mod program;
mod recording;
mod run;
mod scene;
mod scenes;
mod script;
pub mod shape;
pub mod table;
mod timeline;

pub use info::{SceneInfo, SceneKind, Units};
pub use inputs::{Event, Inputs};
pub use job::{Awaited, Delivery, Job, RulesDelivery, RulesJob};
pub use plan::{Flights, Plan, Variant};
pub use problem::Problem;
pub use recording::{Ending, Recording};
pub use run::{HISTORY_TICKS, Run};
pub use scene::{Column, Controls, Definition, Presets};
pub use scenes::{SceneId, State};
pub use script::{BadHold, Click, Hold};
pub use timeline::{Command, Mode, Pinned, Timeline};
