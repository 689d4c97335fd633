static int scaled(int value) {
  return value * 8;
}

int first(const int *values) {
  return scaled(values[0]);
}

int length(const int *values) {
  int count = 0;
  while (values[count] != 0) count++;
  return count;
}
