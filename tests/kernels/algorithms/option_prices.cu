// Black and Scholes' formula, in double precision.
//@ buffer spots f64 = 80..130:5
//@ buffer prices f64[#spots]
//@ launch call_prices<<<1, #spots>>>(spots, prices, f64:100, f64:0.05, f64:0.2, f64:1.5)
//@ expect prices abs=1e-12
__global__ void call_prices(const double* spots, double* prices, double strike, double rate, double sigma, double t) {
    double spot = spots[threadIdx.x], spread = sigma * sqrt(t);
    double d = (log(spot / strike) + (rate + sigma * sigma / 2) * t) / spread;
    prices[threadIdx.x] = spot * normcdf(d) - strike * exp(-rate * t) * 0.5 * erfc((spread - d) / sqrt(2.0));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= prices: 3.517496355426351 5.321333110551619 7.588941749000976 10.30725426314794 13.442904812585319 16.94948666525051
//=   20.774449878657755 24.86465700964063 29.170253803837575 33.64694459439623
