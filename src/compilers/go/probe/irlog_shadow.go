// What was last reported of each value and block, and the comparison that finds each change.

package ssa

import (
	"unsafe"

	"cmd/internal/src"
)

// A ref is an ID with a role in its low two bits. Zero is none.
func irlogValueRef(id ID) uint32 { return uint32(id) << 2 }
func irlogBlockRef(id ID) uint32 { return uint32(id)<<2 | 1 }

// Shadows of values hold addresses as numbers, so the collector neither scans nor guards them.
// irlogTracker.keep stops an address from being used again while a shadow has it.
type irlogWords [2]uintptr

type irlogLife struct {
	seen     uint32 // the scan that last met it
	freed    uint32 // the scan before which it was last freed
	declared bool   // irlog knows this lifetime
	live     bool   // it is in irlog's tree
	dirty    bool
}

type irlogValueShadow struct {
	irlogLife
	op     Op
	count  int32
	typ    uintptr
	auxInt int64
	aux    irlogWords
	block  uintptr
	place  src.XPos
	args   [3]uintptr
	loc    irlogWords
	more   int32 // where the other arguments are in irlogTracker.moreArgs

	typeText, auxText, locText, site uint32
}

type irlogBlockShadow struct {
	irlogLife
	kind     BlockKind
	likely   BranchPrediction
	place    src.XPos
	auxInt   int64
	aux      Aux
	controls [2]*Value
	succs    int
	edges    []*Block // successors, then predecessors
	order    []ID
	site     uint32
}

func irlogAddress(v *Value) uintptr { return uintptr(unsafe.Pointer(v)) }
func irlogAuxWords(v *Value) irlogWords {
	return *(*irlogWords)(unsafe.Pointer(&v.Aux))
}

func (t *irlogTracker) locWords(v *Value) irlogWords {
	if homes := t.f.RegAlloc; int(v.ID) < len(homes) {
		return *(*irlogWords)(unsafe.Pointer(&homes[v.ID]))
	}
	return irlogWords{}
}

func (t *irlogTracker) valueShadow(id ID) *irlogValueShadow {
	for int(id) >= len(t.values) {
		t.values = append(t.values, irlogValueShadow{})
	}
	return &t.values[id]
}

func (t *irlogTracker) blockShadow(id ID) *irlogBlockShadow {
	for int(id) >= len(t.blocks) {
		// Those of an earlier function lend their slices.
		if n := len(t.blocks); n < cap(t.blocks) {
			t.blocks = t.blocks[:n+1]
			old := &t.blocks[n]
			*old = irlogBlockShadow{edges: old.edges[:0], order: old.order[:0]}
		} else {
			t.blocks = append(t.blocks, irlogBlockShadow{})
		}
	}
	return &t.blocks[id]
}

// fit makes room for every ID, after which pointers to shadows stay valid.
func (t *irlogTracker) fit() {
	t.valueShadow(ID(t.f.NumValues()))
	t.blockShadow(ID(t.f.NumBlocks()))
}

func (t *irlogTracker) declare(life *irlogLife, ref uint32) {
	if !life.declared {
		life.declared = true
		t.put(irlogBorn, ref)
	}
}

func (t *irlogTracker) enter(life *irlogLife, ref uint32) {
	t.declare(life, ref)
	if !life.live {
		life.live = true
		t.live++
	}
	t.changed = true
}

func (t *irlogTracker) leave(life *irlogLife, ref uint32) {
	if life.live {
		life.live = false
		t.live--
		t.changed = true
		t.put(irlogGone, ref)
	}
}

func (t *irlogTracker) sameValue(v *Value, old *irlogValueShadow) bool {
	if !old.live || old.op != v.Op || old.typ != uintptr(unsafe.Pointer(v.Type)) || old.auxInt != v.AuxInt ||
		old.aux != irlogAuxWords(v) || old.block != uintptr(unsafe.Pointer(v.Block)) ||
		old.place != irlogPlace(v.Pos) || int(old.count) != len(v.Args) || old.loc != t.locWords(v) {
		return false
	}
	for i, arg := range v.Args {
		if i < len(old.args) {
			if old.args[i] != irlogAddress(arg) {
				return false
			}
		} else if t.moreArgs[int(old.more)+i-len(old.args)] != irlogAddress(arg) {
			return false
		}
	}
	return !t.recycled || !t.usesRecycled(v.Args, v.Block)
}

// usesRecycled reports whether an address that looks unchanged may now be another lifetime's.
func (t *irlogTracker) usesRecycled(values []*Value, blocks ...*Block) bool {
	for _, v := range values {
		if v != nil && t.values[v.ID].freed == t.scans {
			return true
		}
	}
	for _, b := range blocks {
		if b != nil && t.blocks[b.ID].freed == t.scans {
			return true
		}
	}
	return false
}

func (t *irlogTracker) rememberArgs(v *Value, old *irlogValueShadow) {
	if len(v.Args) > len(old.args) && len(v.Args) > int(old.count) {
		old.more = int32(len(t.moreArgs))
		t.moreArgs = append(t.moreArgs, make([]uintptr, len(v.Args)-len(old.args))...)
	}
	old.count = int32(len(v.Args))
	for i, arg := range v.Args {
		if i < len(old.args) {
			old.args[i] = irlogAddress(arg)
		} else {
			t.moreArgs[int(old.more)+i-len(old.args)] = irlogAddress(arg)
		}
	}
}

func (t *irlogTracker) reportValue(v *Value, holder *Block, old *irlogValueShadow) {
	fresh := !old.live
	t.enter(&old.irlogLife, irlogValueRef(v.ID))
	if typ := uintptr(unsafe.Pointer(v.Type)); fresh || typ != old.typ {
		old.typ, old.typeText = typ, t.typ(v.Type)
	}
	if aux := irlogAuxWords(v); fresh || aux != old.aux || v.Op != old.op || v.AuxInt != old.auxInt {
		old.op, old.aux, old.auxInt, old.auxText = v.Op, aux, v.AuxInt, t.aux(v)
		if v.Aux != nil {
			t.keep = append(t.keep, v.Aux)
		}
	}
	if t.f.RegAlloc != nil {
		var loc Location
		if int(v.ID) < len(t.f.RegAlloc) {
			loc = t.f.RegAlloc[v.ID]
		}
		old.loc, old.locText = t.locWords(v), t.location(loc, irlogTemp(t.f, v))
	}
	if place := irlogPlace(v.Pos); fresh || place != old.place {
		old.place, old.site = place, t.site(t.f.Config.ctxt, place)
	}
	old.block = uintptr(unsafe.Pointer(v.Block))
	t.rememberArgs(v, old)

	op := t.op(v.Op)
	t.declare(&t.blocks[holder.ID].irlogLife, irlogBlockRef(holder.ID))
	count := uint32(0)
	for _, arg := range v.Args {
		if arg != nil {
			t.declare(&t.values[arg.ID].irlogLife, irlogValueRef(arg.ID))
			count++
		}
	}
	t.put(irlogNode, irlogValueRef(v.ID), op, old.typeText, old.auxText, old.locText, irlogBlockRef(holder.ID), old.site, count)
	for _, arg := range v.Args {
		if arg != nil {
			t.buf = irlogAppend(t.buf, irlogValueRef(arg.ID))
		}
	}
}

func (t *irlogTracker) sameBlock(b *Block, old *irlogBlockShadow) bool {
	if !old.live || old.kind != b.Kind || old.likely != b.Likely || old.controls != b.Controls ||
		old.auxInt != b.AuxInt || old.aux != b.Aux || old.place != irlogPlace(b.Pos) ||
		old.succs != len(b.Succs) || len(old.edges) != len(b.Succs)+len(b.Preds) {
		return false
	}
	for i, edge := range b.Succs {
		if old.edges[i] != edge.b {
			return false
		}
	}
	for i, edge := range b.Preds {
		if old.edges[old.succs+i] != edge.b {
			return false
		}
	}
	return !t.recycled || !t.usesRecycled(b.ControlValues(), old.edges[:old.succs]...)
}

func (t *irlogTracker) reportBlock(b *Block, old *irlogBlockShadow) {
	if place := irlogPlace(b.Pos); !old.live || place != old.place {
		old.place, old.site = place, t.site(t.f.Config.ctxt, place)
	}
	t.enter(&old.irlogLife, irlogBlockRef(b.ID))
	old.kind, old.likely, old.controls, old.auxInt, old.aux = b.Kind, b.Likely, b.Controls, b.AuxInt, b.Aux
	old.succs, old.edges = len(b.Succs), old.edges[:0]
	refs := t.refs[:0]
	for _, control := range b.ControlValues() {
		t.declare(&t.values[control.ID].irlogLife, irlogValueRef(control.ID))
		refs = append(refs, irlogValueRef(control.ID))
	}
	for _, edge := range b.Succs {
		old.edges = append(old.edges, edge.b)
		if edge.b != nil {
			t.declare(&t.blocks[edge.b.ID].irlogLife, irlogBlockRef(edge.b.ID))
			refs = append(refs, irlogBlockRef(edge.b.ID))
		}
	}
	for _, edge := range b.Preds {
		old.edges = append(old.edges, edge.b)
	}
	t.put(irlogNode, irlogBlockRef(b.ID), t.kind(b.Kind), 0, t.blockAux(b), t.blockFacts(b), 0, old.site, uint32(len(refs)))
	t.put(refs...)
	t.refs = refs
}

// reportOrder reports t.refs as the order within holder, unless that is known already.
func (t *irlogTracker) reportOrder(holder uint32, old *[]ID, force bool) {
	same := !force && len(*old) == len(t.refs)
	for i := 0; same && i < len(t.refs); i++ {
		same = (*old)[i] == ID(t.refs[i])
	}
	if same {
		return
	}
	*old = (*old)[:0]
	for _, ref := range t.refs {
		*old = append(*old, ID(ref))
	}
	t.put(irlogOrder, holder, uint32(len(t.refs)))
	t.put(t.refs...)
	t.changed = true
}

// scan compares the whole function with its shadows. With ordered false it leaves orders out, since
// a pass that is half done may have a value in two blocks.
func (t *irlogTracker) scan(ordered bool) {
	f := t.f
	t.fit()
	met := 0
	for _, b := range f.Blocks {
		shadow := &t.blocks[b.ID]
		shadow.seen = t.scans
		met += 1 + len(b.Values)
		if !t.sameBlock(b, shadow) {
			t.reportBlock(b, shadow)
		}
		for _, v := range b.Values {
			old := &t.values[v.ID]
			old.seen = t.scans
			if !t.sameValue(v, old) {
				t.reportValue(v, b, old)
			}
		}
		if ordered && f.scheduled {
			t.refs = t.refs[:0]
			for _, v := range b.Values {
				t.refs = append(t.refs, irlogValueRef(v.ID))
			}
			t.reportOrder(irlogBlockRef(b.ID), &shadow.order, t.recycled)
		}
	}
	if ordered && f.laidout {
		t.refs = t.refs[:0]
		for _, b := range f.Blocks {
			t.refs = append(t.refs, irlogBlockRef(b.ID))
		}
		t.reportOrder(0, &t.layout, t.recycled)
	}
	// Some passes drop a value or block without freeing it.
	if met != t.live {
		for id := range t.values {
			if life := &t.values[id].irlogLife; life.seen != t.scans {
				t.leave(life, irlogValueRef(ID(id)))
			}
		}
		for id := range t.blocks {
			if life := &t.blocks[id].irlogLife; life.seen != t.scans {
				t.leave(life, irlogBlockRef(ID(id)))
			}
		}
	}
	t.scans++
	t.recycled = false
}
