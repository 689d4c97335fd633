// The calls that irlog puts into the compiler. All do nothing for a function that is not recorded.
//
// Between passes the whole function is compared with what was last reported. While rules run, that
// would be quadratic, so the few methods through which rules edit mark what they touch.

package ssa

import (
	"errors"

	"cmd/internal/src"
)

type irlogTracker struct {
	irlogTexts
	f *Func

	values   []irlogValueShadow
	blocks   []irlogBlockShadow
	moreArgs []uintptr
	keep     []Aux
	layout   []ID
	refs     []uint32
	owners   []uint32 // for each instruction, the ref of what it was emitted for

	scans    uint32
	live     int
	recycled bool // something that was freed since the last scan is in use again
	changed  bool // something was reported since the last commit
	standsIn uint32

	marking     bool
	picking     bool // this pass has tried rules on a value of its own
	dirtyValues []*Value
	dirtyBlocks []*Block
	steps       [irlogSteps]uint32
}

const (
	irlogCopyElimination = iota
	irlogPhiElimination
	irlogDeadValueRemoval
	irlogFailedMatch
	irlogSteps
)

var irlogStepNames = [irlogSteps]string{"copy elimination", "phi elimination", "dead-value removal", "failed match"}

func (f *Func) irlogBegin() {
	shared := &irlogShared
	if shared.folder == "" || !irlogWanted(f.OwnAux.Fn.Name) {
		return
	}
	shared.Lock()
	t := shared.trackers[f.Cache]
	if t == nil {
		t = &irlogTracker{}
		t.open(len(shared.trackers), f.Config)
		shared.trackers[f.Cache] = t
		for i, name := range irlogStepNames {
			t.steps[i] = t.intern(name)
		}
	}
	shared.Unlock()
	f.irlog, t.f = t, f
	t.values, t.blocks, t.moreArgs, t.keep = t.values[:0], t.blocks[:0], t.moreArgs[:0], t.keep[:0]
	t.layout, t.owners = t.layout[:0], t.owners[:0]
	t.scans, t.live, t.standsIn = 1, 0, 0
	t.beginFunction(f)
	t.put(irlogFunction, t.intern(f.OwnAux.Fn.Name), shared.ordinals[f.OwnAux.Fn])
	t.endPass()
	if calls := shared.calls[f.OwnAux.Fn]; calls != nil {
		calls(t.call)
		shared.reasons[f.OwnAux.Fn](t.reason)
	}
}

func (t *irlogTracker) call(pos src.XPos, outcome uint32, callee, reason string, cost, budget int32) {
	site := t.site(t.f.Config.ctxt, irlogPlace(pos))
	t.record(irlogCall, site, outcome, t.intern(callee), t.intern(reason), uint32(cost+1), uint32(budget))
}

func (t *irlogTracker) reason(pos src.XPos, topic, text string) {
	t.record(irlogReason, t.intern(topic), t.intern(text), t.site(t.f.Config.ctxt, irlogPlace(pos)), 0)
}

func (t *irlogTracker) beginPass(name string) {
	if t == nil {
		return
	}
	t.standsIn, t.picking = 0, false
	switch name {
	case "regalloc", "flagalloc", "phi tighten":
		t.standsIn = 1 // these give operands copies, reloads and recomputations of what they had
	}
	t.record(irlogPass, t.intern(name))
}

func (t *irlogTracker) commitPass() {
	if t.changed {
		t.changed = false
		t.record(irlogByPass, t.standsIn)
	}
}

func (t *irlogTracker) endPass() {
	if t != nil {
		t.scan(true)
		t.commitPass()
	}
}

// crashed reports the function as the failing pass left it, if it can be read.
func (t *irlogTracker) crashed() {
	if t == nil || t.f == nil {
		return
	}
	defer func() { _ = recover() }()
	t.f.irlog = nil
	t.scan(false)
	t.commitPass()
}

func (t *irlogTracker) free(life *irlogLife, ref uint32) {
	t.leave(life, ref)
	life.declared, life.freed = false, t.scans
}

func (t *irlogTracker) freeValue(v *Value) {
	if t != nil {
		t.free(&t.valueShadow(v.ID).irlogLife, irlogValueRef(v.ID))
	}
}

func (t *irlogTracker) freeBlock(b *Block) {
	if t != nil {
		t.free(&t.blockShadow(b.ID).irlogLife, irlogBlockRef(b.ID))
	}
}

func (t *irlogTracker) newValue(v *Value) {
	if t == nil {
		return
	}
	t.recycled = t.recycled || t.valueShadow(v.ID).freed == t.scans
	if t.marking {
		t.mark(v)
	}
}

func (t *irlogTracker) newBlock(b *Block) {
	if t != nil {
		t.recycled = t.recycled || t.blockShadow(b.ID).freed == t.scans
	}
}

func (t *irlogTracker) mark(v *Value) {
	if shadow := t.valueShadow(v.ID); !shadow.dirty {
		shadow.dirty = true
		t.dirtyValues = append(t.dirtyValues, v)
	}
}

func (v *Value) irlogTouch() {
	if b := v.Block; b != nil && b.Func != nil {
		if t := b.Func.irlog; t != nil && t.marking {
			t.mark(v)
		}
	}
}

func (b *Block) irlogTouch() {
	if t := b.Func.irlog; t != nil && t.marking {
		t.dirtyBlocks = append(t.dirtyBlocks, b)
	}
}

// check reports one value if it changed. To the rules, an invalid value is gone.
func (t *irlogTracker) check(v *Value) {
	shadow := &t.values[v.ID]
	shadow.dirty = false
	if v.Op == OpInvalid || v.Block == nil {
		t.leave(&shadow.irlogLife, irlogValueRef(v.ID))
	} else if !t.sameValue(v, shadow) {
		t.reportValue(v, v.Block, shadow)
	}
}

func (t *irlogTracker) reportMarked() {
	t.fit()
	for _, b := range t.dirtyBlocks {
		if shadow := &t.blocks[b.ID]; !t.sameBlock(b, shadow) {
			t.reportBlock(b, shadow)
		}
	}
	for _, v := range t.dirtyValues {
		if t.values[v.ID].dirty {
			t.check(v)
		}
	}
	t.dirtyValues, t.dirtyBlocks = t.dirtyValues[:0], t.dirtyBlocks[:0]
}

func (t *irlogTracker) step(step int) {
	if t != nil && len(t.dirtyValues)+len(t.dirtyBlocks) > 0 {
		t.commitStep(step)
	}
}

func (t *irlogTracker) commitStep(step int) {
	t.reportMarked()
	if t.changed {
		t.changed = false
		t.record(irlogByStep, t.steps[step])
	}
}

func (t *irlogTracker) commitRule(rule uint32) {
	if !t.marking {
		irlogCheck(errors.New("a rule fired at a place that irlog does not know of"))
	}
	t.reportMarked()
	t.changed = false
	t.record(irlogByRule, rule)
}

//go:noinline
func (v *Value) irlogFired(rule uint32) bool {
	v.Block.Func.irlogCount(rule)
	if t := v.Block.Func.irlog; t != nil {
		t.fit()
		t.check(v)
		t.commitRule(rule)
	}
	return true
}

//go:noinline
func (b *Block) irlogFired(rule uint32) bool {
	b.Func.irlogCount(rule)
	if t := b.Func.irlog; t != nil {
		b.irlogTouch()
		t.commitRule(rule)
	}
	return true
}

// Which values a sweep tries its rules on.
const (
	irlogReachAll = iota
	irlogReachUsed
	irlogReachSome
)

func (t *irlogTracker) beginSweep(rv valueRewriter, removesDead bool) {
	if t == nil {
		return
	}
	t.endPass()
	t.marking = true
	reach := uint32(irlogReachUsed)
	if removesDead {
		reach = irlogReachAll
	}
	t.record(irlogSweep, t.intern(irlogRuleSet(rv)), reach)
}

func (t *irlogTracker) endRound() {
	if t != nil {
		t.record(irlogRound)
	}
}

func (t *irlogTracker) endSweep() {
	if t != nil {
		t.marking = false
		t.record(irlogSettled)
	}
}

func (t *irlogTracker) rewriteBlock(rb blockRewriter, b *Block) bool {
	t.step(irlogCopyElimination)
	fired := rb(b)
	t.step(irlogFailedMatch)
	return fired
}

func (t *irlogTracker) rewriteValue(rv valueRewriter, v *Value) bool {
	t.step(irlogCopyElimination)
	fired := rv(v)
	t.step(irlogFailedMatch)
	return fired
}

// irlogRewriteOne is for passes that try rules on one value of their own. The function is half
// edited then and cannot be scanned, so only what the rules can see is brought up to date first.
func irlogRewriteOne(rv valueRewriter, v *Value) bool {
	t := v.Block.Func.irlog
	if t == nil || t.marking {
		return rv(v)
	}
	if !t.picking {
		t.picking = true
		t.record(irlogSweep, t.intern(irlogRuleSet(rv)), irlogReachSome)
	}
	t.fit()
	t.check(v)
	for _, arg := range v.Args {
		t.check(arg)
	}
	t.commitPass()
	t.marking = true
	fired := t.rewriteValue(rv, v)
	t.marking = false
	return fired
}
