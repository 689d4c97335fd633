double noise(void);

double keep(double x) {
  double square = x * x;
  return square + noise();
}
