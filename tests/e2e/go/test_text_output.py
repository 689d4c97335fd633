"""What people read. The rules and value numbers are those of Go 1.19."""

import pytest

from transcript import check

pytestmark = pytest.mark.default_toolchain


def test_lists(tour):
    check(tour, """
        $ irlog runs
        RUN    COMPILER ...  FUNCTIONS  COMMITS  RECORDED          COMMAND
        run-1  go1.19... linux/amd64          9      325  ...  go build -o program

        $ irlog ls -f '*ed'
        HEAD        COMMITS  NODES  VALUES  BLOCKS  INSTRUCTIONS  FUNCTION      MODULE
        <id>       19      8       5       1             2  main.folded   example
        <id>       19     10       6       1             3  main.blocked  example

        $ irlog passes -f blocked
        main.blocked
        COMMIT      PASS            COMMITS  NODES
        <id>  start                 1     15  then 3 passes changed nothing
        <id>  early-deadcode        1      8  then 10 passes changed nothing
        ...

        $ irlog stats rules -f blocked -n 1
        FIRED  RULE ...  TEXT
            1  AMD64.rules:6  (Add(64|32|16|8) ...) => (ADD(Q|L|L|L) ...)

        $ irlog fsck
        Checked 1 run in 1 pack, with 325 commits of 9 functions: all sound
        """)


def test_log(tour):
    check(tour, """
        $ irlog -L v9@start:weeks --oneline --reverse
        <id>  start     (input)             v9 = Div64 <int64> [false] v6 v8...
        <id>  opt       generic.rules:1211  v9 = Sub64 <int64> v7 v2 ... (+6 values)
        <id>  lower     AMD64.rules:10      v9 = SUBQ <int64> v7 v2
        ...
        <id>  genssa    genssa              i... = SUBQ ...

        $ irlog log -f weeks --author generic.rules:1215 -p
        commit <id>  main.weeks
        Author: generic.rules:1211
        Pass:   opt

            (Div64 <t> x (Const64 [c])) && smagicOK64(c) && smagic64(c).m&1 == 0 && config.useHmul =>
              (Sub64 <t>
        ...
          - v9 = Div64 <int64> [false] v6 v8             main.go:5  | return days / 7
          + v9 = Sub64 <int64> v7 v2
        ...

        $ irlog log -f blocked --author AMD64.rules:2088 --fold --oneline
           ... 5 steps
        not applied  lower  AMD64.rules:2088  v13 = ADDQ <int64> v8 v12  the shape matched, ... (inferred)
           ... 3 rules applied, 11 other steps
        """)


def test_show(tour):
    check(tour, """
        $ irlog show opt -f weeks --stat
        commit <id>  main.weeks
        Author: dead-value removal
        Pass:   opt

          1 edit: 1 remove

        $ irlog show --tree -f blocked
        main.blocked  <id>  genssa
        b1:
        ...
          v13 = ADDQ <int64> v8 v12 : AX                      main.go:16  | sum = n + step
            i7 = ADDQ BX, AX
        ...
        """)


def test_blame(tour):
    check(tour, """
        $ irlog blame lower v13 -f blocked
        <id>  AMD64.rules:6  main.go:16    v13 = ADDQ <int64> v8 v12  | sum = n + step

        $ irlog blame --removed -L main.go:23
        ...
        <id>  prove ...  main.go:23  v16 = IsInBounds <bool> v10 v9 ...  swept up by dead-value removal
        ...
        """)


def test_diff(tour):
    check(tour, """
        $ irlog diff start lower -f blocked
        --- main.blocked  <id>  start
        +++ main.blocked  <id>  lower
        @@ b1 @@
        ...
        - v13 = Add64 <int64> v8 v12            AMD64.rules:6    main.go:16  | sum = n + step
        + v13 = ADDQ <int64> v8 v12
        ...

        $ irlog diff start opt -f weeks --word-diff --exit-code
        ...
        ~ v9 = [-Div64-]{+Sub64+} <int64> [-[false] v6 v8-]{+v7 v2+}  generic.rules:1211  main.go:5
        [1]

        $ irlog diff opt opt --exit-code

        $ irlog diff prove^ prove --stat
        ...
        main.total                    2  +~
        ...
        9 functions changed: 9 nodes added (+), 1 changed (~), 0 removed (-)
        """)
