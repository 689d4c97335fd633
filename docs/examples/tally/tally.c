static int twice(int x) { return x * 2; }

int tally(int sum, int k) {
  int step = twice(k);
  return sum * 8 + step;
}
