# shellcheck shell=bash
# The parts of dist/. Each reads the output of those before it.

# shellcheck disable=SC2034 # build.sh reads it.
PARTS=(wasm npm extension www cli)

# compile_wasm PACKAGE VARIANT FOLDER: writes FOLDER/core.VARIANT.wasm and its glue, core.js.
compile_wasm() {
  local package=$1 variant=$2 folder=$3 features=+simd128
  [[ $variant == relaxed ]] && features+=,+relaxed-simd
  # Without the builder's home folder in it, the module is the same on every machine.
  local flags=("-Ctarget-feature=$features" "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") cargo build --locked --lib \
    --package "$package" --profile wasm --target "$WASM_TARGET" --target-dir "target/$variant"

  wasm-bindgen "target/$variant/$WASM_TARGET/wasm/${package//-/_}.wasm" --out-dir "$folder" \
    --out-name core --target web --omit-default-module-path --experimental-reset-state-function
  mv "$folder/core_bg.wasm" "$folder/core.$variant.wasm"
  rm "$folder/core_bg.wasm.d.ts"
}

# An engine refuses a whole module for one unknown instruction, so there are two.
build_wasm() {
  need_wasm_tools
  compile_wasm softpedal simd js/wasm
  local glue
  glue=$(<js/wasm/core.js)
  compile_wasm softpedal relaxed js/wasm
  [[ $(<js/wasm/core.js) == "$glue" ]] || fail 'the two wasm builds need different glue'
}

build_npm() {
  rm -rf dist/npm
  mkdir -p dist/npm/packs
  tsc --project js --outDir dist/npm/lib
  cp -R js/{package.json,README.md,wasm} dist/npm
  find models \( -name '??.pack' -o -name '???.pack' \) -exec cp {} dist/npm/packs \;
  tsx scripts/notices.ts package dist/npm
}

build_extension() {
  local browser
  for browser in chromium firefox; do
    NODE_ENV=production wxt build extension --browser $browser
    tsx scripts/notices.ts app dist/$browser
    tsx scripts/zip.ts dist/$browser dist/softpedal-$browser.zip
  done
}

build_www() {
  NODE_ENV=production vite build www --outDir ../dist/www --emptyOutDir
  tsx scripts/notices.ts app dist/www
}

build_cli() {
  cargo build --locked --release --package softpedal-cli --target-dir target
  mkdir -p dist/bin
  install target/release/softpedal dist/bin
  tsx scripts/notices.ts command dist/bin
}
