//! A `scene` block: a program that labs can run in place of a built-in scene.

use serde::Deserialize;
use toml::Spanned;

use super::check::{self, Fault, Text};
use super::source::Pair;
use crate::sim::program::{Draggable, Given, Program, constants};
use crate::sim::{SceneId, SceneInfo, Units};

#[derive(Debug)]
pub struct Scene {
    pub id: String,
    program: Program,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: Text,
    code: String,
    follow: Option<String>,
    #[serde(default)]
    handles: Vec<Handle>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Handle {
    name: String,
    at: Pair<Text>,
    from: Option<Pair<Text>>,
    scale: Option<Spanned<f64>>,
}

impl Scene {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let source: Written = toml::from_str(text)?;
        let id = check::id(&source.id)?;
        if id.parse::<SceneId>().is_ok() {
            let message = format!("`{id}` is a built-in scene. Choose another id");
            return Err(check::fault_at(&source.id, message));
        }
        let constants = constants::of(&source.code);
        let names: Vec<&str> = constants.iter().map(|each| &*each.name).collect();
        let constant = |name: &Text| check::one_of("constant", name, &names).map(str::to_owned);
        let pair = |Pair([x, y]): &Pair<Text>| Ok::<_, Fault>([constant(x)?, constant(y)?]);
        let handle = |handle: &Handle| {
            Ok(Draggable {
                name: handle.name.clone(),
                constants: pair(&handle.at)?,
                from: handle.from.as_ref().map(pair).transpose()?,
                scale: check::scale("scale", handle.scale.as_ref(), 1.0)?,
            })
        };
        let handles = check::each(&source.handles, handle)?;
        let program = Program { follow: source.follow, handles, ..Program::new(&source.code) };
        Ok(Self { id, program })
    }

    pub fn info(&self, units: Units, given: Option<Given>) -> SceneInfo {
        let params =
            constants::of(&self.program.code).iter().map(constants::Constant::param).collect();
        SceneInfo::of_program(&self.id, Program { given, ..self.program.clone() }, params, units)
    }
}
