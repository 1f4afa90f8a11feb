use egui::Key;

use crate::support::{Window, assert_near, run};

#[test]
fn a_player_keeps_up_a_rally_by_keys_and_each_return_is_a_tenth_faster() {
    let mut window = Window::at("reflection", "pong");
    window.click("Playfield");
    window.hold(Key::ArrowUp, 1);
    window.hold(Key::ArrowDown, 1);
    let (serve, mut paddle) = (window.numbers("Speed in")[0], 200.0);
    let mut returns = 0;
    while returns < 4 {
        let (y, vx) = (window.numbers("Position in")[1], window.numbers("Velocity in")[0]);
        let down = y > paddle;
        window.hold(if down { Key::ArrowDown } else { Key::ArrowUp }, 2);
        paddle = (paddle + if down { 10.0_f64 } else { -10.0 }).clamp(40.0, 360.0);
        let next_vx = window.numbers("Velocity in")[0];
        assert!(next_vx != 0.0, "the rally ended after {returns} returns");
        returns += i32::from(next_vx * vx < 0.0);
    }
    assert_near(window.numbers("Speed in")[0], serve * 1.1_f64.powi(4), 0.02);
}

#[test]
fn each_player_has_a_paddle_that_stays_on_the_table() {
    let table = run("pong --hold w:0..100 --hold down:0..100 --ticks 100");
    assert_eq!((table.column("left_y")[1], table.column("right_y")[1]), (195.0, 205.0));
    assert_eq!((table.last("left_y"), table.last("right_y")), (40.0, 360.0));
}

#[test]
fn a_serve_goes_from_the_centre_upward_toward_whoever_won_the_point() {
    let table = run("pong --hold w:0..9000 --hold down:0..9000 --ticks 9000");
    let [x, vx, vy, left] = ["x", "vx", "vy", "left_score"].map(|name| table.column(name));
    let serves: Vec<usize> =
        (1..x.len()).filter(|&tick| vx[tick - 1] == 0.0 && vx[tick] != 0.0).collect();
    assert!(serves.len() > 10);
    for tick in serves {
        let left_won = left[tick] > left[tick - 46];
        assert!(x[tick] == 300.0 && (vx[tick] < 0.0) == left_won);
        assert!((2.0..=4.0).contains(&vx[tick].abs()) && (-3.0..=-1.0).contains(&vy[tick]));
    }
}

#[test]
fn the_ball_never_passes_through_a_paddle_however_fast_it_gets() {
    let table = run("pong paddle=400 speed_up=2 --ticks 5000");
    assert!(table.last("speed") > 600.0 && table.last("rally") > 1000.0);
    assert_eq!(table.last("left_score") + table.last("right_score"), 0.0);
    assert!(table.column("x").iter().all(|x| (28.0..=572.0).contains(x)));
}
