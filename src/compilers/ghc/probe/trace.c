// Before version 9, GHC's simplifier traces through the runtime's debug channel, in a call from which
// Haskell cannot be entered. This queues those traces, and lets all other messages through.

#include <Rts.h>
#include <stdlib.h>
#include <string.h>

struct Trace {
  char* text;
  struct Trace* next;
};

static struct Trace* first;
static struct Trace* last;

static int begins(const char* text, const char* start) { return strncmp(text, start, strlen(start)) == 0; }

static void queue(const char* format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  const char* text = strcmp(format, "%s\n") == 0 ? va_arg(copy, const char*) : "";
  va_end(copy);
  if (!begins(text, "SimplBind") && !begins(text, "Considering inlining") && !begins(text, "Inactive unfolding")) {
    rtsDebugMsgFn(format, arguments);
    return;
  }
  struct Trace* trace = calloc(1, sizeof *trace);
  if (trace == NULL) return;
  trace->text = strdup(text);
  *(first == NULL ? &first : &last->next) = trace;
  last = trace;
}

// The oldest trace, which the caller frees, or null. Traces are queued from the first call on.
char* irlog_next_trace(void) {
  debugMsgFn = queue;
  struct Trace* trace = first;
  if (trace == NULL) return NULL;
  char* text = trace->text;
  first = trace->next;
  free(trace);
  return text;
}
