// This file is laid over cmd/compile/internal/escape. It keeps what -m=2 would print of each allocation,
// until its function is compiled. See ../escapes.cpp for the topics.

package escape

import (
	"fmt"

	"cmd/compile/internal/ir"
	"cmd/internal/src"
)

const (
	irlogLongestText = 80
	irlogMostSteps   = 8
)

type irlogReason struct {
	pos         src.XPos
	topic, text string
}

var (
	irlogFlows   = map[*location][]*note{} // the notes of each edge, from the value towards the heap
	irlogReasons = map[*ir.Func][]irlogReason{}
)

// irlogReached is called when the walk from root finds that the address of l outlives it.
func irlogReached(root, l *location) {
	if _, known := irlogFlows[l]; known {
		return
	}
	var flow []*note
	for at := l; at != root && len(flow) < 4*irlogMostSteps; at = at.dst {
		flow = append(flow, at.dst.edges[at.dstEdgeIdx].notes)
	}
	irlogFlows[l] = append(flow, irlogFlows[root]...)
}

// irlogStored is called when the address of l goes to something that is known to escape.
func irlogStored(k hole, l *location) {
	if _, known := irlogFlows[l]; !known {
		irlogFlows[l] = append([]*note{k.notes}, irlogFlows[k.dst]...)
	}
}

func irlogTopic(n ir.Node) string {
	switch n.Op() {
	case ir.OMAKESLICE, ir.OMAKESLICECOPY:
		return "slice"
	case ir.OMAKEMAP, ir.OMAPLIT:
		return "map"
	case ir.OCONVIFACE:
		if ir.IsConstNode(n.(*ir.ConvExpr).X) {
			return ""
		}
		return "interface"
	case ir.OADDSTR, ir.ORUNESTR, ir.OBYTES2STR, ir.ORUNES2STR, ir.OSTR2BYTES, ir.OSTR2RUNES:
		return "string"
	case ir.ONAME, ir.ONEW, ir.OPTRLIT, ir.OSLICELIT, ir.OCLOSURE, ir.OMETHVALUE:
		return "object"
	}
	return ""
}

func irlogText(n ir.Node) string {
	text := []rune(fmt.Sprint(n))
	if len(text) > irlogLongestText {
		return string(text[:irlogLongestText]) + "..."
	}
	return string(text)
}

func irlogEscapes(l *location) {
	topic := irlogTopic(l.n)
	if topic == "" {
		return
	}
	text := irlogText(l.n) + " escapes to heap"
	if l.n.Op() == ir.ONAME {
		text = "moved to heap: " + irlogText(l.n)
	}
	separator, steps := ": ", 0
	for _, notes := range irlogFlows[l] {
		for step := notes; step != nil && steps <= irlogMostSteps; step = step.next {
			if step.why == "spill" {
				continue
			}
			if steps++; steps > irlogMostSteps {
				text += ", ..."
			} else if step.where == l.n {
				text += separator + step.why
			} else {
				text += separator + irlogText(step.where) + " (" + step.why + ")"
			}
			separator = ", "
		}
	}
	irlogReasons[l.curfn] = append(irlogReasons[l.curfn], irlogReason{l.n.Pos(), "heap " + topic, text})
}

func irlogStays(l *location) {
	// Variables and the slices of variadic calls are too many to be news.
	literal, isLiteral := l.n.(*ir.CompLitExpr)
	if topic := irlogTopic(l.n); topic != "" && l.n.Op() != ir.ONAME && !(isLiteral && literal.Implicit()) {
		reason := irlogReason{l.n.Pos(), "stack " + topic, irlogText(l.n) + " does not escape"}
		irlogReasons[l.curfn] = append(irlogReasons[l.curfn], reason)
	}
}

// IrlogReasons returns a function that visits what was said of the allocations in fn.
func IrlogReasons(fn *ir.Func) func(func(src.XPos, string, string)) {
	reasons := irlogReasons[fn]
	return func(visit func(src.XPos, string, string)) {
		for _, reason := range reasons {
			visit(reason.pos, reason.topic, reason.text)
		}
	}
}
