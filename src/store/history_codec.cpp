// A history as deltas. Writer and reader make the same guesses from what came before, and the
// columns hold only how each guess was off. docs/store-format.md specifies the columns.

#include "store/history_codec.h"

#include <algorithm>
#include <array>
#include <utility>

namespace irlog {
namespace {

enum Column : std::uint8_t {
  header,
  stems,
  suffixes,
  passes,
  authors,
  forms,
  subjects,
  blocks,
  ops,
  types,
  attributes,
  annotations,
  operands,
  column_count,
};

/// An edit's form is its kind in the low three bits, and these above them.
enum Form : std::uint32_t {
  new_op = 1 << 3,
  new_type = 1 << 4,
  new_attributes = 1 << 5,
  new_operands = 1 << 6,
  new_annotation = 1 << 7,
  new_block = 1 << 8,
  follows_last = 1 << 9,  // the value of the previous edit
  follows_front = 2 << 9,
  follows_other = 3 << 9,
  has_successor = 1 << 11,  // which a `replace` always has
  new_node = new_op | new_type | new_attributes | new_operands | new_annotation,
};

struct FieldColumn {
  Symbol Fields::*field;
  Form form;
  Column column;
};
constexpr std::array<FieldColumn, 4> field_columns{{{&Fields::op, new_op, ops},
                                                    {&Fields::type, new_type, types},
                                                    {&Fields::attributes, new_attributes, attributes},
                                                    {&Fields::annotation, new_annotation, annotations}}};

/// What writer and reader both know before each edit.
class Context {
 public:
  struct Entry {
    NodeIndex node = NodeIndex::none;
    ValueId block = ValueId::none;
    ValueId successor = ValueId::none;
  };
  /// Operand codes below this name a guess; the rest are distances.
  static constexpr std::uint32_t guess_codes = 16;

  explicit Context(const History& history) : entries(history.values.size()), history_(history) {}

  void begin_commit() {
    neighbours_ = 0;
    subject_ = NodeIndex::none;
    first_ = true;
  }

  /// A new value is most likely the next one. Another is near the one before, or near where the
  /// previous commit began.
  [[nodiscard]] std::uint32_t subject_base(EditKind kind) const {
    return kind == EditKind::add ? newest + 1 : first_ ? last_subject_ : number(last_value);
  }

  /// What `operand` becomes in an edit of this kind, unless the edit says otherwise.
  [[nodiscard]] ValueId expected(ValueId operand, EditKind kind) const {
    for (int hops = 0; kind == EditKind::forward && hops < 4; ++hops) {
      if (entries[operand].successor == ValueId::none) break;
      operand = entries[operand].successor;
    }
    return operand;
  }

  /// The node from which this edit and the next ones probably take their operands.
  void focus(NodeIndex node) {
    if (node == NodeIndex::none) return;
    subject_ = node;
    neighbours_ = 0;
  }

  /// The operands of the node in focus, then theirs: what a rule's pattern binds.
  std::span<const ValueId> neighbours() {
    if (neighbours_ == 0) {
      append_operands(subject_);
      for (std::size_t i = 0, direct = neighbours_; i < direct; ++i) append_operands(entries[near_[i]].node);
    }
    return {near_.data(), neighbours_};
  }

  void end_edit(const Edit& edit) {
    Entry& entry = entries[edit.value];
    entry.node = edit.after;
    entry.block = edit.block;
    if (edit.successor != ValueId::none) entry.successor = edit.successor;
    if (edit.kind == EditKind::add) newest = number(edit.value);
    if (edit.block != ValueId::none) last_block = edit.block;
    if (std::exchange(first_, false)) last_subject_ = number(edit.value);
    last_value = edit.value;
  }

  Table<ValueId, Entry> entries;
  std::uint32_t newest = UINT32_MAX;
  ValueId last_value = ValueId::none;
  ValueId last_block = ValueId::none;

 private:
  void append_operands(NodeIndex node) {
    for (const ValueId operand : history_.operands(node)) {
      if (neighbours_ == near_.size()) return;
      near_[neighbours_++] = operand;
    }
  }

  const History& history_;
  std::array<ValueId, guess_codes - 1> near_{};
  std::size_t neighbours_ = 0;
  NodeIndex subject_ = NodeIndex::none;
  std::uint32_t last_subject_ = 0;
  bool first_ = true;
};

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
    out(subjects).relative(number(edit.value), context_.subject_base(edit.kind));
    if ((form & new_block) != 0) {
      out(blocks).number(
          edit.block == ValueId::none
              ? 0
              : 1 + zigzag(static_cast<std::int32_t>(number(edit.block) - number(context_.last_block))));
    }
    if ((form & follows_other) == follows_other) {
      out(blocks).relative(number(edit.follows), number(context_.last_value));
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

FunctionKey read_key(ByteReader& in) {
  FunctionKey key;
  key.module = in.text();
  key.name = in.text();
  key.ordinal = in.number();
  return key;
}

class Reader {
 public:
  explicit Reader(const Blob& blob) {
    for (std::size_t i = 0; i < column_count; ++i) in_[i] = blob.column(i);
    history_.symbols = blob.frame->symbols();
  }

  History run() {
    history_.key = read_key(in_[header]);
    read_values(in_[header].below(in_[suffixes].left() + 1));
    history_.edit_pool.reserve(in_[subjects].left());
    history_.nodes.reserve(in_[subjects].left());
    history_.operand_pool.reserve(in_[operands].left());
    history_.commits.reserve(in_[authors].left());
    Context context(history_);
    while (!in_[passes].done()) {
      const Symbol pass = in_[passes].symbol();
      for (std::uint32_t count = in_[header].number(); count > 0; --count) read_commit(pass, context);
    }
    if (history_.commits.empty()) throw Malformed("a history has no commit");
    return std::move(history_);
  }

 private:
  void read_values(std::uint32_t count) {
    std::array<std::uint32_t, 3> suffix{};
    std::array<Symbol, 3> stem{};
    std::uint32_t role = 0;
    history_.values.reserve(count);
    while (history_.values.size() < count) {
      const std::uint64_t code = in_[suffixes].wide();
      if ((code & 1) != 0) {
        role = ByteReader::checked(static_cast<std::uint32_t>(code >> 2), stem.size());
        if ((code & 2) != 0) stem[role] = in_[stems].symbol();
        continue;
      }
      suffix[role] += static_cast<std::uint32_t>(unzigzag(code >> 1));
      history_.values.push_back({stem[role], suffix[role], static_cast<Role>(role)});
    }
  }

  [[nodiscard]] ValueId value(std::uint32_t index) const {
    return static_cast<ValueId>(ByteReader::checked(index, history_.values.size()));
  }

  void read_commit(Symbol pass, Context& context) {
    const std::uint64_t form = in_[forms].wide();
    const Author author{static_cast<AuthorKind>(ByteReader::checked(form & 3, 3)), in_[authors].symbol()};
    const auto count = static_cast<std::uint32_t>(form >> 3);
    history_.commits.push_back({author, pass, static_cast<Evidence>(form >> 2 & 1),
                                static_cast<std::uint32_t>(history_.edit_pool.size()), count});
    context.begin_commit();
    for (std::uint32_t i = 0; i < count; ++i) {
      history_.edit_pool.push_back(read_edit(context));
      context.end_edit(history_.edit_pool.back());
    }
  }

  ValueId read_operand(ValueId expected, ValueId user, Context& context) {
    const std::uint64_t code = in_[operands].wide();
    if (code == 0) return value(number(expected));
    if (code < Context::guess_codes) {
      const auto near = context.neighbours();
      return near[ByteReader::checked(static_cast<std::uint32_t>(code - 1), near.size())];
    }
    const std::uint64_t distance = code - Context::guess_codes;
    return value(((distance & 1) != 0 ? context.newest : number(user)) +
                 static_cast<std::uint32_t>(unzigzag(distance >> 1)));
  }

  void read_place(Edit& edit, std::uint32_t form, const Context& context) {
    if ((form & new_block) != 0) {
      const std::uint64_t code = in_[blocks].wide();
      edit.block = code == 0
                       ? ValueId::none
                       : value(number(context.last_block) + static_cast<std::uint32_t>(unzigzag(code - 1)));
    } else {
      edit.block = edit.kind == EditKind::add ? context.last_block : context.entries[edit.value].block;
    }
    const std::uint32_t follows = form & follows_other;
    if (follows == follows_last) edit.follows = context.last_value;
    if (follows == follows_front) edit.follows = ValueId::front;
    if (follows == follows_other) edit.follows = value(in_[blocks].relative(number(context.last_value)));
  }

  NodeIndex read_node(const Edit& edit, std::uint32_t form, Context& context) {
    Node node = edit.before == NodeIndex::none ? Node{} : history_.nodes[edit.before];
    for (const FieldColumn& part : field_columns) {
      if ((form & part.form) != 0) node.*part.field = in_[part.column].symbol();
    }
    if ((form & new_operands) != 0) {
      const Node before = node;
      std::vector<ValueId>& pool = history_.operand_pool;
      node.first_operand = static_cast<std::uint32_t>(pool.size());
      node.operand_count = in_[forms].number();
      for (std::uint32_t i = 0; i < node.operand_count; ++i) {
        const ValueId expected = i < before.operand_count
                                     ? context.expected(pool[before.first_operand + i], edit.kind)
                                     : ValueId::none;
        pool.push_back(read_operand(expected, edit.value, context));
      }
    }
    return history_.nodes.add(node);
  }

  Edit read_edit(Context& context) {
    const std::uint32_t form = in_[forms].number();
    Edit edit;
    edit.kind = static_cast<EditKind>(ByteReader::checked(form & 7, 7));
    edit.value = value(in_[subjects].relative(context.subject_base(edit.kind)));
    edit.before = context.entries[edit.value].node;
    if ((edit.before == NodeIndex::none) != (edit.kind == EditKind::add)) {
      throw Malformed("an edit adds a value that exists, or changes one that does not");
    }
    context.focus(edit.before);
    if (edit.kind != EditKind::remove) {
      read_place(edit, form, context);
      const bool changed = edit.kind == EditKind::add || (form & new_node) != 0;
      edit.after = changed ? read_node(edit, form, context) : edit.before;
    }
    if (edit.kind == EditKind::replace || (form & has_successor) != 0) {
      const auto after = history_.operands(edit.after);
      edit.successor = read_operand(after.empty() ? ValueId::none : after.front(), edit.value, context);
    }
    return edit;
  }

  History history_;
  std::array<ColumnReader, column_count> in_;
};

}  // namespace

void write_history(const History& history, FrameWriter& frame) {
  frame.begin_blob(history.symbols);
  Writer(history, frame).run();
  frame.end_blob();
}

History read_history(const Blob& blob) { return Reader(blob).run(); }

FunctionKey read_history_key(const Blob& blob) {
  ColumnReader in = blob.column(header);
  return read_key(in);
}

}  // namespace irlog
