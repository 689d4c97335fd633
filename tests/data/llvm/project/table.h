struct entry {
  const char* key;
  unsigned hash;
  int value;
};
struct table {
  struct entry* entries;
  unsigned size;
  _Atomic int readers;
};

unsigned hash_of(const char* key);
int lookup(struct table* table, const char* key);
int total(const int* values, int count);
int evaluate(const unsigned char* code);
