// A compiler with one rule, which records itself.
#include <irlog/irlog.h>

#include <array>

int main() {
  using namespace irlog;
  const auto symbols = std::make_shared<Symbols>();
  const auto text = [&](const char* word) { return symbols->intern(word); };
  Recorder recorder({.module = "main", .name = "twice"}, symbols);

  const ValueId x = recorder.declare({text("x")});
  const ValueId two = recorder.declare({text("v"), 1});
  const ValueId product = recorder.declare({text("v"), 2});
  recorder.set(x, {.op = text("Arg")}, {}, ValueId::none);
  recorder.set(two, {.op = text("Const"), .attributes = text("2")}, {}, ValueId::none);
  recorder.set(product, {.op = text("Mul")}, std::array{x, two}, ValueId::none);
  recorder.commit({.author = {AuthorKind::pass, text("start")}});

  recorder.begin_pass(text("simplify"));
  recorder.set(product, {.op = text("Add")}, std::array{x, x}, ValueId::none);
  recorder.commit({.author = {AuthorKind::rule, text("mul-by-two")}});

  Compilation compilation{.toolchain = {"toy", "0.1"}};
  compilation.recordings.push_back(std::move(recorder).finish());
  save_run(compilation);
}
