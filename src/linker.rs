//! Builds a code object from units of generic bitcode, in a worker.

use crate::image::{Image, Kind};
use crate::settings::trace;
use crate::target::Target;
use crate::worker;
use crate::worker::protocol::{Failure, Folders, LinkInput, LinkRequest, Request};

/// Why there is no code object, and the log that says more.
pub(crate) struct LinkError {
    pub(crate) failure: Failure,
    pub(crate) log: String,
}

pub(crate) fn link(inputs: Vec<LinkInput>, target: &Target) -> Result<Image, LinkError> {
    trace(format_args!("linking for {target}"));
    let request = Request::Link(LinkRequest { inputs, target: target.clone(), folders: Folders::current() });
    let response = worker::ask(&request, &mut || false)
        .map_err(|why| LinkError { failure: Failure::Internal, log: why.to_string() })?;
    match response.outcome {
        Ok(output) => Ok(Image::new(Kind::CodeObject, output.image)),
        Err(failure) => Err(LinkError { failure, log: response.log }),
    }
}
