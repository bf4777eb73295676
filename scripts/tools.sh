# shellcheck shell=bash
# Finds or installs what the build and the checks need.

WASM_BINDGEN_VERSION=0.2.132 # The same as in Cargo.toml.
WASM_PACK_VERSION=0.14.0
GECKODRIVER_VERSION=0.37.1
RUFF_VERSION=0.16.9
MYPY_VERSION=2.5.0

WASM_TARGET=wasm32-unknown-unknown

export SOFTPEDAL_CACHE=${SOFTPEDAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/softpedal}
export PATH=$SOFTPEDAL_CACHE/tools/bin:$SOFTPEDAL_CACHE/linters/bin:$PWD/node_modules/.bin:$PATH
export NO_UPDATE_NOTIFIER=1

say() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS" >&2; }

fail() {
  printf 'build.sh: %s\n' "$*" >&2
  exit 1
}

# has COMMAND...: whether any of them is on the PATH.
has() {
  local name
  for name; do command -v "$name" >/dev/null && return; done
  return 1
}

has_version() { [[ $("$1" --version 2>/dev/null) == *" $2"* ]]; }

need_basics() {
  has cargo || fail 'Rust is missing: see https://rustup.rs'
  has npm || fail 'Node is missing: see https://nodejs.org'
  # A linked folder is shared with other checkouts, and `npm ci` would empty it.
  if [[ ! -L node_modules ]] && ! cmp -s package-lock.json node_modules/.installed-lock; then
    say 'install npm packages'
    npm ci --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed-lock
  fi
}

# need_crate COMMAND CRATE VERSION OPTION... Unoptimised tools compile far sooner and run fast enough.
need_crate() {
  has_version "$1" "$3" && return
  say "install $2 $3, once"
  CARGO_PROFILE_DEV_DEBUG=false cargo install "$2" --version "$3" --locked --debug --force \
    --root "$SOFTPEDAL_CACHE/tools" "${@:4}"
}

# need_program NAME VERSION. Where micromamba is at hand, conda-forge's build spares compiling it.
need_program() {
  has_version "$1" "$2" && return
  if has micromamba && micromamba create --quiet --yes --channel conda-forge \
    --prefix "$SOFTPEDAL_CACHE/$1" "$1=$2"; then
    mkdir -p "$SOFTPEDAL_CACHE/tools/bin"
    ln -sf "$SOFTPEDAL_CACHE/$1/bin/$1" "$SOFTPEDAL_CACHE/tools/bin"
    hash -r
  else
    need_crate "$1" "$1" "$2"
  fi
}

need_wasm_tools() {
  [[ -d $(rustc --print target-libdir --target $WASM_TARGET) ]] || rustup target add $WASM_TARGET
  # Its default feature is TLS, which is slow to compile and not needed on loopback.
  need_crate wasm-bindgen wasm-bindgen-cli $WASM_BINDGEN_VERSION --no-default-features
}

# need_system PACKAGE COMMAND...: installs a Debian package unless one of the commands is there.
need_system() {
  local package=$1 as_root=(env DEBIAN_FRONTEND=noninteractive)
  shift
  has "$@" && return
  ((EUID == 0)) || as_root=(sudo --non-interactive "${as_root[@]}")
  if ! has apt-get || ! "${as_root[@]}" true 2>/dev/null; then
    fail "$1 is missing, and cannot be installed from here. On Debian: sudo apt-get install $package"
  fi
  say "install $package"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$package" >/dev/null
}

need_browsers() {
  [[ ${CHROMIUM:-} ]] || need_system chromium chromium chromium-browser google-chrome
  [[ ${FIREFOX:-} ]] || need_system firefox-esr firefox firefox-esr
}

need_wasm_test_tools() {
  need_wasm_tools
  need_browsers
  need_system chromium-driver chromedriver
  need_program geckodriver $GECKODRIVER_VERSION
  need_program wasm-pack $WASM_PACK_VERSION
}

need_linters() {
  need_system shellcheck shellcheck
  has_version ruff $RUFF_VERSION && has_version mypy $MYPY_VERSION && return
  need_system python3-pip pip3
  pip3 install --quiet --upgrade --no-compile --target "$SOFTPEDAL_CACHE/linters" \
    "ruff==$RUFF_VERSION" "mypy==$MYPY_VERSION"
}

mypy() { PYTHONPATH=$SOFTPEDAL_CACHE/linters command mypy "$@"; }
