# `make run`, `make build`, `make test` and `make lint` each install what they need.

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
DOCENT := $(TARGET)/release/docent
# Where `scripts/setup` puts the tools that the machine lacks.
export DOCENT_TOOLS := $(TARGET)/tools
export PATH := $(PATH):$(DOCENT_TOOLS)/bin

WASM := --target wasm32-unknown-unknown
# Clippy from the compiler that has the wasm target.
WASM_CLIPPY = PATH="$$(dirname "$$(scripts/setup wasm)"):$$PATH" cargo clippy --locked $(WASM) --all-targets

.PHONY: run build binary test lint

run: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo"
	"$(DOCENT)" serve --site "$(TARGET)/demo"

# Building the demo fetches the OCR models, which the binary itself doesn't need.
build: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo" || echo "warning: the OCR models are missing" >&2

# The first build makes the bundler, and the second puts its bundles into the binary.
binary:
	cargo build --locked --release
	rustc="$$(scripts/setup wasm)" && DOCENT_WASM_RUSTC="$$rustc" "$(TARGET)/release/docent-bundle"
	cargo build --locked --release

test: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo"
	scripts/setup browser
	scripts/setup llm
	cargo test --locked --release
	DOCENT="$(DOCENT)" npm test

lint:
	scripts/setup lint
	cargo fmt --all --check
	CUDARC_CUDA_VERSION=13000 cargo clippy --locked --all-targets --features docent-train/cuda,docent-train/wgpu -- -D warnings
	$(WASM_CLIPPY) -p docent-app -p docent-browser -p docent-worker --features docent-worker/cpu -- -D warnings
	$(WASM_CLIPPY) -p docent-worker -- -D warnings
	$(WASM_CLIPPY) -p docent-worker --features webgpu -- -D warnings
	npm run lint
	shellcheck scripts/setup .ci/run
