//! The card above a lab that asks for a prediction, or sets a challenge.

use egui::accesskit::Role as Access;
use egui::{Align2, Button, Frame, Margin, Stroke, Ui, vec2};

use super::guess::Guess;
use crate::classroom::{OpenWorkbook, Work, WorkEvent};
use crate::lesson::prediction::Kind;
use crate::lesson::{Answer, Challenge, Face, Glossary, Lab, Prediction, Span};
use crate::quantity::Role;
use crate::sim::Timeline;
use crate::ui::context::Context;
use crate::ui::input::touch;
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT, PROSE, palette};
use crate::ui::widgets::{StyledText, entry, text};
use crate::ui::{fonts, widgets};

const MARK_WIDTH: f32 = 17.0;

fn card(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let palette = palette(ui);
    let frame =
        Frame::new().fill(palette.wash(palette.accent)).stroke(Stroke::new(1.0, palette.border));
    frame.corner_radius(10).inner_margin(Margin::symmetric(13, 9)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        ui.push_id(name, contents);
    });
}

fn say(ui: &mut Ui, lead: Span, rest: &[&[Span]], glossary: &Glossary) {
    let mut spans = vec![lead];
    for part in rest.iter().filter(|part| !part.is_empty()) {
        spans.push(Span::plain(" "));
        spans.extend_from_slice(part);
    }
    text::say(ui, &spans, PROSE - 0.5, glossary);
}

pub fn prediction(ui: &mut Ui, lab: &Lab, guess: &mut Guess, context: &mut Context) {
    let Some(prediction) = &lab.prediction else { return };
    let (workbook, glossary) = (&mut context.workbook, &context.course.glossary);
    card(ui, "prediction", |ui| {
        let lead = if guess.held_round > Some(1) { "Predict again." } else { "Predict." };
        say(ui, Span::bold(lead, Role::Angle), &[&prediction.question], glossary);
        if guess.is_waiting {
            ui.set_min_height(ui.min_rect().height() + 6.0 + CONTROL_HEIGHT);
            let answer = guess.answer.as_ref().map_or(String::new(), Answer::in_words);
            let words =
                Span::plain(format!("You gave {answer}. Your teacher will show the truth."));
            say(ui, Span::bold("Your answer is in.", Role::Guide), &[&[words]], glossary);
        } else if guess.open {
            widgets::flow(ui, 6.0, |ui| ask(ui, lab, guess, workbook));
        } else {
            verdict(ui, prediction, guess, workbook.work(), glossary);
        }
    });
}

fn ask(ui: &mut Ui, lab: &Lab, guess: &mut Guess, workbook: &mut OpenWorkbook) {
    let Some(prediction) = &lab.prediction else { return };
    let (mut entered, mut complaint) = (false, None);
    match &prediction.kind {
        Kind::Choose(choices) => {
            for choice in choices {
                let answer = Some(Answer::Choice(choice.chosen()));
                let button = Button::new(&choice.text).selected(guess.answer == answer);
                let long = choice.text.len() as f32 * 0.6 * CONTROL > ui.max_rect().width();
                if ui.add(if long { button.wrap() } else { button }).clicked() {
                    guess.answer = answer;
                }
            }
        }
        Kind::Number { unit, .. } => {
            let number = entry::number(ui, "Your answer", &mut guess.typed, unit);
            guess.answer = number.answer;
            complaint = number.complaint;
            entered = number.is_entered;
        }
        Kind::Place { .. } | Kind::Sketch { .. } => {}
    }
    let ready = guess.is_ready();
    let commit =
        ui.add_enabled(ready, widgets::primary(ui, "Commit")).clicked() || (entered && ready);
    let skip = guess.held_round.is_none() && ui.button("Skip").clicked();
    if skip {
        guess.answer = None;
    }
    if commit || skip {
        guess.close(prediction, lab, workbook);
    }
    // Words that change come last, so that the buttons hold still.
    if let Some(complaint) = complaint {
        widgets::alert(ui, widgets::in_quotes(&complaint));
    } else {
        steady_prompt(ui, prediction, guess);
    }
}

/// It takes the room of the longest thing that it may say, so that nothing moves under the pen.
fn steady_prompt(ui: &mut Ui, prediction: &Prediction, guess: &Guess) {
    const SKETCH: [&str; 4] = [
        "Draw your line on the plot, from left to right.",
        "Carry on, until your line reaches both edges.",
        "Draw over any part to change it.",
        "↑ ↓ set the pen’s height, and → draws on.",
    ];
    let (longest, words) = match &prediction.kind {
        Kind::Choose(_) | Kind::Number { .. } => return,
        Kind::Place { origin, .. } => {
            let what = if origin.is_some() { "the tip of your arrow" } else { "your point" };
            let how =
                format!("Press the field to place {what}, or Tab to it and use the arrow keys.");
            let words = match &guess.answer {
                Some(answer) => format!("Your guess is {}.", answer.in_words()),
                None if touch::is_in_use(ui) => format!("Tap the field to place {what}."),
                None => how.clone(),
            };
            (how, words)
        }
        Kind::Sketch { .. } => {
            let progress = usize::from(guess.answer.is_some()) + usize::from(guess.is_ready());
            let stage = if guess.has_nib() { 3 } else { progress };
            (format!("{} …", SKETCH[0]), SKETCH[stage].to_owned())
        }
    };
    let (colour, width) = (palette(ui).muted, ui.max_rect().width());
    let [longest, galley] = [longest, words.clone()]
        .map(|text| ui.painter().layout(text, fonts::regular(CONTROL), colour, width));
    let (_, rect) = ui.allocate_space(longest.size());
    ui.painter().galley(rect.min, galley, colour);
    widgets::name(ui, rect, "prompt", Access::Label, || words.clone());
}

fn verdict(
    ui: &mut Ui,
    prediction: &Prediction,
    guess: &mut Guess,
    work: &Work,
    glossary: &Glossary,
) {
    let answer = guess.answer.clone().unwrap_or(Answer::Skipped);
    let judgement = Some(&guess.judgement).filter(|_| guess.answer.is_some());
    let right = judgement.is_some_and(|judgement| judgement.right);
    let mistake = judgement.map(|judgement| judgement.why.clone()).unwrap_or_default();
    let lead = match &answer {
        Answer::Place(_) | Answer::Sketch(_) if guess.truth.is_waiting() => {
            Span::bold("Checking…", Role::Guide)
        }
        _ if guess.answer.is_none() => Span::bold("Revealed.", Role::Guide),
        Answer::Skipped => Span::bold("Skipped.", Role::Guide),
        Answer::Place(_) | Answer::Sketch(_) if right => Span::bold("✓ Close enough.", Role::Speed),
        Answer::Place(_) | Answer::Sketch(_) => Span::bold("Not quite.", Role::Hit),
        _ if right => Span::bold(format!("✓ Yes, {}.", answer.in_words()), Role::Speed),
        _ => Span::bold(format!("Not {}.", answer.in_words()), Role::Hit),
    };
    let first = work.first_answer(&guess.key).and_then(|first| prediction.admit(first));
    let first = first.filter(|first| *first != answer).map(|first| {
        Span::new(format!("Your first answer was {}.", first.in_words()), Face::Italic, None)
    });
    let truth = if right { None } else { prediction.right_answer() };
    let truth =
        truth.map(|truth| Span::bold(format!("The answer is {}.", truth.in_words()), Role::Plain));

    let mut room = ui.available_rect_before_wrap().with_max_y(ui.cursor().top() + CONTROL_HEIGHT);
    let button = widgets::cut_right(&mut room, 92.0, 10.0);
    ui.scope_builder(egui::UiBuilder::new().max_rect(room), |ui| {
        ui.set_min_height(CONTROL_HEIGHT);
        say(ui, lead, &[&mistake, truth.as_slice(), &prediction.why, first.as_slice()], glossary);
    });
    if ui.place(button, Button::new("Ask again")).clicked() {
        guess.open = true;
        guess.answer = None;
        guess.typed = String::new();
    }
}

pub fn challenge(ui: &mut Ui, lab: &Lab, timeline: &Timeline, key: &str, context: &mut Context) {
    let Some(challenge) = &lab.challenge else { return };
    let (palette, shows_notes) = (palette(ui), context.shows_notes());
    let (workbook, glossary) = (&mut context.workbook, &context.course.glossary);
    card(ui, "challenge", |ui| {
        say(ui, Span::bold("Challenge.", Role::Angle), &[&challenge.task], glossary);
        ui.spacing_mut().interact_size.y = 18.0;
        widgets::flow(ui, 18.0, |ui| {
            for goal in &challenge.goals {
                let (mark, word, colour) =
                    match goal.met(timeline.main(), timeline.tick(), lab.plan.ticks) {
                        Some(true) => ("✓", "met", palette.role(Role::Speed)),
                        Some(false) => ("×", "not met", palette.alert()),
                        None => ("…", "not yet", palette.muted),
                    };
                // Every mark has the same room, so that the goals never wrap anew under a drag.
                let width = widgets::text_width(ui, &goal.text, fonts::bold(CONTROL));
                let (_, rect) = ui.allocate_space(vec2(MARK_WIDTH + width, 17.0));
                let write = |text| StyledText::bold(text, CONTROL, colour);
                write(mark).paint(ui, rect, Align2::LEFT_TOP);
                write(&goal.text).paint(ui, rect, Align2::RIGHT_TOP);
                widgets::name(ui, rect, &goal.text, Access::Label, || {
                    format!("{}: {word}", goal.text)
                });
            }
            let solved = widgets::bold(" Solved ", CONTROL).color(palette.card);
            let solved = solved.background_color(palette.role(Role::Speed));
            if workbook.work().has_solved(key) {
                ui.label(solved);
            } else {
                let width = widgets::text_width(ui, solved.text(), fonts::bold(CONTROL));
                ui.allocate_space(vec2(width, 17.0));
            }
        });
        if shows_notes {
            let solution = ui.weak(format!("A solution: {}.", challenge.solution_in_words(lab)));
            if ui.is_rect_visible(solution.rect) && !workbook.work().has_seen_solution(key) {
                workbook.record(WorkEvent::SolutionSeen { key });
            }
        }
    });
}

/// Goes under the lab, so that solving a challenge moves nothing that the learner is holding.
pub fn afterword(ui: &mut Ui, challenge: &Challenge, glossary: &Glossary) {
    card(ui, "afterword", |ui| {
        say(ui, Span::bold("✓ Solved.", Role::Speed), &[&challenge.why], glossary)
    });
}
