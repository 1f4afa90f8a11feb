//! Imports point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The text of a module's file, or of each file in its folder.
fn texts(path: &Path) -> Vec<String> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| texts(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            vec![std::fs::read_to_string(path).unwrap()]
        }
        Err(_) => Vec::new(),
    }
}

/// The first name of each path that follows `prefix`: `a` and `b` in `prefix{a::x, b}`.
fn names_after(prefix: &str, text: &str) -> Vec<String> {
    let first_name = |path: &str| {
        path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let of_one = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(first_name).collect(),
        None => vec![first_name(rest)],
    };
    text.split(prefix).skip(1).flat_map(of_one).collect()
}

#[test]
fn a_module_uses_only_those_that_are_listed_after_it() {
    let layers = names_after("pub mod ", &texts(&source("lib.rs"))[0]);
    assert!(layers.len() > 10);
    for (place, layer) in layers.iter().enumerate() {
        for used in texts(&source(layer)).iter().flat_map(|text| names_after("crate::", text)) {
            assert!(!layers[..place].contains(&used), "{layer} uses {used}");
        }
        let knows_egui = texts(&source(layer)).iter().any(|text| text.contains("egui::"));
        assert_eq!(knows_egui, layer == "ui", "{layer}");
    }
}

#[test]
fn the_parts_of_the_window_use_each_other_in_no_circle() {
    let mut graph: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for entry in std::fs::read_dir(source("ui")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let top = Some(path.join("mod.rs")).filter(|top| top.exists()).unwrap_or(path.clone());
        let mut used: BTreeSet<String> =
            texts(&path).iter().flat_map(|text| names_after("crate::ui::", text)).collect();
        used.extend(texts(&top).iter().flat_map(|text| names_after("super::", text)));
        used.remove(&name);
        graph.entry(name).or_default().extend(used);
    }
    assert!(graph["app"].contains("page"));
    while let Some(lowest) = graph
        .iter()
        .find(|(_, used)| used.iter().all(|name| !graph.contains_key(name)))
        .map(|(name, _)| name.clone())
    {
        graph.remove(&lowest);
    }
    assert!(graph.is_empty(), "{graph:#?}");
}
