// The rules and passes that `irlog bisect` switches off. ../switches.cpp writes the list.

package ssa

import (
	"os"
	"strconv"
	"strings"
)

type irlogSwitch struct {
	after int // firings in the function
	value ID  // 0 for any
}

var (
	irlogRulesOff  [irlogRuleCount]map[string]irlogSwitch // by function; "" for all
	irlogPassesOff = map[[2]string]bool{}                 // pass and function
)

func init() {
	path := os.Getenv("IRLOG_PROBE_SWITCHES")
	if path == "" {
		return
	}
	text, err := os.ReadFile(path)
	irlogCheck(err)
	number := func(word string) int {
		n, err := strconv.Atoi(word)
		irlogCheck(err)
		return n
	}
	for _, line := range strings.Split(string(text), "\n") {
		switch words := strings.Split(line, "\t"); words[0] {
		case "pass":
			irlogPassesOff[[2]string{words[1], words[2]}] = true
		case "rule":
			rule := number(words[1])
			if irlogRulesOff[rule] == nil {
				irlogRulesOff[rule] = map[string]irlogSwitch{}
			}
			irlogRulesOff[rule][words[2]] = irlogSwitch{number(words[3]), ID(number(words[4]))}
		}
	}
}

func (f *Func) irlogSkips(p pass) bool {
	return len(irlogPassesOff) > 0 && !p.required &&
		(irlogPassesOff[[2]string{p.name, ""}] || irlogPassesOff[[2]string{p.name, f.OwnAux.Fn.Name}])
}

// irlogOff is asked before a matcher looks at anything, since a condition can edit the function.
//
//go:noinline
func (f *Func) irlogOff(rule uint32, id ID) bool {
	if irlogRulesOff[rule] == nil {
		return false
	}
	off, found := irlogRulesOff[rule][""]
	if !found {
		off, found = irlogRulesOff[rule][f.OwnAux.Fn.Name]
	}
	return found && f.irlogFirings[rule] >= off.after && (off.value == 0 || off.value == id)
}

func (f *Func) irlogCount(rule uint32) {
	if irlogRulesOff[rule] == nil {
		return
	}
	if f.irlogFirings == nil {
		f.irlogFirings = map[uint32]int{}
	}
	f.irlogFirings[rule]++
}
