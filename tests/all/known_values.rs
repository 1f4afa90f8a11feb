//! The numbers that the course teaches, as the command line gives them.

use std::f64::consts::FRAC_PI_2;

use asteroids_lab::physics::{BuiltIn, Rules as _};
use glam::dvec2;

use crate::support::{assert_near, run};

#[test]
fn from_1_2_to_4_6_is_5_straight_and_7_round_the_corner() {
    let points = "points p_x=1 p_y=2 q_x=4 q_y=6 --ticks 10";
    assert_eq!(run(points).last("distance"), 5.0);
    assert_eq!(run(points).last("walked"), 5.0);
    assert_eq!(run(&format!("{points} route=corner")).last("walked"), 7.0);
}

#[test]
fn a_point_plus_a_vector_is_a_point() {
    assert_eq!(run("ball x=3 y=3 vx=6 vy=1 edges=open --ticks 1").rows[1][1..3], [9.0, 4.0]);
    assert_eq!(run("arrows p_x=3 p_y=3 a_x=6 a_y=1 b_y=0 --ticks 9").rows[9][1..3], [9.0, 4.0]);
}

#[test]
fn constant_speed_covers_speed_times_time() {
    assert_eq!(run("ball x=0 vx=25 edges=open --ticks 3").last("x"), 75.0);
    // 100 ms is 6 ticks, and a second is 60.
    let x = run("ball x=0 vx=0.5 edges=open --ticks 60").column("x");
    assert_eq!((x[6], x[60]), (3.0, 30.0));
}

#[test]
fn minus_5_wraps_to_795() {
    for scene in ["ball", "ship"] {
        assert_eq!(
            run(&format!("{scene} x=0 vx=-5 width=800 edges=wrap --ticks 1")).last("x"),
            795.0
        );
    }
}

#[test]
fn a_ball_in_the_wall_sticks_unless_the_rule_asks_which_way_it_is_moving() {
    let ball = "ball radius=20 x=10 vx=-3 --ticks 4";
    assert_eq!(run(&format!("{ball} walls=sticky")).column("x")[1..], [7.0, 10.0, 7.0, 10.0]);
    assert_eq!(run(ball).column("x")[1..], [7.0, 10.0, 13.0, 16.0]);
}

#[test]
fn a_bounce_keeps_the_speed_and_a_corner_flips_both_components() {
    assert!(run("ball vx=3 vy=4 --ticks 2000").column("speed").iter().all(|&speed| speed == 5.0));
    assert_eq!(run("ball x=777 y=576 vx=3 vy=4 --ticks 1").rows[1][3..5], [-3.0, -4.0]);
}

#[test]
fn torque_5_with_damping_a_half_tends_to_10_and_turns_10_more_when_released() {
    let table = run("ship torque=5 damping=0.5 --hold right:0..60 --ticks 120");
    let (angle, angle_vel) = (table.column("angle"), table.column("angle_vel"));
    assert_eq!(angle_vel[1..4], [5.0, 7.5, 8.75]);
    assert_eq!(angle[1..4], [5.0, 12.5, 21.25]);
    assert_near(angle_vel[60], 10.0, 1e-9);
    assert_near(angle[120] - angle[60], 10.0, 1e-9);
}

#[test]
fn a_heading_from_straight_up_is_our_angle_less_a_quarter_turn() {
    for heading in [0.0_f64, 30.0, 135.0, 270.0].map(f64::to_radians) {
        let table =
            run(&format!("ship angle={} thrust=1 --hold up:0..1 --ticks 1", heading - FRAC_PI_2));
        assert_near(table.last("vx"), heading.sin(), 1e-12);
        assert_near(table.last("vy"), -heading.cos(), 1e-12);
    }
}

#[test]
fn a_drift_of_3_and_a_kick_of_4_make_a_speed_of_5() {
    let table =
        run(&format!("ship vx=3 angle={FRAC_PI_2} thrust=4 friction=0 --hold up:0..1 --ticks 9"));
    for (column, expected) in [("vx", 3.0), ("vy", 4.0), ("speed", 5.0)] {
        assert_near(table.last(column), expected, 1e-12);
    }
}

#[test]
fn the_top_speed_is_10_or_9_9_if_thrust_comes_first() {
    let ship = "ship thrust=0.1 friction=0.01 --hold up:0..3000 --ticks 3000";
    assert_near(run(ship).last("speed"), 10.0, 1e-9);
    assert_near(run(&format!("{ship} order=thrust-first")).last("speed"), 9.9, 1e-9);
}

#[test]
fn a_coasting_ship_halves_its_speed_in_69_ticks_and_goes_1000_px() {
    let table = run("ship x=0 vx=10 friction=0.01 edges=open --ticks 3000");
    assert_eq!(table.column("speed").iter().position(|&speed| speed <= 5.0), Some(69));
    assert_near(table.last("x"), 1000.0, 1e-6);
}

#[test]
fn drag_gives_a_top_speed_of_the_root_of_thrust_over_k() {
    assert_near(
        run("ship thrust=1 friction=0 drag=0.01 --hold up:0..300 --ticks 300").last("speed"),
        10.0,
        1e-9,
    );
}

#[test]
fn too_much_drag_stops_the_ship_and_does_not_reverse_it() {
    assert_eq!(run("ship vx=10 friction=0 drag=0.3 --ticks 1").last("vx"), 0.0);
}

#[test]
fn sliding_friction_really_stops() {
    let speed = run("ship vx=5 friction=0 sliding=0.25 --ticks 30").column("speed");
    assert_eq!((speed[19], speed[20], speed[30]), (0.25, 0.0, 0.0));
}

#[test]
fn no_tick_sees_the_tunnelling_shot_but_the_swept_test_finds_it_at_35() {
    let shot = "circles x=30 vx=30 radius=0 rock_x=45 rock_radius=10 edges=open --ticks 3";
    assert_eq!(run(&format!("{shot} test=tick")).last("hit"), 0.0);
    let swept = run(&format!("{shot} test=swept"));
    assert_eq!(swept.last("hit"), 1.0);
    assert_near(swept.last("x"), 35.0, 1e-9);
}

#[test]
fn across_the_seam_5_and_795_are_10_apart() {
    let pair = "circles x=5 rock_x=795 width=800 --ticks 0";
    assert_eq!(run(pair).last("distance"), 790.0);
    assert_eq!(run(&format!("{pair} measure=wrapped")).last("distance"), 10.0);
}

#[test]
fn circles_that_just_touch_have_hit() {
    let hit = |x: f64| {
        run(&format!("circles x={x} radius=10 rock_x=500 rock_radius=40 --ticks 0")).last("hit")
    };
    assert_eq!((hit(450.0), hit(449.9)), (1.0, 0.0));
}

#[test]
fn a_rock_at_1_0_shot_at_2_4_splits_at_right_angles_to_3_4() {
    let pieces = BuiltIn.split(dvec2(1.0, 0.0), dvec2(2.0, 4.0)).unwrap();
    assert_eq!(pieces, [dvec2(-0.8, 0.6), dvec2(0.8, -0.6)]);
}

#[test]
fn the_split_scene_sends_its_piece_along_minus_0_8_and_0_6() {
    let table = run("split rock_vx=1 rock_vy=0 shot_vx=2 shot_vy=4 --ticks 80");
    assert_eq!([table.last("vx"), table.last("vy"), table.last("points")], [-0.8, 0.6, 20.0]);
}

#[test]
fn only_the_momentum_split_keeps_the_momentum() {
    let split = "split rock_mass=9 shot_mass=1 --ticks 80";
    assert_eq!(run(split).last("momentum_x"), 0.0);
    let kept = run(&format!("{split} method=momentum"));
    assert_near(kept.last("momentum_x"), 9.0 * 1.0 + 2.0, 1e-9);
    assert_near(kept.last("momentum_y"), 4.0, 1e-9);
}

#[test]
fn five_degrees_of_torque_are_0_0873_radians() {
    let angle_vel = run("ship angles=degrees torque=5 damping=0.5 --hold right:0..3 --ticks 3")
        .column("angle_vel");
    assert_near(angle_vel[1], 0.0873, 0.00005);
    assert_near(angle_vel[3].to_degrees(), 8.75, 1e-9);
}

#[test]
fn the_formula_rewrites_the_past_and_steps_do_not() {
    let ball = "motion x=0 vx=1 new_vx=3 change_tick=100 --ticks 101";
    assert_eq!(run(ball).column("x")[100..], [100.0, 103.0]);
    assert_eq!(run(&format!("{ball} method=formula")).column("x")[100..], [100.0, 303.0]);
}

#[test]
fn more_updates_are_faster_with_the_same_step_and_only_smoother_with_a_scaled_one() {
    for rate in [1.0, 10.0, 60.0] {
        let ball = format!("motion x=0 vx=3 rate={rate} --ticks 60");
        assert_eq!(run(&ball).last("x"), 3.0 * rate);
        assert_eq!(run(&format!("{ball} stride=scaled")).last("x"), 180.0);
    }
}

#[test]
fn the_nested_loop_tests_every_pair_and_uses_no_shot_or_rock_twice() {
    let table = run("pairs shots=3 rocks=5 a_x=120 a_y=200 b_x=125 b_y=200 c_x=260 c_y=200");
    assert_eq!((table.last("tests"), table.last("hits")), (15.0, 2.0));
}
