#include "compilers/ghc/cbor_program.h"

#include <algorithm>

#include "compilers/ghc/cbor_leaves.h"
#include "compilers/ghc/core_hints.h"
#include "compilers/ghc/core_names.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

enum ExprTag : std::uint8_t {
  local_variable,
  global_variable,
  literal,
  application,
  type_lambda,
  lambda,
  let,
  case_of,
  tick,
  type_argument,
  coercion_argument,
};

/// What is left to read is a stack of steps, so that no depth is a danger.
class ProgramReader {
 public:
  ProgramReader(CborReader& in, Symbols& symbols, CborBindings& known)
      : in_(in), symbols_(symbols), known_(known), leaves_(in, core_, symbols) {}

  Core read() && {
    for (std::uint64_t groups = in_.list("a list of bindings"); in_.more(groups);) {
      const auto [tag, fields] = in_.constructor("a top-level binding");
      if (tag > 1 || fields != (tag == 0 ? 3 : 1)) throw in_.expected("a top-level binding");
      for (std::uint64_t left = tag == 0 ? 1 : in_.list("a recursive group"); in_.more(left);) {
        if (tag == 1) in_.tuple(3, "a binding of a recursive group");
        binding();
      }
    }
    if (!in_.rest().empty()) {
      in_.token("the end of the file");
      throw in_.expected("the end of the file");
    }
    distinguish_hints(core_, symbols_);
    std::ranges::sort(seen_, {}, &Known::key);
    // Two with one unique are told apart only by their order.
    if (std::ranges::adjacent_find(seen_, {}, &Known::key) != seen_.end()) seen_.clear();
    known_.sorted = std::move(seen_);
    return std::move(core_);
  }

 private:
  using Known = CborBindings::Known;
  enum class Action : std::uint8_t { expression, reduce, definitions, case_binder, alternatives };
  struct Step {
    Action action;
    Form form = Form::literal;
    Symbol text = Symbol::empty;
    std::uint32_t span = 0;
    std::uint64_t count = 0;  // what is left of a list, or where the children begin in `done_`
  };

  void binding() {
    const std::string_view rest = in_.rest();
    const std::uint64_t key = leaves_.peek_binder();
    const auto known = std::ranges::lower_bound(known_.sorted, key, {}, &Known::key);
    Binding binding;
    if (known != known_.sorted.end() && rest.starts_with(known->bytes)) {
      in_.resume(rest.substr(known->bytes.size()));
      binding.binder = core_.add(known->binder);
    } else {
      binding = new_binding();
    }
    Expr binder = core_[binding.binder];
    // The names that the source has at its top level get their uniques from the renamer.
    const std::string_view name = symbols_.text(binder.text);
    binding.local = symbols_.text(binder.hint)[name.size() + 1] != 'r' || is_made_up(name);
    binder.span = 0;
    seen_.push_back({key, rest.substr(0, rest.size() - in_.rest().size()), binder});
    core_.bindings.push_back(binding);
  }

  Binding new_binding() {
    Binding binding{.binder = leaves_.binder()};
    const std::uint64_t others = in_.constructor(0, 3, "a binding's size");
    binding.stated = {in_.natural("a count of terms"), in_.natural("a count of types"),
                      in_.natural("a count of coercions")};
    in_.skip(others, "a binding's size");
    for (steps_.push_back({Action::expression}); !steps_.empty();) {
      Step step = steps_.back();
      steps_.pop_back();
      run(step);
    }
    binding.rhs = done_.back();
    done_.clear();
    return binding;
  }

  /// What is read next will be the children of such an expression, and the last is an expression.
  void open(Form form, Symbol text = Symbol::empty, std::uint32_t span = 0) {
    steps_.push_back({Action::reduce, form, text, span, done_.size()});
    steps_.push_back({form == Form::case_of ? Action::case_binder : Action::expression});
  }

  void run(Step& step) {
    if (step.action == Action::expression) return expression();
    if (step.action == Action::reduce)
      return core_.reduce({.form = step.form, .text = step.text, .span = step.span}, done_, step.count);
    if (step.action == Action::case_binder) {
      done_.push_back(leaves_.binder());
      return steps_.push_back({.action = Action::alternatives, .count = in_.list("a list of alternatives")});
    }
    if (!in_.more(step.count)) return;
    steps_.push_back(step);
    if (step.action == Action::alternatives) return alternative();
    in_.tuple(2, "a binder and its right-hand side");
    done_.push_back(leaves_.binder());
    steps_.push_back({Action::expression});
  }

  void alternative() {
    in_.constructor(0, 3, "an alternative");
    const std::uint64_t tag = in_.constructor("a pattern").tag;
    if (tag > 2) throw in_.expected("a pattern");
    open(Form::alternative, tag == 1 ? symbols_.intern(leaves_.literal())
                                     : symbols_.intern(tag == 0 ? in_.text("a constructor") : "__DEFAULT"));
    for (std::uint64_t left = in_.list("a list of binders"); in_.more(left);)
      done_.push_back(leaves_.binder());
  }

  void expression() {
    auto [tag, fields] = in_.constructor("an expression");
    // Before ghc-dump had ticks, the two tags after that one were lower.
    if ((tag == tick && fields == 1) || (tag == type_argument && fields == 0)) ++tag;
    switch (tag) {
      case local_variable:
        return done_.push_back(core_.add({.form = Form::variable, .key = leaves_.unique()}));
      case global_variable:
        return done_.push_back(leaves_.global());
      case literal:
        return done_.push_back(
            core_.add({.form = Form::literal, .text = symbols_.intern(leaves_.literal())}));
      case application:
        open(Form::application);
        return steps_.push_back({Action::expression});
      case type_lambda:
      case lambda:
        open(Form::lambda);
        return done_.push_back(leaves_.binder());
      case let:
        open(Form::letrec);
        return steps_.push_back({.action = Action::definitions, .count = in_.list("a list of bindings")});
      case case_of:
        open(Form::case_of);
        return steps_.push_back({Action::expression});
      case tick:
        in_.constructor(0, 1, "a tick");
        return open(Form::tick, Symbol::empty, leaves_.span());
      case type_argument:
        return done_.push_back(leaves_.type());
      case coercion_argument:
        return done_.push_back(core_.add({.form = Form::coercion}));
      default:
        throw in_.expected("an expression");
    }
  }

  CborReader& in_;
  Symbols& symbols_;
  CborBindings& known_;
  std::vector<Known> seen_;
  Core core_;
  CborLeaves leaves_;
  std::vector<Step> steps_;
  std::vector<ExprId> done_;
};

}  // namespace

CborHeader read_header(CborReader& in) {
  constexpr std::string_view what = "a module as ghc-dump writes it: a CBOR array of 4 or 5 items";
  const std::uint64_t length = in.list(what);
  if ((length != 4 && length != 5) || in.natural(what) != 0) throw in.expected(what);
  CborHeader header{.module = std::string(in.text("the module's name"))};
  const std::string_view phase = in.text("the name of a pass");
  header.pass = squeezed(phase.substr(0, phase.find(':')));
  if (length == 5) header.number = in.natural("the number of a pass");
  return header;
}

Core read_program(CborReader& in, Symbols& symbols, CborBindings& bindings) {
  return ProgramReader(in, symbols, bindings).read();
}

}  // namespace irlog::ghc
