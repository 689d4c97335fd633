#include "git/branch.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "git/function_file.h"
#include "git/ref_names.h"
#include "git/repository.h"
#include "irlog/revision.h"
#include "model/text.h"
#include "render/output.h"

namespace irlog::git {
namespace {

/// On one line, and short enough for the columns in which git's tools show it.
std::string short_line(std::string_view text) {
  constexpr std::size_t longest = 200;
  std::string line = harmless(trimmed(text));
  if (line.size() <= longest) return line;
  std::size_t size = 0;
  while (size < longest) size += printable_length(std::string_view(line).substr(size));
  return line.substr(0, size) + "...";
}

/// Angle brackets would begin or end the address.
std::string signature_name(std::string_view name) {
  std::string result;
  for (const char c : name) result += c == '<' ? "‹" : c == '>' ? "›" : std::string_view(&c, 1);
  return result.empty() ? "(unnamed)" : result;
}

void append_paragraph(std::string& message, std::string_view text) {
  if (trimmed(text).empty()) return;
  for (const std::string_view part : split(trimmed(text), '\t')) message.append(harmless(part, true)) += '\t';
  message.back() = '\n';
  message += '\n';
}

std::vector<ObjectId> write_blobs(const Function& function, PackFile& pack) {
  FunctionFile file(function);
  std::vector<ObjectId> blobs(function.history().commits.size());
  blobs.back() = pack.add(ObjectType::blob, file.text());
  for (CommitIndex commit = function.history().head(); commit > 0; --commit) {
    file.undo(commit);
    blobs[commit - 1] = pack.add_blob(file.text(), blobs[commit], file.pieces());
  }
  return blobs;
}

class CommitWriter {
 public:
  CommitWriter(const Function& function, const std::string& file, PackFile& pack)
      : function_(function), pack_(pack), tree_entry_("100644 " + file + '\0') {
    for (const Note& note : function.attachments().notes) notes_.emplace(note.commit, note.text);
  }

  /// `parent` is null for the first.
  ObjectId write(CommitIndex commit, const ObjectId& blob, const ObjectId* parent) {
    text_ = "tree " + pack_.add(ObjectType::tree, tree_entry_ + std::string(blob.bytes())).hex() + '\n';
    if (parent != nullptr) text_.append("parent ").append(parent->hex()) += '\n';
    const AuthorInfo author = function_.author(commit);
    const std::string name = short_line(author.name);
    const bool inferred = function_.history().commits[commit].evidence == Evidence::inferred;
    // A second for each commit keeps tools that sort by date in the right order.
    fmt::format_to(std::back_inserter(text_),
                   "author {0} <{1}{2}@irlog.invalid> {3} +0000\ncommitter {4} <{5}> {3} +0000\n\n",
                   signature_name(name), inferred ? "inferred-" : "", to_string(author.kind),
                   first_commit_time + commit, committer_name, committer_address);
    const std::string pass = short_line(function_.pass(commit));
    text_.append(pass == name ? pass : pass + ": " + name).append(inferred ? " (inferred)\n\n" : "\n\n");
    append_body(commit, author);
    return pack_.add(ObjectType::commit, text_);
  }

 private:
  void append_body(CommitIndex commit, const AuthorInfo& author) {
    if (commit == 0) append_paragraph(text_, function_.info().key.name);
    if (author.rule != nullptr) append_paragraph(text_, author.rule->text);
    for (auto [note, end] = notes_.equal_range(commit); note != end; ++note)
      append_paragraph(text_, function_.attachments().text(note->second));
    text_.append("Irlog-Id: ").append(function_.id(commit).hex()) += '\n';
  }

  const Function& function_;
  PackFile& pack_;
  std::string tree_entry_;  // up to the blob's id
  std::multimap<CommitIndex, Symbol> notes_;
  std::string text_;
};

}  // namespace

void write_branch(const Function& function, const std::string& name, PackFile& pack, Refs& refs) {
  CommitWriter writer(function, name + ".ir", pack);
  std::vector<ObjectId> commits;
  for (const ObjectId& blob : write_blobs(function, pack))
    commits.push_back(writer.write(commits.size(), blob, commits.empty() ? nullptr : &commits.back()));
  refs["refs/heads/" + name] = commits.back();

  std::vector<PassInfo> busy = passes(function.attachments());
  std::erase_if(busy, [](const PassInfo& pass) { return pass.commits == 0; });
  std::vector<std::string> revisions(busy.size());
  std::ranges::transform(busy, revisions.begin(), &PassInfo::revision);
  const std::vector<std::string> tags = ref_names(revisions);
  for (std::size_t i = 0; i < busy.size(); ++i)
    refs["refs/tags/" + name + '/' + tags[i]] = commits.at(busy[i].commit);
}

}  // namespace irlog::git
