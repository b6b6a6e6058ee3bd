#!/usr/bin/env bash
# Builds the last commit as a new user would, from a git URL and with a toolchain of its own.
set -euo pipefail
origin=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
git clone --quiet "file://$origin" "$outside/fairground"
cd "$outside/fairground"
tools/build
build/native/bin/fairground run scenarios/01-borrowed-gpus-never-come-back.yaml
build/native/bin/fairground-gui --version
