//! The course as handouts.

use std::fs;
use std::path::Path;

use asteroids_lab::lesson::Course;
use tempfile::TempDir;

use crate::support::{program, refusal};

fn export(options: &str, folder: &Path) -> [String; 2] {
    assert!(program(&format!("{options} export")).arg(folder).output().unwrap().status.success());
    ["index.html", "teacher/index.html"].map(|page| fs::read_to_string(folder.join(page)).unwrap())
}

#[test]
fn only_the_teacher_has_the_answers() {
    let (folder, course) = (TempDir::new().unwrap(), Course::built_in());
    let [learners, teachers] = export("", folder.path());
    for page in [&learners, &teachers] {
        assert!(page.contains("<mfrac>"));
        for unwanted in ["class=\"tex\"", "NaN", "<script", "http"] {
            assert!(!page.contains(unwanted), "{unwanted}");
        }
    }
    for secret in ["Teacher notes", "The answer is 5.", "A solution: ", "Likely mistakes"] {
        assert!(teachers.contains(secret) && !learners.contains(secret), "{secret}");
    }
    assert!(learners.contains("class=\"room\""));
    let friction = fs::read_to_string(folder.path().join("07-friction.html")).unwrap();
    assert!(
        course.lessons[course.position("friction").unwrap()]
            .labs()
            .all(|lab| friction.contains(&lab.title))
    );
}

/// The card of the lab with this title, in each place that `page` has one.
fn cards<'a>(page: &'a str, title: &str) -> Vec<&'a str> {
    let heading = format!("</small> {}</h3>", title.replace('&', "&amp;"));
    page.split("<section class=\"card")
        .filter(|card| card.contains(&heading))
        .map(|card| card.split("</section>").next().unwrap())
        .collect()
}

#[test]
fn each_mark_of_a_labs_plots_is_in_its_handout() {
    let pages = export("", TempDir::new().unwrap().path());
    for lesson in Course::built_in().lessons {
        for (lab, page) in lesson.labs().flat_map(|lab| pages.iter().map(move |page| (lab, page))) {
            let card = cards(page, &lab.title).pop().unwrap();
            let has = |part: String| assert!(card.contains(&part), "{}: no {part}", lab.id);
            for chart in &lab.charts {
                has(format!(">{}</text>", chart.title));
                has(format!("A plot of {}", chart.title));
                for (index, curve) in chart.curves.iter().enumerate() {
                    let dashed = if index > 0 { " dashed" } else { "" };
                    // Beside other runs, the first has one colour in every plot.
                    let ink =
                        if lab.plan.variants.len() > 1 { "position" } else { curve.role.name() };
                    has(format!("class=\"{ink}{dashed}\" stroke-width=\"2\""));
                }
                for line in &chart.references {
                    has(format!("class=\"{}\">{} ", line.role.name(), line.label));
                }
                if !chart.bands.is_empty() {
                    has("class=\"speed solid\" opacity=\"0.18\"".to_owned());
                }
                if chart.shaded {
                    has(format!("class=\"{} solid\" opacity=\"0.08\"", chart.role.name()));
                }
            }
            if lab.plan.variants.len() > 1 && !lab.charts.is_empty() {
                lab.plan.variants.iter().for_each(|run| has(format!(">{}</text>", run.label)));
            }
            assert_eq!(card.matches("class=\"formula\"").count(), lab.formulas.len());
        }
    }
}

#[test]
fn a_result_is_on_the_page_after_its_question() {
    let [learners, _] = export("", TempDir::new().unwrap().path());
    let course = Course::built_in();
    let lab = course.lessons[course.position("friction").unwrap()]
        .labs()
        .find(|lab| lab.id == "coasting")
        .unwrap();
    let [question, result] = cards(&learners, &lab.title)[..] else { panic!("no two cards") };
    // After 600 ticks, 10 × 0.99^600 = 0.024 is left.
    let course_of_speed = "speed starts at 10, ranges from 0.02 to 10";
    assert!(
        question.contains("Predict.")
            && !question.contains(course_of_speed)
            && !question.contains("formula")
    );
    assert!(result.starts_with(" result") && result.contains(course_of_speed));
    assert!(learners.contains(".result { break-before: page }"));
}

#[test]
fn a_teachers_text_stays_text() {
    let (lessons, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let lesson = "# `<script>`\n\n$\\text{<script>}$\n\n```\n</pre><script>\n```\n\n```lab\nid = \"a\"\ntitle = '\"><script>'\nscene = \"ball\"\n\
                  rings = [{ x = 1, y = 1, radius = 5, label = \"<script>\" }]\n```";
    fs::write(lessons.path().join("11-mine.md"), lesson).unwrap();
    for page in export(&format!("--lessons {}", lessons.path().display()), folder.path()) {
        assert!(!page.contains("<script") && page.matches("&lt;script").count() >= 6);
    }
}

#[test]
fn an_export_replaces_an_earlier_one_and_nothing_else() {
    let folder = TempDir::new().unwrap();
    assert_eq!(export("", folder.path()), export("", folder.path()));
    fs::write(folder.path().join("index.html"), "the school's home page").unwrap();
    assert!(
        refusal(&format!("export {}", folder.path().display())).contains("nothing was written")
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("index.html")).unwrap(),
        "the school's home page"
    );
}
