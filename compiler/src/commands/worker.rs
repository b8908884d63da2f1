//! `redrtc worker`: answers a library's requests until the library goes away or leaves it idle.

use std::error::Error;
use std::io;
use std::path::Path;
use std::time::Duration;

use redrtc::worker::protocol::{self, Request, Response};
use redrtc::worker::{self, BUILD, Stamp};

use crate::log::Log;
use crate::{compile, link};

#[derive(clap::Args)]
pub struct Arguments {
    /// The build of the library
    #[arg(long, default_value = "unknown")]
    build: String,
}

pub fn run(Arguments { build }: Arguments) -> Result<(), Box<dyn Error>> {
    if build != BUILD {
        let remedy = "install both from one build, or name the library's own program in REDRTC_WORKER";
        return Err(format!("this program is of build {BUILD} and the library of build {build}; {remedy}").into());
    }
    let (compiler, idle_time) = (Stamp::of(Path::new("/proc/self/exe")), worker::idle_time());
    // Holding the application's pipes and sockets open would keep their readers waiting.
    // SAFETY: nothing in this process owns a descriptor above the standard ones yet.
    unsafe { libc::close_range(3, u32::MAX, 0) };
    let (mut requests, mut responses) = (io::stdin().lock(), io::BufWriter::new(io::stdout().lock()));
    while let Ok(request) = protocol::receive(&mut requests) {
        let mut response = answer(&request);
        if let Ok(output) = &mut response.outcome {
            output.basis.compiler = compiler;
        }
        protocol::send(&mut responses, &response)?;
        // A request that comes just too late stays unread, so the library knows to send it to another worker.
        if !input_arrives(idle_time) {
            break;
        }
    }
    Ok(())
}

fn input_arrives(within: Duration) -> bool {
    let mut input = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: the call is given one `pollfd`.
    unsafe { libc::poll(&mut input, 1, within.as_millis().try_into().unwrap_or(i32::MAX)) != 0 }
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
