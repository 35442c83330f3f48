# Each target installs what it needs.

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
DOCENT := $(TARGET)/release/docent
# Where `scripts/setup` puts the tools that the machine lacks.
export DOCENT_TOOLS := $(TARGET)/tools
export PATH := $(PATH):$(DOCENT_TOOLS)/bin

WINDOWS := x86_64-pc-windows-gnu
WASM := --target wasm32-unknown-unknown
# Clippy from the compiler that has the wasm target.
WASM_CLIPPY = PATH="$$(dirname "$$(scripts/setup wasm)"):$$PATH" cargo clippy --locked $(WASM) --all-targets

.PHONY: run build binary dist dist-windows check test lint bench eval golden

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

dist: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo"
	scripts/dist "$(DOCENT)" "$$(rustc --print host-tuple)" "$(TARGET)/dist"

# From Linux. usearch asks for Windows.h, which MinGW spells in lower case, and C++'s library is linked in.
dist-windows: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo"
	scripts/setup windows
	CXX_$(subst -,_,$(WINDOWS))=x86_64-w64-mingw32-g++-posix CXXSTDLIB_$(subst -,_,$(WINDOWS))= \
		CXXFLAGS_$(subst -,_,$(WINDOWS))="-std=c++17 -I$(DOCENT_TOOLS)/windows" \
		cargo rustc --locked --release --target $(WINDOWS) -p docent -- -C linker=x86_64-w64-mingw32-gcc-posix \
		-C strip=symbols -C link-arg=-Wl,-Bstatic,--start-group,-lstdc++,-lwinpthread,-lgcc_eh,-lmingwex,-lmsvcrt,-lkernel32,--end-group
	scripts/dist "$(TARGET)/$(WINDOWS)/release/docent.exe" $(WINDOWS) "$(TARGET)/dist"

# DATA is a folder with heritage/ and cards/. ONLY may name some of the measurements.
bench: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo"
	scripts/setup browser
	DOCENT="$(DOCENT)" DOCENT_TRAIN="$(DOCENT)-train" DATA="$(DATA)" scripts/bench $(ONLY)

# DATA is a folder with heritage/, questions/ and county-hall/. ERRORS=1 lists the replies that aren't right.
eval: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo"
	DOCENT="$(DOCENT)" DATA="$(DATA)" scripts/eval $(if $(ERRORS),--errors)

# Rewrites tests/golden/answers.jsonl. Read its diff before you commit it.
golden: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo"
	DOCENT="$(DOCENT)" DOCENT_UPDATE_GOLDEN=1 node --test tests/golden.test.js

# The loop after an edit. Linking and running Burn takes minutes, so its crates are linted here and tested by `make test`.
check:
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo test --locked --tests $(addprefix -p docent-,shared catalogue scan answer kernels kb relay publish cards questions)

test: binary
	scripts/setup demo "$(DOCENT)" "$(TARGET)/demo"
	scripts/setup browser
	scripts/setup engines
	scripts/setup llm
	scripts/setup s3
	cargo test --locked --release
	DOCENT="$(DOCENT)" npm test

lint:
	scripts/setup lint
	cargo fmt --all --check
	CUDARC_CUDA_VERSION=13000 cargo clippy --locked --all-targets --features docent-train/cuda,docent-train/wgpu,docent/wgpu -- -D warnings
	$(WASM_CLIPPY) -p docent-app -p docent-browser -p docent-heic -p docent-studio-page -p docent-worker --features docent-worker/cpu,docent-app/split -- -D warnings
	$(WASM_CLIPPY) -p docent-worker -- -D warnings
	$(WASM_CLIPPY) -p docent-worker --features webgpu -- -D warnings
	npm run lint
	cd bench && "$(DOCENT_TOOLS)/python/bin/ruff" check --no-cache . && "$(DOCENT_TOOLS)/python/bin/ruff" format --no-cache --check .
	"$(DOCENT_TOOLS)/python/bin/mypy" --cache-dir "$(TARGET)/mypy" --ignore-missing-imports --disallow-untyped-defs bench
	shellcheck scripts/* .ci/run
