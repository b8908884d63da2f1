#!/bin/sh
# The library keeps LD_PRELOAD from its workers.
LD_PRELOAD=$WORKER_PRELOAD exec "$REAL_WORKER" "$@"
