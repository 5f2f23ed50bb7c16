# shellcheck shell=bash
# What the other scripts share: installing packages and building. Source it from the top folder.

# shellcheck disable=SC2034 # The scripts that source this use it.
BUILD_PACKAGES=(build-essential meson ninja-build pkg-config python3 libsqlite3-dev libcsv-dev
    zlib1g-dev libxxhash-dev libarchive-dev liblzma-dev libzstd-dev libbz2-dev
    libxlsxwriter-dev scdoc)

is_installed() {
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Shows a command's output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || { echo "$log" >&2 && return 1; }
}

# Installs what is missing on Debian or Ubuntu. Elsewhere it only names the packages.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    # A new machine may still be installing its own updates, hence the wait for the lock.
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}" \
        >/dev/null
}

# Installs ESLint, Prettier and axe from npm, at the versions in tests/browser/package-lock.json.
need_browser_tools() {
    [ ! tests/browser/node_modules/.package-lock.json -nt tests/browser/package-lock.json ] || return 0
    command -v npm >/dev/null || need_packages npm
    npm ci --prefix tests/browser --ignore-scripts --no-audit --no-fund --loglevel error >&2
}

# build FOLDER [MESON_OPTION...]. Configuring again finds packages that were installed since.
build() {
    local folder=$1 again=()
    shift
    [ ! -f "$folder/build.ninja" ] || again=(--reconfigure)
    echo "Building in $folder" >&2
    quietly meson setup "${again[@]}" "$folder" "$@"
    quietly ninja -C "$folder"
}
