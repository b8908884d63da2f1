//! Runs HIP kernels on the simulator, for a GPU of each wave size.

use redrtc_harness::paths;

use crate::support::{build, command, ours, printed};

/// Runs `body` on threads `i` from 0 to 255, of which `t` is the place in the block. `expected` gives each thread's
/// `out[i]` from `i` and the wave size.
fn check(globals: &str, body: &str, options: &[&str], text: &str, expected: fn(i32, i32) -> i32) {
    let folder = tempfile::tempdir().unwrap();
    let program = build("launch.c", &[ours().join("libhiprtc.so"), paths::simulator()], folder.path());
    let libraries = std::env::join_paths([ours(), paths::simulator().with_file_name("")]).unwrap();
    let source = format!(
        "{globals}\n__global__ void test(int *out) {{ int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;\n{body} }}"
    );
    for (gpu, lanes) in [("gfx1100", 32), ("gfx942", 64)] {
        let mut client = command(&program);
        client.env("LD_LIBRARY_PATH", &libraries).env("REDRTC_SIMULATOR_ARCH", gpu);
        let output = printed(client.arg(&source).arg(format!("--offload-arch={gpu}")).args(options));
        let values: String = (0..256).map(|i| format!("{} ", expected(i, lanes))).collect();
        assert_eq!(output, format!("{text}{values}"), "{gpu}");
    }
}

#[test]
fn math() {
    let body = "float2 v = make_float2(i, 1) * 2.f;
                out[i] = lrintf(100 * sinf(v.x)) + lrint(1000 * log(i + 1.0)) + __popc(i) + __half2int_rn(__half(v.y));";
    check("", body, &[], "", |i, _| {
        let x = f64::from(i);
        ((100. * (2. * x).sin()).round() + (1000. * (x + 1.).ln()).round()) as i32 + i.count_ones() as i32 + 2
    });
}

#[test]
fn shuffles_and_votes_span_the_whole_wave() {
    let body = "int sum = i;
                for (int step = warpSize / 2; step; step /= 2) sum += __shfl_xor(sum, step);
                out[i] = sum * 1000 + __popcll(__ballot(1)) + __shfl(i, warpSize - 1) + __lane_id();";
    for level in ["-O0", "-O3"] {
        check("", body, &[level], "", |i, lanes| {
            let first = i / lanes * lanes;
            (first..first + lanes).sum::<i32>() * 1000 + lanes + first + lanes - 1 + i % lanes
        });
    }
}

#[test]
fn atomics_and_shared_memory() {
    let body = "__shared__ float total;
                extern __shared__ int mirror[];
                if (!t) total = 0;
                mirror[t] = i;
                __syncthreads();
                atomicAdd(&total, weights[t % 2]);
                __syncthreads();
                atomicAdd(out + i / 2, mirror[127 - t] + int(total) * gridDim.x);";
    check("__constant__ float weights[] = {1, 2};", body, &[], "", |i, _| match i {
        0..128 => ((2 * i) ^ 127) + ((2 * i + 1) ^ 127) + 2 * 192 * 2,
        _ => 0,
    });
}

#[test]
fn printf() {
    let body = r#"if (i == 130) printf("%d %s %.2f %lld %c\n", i, t ? "yes" : "no", t / 8.f, 1ll << 40, 'x');"#;
    check("", body, &[], "130 yes 0.25 1099511627776 x\n", |_, _| 0);
}

#[test]
fn options_reach_the_back_end() {
    let body = "out[i] = __float_as_int(__int_as_float(i) * two);";
    let globals = "__device__ float two = 2;";
    check(globals, body, &[], "", |i, _| 2 * i);
    check(globals, body, &["-fgpu-flush-denormals-to-zero"], "", |_, _| 0);
}
