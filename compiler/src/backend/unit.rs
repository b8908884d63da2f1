//! The record that makes generic bitcode a stored format: its version, and the settings that a later link needs.

use redrtc::options::Options;

use crate::llvm::Module;

/// A list of one node for each unit that was linked in: the format version, then the settings.
const RECORDS: &str = "redrtc.units";
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy)]
pub struct Settings {
    pub optimisation: u8,
    pub flush_denormals: bool,
}

impl From<&Options> for Settings {
    fn from(options: &Options) -> Self {
        Self { optimisation: options.code.optimisation, flush_denormals: options.float.flush_denormals }
    }
}

impl Settings {
    pub fn record(self, module: &Module) {
        let fields = [FORMAT_VERSION, self.optimisation.into(), self.flush_denormals.into()];
        let context = module.context();
        module.add_named_metadata(RECORDS, context.metadata_node(&fields.map(|field| context.i32(field))));
    }

    /// A kernel runs in one mode, so subnormal values are flushed only if every unit asks for it.
    pub fn of(module: &Module) -> Result<Self, String> {
        let mut units = Vec::new();
        for record in module.named_metadata(RECORDS) {
            let fields: Vec<_> = record.operands().iter().filter_map(|field| field.as_int()).collect();
            match fields[..] {
                [1, optimisation @ 0..=3, flush] => {
                    units.push(Self { optimisation: optimisation as u8, flush_denormals: flush != 0 })
                }
                [version, ..] if version > FORMAT_VERSION.into() => {
                    return Err(format!("the bitcode has format version {version}, which needs a newer redrtc"));
                }
                _ => return Err("the bitcode's record of its settings is damaged".into()),
            }
        }
        let joined = units.into_iter().reduce(|first, second| Self {
            optimisation: first.optimisation.max(second.optimisation),
            flush_denormals: first.flush_denormals && second.flush_denormals,
        });
        Ok(joined.unwrap_or(Self::from(&Options::default())))
    }
}

/// Whether a module is generic bitcode of ours.
pub fn is_recorded(module: &Module) -> bool {
    !module.named_metadata(RECORDS).is_empty()
}
