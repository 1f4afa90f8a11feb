//! What labs choose to show, and how it is laid out.

use asteroids_lab::lesson::{Block, Course, Lab, Lesson, plain_text};
use egui::epaint::Shape;
use egui::{Rect, vec2};

use crate::support::{Window, assert_near};

fn every_lab(test: impl Fn(&str, &Lab, egui::Vec2)) {
    for lesson in Course::built_in().lessons {
        for lab in lesson.labs() {
            [Window::LAPTOP, Window::PHONE]
                .into_iter()
                .for_each(|size| test(&lesson.id, lab, size));
        }
    }
}

/// Each text that is painted wholly inside `room`.
fn painted_texts(window: &Window, room: Rect) -> Vec<(String, Rect)> {
    let texts = window.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => {
            Some((text.galley.text().to_owned(), text.galley.rect.translate(text.pos.to_vec2())))
        }
        _ => None,
    });
    texts.filter(|(text, rect)| !text.is_empty() && room.contains_rect(*rect)).collect()
}

/// Those that the lab's own words, or its lesson's prose, call "tick 20" or the like.
fn named_ticks(lesson: &Lesson, lab: &Lab) -> Vec<usize> {
    let prose = lesson.cells.iter().filter_map(|cell| match &cell.block {
        Block::Paragraph(paragraph) => Some(&paragraph.spans),
        _ => None,
    });
    let tasks = lab.tasks.iter().map(|task| &task.words);
    let asked = lab.prediction.iter().flat_map(|asked| [&asked.question, &asked.why]);
    let all = tasks.chain(asked).chain(lab.challenge.iter().map(|challenge| &challenge.task));
    let text = all
        .chain(prose)
        .map(|spans| plain_text(spans))
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase();
    let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    text.split("tick ").skip(1).filter_map(number).filter(|&tick| tick <= lab.plan.ticks).collect()
}

#[test]
fn no_two_labels_of_any_lab_overlap() {
    let course = Course::built_in();
    every_lab(|lesson, lab, size| {
        let named = named_ticks(&course.lessons[course.position(lesson).unwrap()], lab);
        let mut window = Window::unveiled(lesson, &lab.id, size);
        window.scroll(window.rect("Maximise").center(), window.rect("Maximise").top() - 120.0);
        window.harness.event(egui::Event::PointerGone);
        let asked = lab.prediction.iter().flat_map(|prediction| [prediction.from, prediction.tick]);
        let quarters = (0..=4).map(|quarter| lab.plan.ticks * quarter / 4);
        for tick in quarters.chain(asked).chain(named) {
            window.seek(tick);
            let stage = Rect::from_x_y_ranges(
                0.0..=size.x,
                window.rect("Playfield").top().max(100.0)..=window.rect("Restart").top(),
            );
            let stage = stage.with_min_x(
                window.rect(if window.has("Play") { "Play" } else { "Pause" }).left() - 2.0,
            );
            let texts = painted_texts(&window, stage);
            for (index, (text, rect)) in texts.iter().enumerate() {
                let other = texts[..index]
                    .iter()
                    .find(|(_, other)| other.shrink(1.5).intersects(rect.shrink(1.5)));
                assert!(
                    other.is_none(),
                    "{lesson}/{} at {size}, tick {tick}: {text} on {other:?}",
                    lab.id
                );
            }
        }
    });
}

#[test]
fn a_lessons_first_screen_holds_its_opening_lab_down_to_the_task() {
    for lesson in ["distance", "reflection", "friction", "asteroids"] {
        let window = Window::at(lesson, "");
        assert!(window.rect("Next task").bottom() < Window::LAPTOP.y, "{lesson}");
    }
}

#[test]
fn a_press_on_the_field_a_plot_or_a_slider_moves_no_widget() {
    every_lab(|lesson, lab, size| {
        let mut window = Window::sized(lesson, &lab.id, size);
        let places =
            |window: &Window| ["Playfield", "Maximise", "Timeline"].map(|name| window.rect(name));
        let sliders = lab.sliders.iter().map(|slider| slider.label.as_str());
        for name in ["Playfield", "Sketch here"].into_iter().chain(sliders) {
            if window.has(name) {
                let (before, rect) = (places(&window), window.rect(name));
                window.drag(rect.lerp_inside(vec2(0.02, 0.5)), rect.lerp_inside(vec2(0.9, 0.5)));
                assert_eq!(places(&window), before, "{lesson}/{} at {size}: {name}", lab.id);
            }
        }
    });
}

#[test]
fn each_of_the_ten_lessons_keeps_a_lab_with_position_velocity_and_speed() {
    for lesson in &Course::built_in().lessons[1..=10] {
        let has_all = |lab: &Lab| {
            ["position", "velocity", "speed"]
                .iter()
                .all(|id| lab.charts.iter().any(|chart| chart.id == *id))
        };
        assert!(lesson.labs().any(has_all), "{}", lesson.id);
    }
}

fn ball(keys: &str) -> Window {
    Window::of_lesson(&format!(
        "# Mine\n\n```lab\nid = 'a'\ntitle = 'A'\nscene = 'ball'\n{keys}\n```"
    ))
}

#[test]
fn a_lab_plots_what_it_chooses_and_the_rest_is_one_click_away() {
    let mut window = ball("motion = ['x']\nset = { x = 100, y = 50, vx = 3, vy = 4 }");
    window.seek(10);
    assert!(window.numbers("Position in") == [130.0] && !window.says("Speed in"));
    window.click("Motion");
    assert_eq!(
        (window.numbers("Position in"), window.numbers("Speed in")),
        (vec![130.0, 90.0], vec![5.0])
    );
}

#[test]
fn a_pinned_run_has_its_numbers_in_the_readouts_and_the_table() {
    let mut window = ball(
        "motion = ['x']\nset = { x = 100, vx = 3 }\nsliders = [{ param = 'vx', label = 'Across' }]",
    );
    window.click("Pin run");
    window.enter("Across", "5");
    window.seek(10);
    assert_eq!(window.numbers("Position in"), [150.0, 130.0]);
    window.click("Table");
    window.click("pinned");
    assert!(window.says("tick 10, 130.0"));
}

#[test]
fn a_lab_may_be_in_metres_and_seconds_with_y_up_and_framed() {
    let mut window = ball(
        "metre = 10\ny_up = true\nframe = [0, 0, 40, 30]\ndrag = ['start', 'velocity']\nvelocity_scale = 2\nset = { x = 10, y = 5, vx = 3, vy = 4 }",
    );
    window.seek(120);
    assert_eq!(
        (window.numbers("Position in m:"), window.numbers("Speed in m/s:")),
        (vec![16.0, 13.0], vec![5.0])
    );

    window.seek(0);
    let field = window.rect("Playfield");
    let place = |x: f32, y: f32| field.lerp_inside(vec2(x / 40.0, 1.0 - y / 30.0));
    assert!(window.rect("Drag velocity").center().distance(place(16.0, 13.0)) < 0.5);
    window.drag(place(16.0, 13.0), place(10.0, 29.0));
    assert_near(window.numbers("Velocity in m/s:")[1], 12.0, 0.01);
}

#[test]
fn a_scene_writes_its_numbers_in_metres_and_its_handles_follow_the_arrow_keys_with_y_up() {
    let lab = "id = 'a'\ntitle = 'A'\nscene = 'points'\nmetre = 50\ny_up = true\nsnap = 1\nshow = ['distance', 'vector']\ndrag = ['q']\nset = { p_x = 1, p_y = 1, q_x = 4, q_y = 5 }";
    let mut window = Window::of_lesson(&format!("# Mine\n\n```lab\n{lab}\n```"));
    window.seek(0);
    let field = |window: &Window| window.node("Playfield").value().unwrap();
    assert!(field(&window).contains("d = 5; q − p = (3, 4)"), "{}", field(&window));

    window.node("Drag q").focus();
    window.frames(2);
    let before = window.rect("Drag q").center();
    window.press(egui::Key::ArrowUp);
    assert!(field(&window).contains("q − p = (3, 5)"), "{}", field(&window));
    assert!(window.rect("Drag q").center().y < before.y);
}

#[test]
fn a_step_of_time_is_in_seconds_too() {
    let lab = "id = 'a'\ntitle = 'A'\nscene = 'motion'\nmetre = 100\nset = { x = 1, vx = 2, rate = 10, stride = 'scaled' }\nplots = [{ title = 'Step', unit = 's', label = 'dt', value = 'dt' }]";
    let mut window = Window::of_lesson(&format!("# Mine\n\n```lab\n{lab}\n```"));
    window.seek(30);
    assert_eq!(window.numbers("Step in"), [0.1]);
    assert!(window.says("x 2.000,"), "{}", window.text("Position in"));
}

#[test]
fn a_scale_has_short_numbers_however_large() {
    use asteroids_lab::quantity::number::compact;
    assert_eq!([0.25, 15e3, -2.5e6, 1e15].map(compact), ["0.25", "15k", "−2.5M", "1e15"]);
}

#[test]
fn a_double_click_sets_a_switch_once() {
    let mut window = ball("ticks = 600");
    window.seek(0);
    window.double_click("Pin run");
    assert!(window.has("Unpin"));
    window.double_click("Table");
    assert!(window.has("Save CSV"));
    window.double_click("Play");
    assert!(window.has("Pause"));
    window.double_click("Slow motion");
    assert!(window.has("1/4×"));
}

#[test]
fn with_several_runs_each_has_one_colour_on_the_field_and_in_every_plot() {
    use asteroids_lab::figure::{Frame, Ink, Item, LabField, Mark, PlotMemory, Plots};

    let measure = |_: &str, _| vec2(10.0, 10.0);
    let room = Rect::from_min_size(egui::Pos2::ZERO, vec2(600.0, 600.0));
    let course = Course::built_in();
    let lab = course.lessons.iter().flat_map(Lesson::labs).find(|lab| lab.id == "seam").unwrap();
    let timeline = asteroids_lab::sim::Timeline::new(lab.plan.clone(), lab.plan.values.clone());
    let frame = Frame::fit(lab.plan.field_size(), &lab.view, room);
    let mut trails: Vec<Ink> = (LabField::still(lab, &timeline, None)
        .marks(frame, &measure)
        .into_iter())
    .filter_map(|mark| {
        if let Mark::Disc { radius: 2.1, paint, .. } = mark { Some(paint.ink) } else { None }
    })
    .collect();
    trails.dedup();
    assert_eq!(trails.len(), 2);

    let plots = Plots::new(&lab.charts, &timeline, None);
    let panels = plots.lay_out(room, &mut PlotMemory::default(), &measure).panels;
    assert_eq!(panels.len(), 3);
    for panel in panels {
        let mut curves: Vec<Ink> = (panel.items.iter())
            .filter_map(|item| {
                if let Item::Curve { stroke, .. } = item { Some(stroke.paint.ink) } else { None }
            })
            .collect();
        curves.dedup();
        assert_eq!(curves, trails);
    }
}

#[test]
fn a_narrow_plot_keeps_both_its_title_and_its_values() {
    let mut window = Window::unveiled("friction", "balance", vec2(800.0, 600.0));
    window.seek(300);
    let texts = painted_texts(&window, Rect::EVERYTHING);
    let place = |words: &str| texts.iter().find(|(text, _)| text.ends_with(words)).unwrap().1;
    let (title, name) = (place("Acceleration"), place("thrust adds"));
    assert!(title.bottom() <= name.top() + 1.0);
    // The lab sets a thrust of 0.03.
    assert!(
        texts.iter().any(|(text, rect)| text == "0.030" && rect.top() == name.top()),
        "{texts:?}"
    );
}
