// The checks that watched rules fail. Only the probe built for `record --why` calls in here.

package ssa

import (
	"fmt"
	"strconv"
	"strings"
)

var irlogWatched [irlogRuleCount]bool

func irlogWatch(rules string) {
	for _, word := range strings.Fields(rules) {
		if word == "prove" {
			irlogWatchesProve = true
			continue
		}
		rule, err := strconv.Atoi(word)
		irlogCheck(err)
		irlogWatched[rule] = true
	}
}

// irlogSwapped gives v if this turn of a commutative loop takes its operands the other way round.
func irlogSwapped(turn int, v *Value) *Value {
	if turn == 0 {
		return nil
	}
	return v
}

func irlogShow(thing interface{}, detailed bool) string {
	v, isValue := thing.(*Value)
	switch {
	case isValue && v != nil && detailed && v.Uses == 1:
		return fmt.Sprintf("%v (%v, 1 use)", v, v.Op)
	case isValue && v != nil && detailed:
		return fmt.Sprintf("%v (%v, %d uses)", v, v.Op, v.Uses)
	case thing == nil:
		return "nil"
	}
	if text, isText := thing.(string); isText {
		return strconv.Quote(text)
	}
	return fmt.Sprint(thing)
}

// failed reports a check that failed. spec has one line for the check, in which @ stands for the
// subject, then one for each of things, which begins with what it is:
//
//	@      the subject
//	=NAME  something that the check saw
//	:NAME  a bound variable
//	+NAME  both
//	~      a value whose operands are swapped, or nil
func (t *irlogTracker) failed(ref, rule, passed uint32, spec string, things []interface{}) {
	lines := strings.Split(spec, "\n")
	subject := ""
	var saw, bindings, swapped []string
	for i, thing := range things {
		kind, name := lines[i+1][0], strings.ReplaceAll(lines[i+1][1:], "@", subject)
		if kind == '@' {
			subject = fmt.Sprint(thing)
		}
		if kind == '=' || kind == '+' {
			saw = append(saw, name+" = "+irlogShow(thing, true))
		}
		if kind == ':' || kind == '+' {
			bindings = append(bindings, name+" = "+irlogShow(thing, false))
		}
		if kind == '~' && thing.(*Value) != nil {
			swapped = append(swapped, fmt.Sprint(thing))
		}
	}
	check := lines[0]
	if subject != "" {
		check = strings.ReplaceAll(check, "@", subject)
	}
	t.record(irlogAttempt, ref, rule, passed, t.intern(check), t.intern(strings.Join(saw, ", ")),
		t.intern(strings.Join(bindings, ", ")), t.intern(strings.Join(swapped, " ")))
}

//go:noinline
func (v *Value) irlogFailed(rule, passed uint32, spec string, things ...interface{}) {
	if t := v.Block.Func.irlog; t != nil {
		t.failed(irlogValueRef(v.ID), rule, passed, spec, things)
	}
}

//go:noinline
func (b *Block) irlogFailed(rule, passed uint32, spec string, things ...interface{}) {
	if t := b.Func.irlog; t != nil {
		t.failed(irlogBlockRef(b.ID), rule, passed, spec, things)
	}
}
