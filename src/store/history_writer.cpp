#include <algorithm>

#include "store/history_codec.h"
#include "store/history_format.h"

namespace irlog {
namespace {

using namespace history_format;

class Writer {
 public:
  Writer(const History& history, FrameWriter& frame) : history_(history), context_(history) {
    for (std::size_t i = 0; i < column_count; ++i) columns_[i] = &frame.column(i);
  }

  void run() {
    out(header).text(history_.key.module);
    out(header).text(history_.key.name);
    out(header).number(history_.key.ordinal);
    out(header).number(history_.values.size());
    write_values();
    for (CommitIndex commit = 0; commit < history_.commits.size();) commit = write_pass(commit);
  }

 private:
  ColumnWriter& out(Column column) { return *columns_[column]; }

  /// A run of values of one role and stem begins with an odd code.
  void write_values() {
    std::array<std::uint32_t, 3> suffix{};
    std::array<Symbol, 3> stem{};
    Role role = Role::value;
    for (const Value& value : history_.values) {
      const std::uint32_t at = number(value.role);
      const bool restem = stem[at] != value.stem;
      if (restem || value.role != role) out(suffixes).number((at << 1 | (restem ? 1 : 0)) << 1 | 1);
      if (restem) out(stems).symbol(value.stem);
      out(suffixes).number(zigzag(static_cast<std::int32_t>(value.suffix - suffix[at])) << 1);
      role = value.role;
      stem[at] = value.stem;
      suffix[at] = value.suffix;
    }
  }

  CommitIndex write_pass(CommitIndex first) {
    const Symbol pass = history_.commits[first].pass;
    CommitIndex end = first;
    while (end < history_.commits.size() && history_.commits[end].pass == pass) ++end;
    out(passes).symbol(pass);
    out(header).number(end - first);
    for (CommitIndex index = first; index < end; ++index) {
      const Commit& commit = history_.commits[index];
      out(authors).symbol(commit.author.identity);
      out(forms).number(std::uint64_t{commit.edit_count} << 3 | number(commit.evidence) << 2 |
                        number(commit.author.kind));
      context_.begin_commit();
      for (const Edit& edit : history_.edits(index)) write_edit(edit);
    }
    return end;
  }

  [[nodiscard]] std::uint32_t form_of(const Edit& edit) const {
    std::uint32_t form = number(edit.kind);
    if (edit.after != NodeIndex::none && edit.after != edit.before) {
      const Node before = edit.before == NodeIndex::none ? Node{} : history_.nodes[edit.before];
      for (const FieldColumn& part : field_columns) {
        if (history_.nodes[edit.after].*part.field != before.*part.field) form |= part.form;
      }
      if (!std::ranges::equal(history_.operands(edit.before), history_.operands(edit.after))) {
        form |= new_operands;
      }
    }
    const ValueId block =
        edit.kind == EditKind::add ? context_.last_block : context_.entries[edit.value].block;
    if (edit.kind != EditKind::remove && edit.block != block) form |= new_block;
    if (edit.follows != ValueId::none) {
      form |= edit.follows == context_.last_value ? follows_last
              : edit.follows == ValueId::front    ? follows_front
                                                  : follows_other;
    }
    if (edit.kind != EditKind::replace && edit.successor != ValueId::none) form |= has_successor;
    return form;
  }

  void write_operand(ValueId operand, ValueId expected, ValueId user) {
    if (operand == expected) return out(operands).number(0);
    const auto near = context_.neighbours();
    if (const auto found = std::ranges::find(near, operand); found != near.end()) {
      return out(operands).number(1 + (found - near.begin()));
    }
    const std::uint64_t from_user = zigzag(static_cast<std::int32_t>(number(operand) - number(user)));
    const std::uint64_t from_newest = zigzag(static_cast<std::int32_t>(number(operand) - context_.newest));
    out(operands).number(Context::guess_codes + std::min(from_user << 1, from_newest << 1 | 1));
  }

  void write_edit(const Edit& edit) {
    const std::uint32_t form = form_of(edit);
    out(forms).number(form);
    out(subjects).number(context_.walk.code_of(edit.value, context_.subject_lead(edit.kind),
                                               context_.subject_base(edit.kind)));
    if ((form & new_block) != 0) {
      out(blocks).number(
          edit.block == ValueId::none
              ? 0
              : 1 + context_.walk.code_of(edit.block, context_.last_block, number(context_.last_block)));
    }
    if ((form & follows_other) == follows_other) {
      out(blocks).number(
          context_.walk.code_of(edit.follows, context_.last_value, number(context_.last_value)));
    }
    for (const FieldColumn& part : field_columns) {
      if ((form & part.form) != 0) out(part.column).symbol(history_.nodes[edit.after].*part.field);
    }
    context_.focus(edit.before);
    const auto after = history_.operands(edit.after);
    if ((form & new_operands) != 0) {
      const auto before = history_.operands(edit.before);
      out(forms).number(after.size());
      for (std::size_t i = 0; i < after.size(); ++i) {
        write_operand(after[i], i < before.size() ? context_.expected(before[i], edit.kind) : ValueId::none,
                      edit.value);
      }
    }
    if (edit.successor != ValueId::none) {
      write_operand(edit.successor, after.empty() ? ValueId::none : after.front(), edit.value);
    }
    context_.end_edit(edit);
  }

  const History& history_;
  Context context_;
  std::array<ColumnWriter*, column_count> columns_{};
};

}  // namespace

void write_history(const History& history, FrameWriter& frame) {
  frame.begin_blob(history.symbols);
  Writer(history, frame).run();
  frame.end_blob();
}

}  // namespace irlog
