#!/bin/sh
# Play some matches, and hold them against prizelog. Run it in an empty folder, with prizelog on the PATH.
set -e
here=$(dirname "$0")
export PRIZELOG_HOME="$(mktemp -d)"
trap 'rm -r "$PRIZELOG_HOME"' EXIT

python "$here/simulator.py" logs 5
python "$here/convert.py" logs > events.jsonl
prizelog import events.jsonl --fill-facts

status=0
prizelog check --strict --junit check.xml || status=$?
prizelog follow --junit follow.xml || status=$?
exit $status
