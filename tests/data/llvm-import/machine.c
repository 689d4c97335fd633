struct stack {
  long cells[16];
  int top;
};

extern void trace(const char *what, long value);
static const char *const names[] = {"add", "scale", "sum", "drop"};

static long pop(struct stack *stack) { return stack->cells[--stack->top]; }

static long sum(const long *cells, int count) {
  long total = 0;
  for (int i = 0; i < count; i++)
    for (int j = 0; j < 3; j++) total += cells[i] >> j;
  return total;
}

long run(struct stack *stack, const unsigned char *code, int length) {
  long last = 0;
  for (int at = 0; at < length; at++) {
    switch (code[at] & 3) {
      case 0: last = pop(stack) + pop(stack); break;
      case 1: last = pop(stack) * 8; break;
      case 2: last = sum(stack->cells, stack->top); break;
      default: continue;
    }
    trace(names[code[at] & 3], last);
    stack->cells[stack->top++] = last;
  }
  return last;
}

unsigned eight_times(unsigned x) {
  return x * 8;
}
