//! Where RustPython, or a small `math`, could differ from CPython. The answers are CPython 3.11's.

use crate::support::python;

fn assert_gives(cases: &[(&str, &str)]) {
    let python = python();
    for (expression, expected) in cases {
        let code = format!(
            "import math, random\ntry: print(repr({expression}))\nexcept Exception as error: print(type(error).__name__)"
        );
        assert_eq!(python.run(&code).wait().output.trim_end(), *expected, "{expression}");
    }
}

#[test]
fn arithmetic_on_decimals_is_cpythons() {
    assert_gives(&[
        // The float 0.2 is a little more than a fifth, and 0.35 a little less than it looks.
        ("1 // 0.2", "4.0"),
        ("divmod(1, 0.2)", "(4.0, 0.19999999999999996)"),
        ("round(0.35, 1)", "0.3"),
        ("round(2.675, 2)", "2.67"),
        ("(round(2.5), round(-0.5, 0))", "(2, -0.0)"),
        ("-1600.0 % 800", "0.0"),
        ("-1e-20 % 800", "800.0"),
        ("10.0 ** 400", "OverflowError"),
        ("0.0 ** -1", "ZeroDivisionError"),
    ]);
}

#[test]
fn math_has_all_of_cpythons_names_and_errors() {
    let names = "acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist e erf erfc exp exp2 expm1 fabs factorial floor fmod frexp fsum gamma gcd hypot inf isclose isfinite isinf isnan isqrt lcm ldexp lgamma log log10 log1p log2 modf nan nextafter perm pi pow prod radians remainder sin sinh sqrt tan tanh tau trunc ulp";
    assert_gives(&[
        (&format!("[name for name in '{names}'.split() if not hasattr(math, name)]"), "[]"),
        ("math.fsum([0.1] * 10)", "1.0"),
        ("math.hypot(2, 3, 6)", "7.0"),
        ("math.isqrt(10 ** 40 - 1) == 10 ** 20 - 1", "True"),
        ("math.exp(1000)", "OverflowError"),
        ("math.sin(math.inf)", "ValueError"),
        ("math.floor(math.nan)", "ValueError"),
        ("math.dist([0], [0, 0])", "ValueError"),
        ("math.factorial(2.0)", "TypeError"),
    ]);
}

#[test]
fn random_has_all_of_cpythons_draws() {
    let names = "Random betavariate choice choices expovariate gammavariate gauss getrandbits getstate lognormvariate normalvariate paretovariate randbytes randint random randrange sample seed setstate shuffle triangular uniform vonmisesvariate weibullvariate";
    assert_gives(&[
        (&format!("[name for name in '{names}'.split() if not hasattr(random, name)]"), "[]"),
        ("len(set(random.sample(range(10 ** 8), 3)))", "3"),
        ("sorted({random.randrange(0, 10, step=2) for _ in range(200)})", "[0, 2, 4, 6, 8]"),
        ("set(random.choices('ab', weights=[0, 1], k=20))", "{'b'}"),
        ("random.sample([1], 2)", "ValueError"),
        ("random.choice([])", "IndexError"),
    ]);
}
