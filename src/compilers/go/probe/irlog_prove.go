// What the prove pass knows at each bounds check that it has to leave, under `record --why prove`.

package ssa

import (
	"fmt"
	"math"
	"strings"
)

var irlogWatchesProve bool

// irlogRange words what is known of one operand.
func (ft *factsTable) irlogRange(role string, v *Value) (text string, least, most int64) {
	text = role + " " + v.String()
	for _, name := range v.Block.Func.Names {
		for _, named := range v.Block.Func.NamedValues[*name] {
			if named == v && !strings.ContainsAny(name.N.Sym().Name[:1], ".~") {
				text = fmt.Sprintf("%s %v (%s)", role, v, name.N.Sym().Name)
			}
		}
	}
	if v.isGenericIntConst() {
		return fmt.Sprintf("%s is %d", role, v.AuxInt), v.AuxInt, v.AuxInt
	}
	known := irlogLimit(ft, v)
	least, most = known.min, known.max
	if least < 0 && (known.umax <= math.MaxInt64 || ft.isNonNegative(v)) {
		least = 0
	}
	if known.umax <= math.MaxInt64 && int64(known.umax) < most {
		most = int64(known.umax)
	}
	switch {
	case least > math.MinInt64 && most < math.MaxInt64:
		text += fmt.Sprintf(" is %d to %d", least, most)
	case least > math.MinInt64:
		text += fmt.Sprintf(" is at least %d", least)
	case most < math.MaxInt64:
		text += fmt.Sprintf(" is at most %d", most)
	default:
		text += " could be anything"
	}
	return text, least, most
}

// irlogExplain is called once prove has done what it can for b.
func (ft *factsTable) irlogExplain(b *Block) {
	t := b.Func.irlog
	if t == nil || !irlogWatchesProve || b.Kind != BlockIf {
		return
	}
	check, failure := b.Controls[0], b.Succs[1].b
	if (check.Op != OpIsInBounds && check.Op != OpIsSliceInBounds) || failure.Kind != BlockExit {
		return
	}
	// Asking adds constants to the order.
	ft.checkpoint()
	defer ft.restore()
	index, bound := check.Args[0], check.Args[1]
	ofIndex, least, most := ft.irlogRange("index", index)
	ofBound, boundLeast, _ := ft.irlogRange("length", bound)
	relation, holds := "index < length", most < boundLeast
	if check.Op == OpIsSliceInBounds {
		relation, holds = "index <= length", most <= boundLeast || index == bound || ft.orderS.OrderedOrEqual(index, bound)
	} else if !holds && index != bound {
		holds = ft.orderS.Ordered(index, bound)
	}
	var missing []string
	if least < 0 {
		missing = append(missing, "index >= 0")
	}
	if !holds {
		missing = append(missing, relation)
	}
	text := "missing: " + strings.Join(missing, " and ")
	if missing == nil {
		text = "prove did not put its facts together"
	}
	text += ". Known: " + ofIndex + ", " + ofBound
	if holds {
		text += ", " + relation
	}
	t.record(irlogReason, t.intern("prove"), t.intern(text), 0, irlogValueRef(failure.Controls[0].ID))
}
