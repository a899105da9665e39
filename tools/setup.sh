# Sourced by tools/quickstart, tools/test and tools/lint, from the checkout's root.

build_packages=(
    g++ cmake ninja-build ccache gnuplot-nox libboost-graph-dev libcli11-dev libcsv-dev libeigen3-dev libfmt-dev
    libhwy-dev libnlopt-cxx-dev libtbb-dev libutf8proc-dev nlohmann-json3-dev zlib1g-dev
)
browser_packages=(chromium chromium-driver fonts-dejavu-core python3-selenium)
test_packages=(
    doctest-dev librapidcheck-dev pybind11-dev python3-dev python3-distributed python3-pandas python3-pytest
    cl-cffi sbcl dpkg-dev festlex-cmu file strace wordnet-base wordnet-sense-index "${browser_packages[@]}"
)
lint_packages=(clang-format clang-tidy mypy node-typescript)

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If the build fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "Ask for these packages to be installed: ${missing[*]}" >&2; exit 1; }
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

cores=$(getconf _NPROCESSORS_ONLN)
export CCACHE_BASEDIR=$PWD

# configure FOLDER [CMAKE OPTION]...
configure() {
    local folder=$1 first_time=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]]; then
        first_time=(-DCMAKE_UNITY_BUILD=ON)
        command -v ninja >/dev/null && first_time+=(-G Ninja)
        command -v ccache >/dev/null && first_time+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
    cmake -S . -B "$folder" --log-level=WARNING "${first_time[@]}" "$@"
}
