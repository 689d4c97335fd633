// This file is laid over cmd/compile/internal/inline. It notes what the inliner makes of each call, until
// the caller is compiled. See ../inlining.cpp for the lines that call in here.

package inline

import (
	"cmd/compile/internal/ir"
	"cmd/compile/internal/logopt"
	"cmd/internal/src"
)

// The values of irlog's Outcome.
const (
	irlogInlinedCall   = 0
	irlogPreventedCall = 2
	irlogUnchangedCall = 3
)

type irlogCall struct {
	pos            src.XPos
	outcome        uint32
	callee, reason string
	cost, budget   int32
}

var (
	irlogReasons = map[*ir.Func]string{}
	irlogCalls   = map[*ir.Func][]*irlogCall{}
	irlogSeen    = map[*ir.CallExpr]*irlogCall{} // a call that stays can be considered again
	irlogNode    *ir.CallExpr
	irlogLatest  *irlogCall
)

func irlogJudged(fn *ir.Func, reason *string) {
	if *reason != "" {
		irlogReasons[fn] = *reason
	}
}

func irlogConsider(n *ir.CallExpr, callee *ir.Func) bool {
	irlogNode, irlogLatest = n, irlogSeen[n]
	if irlogLatest == nil {
		irlogLatest = &irlogCall{}
		irlogSeen[n] = irlogLatest
		irlogCalls[ir.CurFunc] = append(irlogCalls[ir.CurFunc], irlogLatest)
	}
	reason := irlogReasons[callee]
	if reason == "" && callee.Inl == nil && len(callee.Body) > 0 {
		reason = "recursive" // the only functions that the compiler does not judge before their callers
	}
	name := callee.Sym().Pkg.Prefix + "." + callee.Sym().Name
	*irlogLatest = irlogCall{n.Pos(), irlogUnchangedCall, name, reason, -1, 0}
	return true
}

func irlogWeighed(n *ir.CallExpr, cost, budget int32) {
	if n == irlogNode {
		irlogLatest.cost, irlogLatest.budget = cost, budget
	}
}

func irlogRefused(n *ir.CallExpr, reason string) {
	if call := irlogLatest; n == irlogNode {
		call.reason = reason
		if call.cost <= call.budget {
			call.outcome = irlogPreventedCall
		}
	}
}

// irlogLogOpt stands in for logopt.LogOpt where a call is refused. The last text is the reason.
func irlogLogOpt(n *ir.CallExpr, what, pass, text string, more ...interface{}) {
	logopt.LogOpt(n.Pos(), what, pass, text, more...)
	if len(more) > 0 {
		text, _ = more[0].(string)
	}
	irlogRefused(n, text)
}

func irlogInlined(n *ir.CallExpr) {
	if n == irlogNode {
		irlogLatest.outcome, irlogLatest.reason = irlogInlinedCall, ""
	}
}

// IrlogCalls returns a function that visits the calls in fn. A cost below 0 is not known.
func IrlogCalls(fn *ir.Func) func(func(src.XPos, uint32, string, string, int32, int32)) {
	calls := irlogCalls[fn]
	return func(visit func(src.XPos, uint32, string, string, int32, int32)) {
		for _, call := range calls {
			visit(call.pos, call.outcome, call.callee, call.reason, call.cost, call.budget)
		}
	}
}
