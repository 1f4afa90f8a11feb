//! Scenes, runs of them, and the timeline that a lab shows them on.
//!
//! A run is a pure function of scene, parameters, seed, keys and rules.

pub mod chart;
mod clock;
pub mod expr;
mod info;
mod inputs;
mod job;
pub mod outline;
mod plan;
mod recording;
mod run;
mod scene;
mod scenes;
mod script;
pub mod shape;
pub mod table;
mod timeline;

pub use info::{SceneInfo, Units};
pub use inputs::Inputs;
pub use job::{Awaited, Delivery, Job};
pub use plan::{Flights, Plan, Variant};
pub use recording::Recording;
pub use run::{HISTORY_TICKS, Run};
pub use scene::{Column, Controls, Definition, Presets};
pub use scenes::{SceneId, State};
pub use script::{BadHold, Hold};
pub use timeline::{Command, Mode, Pinned, Timeline};
