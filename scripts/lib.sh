# shellcheck shell=bash
# Shared by the scripts here: finds what a machine lacks, installs it, and builds the jar.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jar=$root/benchmarks/target/benchmarks.jar
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
# A package holds these scripts too, with its jar and perhaps its runtime.
[[ ! -f $root/lib/benchmarks.jar ]] || jar=$root/lib/benchmarks.jar
[[ ! -d $root/runtime ]] || java=$root/runtime/bin/java
# The commands that clgauge suggests begin with this.
export CLGAUGE_LAUNCHER=
[[ ! -x $root/bin/clgauge || -n ${CLGAUGE_JAR:-} ]] || CLGAUGE_LAUNCHER=$root/bin/clgauge
missing=()
packages=()

# In the plain C locale, which cron gives, Java cannot open a path that has non-ASCII letters.
[[ $(locale charmap 2>/dev/null) != ANSI* ]] || export LC_ALL=C.UTF-8

# need WHAT DEBIAN_PACKAGE...
need() {
    missing+=("$1")
    packages+=("${@:2}")
}

has() {
    command -v "$1" >/dev/null
}

has_jdk() {
    local version
    version=$("${java}c" -version 2>&1) || return 1
    [[ $version =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 25))
}

has_driver() {
    [[ $(uname) != Linux || -n ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]] || compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null
}

has_library() {
    [[ $(PATH=$PATH:/sbin ldconfig -p) == *"$1"* ]]
}

need_to_build() {
    has_jdk || fail "${java}c is not from a JDK 25 or later; install one, and point JAVA_HOME at it"
    has mvn || fail "there is no mvn; install Maven 3.10 or later"
}

need_to_run() {
    need_to_build
    has_driver || need "an OpenCL driver (PoCL runs on any CPU)" pocl-opencl-icd
    if has apt-get; then
        has_library libOpenCL.so.1 || need "the OpenCL loader" ocl-icd-libopencl1
        has_library libharfbuzz.so || need "HarfBuzz, with which Java draws the charts' text" libharfbuzz0b
    fi
}

install_missing() {
    ((${#missing[@]})) || return 0
    local list as_root=()
    list=$(printf '%s; ' "${missing[@]}")
    if ! has apt-get || { ((EUID != 0)) && ! has sudo; }; then
        echo "Please install: ${list%; }" >&2
        exit 2
    fi
    echo "Installing with apt-get: ${list%; }" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get -qq update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${packages[@]}" >&2
}

build_if_stale() {
    if [[ ! -f $jar || -n $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main -newer "$jar" -print -quit) ]]; then
        echo "Building $jar" >&2
        local log
        log=$(cd "$root" && mvn -B -q -Dmaven.test.skip package 2>&1) || fail "the build failed:"$'\n'"$log"
        touch "$jar"
    fi
}

require_jar() {
    jar=${CLGAUGE_JAR:-$jar}
    [[ -f $jar ]] || fail "there is no $jar; build it with scripts/run --version, or name one in CLGAUGE_JAR"
}

# Sorts arguments into those that every command takes (shared, of which machine is a part) and the benchmarks' (rest).
split_arguments() {
    shared=() machine=() rest=()
    local taken
    while (($#)); do
        taken=1
        case $1 in
        --device | --machine | --label | --timeout) taken=$(($# > 1 ? 2 : 1)) ;&
        --device=* | --machine=* | --label=* | --timeout=*) shared+=("${@:1:taken}") ;;
        *) rest+=("$1") ;;
        esac
        # shellcheck disable=SC2034 # The caller reads it.
        [[ $1 != --machine* ]] || machine=("${@:1:taken}")
        shift "$taken"
    done
}

fail() {
    echo "error: $1" >&2
    exit 2
}

# Prints the comment that opens the calling script. That is a success if its first argument asked for it.
usage() {
    sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
    [[ ${1:-} != --help ]] || exit 0
    exit 2
}
