// The last step: the instructions that genssa emits for each value and block.

package ssa

import (
	"strings"

	"cmd/internal/obj"
	"cmd/internal/src"
)

type irlogAddrKey struct {
	sym    *obj.LSym
	offset int64
	rest   uint64
}

type irlogProgKey struct {
	from, to irlogAddrKey
	rest     uint64
}

func irlogKeyOf(a *obj.Addr) irlogAddrKey {
	rest := uint64(uint16(a.Reg)) | uint64(uint16(a.Index))<<16 | uint64(uint16(a.Scale))<<32 |
		uint64(uint8(a.Type))<<48 | uint64(uint8(a.Name))<<56
	return irlogAddrKey{a.Sym, a.Offset, rest}
}

// instruction returns the mnemonic and the operands.
func (t *irlogTexts) instruction(p *obj.Prog) [2]uint32 {
	key := irlogProgKey{irlogKeyOf(&p.From), irlogKeyOf(&p.To),
		uint64(uint16(p.As)) | uint64(uint16(p.Reg))<<16 | uint64(uint16(p.RegTo2))<<32 | uint64(p.Scond)<<48}
	keyed := len(p.RestArgs) == 0 && p.From.Val == nil
	if target, jumps := p.To.Val.(*obj.Prog); jumps && target != nil {
		key.to.offset = target.Pc
	} else if p.To.Val != nil {
		keyed = false
	}
	texts, known := t.progs[key]
	if !keyed || !known {
		mnemonic, operands, _ := strings.Cut(p.InstructionString(), "\t")
		texts = [2]uint32{t.intern(mnemonic), t.define(operands)}
		if keyed {
			t.progs[key] = texts
		}
	}
	return texts
}

func (t *irlogTracker) emitted(first, end *obj.Prog, ref uint32) {
	for int64(len(t.owners)) < end.Pc {
		owner := uint32(0)
		if int64(len(t.owners)) >= first.Pc {
			owner = ref
		}
		t.owners = append(t.owners, owner)
	}
}

// IrlogEmitted says that the instructions from first to before end are v's.
func (v *Value) IrlogEmitted(first, end *obj.Prog) {
	if t := v.Block.Func.irlog; t != nil && t.valueShadow(v.ID).live {
		t.emitted(first, end, irlogValueRef(v.ID))
	}
}

// IrlogEmitted says that the instructions from first to before end leave b.
func (b *Block) IrlogEmitted(first, end *obj.Prog) {
	if t := b.Func.irlog; t != nil {
		t.emitted(first, end, irlogBlockRef(b.ID))
	}
}

func (t *irlogTracker) placeOf(ref uint32) src.XPos {
	switch id := ID(ref >> 2); {
	case ref == 0:
		return src.NoXPos
	case ref == irlogBlockRef(id):
		return t.blockShadow(id).place
	default:
		return t.values[id].place
	}
}

// IrlogBeginCode begins the genssa pass.
func (f *Func) IrlogBeginCode() { f.irlog.beginPass("genssa") }

// IrlogEndCode reports the instructions, without those that stand for no machine code. It does
// not scan the function again: the values that genssa adds for debug information emit nothing, and
// their IDs differ from one compile to the next.
func (f *Func) IrlogEndCode(text *obj.Prog) {
	t := f.irlog
	if t == nil {
		return
	}
	for p := text; p != nil; p = p.Link {
		switch p.As {
		case obj.ATEXT, obj.AFUNCDATA, obj.APCDATA, obj.ANOP, obj.AEND:
			continue
		}
		owner := uint32(0)
		if p.Pc < int64(len(t.owners)) {
			owner = t.owners[p.Pc]
		}
		// An instruction is where its owner is, unless the compiler says otherwise.
		site := uint32(0)
		if !p.Pos.SameFileAndLine(t.placeOf(owner)) {
			site = t.site(f.Config.ctxt, irlogPlace(p.Pos))
		}
		texts := t.instruction(p)
		ref := uint32(p.Pc)<<2 | 2
		t.put(irlogBorn, ref, irlogNode, ref, texts[0], 0, texts[1], 0, owner, site, 0)
		t.changed = true
	}
	t.commitPass()
	t.record(irlogDone)
	f.irlog, t.f = nil, nil
}
