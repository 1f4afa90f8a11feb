//! Nothing that a learner types gets out of the worker, or keeps it for long.

use std::io::{BufRead as _, BufReader, Write as _};
use std::process::Stdio;

use crate::support::{check, program, python};

#[test]
fn runaway_code_ends_in_a_message_and_the_next_code_runs() {
    let python = python();
    for (code, cause) in [
        ("while True: pass", "never ends"),
        (
            "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
            "never ends",
        ),
        ("x = 9 ** 9 ** 9", "huge"),
        ("x = sum(range(10 ** 12))", "more than 1 second"),
        ("x = [1] * 10 ** 11", "memory"),
        ("x = 'a'\nwhile True: x += x", "memory"),
        ("def f(): return f()\nf()", "keeps calling itself"),
        (&format!("x = {}{}", "[".repeat(30_000), "]".repeat(30_000)), "nested"),
        ("x = []\nfor i in range(10 ** 5): x = [x]\nprint(x)", "RecursionError"),
        ("while True: print('spam' * 100)", "never ends"),
        (&"x = 1\n".repeat(11_000), "64 KiB"),
    ] {
        let ran = python.run(code).wait();
        let message = ran.problem.map(|problem| problem.message).unwrap_or_default();
        assert!(message.contains(cause), "{code:.60}: {message}");
        assert!(ran.output.len() <= 64 << 10);
        assert_eq!(python.run("print(6 * 7)").wait().output, "42\n");
    }
}

#[test]
fn a_stopped_loop_keeps_what_it_printed_and_has_its_line_marked() {
    let ran = python()
        .run("print('start')\nn = 1\nwhile n > 0:\n    for i in range(3):\n        n += 1")
        .wait();
    assert_eq!((ran.output.as_str(), ran.problem.unwrap().line), ("start\n", Some(3)));
    let lines =
        check("def points(size):\n    for i in range(2):\n        while size:\n            i += 1");
    assert_eq!(lines[0].line, Some(3));
}

#[test]
fn an_answer_that_is_huge_or_holds_itself_is_the_wrong_shape() {
    for body in ["return [0] * 10 ** 6", "pos.append(pos)", "return [[[0] * 999] * 999] * 999"] {
        let lines = check(format!("def move(pos, vel):\n    {body}"));
        assert!(!lines[0].passed && lines[0].message.len() < 1000, "{lines:?}");
    }
}

#[test]
fn there_are_no_files_network_or_processes() {
    let (python, folder) = (python(), tempfile::tempdir().unwrap());
    let path = folder.path().join("made");
    for code in [
        format!("open(r'{}', 'w')", path.display()),
        "import os".to_owned(),
        "import socket".to_owned(),
        "from subprocess import run".to_owned(),
        "__import__('posix')".to_owned(),
        "import _io".to_owned(),
        "input()".to_owned(),
    ] {
        let problem = python.run(&code).wait().problem.unwrap();
        assert!(
            problem.message.contains(" here. This Python ") && problem.line == Some(1),
            "{problem:?}"
        );
    }
    assert!(!path.exists());
}

#[test]
fn one_cell_leaves_nothing_behind_for_the_next() {
    let python = python();
    let spoil = "import math\nx = 1\nmath.pi = 3\nabs = None\ntry: __builtins__['len'] = None\nexcept TypeError: pass";
    assert_eq!(python.run(spoil).wait().problem, None);
    let ran = python.run("import math\nprint(len('ab'), abs(-1), round(math.pi, 2))\nx").wait();
    assert_eq!((ran.output.as_str(), ran.problem.unwrap().line), ("2 1 3.14\n", Some(3)));
}

#[test]
fn random_is_seeded_and_uniform() {
    let python = python();
    let code = "import random\nprint(sum(random.randint(1, 6) for _ in range(6000)) / 6000)";
    let mean = python.run(code).wait().output;
    assert_eq!(python.run(code).wait().output, mean);
    // A die's mean is 3.5, and that of 6,000 throws has a standard deviation of 0.022.
    crate::support::assert_near(mean.trim().parse().unwrap(), 3.5, 0.1);
}

#[test]
fn the_worker_ends_when_the_program_has_gone_even_in_an_endless_loop() {
    let mut worker =
        program("python-worker").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(worker.stdin.as_mut().unwrap(), r#"{{"Run": {{"code": "9 ** 9 ** 9"}}}}"#).unwrap();
    BufReader::new(worker.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    // Waiting closes the worker's input, as the end of the program does.
    assert!(worker.wait().unwrap().success());
}

#[test]
fn memory_is_given_back_between_runs() {
    let python = python();
    // Each run holds 80 MB, and the limit is 256 MiB.
    for code in ["def f(): pass\nx = [0] * 10 ** 7", "x = [0] * 10 ** 7\nx[0] = x"] {
        (0..6).for_each(|_| assert_eq!(python.run(code).wait().problem, None, "{code}"));
    }
}
