//! Pictures and links in a teacher's lesson.

use std::io::Write as _;

use asteroids_lab::lesson::{Block, Lesson};

use crate::questions::lint;
use crate::support::{Window, program};

const RAMP: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><path d="M0 100L200 0V100z"/><text y="20">30°</text></svg>"#;
const LESSON: &str = "---\ntitle: Not prose\n---\n# Ramps\n\n![A ramp](art/ramp%201.svg)\n\n![A dot](dot.png)\n\nSee [friction](asteroids-lab:friction), $\\vec{v}$ and [the web](https://example.org/?a=\"b\").\n";

fn dot() -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(30, 20).write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

#[test]
fn a_lesson_travels_with_its_pictures_as_one_zip_and_is_there_after_a_restart() {
    let file = tempfile::NamedTempFile::with_suffix(".zip").unwrap();
    let mut zip = zip::ZipWriter::new(file.as_file());
    for (name, bytes) in [
        ("unit/ramps.md", LESSON.as_bytes()),
        ("unit/art/ramp 1.svg", RAMP.as_bytes()),
        ("unit/dot.png", &dot()),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    let mut window = Window::at("distance", "");
    window.drop_file(file.path());
    window.wait_for("A ramp");
    let mut window = window.reopen();
    ["A ramp", "A dot"].into_iter().for_each(|name| window.wait_for(name));
    assert_eq!(
        [window.rect("A ramp").size(), window.rect("A dot").size()],
        [egui::vec2(200.0, 100.0), egui::vec2(30.0, 20.0)]
    );
    assert!(!window.says("Not prose"));
    window.click("friction");
    assert!(window.says("Lab: "));
}

#[test]
fn a_handout_holds_its_pictures_and_links() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for (name, bytes) in
        [("ramps.md", LESSON.as_bytes()), ("art/ramp 1.svg", RAMP.as_bytes()), ("dot.png", &dot())]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert!(program("lint").arg(folder.path()).output().unwrap().status.success());
    program("export")
        .arg(folder.path().join("out"))
        .arg("--lessons")
        .arg(folder.path())
        .output()
        .unwrap();
    let page = std::fs::read_to_string(folder.path().join("out/17-ramps.html")).unwrap();
    assert!(
        page.contains(r#"<img alt="A dot" src="data:image/png;base64,iVBOR"#)
            && page.contains(r#"href="https://example.org/?a=&quot;b&quot;""#)
    );
}

#[test]
fn a_picture_from_elsewhere_and_a_link_of_any_other_kind_are_faults() {
    for text in [
        "![a](https://127.0.0.1/a.png)",
        "![a](../a.png)",
        "![a](/a.png)",
        "![a](C:\\a.png)",
        "![a](%2E%2E/a.png)",
        "![a](a.gif)",
        "[a](javascript:alert(1))",
        "[a](file:///a)",
    ] {
        assert!(
            Lesson::parse("a.md", text)
                .cells
                .iter()
                .any(|cell| matches!(cell.block, Block::Fault(_))),
            "{text}"
        );
    }
    assert!(lint("![a](gone.png)").contains("`gone.png` is missing"));
    assert!(lint("[a](asteroids-lab:nowhere)").contains("a link leads nowhere"));
}
