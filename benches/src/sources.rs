//! The timed sources. No two are alike, so no cache of results can answer.

use std::sync::atomic::{AtomicU32, Ordering};

fn salt() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub fn small() -> String {
    format!(
        r#"extern "C" __global__ void saxpy(float a, const float *x, float *y, int n) {{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n + {}) y[i] = a * x[i] + y[i];
}}
"#,
        salt()
    )
}

/// `kernels` kernels, each with `stages` loops over shared memory.
pub fn sized(kernels: usize, stages: usize) -> String {
    let stage = |_| {
        format!(
            "    tile[t] = value;
    __syncthreads();
    for (int k = 0; k < n; k++) {{
        float other = tile[(t + k * {}) % 256];
        value += other > 0 ? sqrtf(other) * in[k * n + t] : expf(other) / (1 + value * value);
    }}
    __syncthreads();
",
            salt()
        )
    };
    let kernel = |number| {
        format!(
            r#"extern "C" __global__ void smooth{number}(const float *in, float *out, int n) {{
    __shared__ float tile[256];
    int t = threadIdx.x;
    float value = in[blockIdx.x * 256 + t];
{}    out[blockIdx.x * 256 + t] = value;
}}
"#,
            (0..stages).map(stage).collect::<String>()
        )
    };
    (0..kernels).map(kernel).collect()
}
