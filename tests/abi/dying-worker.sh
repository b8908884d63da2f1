#!/bin/sh
# Stands in for a compiler that dies on a request.
head -c 1 >/dev/null
echo "last words" >&2
kill -TERM $$
