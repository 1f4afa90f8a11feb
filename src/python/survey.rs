//! Which of the wanted functions some code defines, and which it only meant to.

use super::Problem;
use super::protocol::Survey;
use super::tree::{Definition, Tree};
use super::vm::Module;

/// Whether `definition` is likely to be a misspelling of `name`, which takes `arg_count` arguments.
fn is_meant_for(definition: &Definition, name: &str, arg_count: usize) -> bool {
    let [found, name] = [&definition.name, name].map(|name| name.to_lowercase().replace('_', ""));
    let slips = strsim::damerau_levenshtein(&found, &name);
    slips == 0 || (definition.args.len() == arg_count && slips <= 1 + usize::from(name.len() > 6))
}

/// `wanted` are names, each with its number of arguments.
pub fn survey(code: &str, module: &Module<'_>, wanted: &[(String, usize)]) -> Survey {
    let Some(tree) = Tree::parse(code) else { return Survey::default() };
    let (mut survey, definitions) = (Survey::default(), tree.definitions());
    let is_wanted = |name: &str| wanted.iter().any(|(wanted, _)| wanted == name);
    for (name, arg_count) in wanted {
        let is_it = |each: &&Definition| {
            each.name == *name
                || (!each.is_nested
                    && !is_wanted(&each.name)
                    && is_meant_for(each, name, *arg_count))
        };
        if module.function(name).is_some() {
            survey.defined.push(name.clone());
        } else if let Some(definition) =
            definitions.iter().find(is_it).filter(|each| !each.is_method())
        {
            survey.missed.push((name.clone(), missed(&tree, name, definition)));
        }
    }
    survey
}

/// For `code` that has run, and has not defined the function `name`.
pub fn missing(code: &str, name: &str) -> Problem {
    let tree = Tree::parse(code);
    let definitions = tree.as_ref().map(Tree::definitions).unwrap_or_default();
    let nearest =
        definitions.iter().min_by_key(|each| strsim::damerau_levenshtein(&each.name, name));
    match tree.zip(nearest) {
        Some((tree, definition)) => missed(&tree, name, definition),
        None => format!("There is no function called {name}. It has to start with “def {name}(”.")
            .into(),
    }
}

fn missed(tree: &Tree<'_>, name: &str, definition: &Definition) -> Problem {
    let (message, line) = match tree.assignment(name) {
        _ if definition.name != name => {
            let other = &definition.name;
            (
                format!(
                    "There is no function called {name}. There is one called {other}: check its spelling."
                ),
                definition.line,
            )
        }
        Some(line) if !definition.is_nested => (
            format!(
                "This variable takes the place of your function {name}. Give the variable a different name."
            ),
            line,
        ),
        _ => (
            format!(
                "{name} is defined inside something else, so the game cannot reach it. Start its def line at the left edge."
            ),
            definition.line,
        ),
    };
    Problem { message, line: Some(line) }
}
