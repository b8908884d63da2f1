.PHONY: dist

# An installation that can be moved anywhere.
dist:
	cargo build --release
	mkdir -p target/dist/bin
	ln -f target/release/redrtc target/dist/bin/redrtc
	target/release/link-libraries target/release/libredrtc.a target/dist
