#!/bin/sh
# Shows the real worker a library of another build.
exec "$REAL_WORKER" worker --build 0.0.1-other
