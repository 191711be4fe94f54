#!/bin/sh
# Runs Jupyter Server on 127.0.0.1:$PORT until it is stopped. It serves $STATE/files, to the token in $STATE/token.
set -eu

program=${TMPDIR:-/tmp}/x-cli-jupyter
[ -x "$program/bin/jupyter-server" ] || micromamba create --yes --quiet --prefix "$program" --override-channels \
  --channel conda-forge jupyter_server=2.21.1 ipykernel python=3.12
[ -O "$program" ] || { echo "$program belongs to another user" >&2; exit 1; }

mkdir -p "$STATE/files"
od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > "$STATE/token"
export PATH="$program/bin:$PATH" JUPYTER_TOKEN_FILE="$STATE/token" IPYTHONDIR="$STATE/ipython" \
  JUPYTER_CONFIG_DIR="$STATE/config" JUPYTER_DATA_DIR="$STATE/data" JUPYTER_RUNTIME_DIR="$STATE/runtime"
exec jupyter-server --ip 127.0.0.1 --port "$PORT" --no-browser --allow-root \
  --ServerApp.root_dir="$STATE/files" --ServerApp.terminals_enabled=False
