namespace geo {

struct Guard {
  ~Guard();
};
void check(long size);

template <typename T>
struct Box {
  T width, height;
  __attribute__((noinline)) T area() const { return width * height * 4; }
};

long measure(const Box<int>& box) {
  Guard guard;
  try {
    check(box.width);
  } catch (int code) {
    return code;
  }
  return box.area();
}

long measure(const Box<long>& box) { return box.area() * 2; }

}  // namespace geo
