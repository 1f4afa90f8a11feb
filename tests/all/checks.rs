//! What `check` makes of Python as learners write it.

use proptest::prelude::*;

use crate::support::{check, program, python_file, refusal, seeded, solutions};

#[test]
fn any_correct_way_of_writing_a_rule_passes() {
    for code in [
        "from math import *\ndef distance(here, there):\n  return hypot(there[0] - here[0], there[1] - here[1])",
        "import math as m\ndistance = lambda p, q: m.dist(p, q)",
        "def distance(p, q):\n    return abs(complex(*p) - complex(*q))",
        "def distance(p, q):\n    return sum((a - b) ** 2 for a, b in zip(p, q)) ** 0.5",
        "def square(n):\n    return n * n\ndef distance(p, q):\n    return pow(square(p[0] - q[0]) + square(p[1] - q[1]), 1 / 2)",
        "def move(pos, vel):\n    for i in range(2):\n        pos[i] += vel[i]",
        "def move(pos, vel):\n\tx, y = pos\n\tprint(f'{x:.1f}', '%d' % y)\n\treturn x + vel[0], y + vel[1]",
        "def bounce(p, v, r, w, h):\n    for i, far in enumerate((w, h)):\n        if p[i] <= r and v[i] < 0 or p[i] >= far - r and v[i] > 0:\n            v[i] =- v[i]",
        "def intersect(p, r1, q, r2):\n    return not distance(p, q) > r1 + r2",
        "def wrap(pos, width, height):\n    x, y = pos\n    return [x - width * (x // width), y - height * (y // height)]",
        "from __future__ import annotations\nfrom typing import List, Optional\ndef move(p: List[float], v: Point) -> Optional[list]:\n    return [a + b for a, b in zip(p, v)]\nif __name__ == '__main__':\n    print(move([float(input()), 0], [1, 1]))",
        "def thrust(vel, angle, accel):\n    return move(vel=[accel * part for part in forward(angle=angle)], pos=vel)",
        "from math import dist as distance",
        "def gap_down(p, q):\r    gap = q[1] - p[1]\r    return gap\r",
        "def points(size):\n    match size:\n        case 1: return 100\n        case 2: return 50.0\n        case _: return 20",
        "def split(rock_vel, shot_vel):\n    x, y = normalize(move(rock_vel, shot_vel))\n    if x == y == 0: y = 1\n    return [(s * y, -s * x) for s in (1, -1)]",
    ] {
        let lines = check(code);
        assert!(lines.len() == 1 && lines[0].passed, "{code}\n{lines:?}");
    }
}

#[test]
fn a_mistake_is_named_by_what_the_code_does_however_it_is_written() {
    for (mistake, code) in [
        (
            "caret-for-power",
            "def distance(a, b):\n    x, y = a[0] - b[0], a[1] - b[1]\n    return (x^2 + y^2) ** 0.5",
        ),
        (
            "no-square-root",
            "def distance(a, b):\n    return sum((i - j) * (i - j) for i, j in zip(a, b))",
        ),
        ("lists-joined", "def move(a, b):\n    a += b\n    return a"),
        (
            "sticks-in-wall",
            "def bounce(p, v, r, w, h):\n    return [v[i] if r < p[i] < (w, h)[i] - r else -v[i] for i in (0, 1)]",
        ),
        (
            "degrees",
            "from math import *\ndef forward(a):\n    a *= pi / 180\n    return cos(a), sin(a)",
        ),
        (
            "sets-velocity",
            "def thrust(vel, angle, accel):\n    return [part * accel for part in forward(angle)]",
        ),
        ("zero-vector", "def normalize(v):\n    return [part / distance([0, 0], v) for part in v]"),
        ("width-twice", "def wrap(pos, w, h):\n    return [part % w for part in pos]"),
        ("misses-touch", "def intersect(p, a, q, b):\n    return a + b > distance(q, p)"),
        ("no-return", "def distance(p, q):\n    print(abs(complex(*p) - complex(*q)))"),
        (
            "zero-sum",
            "def split(r, s):\n    x, y = normalize(move(r, s))\n    return [y, -x], [-y, x]",
        ),
        (
            "not-normalized",
            "def split(r, s):\n    x, y = move(r, s) if any(move(r, s)) else (0, 1)\n    return [y, -x], [-y, x]",
        ),
        ("no-return", "def points(size):\n    if size == 3:\n        return 20"),
        ("wrong-shape", "def forward(angle):\n    return angle"),
        ("not-finite", "def distance(p, q):\n    return float('nan')"),
        ("rounded", "import math\ndef distance(p, q):\n    return round(math.dist(p, q), 2)"),
        ("sign-flipped", "def move(p, v):\n    return [-p[0] - v[0], -p[1] - v[1]]"),
        ("components-swapped", "def move(p, v):\n    return [p[1] + v[1], p[0] + v[0]]"),
    ] {
        let lines = check(code);
        assert_eq!(lines[0].mistake.as_deref(), Some(mistake), "{code}\n{lines:?}");
    }
}

#[test]
fn an_error_becomes_advice_with_its_line_and_pythons_own_words() {
    for (code, line, advice) in [
        ("def points(size):\n    print 'hello'", 2, "print needs brackets"),
        ("\ndef turn(a, b, c)\n    return a", 2, "needs a colon"),
        ("def points(size):\n    if size > 1\n        return 1", 2, "needs a colon"),
        ("def turn(a, b, c):\n    return a \u{2013} b", 2, "Type a plain -"),
        ("def turn(a, b, c):\n    return a × b", 2, "Type *"),
        ("def turn(a, b, c):\n    print(“a”)", 2, "a straight \""),
        ("def turn(a, b, c):\n\u{a0}\u{a0}return a", 2, "invisible character"),
        ("def turn(a, b, c):\n    a += b\n\treturn a", 3, "tabs and others with spaces"),
        ("def turn(a, b, c):\nreturn a", 2, "must be indented"),
        ("def turn(a, b, c):\n    a = (a + b\n    return a", 2, "bracket"),
        ("def turn(a, b, c):\n    Return a", 2, "small letters"),
        ("def points(size):\n    if size=3: return 20", 2, "write =="),
        ("def thrust(v, a, t):\n    forward = forward(a)", 2, "a different name"),
        ("def intersect(p, a, q, b):\n    return distance <= a + b", 2, "To call it"),
        ("def points(size):\n    if size = 1:\n        return 1", 2, "write =="),
        ("def forward(a):\n    return [math.cos(a), 0]", 2, "“import math”"),
        ("def forward(a):\n    x = 1\n    return [cos(a), 0]", 3, "Write math.cos"),
        ("def distance(p, q):\n    return (p - q) ** 2", 2, "A whole list"),
        ("def distance(p, q):\n    return p.x", 2, "p[0] for its x"),
        ("def distance(p, q):\n    return dx", 2, "Nothing is called dx"),
        ("score = 0\ndef points(size):\n    score += 20", 3, "“global score”"),
        ("def points(size):\n    total += 20", 2, "before it has a value"),
        ("def points(size):\n    global size", 2, "cannot be global too"),
        ("def turn(a, b, c):\n    print('speed ' + 1.5)", 2, "cannot join text and a number"),
        ("from math import *\ndef turn(a, b, c):\n    return acos(1.1)", 3, "from -1 to 1"),
        ("from math import *\ndef turn(a, b, c):\n    return log(0)", 3, "a logarithm needs"),
        (
            "from math import *\ndef turn(a, b, c):\n    return sqrt(3, 4)",
            3,
            "wrong number of things",
        ),
        ("def distance(p, q):\n    return p[0, 1]", 2, "not p[0, 1]"),
        ("def turn(a, b, c):\n    return √(a)", 2, "math.sqrt"),
        ("def turn(a, b, c):\n    a + b = d", 2, "only a name can stand on its left"),
        ("def turn(a, b, c)：\n    return a", 1, "a plain :"),
        ("def turn(a，b, c):\n    return a", 1, "a plain ,"),
        ("def turn(a, b, c):\n    return abs（a)", 2, "a plain ("),
        ("def turn(a, b, c):\n    assert a == 'x'", 2, "Your own assert"),
        (
            "def turn(a, b, c):\n    s = {1, 2}\n    for n in s:\n        s.add(n + 9)",
            3,
            "Go through a copy",
        ),
        (
            "def turn(a, b, c):\n    \"\"\"In [0, 1).\n    Or [\"\"\"\n    if a > 1\n        return 1",
            4,
            "needs a colon",
        ),
        ("def turn(a, b, c):\r    a += 1\r    if a > 1\r        return 1", 3, "needs a colon"),
        ("def hits(shots, rocks):\n    for i in range(shots): pass", 2, "write len( )"),
        ("def friction(vel, c):\n    return vel - c * vel", 2, "list"),
    ] {
        let lines = check(code);
        let message = &lines[0].message;
        assert!(message.contains(advice) && message.contains("Python says: "), "{code}\n{message}");
        assert_eq!(lines[0].line, Some(line), "{code}");
    }
}

#[test]
fn a_slip_at_any_one_edge_is_caught() {
    let bounce = "def bounce(p, v, r, w, h):\n    x = p[0] <= r and v[0] < 0 or p[0] >= w - r and v[0] > 0\n    y = p[1] <= r and v[1] < 0 or p[1] >= h - r and v[1] > 0\n    return [-v[0] if x else v[0], -v[1] if y else v[1]]";
    assert!(check(bounce)[0].passed);
    let strict = ["p[0] <=", "p[0] >=", "p[1] <=", "p[1] >="]
        .map(|test| bounce.replace(test, test.trim_end_matches('=')));
    for code in strict.iter().map(String::as_str).chain([
        "def normalize(v):\n    n = distance([0, 0], v)\n    return [v[0] / n, v[1] / n] if sum(v) else [0, 0]",
        "def wrap(p, w, h):\n    return [p[0] % w, p[1] if p[1] == h else p[1] % h]",
        "def wrap(p, w, h):\n    return [p[0] % w, h if p[1] == 0 else p[1] % h]",
        "def split(r, s):\n    x, y = normalize(move(r, s))\n    return [[y, -x], [-y, x]] if x else [[0, 1], [0, -1]]",
    ]) {
        assert!(!check(code)[0].passed, "{code}");
    }
}

#[test]
fn a_table_of_the_shown_answers_does_not_pass() {
    let table = "def gap_down(p, q):\n    return {2: 4, 5: 0, 8: -6}.get(p[1], 0)";
    assert!(check(table)[0].message.contains("The cases that are shown pass, but"));
}

#[test]
fn one_mistake_fails_one_rule() {
    let lines = check(
        "def distance(p, q):\n    return 0\n\ndef intersect(p, r1, q, r2):\n    return distance(p, q) <= r1 + r2",
    );
    let outcomes: Vec<_> = lines.iter().map(|line| (line.rule.as_deref(), line.passed)).collect();
    assert_eq!(outcomes, [(Some("distance"), false), (Some("intersect"), true)]);
}

#[test]
fn a_rule_that_is_misspelt_or_hidden_is_not_passed_over() {
    let good = "def move(p, v):\n    return [p[0] + v[0], p[1] + v[1]]\n";
    for (rest, rule, line) in [
        ("def normalise(v):\n    return v", "normalize", 3),
        ("def distance(p, q):\n    return 0\ndistance = distance([0, 0], [3, 4])", "distance", 5),
    ] {
        let lines = check(format!("{good}{rest}"));
        let found: Vec<_> =
            lines.iter().map(|each| (each.rule.as_deref(), each.passed, each.line)).collect();
        assert_eq!(found, [(Some("move"), true, None), (Some(rule), false, Some(line))]);
    }
}

#[test]
fn a_file_of_all_the_solutions_passes_however_it_was_saved() {
    let all: String = solutions().into_iter().map(|(_, code)| code + "# é\n").collect();
    let utf16 = format!("\u{feff}{all}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}\r\n{}", all.replace('\n', "\r\n")).into_bytes(), utf16] {
        assert_eq!(check(bytes).iter().filter(|line| line.passed).count(), 14);
    }
}

#[test]
fn check_speaks_in_sentences_and_says_when_there_is_nothing_to_check() {
    let file = python_file("def points(size):\n    return 20");
    let output = program("check").arg(file.path()).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("points fails. "));
    assert!(check("x = 1")[0].message.contains("defines none of these functions: "));
    assert!(refusal("check nowhere.py").contains("nowhere.py cannot be read"));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_solution_with_a_slip_of_the_finger_still_gets_a_verdict(
        (_, code) in prop::sample::select(solutions()),
        place: prop::sample::Index,
        slip in "[ -~\n\t−é]{0,2}",
    ) {
        let place = place.index(code.len());
        let lines = check(format!("{}{slip}{}", &code[..place], &code[place + 1..]));
        prop_assert!(lines.len() == 1 && !lines[0].message.contains("could not run"), "{lines:?}");
    }
}
