#include "table.h"

#include <string.h>

static unsigned mix(unsigned hash, unsigned char byte) {
  return (hash ^ byte) * 16777619u;
}

unsigned hash_of(const char *key) {
  unsigned hash = 2166136261u;
  while (*key) hash = mix(hash, *key++);
  return hash;
}

__attribute__((noinline)) static int matches(const struct entry *entry, const char *key, int unused) {
  return strcmp(entry->key, key) == 0;
}

int lookup(struct table *table, const char *key) {
  unsigned hash = hash_of(key);
  table->readers++;
  for (unsigned probe = 0; probe < 4; probe++) {
    struct entry *entry = &table->entries[(hash + probe * 8) % table->size];
    if (entry->hash == hash && matches(entry, key, 0)) return entry->value;
  }
  return -1;
}

int total(const int *values, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) sum += values[i] * 8;
  return sum;
}
