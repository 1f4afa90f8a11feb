//! Fields and plots, laid out once for the window, the handouts and the class's charts.
//!
//! A figure is a list of marks in screen points. It names its inks, and knows no colours.

mod captions;
mod drawn;
mod field;
mod frame;
mod guesses;
mod lab_field;
mod labels;
mod mark;
mod panel;
mod plots;
mod program_field;

pub use field::Field;
pub use frame::Frame;
pub use guesses::Guesses;
pub use lab_field::LabField;
pub use mark::{Font, Ink, Mark, Measure, Paint, Stroke};
pub use panel::{Item, Panel};
pub use plots::{PlotMemory, Plots, PlotsFigure, least_height, time_area};
pub use program_field::ProgramField;
