// This folder is laid over cmd/compile/internal/ssa. It only reports: see ../events.cpp for the
// reader, and ../instrument.cpp for the lines that call in here.

package ssa

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"cmd/internal/obj"
	"cmd/internal/src"
)

// The kinds of record. Every field is a varint.
const (
	irlogString   = iota // length, bytes
	irlogFunction        // name, ordinal
	irlogPass            // name
	irlogSite            // file, function, line, column, caller
	irlogBorn            // ref
	irlogNode            // ref, op, type, attributes, annotation, holder, site, count, operands
	irlogGone            // ref
	irlogOrder           // holder, count, refs
	irlogByPass          // 1 if new operands stand in for the old
	irlogByStep          // name
	irlogByRule          // rule
	irlogSweep           // rule set, reach
	irlogRound           //
	irlogSettled         //
	irlogAttempt         // ref, rule, passed, check, saw, bindings, order
	irlogCall            // site, outcome, callee, reason, cost + 1, budget
	irlogReason          // topic, text, site, ref
	irlogDone            //
)

const (
	irlogHeader    = 16 // bytes sent so far, and bytes in the buffer
	irlogSendFrom  = 56 << 10
	irlogSlotBytes = 64 << 10
)

// An irlogStream carries the records of one compiler worker. Its buffer is a mapped file, so irlog
// can read what was not yet sent however this process ends.
type irlogStream struct {
	number  uint32
	slot    []byte
	buf     []byte
	sent    uint64
	defined uint32
	strings map[string]uint32
}

var irlogShared struct {
	sync.Mutex
	folder   string
	pipe     *os.File
	wanted   []string
	trackers map[*Cache]*irlogTracker
	ordinals map[*obj.LSym]uint32
	declared map[string]uint32
	calls    map[*obj.LSym]irlogCalls
	reasons  map[*obj.LSym]irlogReasons
	ballast  []byte
}

func irlogCheck(err error) {
	if err != nil {
		fmt.Fprintf(os.Stderr, "irlog: the probe cannot report: %v\n", err)
		os.Exit(2)
	}
}

func init() {
	shared := &irlogShared
	shared.folder = os.Getenv("IRLOG_PROBE_FOLDER")
	if shared.folder == "" {
		return
	}
	var err error
	shared.pipe, err = os.OpenFile(filepath.Join(shared.folder, "pipe"), os.O_WRONLY, 0)
	irlogCheck(err)
	// An empty chunk says that the probe is there, even if it compiles no function.
	_, err = shared.pipe.Write(make([]byte, 8))
	irlogCheck(err)
	shared.wanted = strings.Split(os.Getenv("IRLOG_PROBE_FUNCTIONS"), "\n")
	// The probe's garbage would bring on more collections of the compiler's whole heap. This is never
	// touched or scanned, and lets the heap grow by as much more between two.
	shared.ballast = make([]byte, 64<<20)
	shared.trackers = map[*Cache]*irlogTracker{}
	shared.ordinals = map[*obj.LSym]uint32{}
	shared.calls = map[*obj.LSym]irlogCalls{}
	shared.reasons = map[*obj.LSym]irlogReasons{}
	shared.declared = map[string]uint32{}
	irlogWatch(os.Getenv("IRLOG_PROBE_RULES"))
}

// irlogCalls visits what the inliner decided in one function.
type irlogCalls func(func(pos src.XPos, outcome uint32, callee, reason string, cost, budget int32))

// irlogReasons visits what escape analysis said of one function.
type irlogReasons func(func(pos src.XPos, topic, text string))

// IrlogDeclare is called for each function in source order, before any is compiled in parallel.
func IrlogDeclare(fn *obj.LSym, calls irlogCalls, reasons irlogReasons) {
	if shared := &irlogShared; shared.folder != "" && fn != nil {
		shared.ordinals[fn] = shared.declared[fn.Name]
		shared.declared[fn.Name]++
		shared.calls[fn], shared.reasons[fn] = calls, reasons
	}
}

// irlogWanted is a coarse filter. irlog itself decides which names match.
func irlogWanted(name string) bool {
	for _, part := range irlogShared.wanted {
		if strings.Contains(name, part) {
			return true
		}
	}
	return false
}

func (s *irlogStream) open(number int) {
	file, err := os.Create(filepath.Join(irlogShared.folder, fmt.Sprintf("slot-%d", number)))
	irlogCheck(err)
	// Real bytes, so that a full disk is an error here and not a fault later.
	_, err = file.Write(make([]byte, irlogSlotBytes))
	irlogCheck(err)
	s.slot, err = syscall.Mmap(int(file.Fd()), 0, irlogSlotBytes, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	irlogCheck(err)
	irlogCheck(file.Close())
	s.number = uint32(number)
	s.buf = s.slot[irlogHeader:irlogHeader]
	s.strings = map[string]uint32{"": 0}
}

func irlogAppend(buf []byte, n uint32) []byte {
	for ; n >= 0x80; n >>= 7 {
		buf = append(buf, byte(n)|0x80)
	}
	return append(buf, byte(n))
}

func (s *irlogStream) put(fields ...uint32) {
	buf := s.buf
	for _, field := range fields {
		buf = irlogAppend(buf, field)
	}
	s.buf = buf
}

// end makes the records so far visible. A buffer that outgrew its slot is always sent.
func (s *irlogStream) end() {
	if len(s.buf) < irlogSendFrom {
		binary.LittleEndian.PutUint64(s.slot[8:], uint64(len(s.buf)))
		return
	}
	var head [8]byte
	binary.LittleEndian.PutUint32(head[:], s.number)
	binary.LittleEndian.PutUint32(head[4:], uint32(len(s.buf)))
	irlogShared.Lock()
	_, err := irlogShared.pipe.Write(head[:])
	irlogCheck(err)
	_, err = irlogShared.pipe.Write(s.buf)
	irlogCheck(err)
	irlogShared.Unlock()
	s.sent += uint64(len(s.buf))
	s.buf = s.slot[irlogHeader:irlogHeader]
	binary.LittleEndian.PutUint64(s.slot[8:], 0)
	binary.LittleEndian.PutUint64(s.slot, s.sent)
}

func (s *irlogStream) record(fields ...uint32) {
	s.put(fields...)
	s.end()
}

// define sends a string and returns its number. It cannot be called within a record.
func (s *irlogStream) define(text string) uint32 {
	s.put(irlogString, uint32(len(text)))
	s.buf = append(s.buf, text...)
	s.defined++
	return s.defined
}

// intern is define for a caller that does not remember the number itself.
func (s *irlogStream) intern(text string) uint32 {
	number, known := s.strings[text]
	if !known {
		number = s.define(text)
		s.strings[text] = number
	}
	return number
}
