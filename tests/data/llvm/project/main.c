#include <stdio.h>

#include "table.h"

int evaluate(const unsigned char *code) {
  static const void *const steps[] = {&&stop, &&twice, &&choose};
  int value = 1;
  goto *steps[*code++];
twice:
  value *= 2;
  goto *steps[*code++];
choose:
  switch (*code++) {
    case 0: value += 11; break;
    case 1: value += 23; break;
    case 2: value += 5; break;
    default: value = 0;
  }
  goto *steps[*code++];
stop:
  return value;
}

int main(int count, char **words) {
  int values[] = {evaluate((const unsigned char *)"\1\2\1"), count};
  for (int i = 0; i < count; i++) printf("%s\n", words[i]);
  printf("%d %u\n", total(values, 2), hash_of("key"));
  return 0;
}
