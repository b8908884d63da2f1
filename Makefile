PACKAGES := nvrtc11 nvrtc12 nvrtc13 nvjitlink cuda12 cuda13 headers python hip

.PHONY: demo test lint replay bench dist tools

# Compiles a kernel from C and runs it, on the AMD GPU if there is one.
demo: dist
	$(CC) -std=c11 -Wall -Wextra -Werror examples/saxpy.c -o target/saxpy \
		-Itarget/dist/include -Ltarget/dist/lib -lnvrtc -ldl -Wl,-rpath,'$$ORIGIN/dist/lib'
	target/saxpy target/release/libamdhip64.so

test: dist
	scripts/packages $(PACKAGES)
	cargo test --release --locked --no-fail-fast

lint: tools
	cargo fmt --all --check
	rustfmt --edition 2024 --check src/audit/main.rs
	cargo clippy --release --locked --all-targets -- -D warnings
	cargo fmt --check --manifest-path tests/clients/cudarc/Cargo.toml
	cargo clippy --locked --manifest-path tests/clients/cudarc/Cargo.toml --target-dir target/cudarc -- -D warnings
	scripts/packages ruff
	target/packages/ruff/bin/ruff format --check
	target/packages/ruff/bin/ruff check

# make replay CORPUS=folder [ARGS='--filter torch']
replay: dist
	$(if $(CORPUS),,$(error name the folder of recorded programs: make replay CORPUS=folder))
	scripts/packages cuda13 cupy
	target/release/replay "$$CORPUS" $(ARGS)

# make bench [CORPUS=folder] [ARGS='--rows small,corpus --every 10']
bench: dist
	scripts/packages nvrtc13 hip cuda13 $(if $(CORPUS),cupy)
	$(CC) -O2 -shared -fPIC benches/idle_hip.c -o target/libidlehip.so \
		-Ltarget/release -Wl,--no-as-needed -lamdhip64 -Wl,-rpath,'$$ORIGIN/release'
	$(CC) -O2 -Wall -Werror benches/launch.c -o target/launch -Itarget/dist/include \
		-Itarget/packages/cuda13/nvidia/cu13/include -Ltarget -Ltarget/dist/lib -lidlehip -lcuda -lnvrtc \
		-Wl,--allow-shlib-undefined,-rpath,'$$ORIGIN:$$ORIGIN/dist/lib'
	target/release/bench $(if $(CORPUS),--corpus "$$CORPUS") $(ARGS)

tools:
	@scripts/tools

# An installation that can be moved anywhere.
dist: tools
	cargo build --release
	mkdir -p target/dist/bin
	cp -R include target/dist/
	ln -f target/release/redrtc target/dist/bin/redrtc
	target/release/link-libraries target/release/libredrtc.a target/dist
