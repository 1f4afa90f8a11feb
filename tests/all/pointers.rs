//! Wrong code that no exercise foresaw is told where to look.

use asteroids_lab::lesson::Course;

use crate::support::{Window, check};

#[test]
fn a_slip_has_its_line_marked_and_its_kind_said_but_not_its_answer() {
    for (code, line, kind) in [
        (
            "def distance(p, q):\n    a = q[0] - p[0]\n    b = q[1] - p[1]\n    total = a * a + b * a\n    return abs(total) ** 0.5",
            4,
            "the names",
        ),
        (
            "def move(pos, vel):\n    x = pos[0] + vel[0]\n    y = pos[0] + vel[1]\n    return [x, y]",
            3,
            "square brackets",
        ),
        (
            "def intersect(p, r1, q, r2):\n    d = distance(p, q)\n    return int(d) <= r1 + r2",
            3,
            "functions",
        ),
        (
            "def points(size):\n    if size == 3:\n        return 20\n    if size == 2:\n        return 40\n    return 100",
            5,
            "numbers",
        ),
        (
            "def turn(spin, torque, damping):\n    loss = damping * spin\n    spin += torque\n    spin -= loss\n    spin *= damping\n    return spin",
            5,
            "is needed",
        ),
        ("def turn(a, b, c):\n    return a + b\n    - c * a", 3, "after a return"),
    ] {
        let found = &check(code)[0];
        assert!(found.line == Some(line) && found.message.contains(kind), "{code}\n{found:?}");
    }
}

#[test]
fn what_is_plainly_so_of_wrong_code_is_said() {
    for (mistake, words, code) in [
        (
            "unused-argument",
            "never uses accel",
            "def thrust(vel, angle, accel):\n    f = forward(angle)\n    return [vel[0] + f[0] / 4, vel[1] + f[1] / 4]",
        ),
        (
            "one-component",
            "The x of your answer is always right",
            "def move(p, v):\n    return [p[0] + v[0], (p[1] + v[1]) * 7 / 3 + 11]",
        ),
        (
            "negatives",
            "negative number",
            "def move(p, v):\n    return [max(0, p[0] + v[0]), max(0, p[1] + v[1])]",
        ),
        (
            "edge",
            "at an edge",
            "def intersect(p, r1, q, r2):\n    return distance(p, q) <= r1 + r2 + 0.3",
        ),
        (
            "shared-list",
            "second name",
            "def drag(vel, k):\n    new = vel\n    new[0] *= max(0, 1 - k * distance([0, 0], vel))\n    new[1] *= max(0, 1 - k * distance([0, 0], vel))\n    return new",
        ),
        (
            "no-return",
            "never comes to a return",
            "def points(size):\n    if size == '3':\n        return 20",
        ),
        ("unfinished", "three dots", "def move(p, v):\n    return [p[0] + v[0], ...]"),
    ] {
        let found = &check(code)[0];
        assert!(
            found.mistake.as_deref() == Some(mistake) && found.message.contains(words),
            "{code}\n{found:?}"
        );
    }
}

#[test]
fn two_known_mistakes_at_once_are_both_named() {
    let code = "def bounce(pos, vel, radius, width, height):\n    for axis, size in enumerate([width, height]):\n        if pos[axis] <= 0 or pos[axis] >= size:\n            vel[axis] *= -1";
    assert!(check(code)[0].message.starts_with("There are two things to put right."));
}

#[test]
fn a_solution_that_is_wrong_by_a_hair_fails() {
    let course = Course::built_in();
    let specs = || course.exercises().map(|(_, exercise)| &exercise.spec);
    let solution = |name: &str| &specs().find(|spec| spec.name == name).unwrap().solution;
    let touch = "intersect(shot[:2], shot[2], rock[:2], rock[2])";
    for (name, old, new) in [
        ("bounce", "width - radius", "width - 1 - radius"),
        ("bounce", "height - radius", "height - 1 - radius"),
        ("bounce", "vx < 0", "vx < 1"),
        ("friction", "return [", "return [0, 0] if distance([0, 0], vel) < 0.1 else ["),
        ("hits", "[i, j]", "[shots.index(shot), j]"),
        ("intersect", "distance(p, q)", "int(distance(p, q))"),
        ("hits", touch, "distance(shot[:2], rock[:2]) <= 33"),
        ("hits", touch, "distance(shot[:2], rock[:2]) < shot[2] + rock[2]"),
    ] {
        assert!(solution(name).contains(old), "{old}");
        assert!(!check(solution(name).replace(old, new))[0].passed, "{new}");
    }
}

#[test]
fn the_window_marks_the_line_after_the_verdict() {
    let mut window = Window::at("friction", "friction");
    let code = "def friction(vel, c):\n    keep = 1 - c\n    x = keep * vel[0]\n    y = keep / vel[0] if vel[0] else 0\n    return [x, keep * vel[0]]";
    window.write("Code for friction", code);
    window.wait_for("square brackets");
    assert!(window.says("Line 5"));
}
