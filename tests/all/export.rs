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
fn every_lab_has_a_figure_and_only_the_teacher_has_the_answers() {
    let (folder, course) = (TempDir::new().unwrap(), Course::built_in());
    let [learners, teachers] = export("", folder.path());
    let labs: usize = course.lessons.iter().map(|lesson| lesson.labs().count()).sum();
    for page in [&learners, &teachers] {
        assert_eq!(page.matches("<figure>").count(), labs);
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
    assert_eq!(friction.matches("<figure>").count(), course.lessons[6].labs().count());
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
