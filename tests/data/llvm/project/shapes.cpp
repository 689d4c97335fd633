#include <memory>
#include <vector>

namespace shapes {

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
};

struct Square final : Shape {
  explicit Square(double side) : side(side) {}
  double area() const override { return side * side; }
  double side;
};

double total(const std::vector<double>& sides) {
  double sum = 0;
  for (double side : sides) {
    if (side < 0) throw side;
    const std::unique_ptr<Shape> shape(new Square(side));
    sum += shape->area();
  }
  return sum;
}

}  // namespace shapes
