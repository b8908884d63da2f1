//! Uses cudarc's safe interface as an application would, and panics on a wrong result.

use std::sync::Arc;

use crate::cudarc::driver::sys::{
    CUdevice_attribute, CUevent_flags, CUgraphInstantiate_flags, CUresult, CUstreamCaptureMode,
};
use crate::cudarc::driver::{
    CudaContext, CudaModule, CudaSlice, CudaStream, DeviceRepr, DriverError, LaunchConfig, PushKernelArg,
};
use crate::cudarc::nvrtc::{CompileError, CompileOptions, Ptx, compile_ptx, compile_ptx_with_opts};

pub type Result = std::result::Result<(), Box<dyn std::error::Error>>;

const KERNELS: &str = include_str!("kernels.cu");

pub fn run() -> Result {
    let context = CudaContext::new(0)?;
    let stream = context.default_stream();
    let module = context.load_module(compile_ptx(KERNELS)?)?;

    device(&context)?;
    slices(&stream)?;
    ptx_as_text(&stream)?;
    compile_errors();
    struct_argument(&stream, &module)?;
    variables(&stream, &module)?;
    shared_memory(&stream, &module)?;
    streams_and_events(&stream, &module)?;
    threads(&context, &module);
    graph(&context, &module)?;
    printing(&stream, &module)?;
    // Last, because the context is unusable afterwards.
    failed_assertion(&stream, &module)?;
    println!("all checks passed");
    Ok(())
}

fn ramp(length: usize, step: f32) -> Vec<f32> {
    (0..length).map(|i| i as f32 * step).collect()
}

fn grid(blocks: u32, threads: u32) -> LaunchConfig {
    LaunchConfig { grid_dim: (blocks, 1, 1), block_dim: (threads, 1, 1), shared_mem_bytes: 0 }
}

fn scale_add(
    stream: &CudaStream,
    module: &Arc<CudaModule>,
    y: &mut CudaSlice<f32>,
    x: &CudaSlice<f32>,
    a: f32,
) -> Result {
    let function = module.load_function("scale_add")?;
    let length = x.len();
    let mut launch = stream.launch_builder(&function);
    launch.arg(y).arg(x).arg(&a).arg(&length);
    // SAFETY: the arguments are the kernel's, and every caller's slices are equally long.
    unsafe { launch.launch(LaunchConfig::for_num_elems(length as u32)) }?;
    Ok(())
}

fn device(context: &CudaContext) -> Result {
    assert!(!context.name()?.is_empty());
    assert_eq!(context.compute_capability()?, (8, 0));
    assert_eq!(context.attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_WARP_SIZE)?, 32);
    Ok(context.set_blocking_synchronize()?)
}

fn slices(stream: &Arc<CudaStream>) -> Result {
    let source = stream.clone_htod(&[1u16, 2, 3, 4, 5, 6])?;
    let mut target = stream.alloc_zeros::<u16>(6)?;
    stream.memcpy_dtod(&source.slice(3..), &mut target.slice_mut(1..4))?;
    let copy = target.clone();
    stream.memset_zeros(&mut target.slice_mut(2..3))?;
    assert_eq!(stream.clone_dtoh(&target)?, [0, 4, 0, 6, 0, 0]);
    assert_eq!(stream.clone_dtoh(&copy)?, [0, 4, 5, 6, 0, 0]);

    // SAFETY: the memory is written before it is read.
    let mut pinned = unsafe { stream.context().alloc_pinned::<u16>(6) }?;
    stream.memcpy_dtoh(&source, &mut pinned)?;
    // With one stream, cudarc 0.19 records no event for the slice to wait on.
    stream.synchronize()?;
    assert_eq!(pinned.as_slice()?, [1, 2, 3, 4, 5, 6]);
    Ok(())
}

/// Build scripts keep PTX as a string or a file, and load it later.
fn ptx_as_text(stream: &Arc<CudaStream>) -> Result {
    let options = CompileOptions {
        arch: Some("compute_80"),
        ftz: Some(true),
        prec_div: Some(false),
        fmad: Some(true),
        maxrregcount: Some(64),
        ..Default::default()
    };
    let text = compile_ptx_with_opts(KERNELS, options)?.to_src();
    std::fs::write("kernels.ptx", &text)?;
    for ptx in [Ptx::from_src(text), Ptx::from_file("kernels.ptx")] {
        let module = stream.context().load_module(ptx)?;
        let x = stream.clone_htod(&ramp(1500, 1.0))?;
        let mut y = x.clone();
        scale_add(stream, &module, &mut y, &x, 2.0)?;
        assert_eq!(stream.clone_dtoh(&y)?, ramp(1500, 3.0));
        assert_eq!(module.load_function("absent").err(), Some(DriverError(CUresult::CUDA_ERROR_NOT_FOUND)));
    }
    Ok(())
}

fn compile_errors() {
    match compile_ptx("__global__ void k() { undeclared_name(); }") {
        Err(CompileError::CompileError { log, .. }) => {
            assert!(log.to_string_lossy().contains("undeclared_name"), "{log:?}");
        }
        other => panic!("expected a compile error, got {other:?}"),
    }
}

#[repr(C)]
struct Mixed {
    tag: u8,
    weight: f64,
    offsets: [i16; 3],
    count: usize,
}

// SAFETY: the struct is plain data, laid out as the one in kernels.cu.
unsafe impl DeviceRepr for Mixed {}

fn struct_argument(stream: &Arc<CudaStream>, module: &Arc<CudaModule>) -> Result {
    let mixed = Mixed { tag: 200, weight: 0.1, offsets: [-1, 2, -3], count: 5_000_000_000 };
    let mut out = stream.alloc_zeros::<f64>(8)?;
    let function = module.load_function("unpack")?;
    let mut launch = stream.launch_builder(&function);
    launch.arg(&-7i8).arg(&mixed).arg(&-300i16).arg(&mut out);
    // SAFETY: the arguments are the kernel's, and it writes eight values.
    unsafe { launch.launch(grid(1, 1)) }?;
    assert_eq!(stream.clone_dtoh(&out)?, [-7.0, 200.0, 0.1, -1.0, 2.0, -3.0, 5e9, -300.0]);
    Ok(())
}

fn variables(stream: &Arc<CudaStream>, module: &Arc<CudaModule>) -> Result {
    let mut digits = module.get_global("digits", stream)?;
    assert_eq!(digits.len(), 16);
    stream.memcpy_htod(&[1, 2, 3, 4].map(i32::to_le_bytes).concat(), &mut digits)?;

    let mut out = stream.alloc_zeros::<i32>(11)?;
    let function = module.load_function("from_digits")?;
    let mut launch = stream.launch_builder(&function);
    // SAFETY: the argument is the kernel's, and has an element for each thread.
    unsafe { launch.arg(&mut out).launch(grid(1, 11)) }?;
    let out = stream.clone_dtoh(&out)?;
    assert_eq!([out[0], out[1], out[2], out[10]], [4, 10, 26, 1234]);

    let evaluations = module.get_global("evaluations", stream)?;
    assert_eq!(stream.clone_dtoh(&evaluations)?, 111u32.to_le_bytes());
    // Some versions of cudarc would free a module's variables like allocations.
    let _never_freed = std::mem::ManuallyDrop::new((digits, evaluations));
    Ok(())
}

fn shared_memory(stream: &Arc<CudaStream>, module: &Arc<CudaModule>) -> Result {
    let function = module.load_function("block_sums")?;
    assert_eq!(function.max_threads_per_block()?, 128);
    assert!(function.num_regs()? > 0);
    assert!(function.occupancy_max_active_blocks_per_multiprocessor(96, 12, None)? > 0);

    let values: Vec<i32> = (0..3 * 96).map(|i| i * i - 1000).collect();
    let input = stream.clone_htod(&values)?;
    let mut sums = stream.alloc_zeros::<i32>(3)?;
    let mut launch = stream.launch_builder(&function);
    launch.arg(&mut sums).arg(&input);
    // SAFETY: the arguments are the kernel's, sized for three blocks of three warps.
    unsafe { launch.launch(LaunchConfig { shared_mem_bytes: 12, ..grid(3, 96) }) }?;
    let expected: Vec<i32> = values.chunks(96).map(|block| block.iter().sum()).collect();
    assert_eq!(stream.clone_dtoh(&sums)?, expected);
    Ok(())
}

fn streams_and_events(stream: &Arc<CudaStream>, module: &Arc<CudaModule>) -> Result {
    let timed = Some(CUevent_flags::CU_EVENT_DEFAULT);
    let forked = stream.fork()?;
    let start = stream.record_event(timed)?;
    let x = stream.clone_htod(&ramp(100, 1.0))?;
    let mut y = stream.alloc_zeros(100)?;
    scale_add(&forked, module, &mut y, &x, 2.0)?;
    stream.join(&forked)?;
    scale_add(stream, module, &mut y, &x, 5.0)?;
    let end = stream.record_event(timed)?;
    assert!(start.elapsed_ms(&end)? >= 0.0);
    assert!(end.is_complete());
    assert_eq!(forked.clone_dtoh(&y)?, ramp(100, 7.0));
    Ok(())
}

fn threads(context: &Arc<CudaContext>, module: &Arc<CudaModule>) {
    let work = |factor: f32| -> Result {
        let stream = context.new_stream()?;
        let x = stream.clone_htod(&ramp(64, 1.0))?;
        let mut y = stream.alloc_zeros(64)?;
        scale_add(&stream, module, &mut y, &x, factor)?;
        assert_eq!(stream.clone_dtoh(&y)?, ramp(64, factor));
        Ok(())
    };
    std::thread::scope(|scope| {
        for factor in [2.0, 3.0, 4.0] {
            scope.spawn(move || work(factor).unwrap());
        }
    });
}

fn graph(context: &Arc<CudaContext>, module: &Arc<CudaModule>) -> Result {
    // SAFETY: the slices made from here on stay on one stream. A capture cannot wait for their events.
    unsafe { context.disable_event_tracking() };
    let stream = context.new_stream()?;
    let x = stream.clone_htod(&ramp(64, 1.0))?;
    let mut y = stream.alloc_zeros(64)?;
    stream.begin_capture(CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_THREAD_LOCAL)?;
    scale_add(&stream, module, &mut y, &x, 3.0)?;
    let graph = stream
        .end_capture(CUgraphInstantiate_flags::CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH)?
        .ok_or("nothing was captured")?;
    graph.launch()?;
    graph.launch()?;
    assert_eq!(stream.clone_dtoh(&y)?, ramp(64, 6.0));
    Ok(())
}

fn launch_with(stream: &CudaStream, module: &Arc<CudaModule>, kernel: &str, number: i32) -> Result {
    let function = module.load_function(kernel)?;
    let mut launch = stream.launch_builder(&function);
    // SAFETY: the kernels named here take one int and touch no memory.
    unsafe { launch.arg(&number).launch(grid(1, 1)) }?;
    Ok(())
}

/// The test that starts this program reads the output.
fn printing(stream: &CudaStream, module: &Arc<CudaModule>) -> Result {
    launch_with(stream, module, "greet", 42)?;
    Ok(stream.synchronize()?)
}

fn failed_assertion(stream: &CudaStream, module: &Arc<CudaModule>) -> Result {
    launch_with(stream, module, "insist", 1)?;
    stream.synchronize()?;
    launch_with(stream, module, "insist", 2)?;
    assert_eq!(stream.synchronize(), Err(DriverError(CUresult::CUDA_ERROR_ASSERT)));
    Ok(())
}
