// Added to the stock compiler's ssa package, to say what a function is after each pass without any
// of irlog's code. The text is that of LongString, less the names of variables.

package ssa

import (
	"fmt"
	"hash/crc32"
	"os"
	"strconv"
	"strings"
	"sync"

	"cmd/compile/internal/types"
	"cmd/internal/obj"
)

type witnessAux struct {
	op     Op
	auxInt int64
	aux    Aux
}

type witness struct {
	report []byte
	line   []byte
	order  []byte // of blocks and values, after the last pass
	types  map[*types.Type]string
	auxes  map[witnessAux]string
}

var witnessed struct {
	sync.Mutex
	functions, rules *os.File
}

func witnessWrite(file **os.File, suffix string, line []byte) {
	witnessed.Lock()
	defer witnessed.Unlock()
	var err error
	if *file == nil {
		if *file, err = os.CreateTemp(os.Getenv("WITNESS_FOLDER"), "*"+suffix); err != nil {
			panic(err)
		}
	}
	if _, err = (*file).Write(append(line, '\n')); err != nil {
		panic(err)
	}
}

func logRule(place string) { witnessWrite(&witnessed.rules, ".fired", []byte(place)) }

func witnessName(line []byte, prefix string, id ID) []byte {
	return strconv.AppendInt(append(line, prefix...), int64(id), 10)
}

// witnessAuxString adds the space that auxString forgets for kinds that it has no case for.
func witnessAuxString(v *Value) string {
	text := v.auxString()
	if text != "" && text[0] != ' ' {
		return " " + text
	}
	return text
}

func (w *witness) aux(v *Value) string {
	if opcodeTable[v.Op].auxType == auxNone {
		return ""
	}
	if _, mutable := v.Aux.(*AuxCall); mutable {
		return witnessAuxString(v)
	}
	key := witnessAux{v.Op, v.AuxInt, v.Aux}
	text, known := w.auxes[key]
	if !known {
		text = witnessAuxString(v)
		w.auxes[key] = text
	}
	return text
}

func (w *witness) value(b *Block, v *Value) []byte {
	typ, known := w.types[v.Type]
	if !known {
		typ = v.Type.String()
		w.types[v.Type] = typ
	}
	line := witnessName(witnessName(w.line[:0], "b", b.ID), " v", v.ID)
	line = append(append(line, " = "...), v.Op.String()...)
	line = append(append(append(line, " <"...), typ...), '>')
	line = append(line, w.aux(v)...)
	for _, arg := range v.Args {
		line = witnessName(line, " v", arg.ID)
	}
	if homes := b.Func.RegAlloc; int(v.ID) < len(homes) && homes[v.ID] != nil {
		line = append(append(line, " : "...), homes[v.ID].String()...)
	}
	if temp := witnessTemp(b.Func, v); temp != nil {
		line = append(append(line, " tmp="...), temp.String()...)
	}
	w.line = line
	return line
}

func (w *witness) block(b *Block) []byte {
	line := append(append(witnessName(w.line[:0], " b", b.ID), ": "...), b.LongString()...)
	if len(b.Preds) > 0 {
		line = append(line, " <-"...)
	}
	for _, edge := range b.Preds {
		line = witnessName(line, " b", edge.b.ID)
	}
	w.line = line
	return line
}

// witnessPass notes the sum of a checksum of each node, which a replay can keep up edit by edit.
func (f *Func) witnessPass(pass string) {
	if f.witness == nil {
		f.witness = &witness{report: []byte(f.OwnAux.Fn.Name), types: map[*types.Type]string{}, auxes: map[witnessAux]string{}}
	}
	w, sum := f.witness, uint64(0)
	for _, b := range f.Blocks {
		sum += uint64(crc32.ChecksumIEEE(w.block(b)))
		for _, v := range b.Values {
			sum += uint64(crc32.ChecksumIEEE(w.value(b, v)))
		}
	}
	w.report = fmt.Appendf(w.report, "\t%s=%d", pass, sum)
	if pass == "trim" {
		for _, b := range f.Blocks {
			w.order = witnessName(w.order, "b", b.ID)
			for _, v := range b.Values {
				w.order = witnessName(w.order, "v", v.ID)
			}
		}
	}
}

// WitnessCode notes the instructions, each with its number, and reports the function.
func (f *Func) WitnessCode(text *obj.Prog) {
	sum := uint64(0)
	for p := text; p != nil; p = p.Link {
		switch p.As {
		case obj.ATEXT, obj.AFUNCDATA, obj.APCDATA, obj.ANOP, obj.AEND:
		default:
			line := fmt.Appendf(nil, "i%d = %s", p.Pc, strings.Replace(p.InstructionString(), "\t", " ", 1))
			sum += uint64(crc32.ChecksumIEEE(line))
		}
	}
	witnessWrite(&witnessed.functions, ".functions",
		fmt.Appendf(f.witness.report, "\tgenssa=%d\torder=%d", sum, crc32.ChecksumIEEE(f.witness.order)))
}
