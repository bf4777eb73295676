# shellcheck shell=bash
# What `./build.sh test` runs, quickest first.

# shellcheck disable=SC2034 # build.sh reads it.
CHECKS=(lint rust wasm unit e2e install)

check_lint() {
  need_linters
  cargo fmt --all --check
  cargo fmt --manifest-path fuzz/Cargo.toml --check
  biome ci --error-on-warnings
  tsc --noEmit
  ruff check --no-cache
  ruff format --no-cache --check
  # PyTorch is not installed for the checks, so its classes and decorators have no types.
  mypy --strict --no-site-packages --ignore-missing-imports --allow-subclassing-any \
    --allow-untyped-decorators --cache-dir target/mypy models/training benches/peers
  shellcheck --external-sources build.sh .ci/run scripts/*.sh models/rebuild.sh
  web-ext lint --source-dir dist/firefox --warnings-as-errors
  cargo clippy --locked --workspace --all-targets -- -D warnings
  cargo clippy --locked --target "$WASM_TARGET" --lib --test browser -- -D warnings
  cargo clippy --manifest-path fuzz/Cargo.toml --no-default-features --target-dir target -- -D warnings
  RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps
}

check_rust() { cargo test --locked --workspace; }

check_wasm() {
  need_wasm_test_tools
  WASM_BINDGEN_TEST_TIMEOUT=180 WASM_BINDGEN_TEST_WEBDRIVER_JSON=$PWD/tests/webdriver.json \
    wasm-pack test --headless --chrome --firefox --mode no-install . --locked --test browser
}

check_unit() { vitest run --project unit; }

check_e2e() {
  need_browsers
  vitest run --project e2e
}

check_install() {
  need_browsers
  vitest run --project install
}
