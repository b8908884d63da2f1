//! `redrtc worker`: answers a library's requests until the library goes away.

use std::error::Error;
use std::io;

use redrtc::worker::protocol::{self, Request, Response};

use crate::log::Log;
use crate::{compile, link};

pub fn run() -> Result<(), Box<dyn Error>> {
    // Holding the application's pipes and sockets open would keep their readers waiting.
    // SAFETY: nothing in this process owns a descriptor above the standard ones yet.
    unsafe { libc::close_range(3, u32::MAX, 0) };
    let (mut requests, mut responses) = (io::stdin().lock(), io::BufWriter::new(io::stdout().lock()));
    while let Ok(request) = protocol::receive(&mut requests) {
        protocol::send(&mut responses, &answer(&request))?;
    }
    Ok(())
}

fn answer(request: &Request) -> Response {
    let mut log = Log::default();
    match request {
        Request::Compile(request) => {
            let outcome = compile::run(request, &mut log);
            Response { log: log.finish(&request.source.name), outcome }
        }
        Request::CompileHip(request, hip) => {
            let outcome = compile::run_hip(request, hip, &mut log);
            Response { log: log.finish(&request.source.name), outcome }
        }
        Request::Wrap(module, format) => crate::wrap::answer(module, *format),
        Request::Link(request) => {
            let outcome = link::run(request, &mut log);
            let names: Vec<&str> = request.inputs.iter().map(|input| input.name.as_str()).collect();
            Response { log: log.finish(&names.join(", ")), outcome }
        }
    }
}
