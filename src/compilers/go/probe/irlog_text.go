// The compiler's own text for each part of a node, asked for once and then remembered.

package ssa

import (
	"fmt"
	"strconv"
	"strings"

	"cmd/compile/internal/types"
	"cmd/internal/obj"
	"cmd/internal/src"
)

type irlogAuxKey struct {
	aux    interface{}
	auxInt int64
	kind   int64
}

type irlogIntKey struct {
	auxInt int64
	kind   int64
}

type irlogTexts struct {
	irlogStream
	ops       []uint32
	kinds     []uint32
	registers []uint32
	types     map[*types.Type]uint32
	ints      map[irlogIntKey]uint32
	progs     map[irlogProgKey][2]uint32
	scratch   []byte

	// These hold for one function.
	auxes    map[irlogAuxKey]uint32
	slots    map[LocalSlot]uint32
	sites    map[src.XPos]uint32
	lastPos  src.XPos
	lastSite uint32
}

func (t *irlogTexts) open(number int, config *Config) {
	t.irlogStream.open(number)
	t.kinds = make([]uint32, len(blockString))
	t.registers = make([]uint32, len(config.registers))
	t.ops = make([]uint32, len(opcodeTable))
	t.types = map[*types.Type]uint32{}
	t.ints = map[irlogIntKey]uint32{}
	t.progs = map[irlogProgKey][2]uint32{}
	t.auxes = map[irlogAuxKey]uint32{}
	t.slots = map[LocalSlot]uint32{}
}

func (t *irlogTexts) beginFunction(f *Func) {
	if len(t.auxes) > 1<<12 {
		t.auxes = map[irlogAuxKey]uint32{}
		t.slots = map[LocalSlot]uint32{}
	}
	t.sites = make(map[src.XPos]uint32, f.NumValues()/4)
	t.lastPos, t.lastSite = src.NoXPos, 0
}

func (t *irlogTexts) op(op Op) uint32 {
	if t.ops[op] == 0 {
		t.ops[op] = t.intern(op.String())
	}
	return t.ops[op]
}

func (t *irlogTexts) kind(kind BlockKind) uint32 {
	cached := &t.kinds[kind]
	if *cached == 0 {
		*cached = t.intern(kind.String())
	}
	return *cached
}

func (t *irlogTexts) typ(typ *types.Type) uint32 {
	number, known := t.types[typ]
	if !known {
		number = t.define(typ.String())
		t.types[typ] = number
	}
	return number
}

func (t *irlogTexts) aux(v *Value) uint32 {
	kind := int64(opcodeTable[v.Op].auxType)
	if kind == int64(auxNone) {
		return 0
	}
	if v.Aux == nil {
		key := irlogIntKey{v.AuxInt, kind}
		number, known := t.ints[key]
		if !known {
			number = t.define(strings.TrimPrefix(v.auxString(), " "))
			t.ints[key] = number
		}
		return number
	}
	key := irlogAuxKey{v.Aux, v.AuxInt, kind}
	if call, is := v.Aux.(*AuxCall); is {
		key.aux = call.Fn // all that it prints, and devirtualisation changes it in place
	}
	number, known := t.auxes[key]
	if !known {
		number = t.define(strings.TrimPrefix(v.auxString(), " "))
		t.auxes[key] = number
	}
	return number
}

func (t *irlogTexts) location(loc Location, temp *Register) uint32 {
	if temp != nil {
		if loc == nil {
			return t.intern("tmp=" + temp.String())
		}
		return t.intern(loc.String() + " tmp=" + temp.String())
	}
	switch loc := loc.(type) {
	case nil:
		return 0
	case *Register:
		cached := &t.registers[loc.num]
		if *cached == 0 {
			*cached = t.intern(loc.String())
		}
		return *cached
	case LocalSlot:
		number, known := t.slots[loc]
		if !known {
			number = t.define(loc.String())
			t.slots[loc] = number
		}
		return number
	}
	return t.intern(loc.String())
}

func (t *irlogTexts) blockAux(b *Block) uint32 {
	text := ""
	if b.Aux != nil {
		text = fmt.Sprintf("{%s}", b.Aux)
	}
	if auxInt := b.AuxIntString(); auxInt != "" {
		text = strings.TrimPrefix(text+" ["+auxInt+"]", " ")
	}
	if text == "" {
		return 0
	}
	return t.intern(text)
}

// blockFacts gives "(likely) <- b1 b2". The order of predecessors is that of the phis' operands.
func (t *irlogTexts) blockFacts(b *Block) uint32 {
	text := t.scratch[:0]
	switch b.Likely {
	case BranchLikely:
		text = append(text, " (likely)"...)
	case BranchUnlikely:
		text = append(text, " (unlikely)"...)
	}
	if len(b.Preds) > 0 {
		text = append(text, " <-"...)
	}
	for _, edge := range b.Preds {
		if edge.b != nil {
			text = strconv.AppendInt(append(text, " b"...), int64(edge.b.ID), 10)
		}
	}
	t.scratch = text
	if len(text) == 0 {
		return 0
	}
	if number, known := t.strings[string(text[1:])]; known {
		return number
	}
	return t.intern(string(text[1:]))
}

// irlogPlace drops the statement marks, which passes shuffle without moving anything.
func irlogPlace(pos src.XPos) src.XPos { return pos.WithNotStmt() }

// site returns the number of a position, from 1, or 0 if it is unknown.
func (t *irlogTexts) site(ctxt *obj.Link, place src.XPos) uint32 {
	if place == t.lastPos {
		return t.lastSite
	}
	if !place.IsKnown() {
		return 0
	}
	number, known := t.sites[place]
	if !known {
		pos := ctxt.InnermostPos(place)
		var function, caller uint32
		if index := pos.Base().InliningIndex(); index >= 0 {
			caller = t.site(ctxt, irlogPlace(ctxt.InlTree.CallPos(index)))
			function = t.intern(ctxt.InlTree.InlinedFunction(index).Name)
		}
		t.put(irlogSite, t.intern(pos.AbsFilename()), function, uint32(pos.RelLine()), uint32(pos.RelCol()), caller)
		number = uint32(len(t.sites) + 1)
		t.sites[place] = number
	}
	t.lastPos, t.lastSite = place, number
	return number
}
