#include "store/history_codec.h"
#include "store/history_format.h"

namespace irlog {
namespace {

using namespace history_format;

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
                       : value(context.walk.decode(code - 1, context.last_block, number(context.last_block)));
    } else {
      edit.block = edit.kind == EditKind::add ? context.last_block : context.entries[edit.value].block;
    }
    const std::uint32_t follows = form & follows_other;
    if (follows == follows_last) edit.follows = context.last_value;
    if (follows == follows_front) edit.follows = ValueId::front;
    if (follows == follows_other)
      edit.follows =
          value(context.walk.decode(in_[blocks].wide(), context.last_value, number(context.last_value)));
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
    edit.value = value(context.walk.decode(in_[subjects].wide(), context.subject_lead(edit.kind),
                                           context.subject_base(edit.kind)));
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

History read_history(const Blob& blob) { return Reader(blob).run(); }

FunctionKey read_history_key(const Blob& blob) {
  ColumnReader in = blob.column(header);
  return read_key(in);
}

}  // namespace irlog
