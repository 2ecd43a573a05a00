# Sourced by the other scripts. `prepare NAME PIP_ARGUMENT...` makes .venv and installs into it, once for each NAME
# and again whenever pyproject.toml changes. Set PYTHON to choose the interpreter.
root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/${venv_name:-.venv}

prepare() {
    stamp=$venv/installed-$1
    shift
    cmp -s "$root/pyproject.toml" "$stamp" && return
    if [ ! -x "$venv/bin/pip" ]; then
        "${PYTHON:-python3}" -c 'import sys; sys.version_info >= (3, 11) or sys.exit("fetchwell needs Python 3.11 or later. Set PYTHON to one.")'
        "${PYTHON:-python3}" -m venv "$venv"
    fi
    echo "Setting up $venv ..." >&2
    (
        cd "$root"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check 'pip>=25.1'
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@"
        "$venv/bin/python" -m compileall -q src
    ) >&2 </dev/null
    cp "$root/pyproject.toml" "$stamp"
}
