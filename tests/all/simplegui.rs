//! Programs for the `simplegui` module, by its documented behaviour.

use crate::programs::{output, said};
use crate::support::{python_file, run};

const STOPWATCH: &str = "import simplegui
tenths = 0
codes = 0
where = (0, 0)
def tick():
    global tenths
    tenths += 1
def down(key):
    global codes
    codes += key
def up(key):
    global codes
    codes -= 1
def click(pos):
    global where
    where = pos
def toggle():
    timer.stop() if timer.is_running() else timer.start()
    label.set_text(timer.is_running())
def draw(canvas):
    canvas.draw_text(label.get_text(), (10, 20), 12, 'White', 'monospace')
frame = simplegui.create_frame('Stopwatch', 300, 200)
timer = simplegui.create_timer(100, tick)
label = frame.add_label('idle')
frame.add_button('Start or stop', toggle, 100)
frame.add_input('Name', print, 50)
frame.set_draw_handler(draw)
frame.set_keydown_handler(down)
frame.set_keyup_handler(up)
frame.set_mouseclick_handler(click)
frame.start()
";

#[test]
fn timers_count_ticks_and_handlers_get_their_keys_clicks_and_presses() {
    let file = python_file(STOPWATCH.replace("Start or stop", "Go"));
    let table = run(&format!(
        "{} --ticks 200 --press go:1 --press Go:61 --hold left:0..9 --hold w:20..500 --click 30,40:7",
        file.path().display()
    ));
    // A second holds ten tenths. The codes are a browser's: 37 for left, and 87 for W.
    assert_eq!((table.last("tenths"), table.last("codes")), (10.0, 37.0 - 1.0 + 87.0));
    assert_eq!((table.column("where[0]")[6], table.column("where[1]")[7]), (0.0, 40.0));
    assert!(said(STOPWATCH, "--press Begin:5", 2).contains("Choose from: Start or stop"));
}

#[test]
fn it_may_be_imported_under_its_other_names() {
    for import in [
        "import simpleguitk as simplegui",
        "import SimpleGUICS2Pygame.simpleguics2pygame as simplegui",
        "try:\n    import simplegui\nexcept ImportError:\n    import other",
    ] {
        assert_eq!(
            output(&STOPWATCH.replacen("import simplegui", import, 1), "--ticks 2").stdout,
            output(STOPWATCH, "--ticks 2").stdout
        );
    }
}

#[test]
fn every_way_of_drawing_reaches_the_picture_and_nothing_is_fetched() {
    let code = "import simplegui, random
names = ['nebula_blue.png', 'debris2_blue.png', 'double_ship.png', 'asteroid_blue.png', 'shot2.png', 'explosion_alpha.png', 'splash.png', 'cat.png']
images = [simplegui.load_image('http://127.0.0.1:1/' + name) for name in names]
noise = simplegui.load_sound('http://127.0.0.1:1/thrust.mp3')
rocks = set(range(random.randrange(600 / 100, 7)))
def draw(canvas):
    for rock in rocks:
        rocks.remove(rock)
    for image in images:
        canvas.draw_image(image, (135, 45), (90, 90), (100, 100), (90, 90), 0.5)
    canvas.draw_line((0, 0), (9, 9), 3, 'Red')
    canvas.draw_polyline([(0, 0), (7, 1), (2, 8)], 1, 'rgba(0, 0, 255, 0.5)')
    canvas.draw_polygon([[0, 0], [6, 0], [0, 6]], 2, 'Lime', 'Yellow')
    canvas.draw_circle((50, 60), 20, 1, 'no such colour', 'Teal')
    canvas.draw_arc((5, 5), 4, 0, 3, 1, 'white')
    canvas.draw_point((1, 1), 'white')
    noise.set_volume(0.5), noise.play(), noise.pause(), noise.rewind()
frame = simplegui.create_frame('All', 640, 480)
frame.set_canvas_background('Navy')
frame.set_draw_handler(draw)
print(frame.get_canvas_textwidth('ten digits', 20, 'monospace'), images[3].get_width())
frame.start()
";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("all.svg");
    assert_eq!(said(code, &format!("--ticks 2 --picture {}", file.display()), 0), "120 90\n");
    let svg = std::fs::read_to_string(file).unwrap();
    for part in [
        r#"viewBox="0 0 640 480""#,
        "#000080",
        r#"points="0,0 9,9""#,
        r#"points="0,0 7,1 2,8""#,
        "#ffff00",
        "#008080",
        "tile 1, 0",
        "Click to start",
        r#"class="thrust""#,
    ] {
        assert!(svg.contains(part), "{part}");
    }
}
