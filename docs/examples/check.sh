#!/bin/sh
# check INPUT OUTPUT ANSWER. The jury's answer is not needed, since verify works it out.
checkers-sat verify --strict --location "$1" > /dev/null || exit 3
checkers-sat verify --location "$1" "$2" >&2
code=$?
[ $code -le 2 ] && exit $code
exit 3
