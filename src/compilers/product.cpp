#include "compilers/product.h"

#include <algorithm>
#include <random>

#include "compilers/cache.h"
#include "model/text.h"
#include "system/bytes.h"
#include "system/process.h"

namespace irlog {
namespace {

fs::path in_cache(const char* name) {
  fs::path folder = cache_folder() / name;
  fs::create_directories(folder);
  return folder;
}

void publish(const fs::path& path, std::string_view bytes) {
  PendingFile file(path.parent_path());
  file.write(bytes);
  file.publish(path, false);
}

/// The file that lists the product's units.
fs::path entry_of(const Product& product, const Session& session) {
  const Selection& selection = session.selection();
  ByteWriter key;
  key.texts({stamp_of(own_program()), product.module});
  key.texts(selection.functions);
  key.texts(selection.watched);
  for (const fs::path& file : product.files)
    key.texts({file, Id::of(try_read_file(file).value_or("")).hex()});
  return in_cache("products") / Id::of(key.bytes()).hex();
}

std::optional<std::vector<fs::path>> kept_units(const Product& product, const Session& session) {
  const fs::path entry = entry_of(product, session);
  const auto names = try_read_file(entry);
  if (!names || !names->ends_with('\n')) return std::nullopt;
  refresh(entry);
  std::vector<fs::path> units;
  for (const std::string_view name : lines_of(*names)) {
    if (!name.empty() && !refresh(units.emplace_back(cache_folder() / name))) return std::nullopt;
  }
  return units;
}

std::vector<Report> reports_of_reuse(const Product& product, const Session& session) {
  const auto units = kept_units(product, session);
  if (!units) return {{Report::Kind::unseen, product.module}};
  std::vector<Report> reports;
  for (const fs::path& unit : *units) reports.push_back({Report::Kind::reused, unit});
  return reports;
}

/// Each build command has a folder of these files, and the session one for this run.
fs::path note_in(const fs::path& folder, const Product& product) {
  return folder / Id::of(product.files.front().native()).hex();
}

void write_note(const fs::path& folder, const Product& product) {
  ByteWriter out;
  out.text(product.module);
  out.texts({product.files.begin(), product.files.end()});
  fs::create_directories(folder);
  publish(note_in(folder, product), out.bytes());
}

std::vector<Product> notes_in(const fs::path& folder) {
  std::vector<Product> products;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const std::string bytes = try_read_file(entry.path()).value_or("");
    try {
      ByteReader in(bytes);
      const std::string module(in.text());
      const std::vector<std::string> files = in.texts();
      if (!files.empty()) products.push_back({module, {files.begin(), files.end()}});
    } catch (const Malformed&) {
      // Another recording is writing it.
      continue;
    }
  }
  return products;
}

/// How many jobs run at once does not change what a command builds.
fs::path notes_of(const std::vector<std::string>& command) {
  std::string key = fs::current_path();
  for (const std::string& word : command) {
    if (!word.starts_with("-j") && !parse_count(word)) key += '\0' + word;
  }
  return cache_folder() / "builds" / Id::of(key).hex();
}

}  // namespace

bool Product::is_kept(const Session& session) const { return kept_units(*this, session).has_value(); }

void Product::reuse(const Session& session) const {
  for (const Report& report : reports_of_reuse(*this, session)) session.report(report.kind, report.text);
}

void Product::keep(const Session& session, const std::vector<fs::path>& units) const {
  std::string names;
  for (const fs::path& unit : units) {
    if (fs::exists(unit)) names += unit.lexically_relative(cache_folder()).native() + '\n';
  }
  publish(entry_of(*this, session), names + '\n');
}

void Product::expect_again(const Session& session) const { write_note(session.folder() / "products", *this); }

Imported new_units() {
  std::random_device random;
  const std::string name = Id::of(std::to_string(random()) + ' ' + std::to_string(random())).hex();
  Imported result{in_cache("units") / name};
  fs::create_directory(result.folder);
  return result;
}

void report_units(const Session& session, const Imported& result) {
  for (const fs::path& unit : result.units) {
    if (fs::exists(unit)) session.report(Report::Kind::recorded, unit.native());
  }
  for (const std::string& fault : result.faults) session.report(Report::Kind::gap, fault);
  for (const std::string& warning : result.warnings) session.report(Report::Kind::message, warning);
}

int work_on(const Session& session, const std::string& name, const std::function<int()>& work) {
  outlast_signals();
  const Lock working(session.lock_file(), Lock::Mode::shared);
  session.report(Report::Kind::began, name);
  int status = 1;
  try {
    status = work();
  } catch (const Error& error) {
    session.report(Report::Kind::refusal,
                   error.what() + (error.hint().empty() ? "" : "\nhint: " + error.hint()));
  }
  session.report(Report::Kind::ended, name);
  return status;
}

std::vector<Report> recall_products(const Session& session, const std::vector<std::string>& command) {
  const fs::path made = session.folder() / "products";
  const fs::path earlier = notes_of(command);
  std::vector<Report> reports;
  for (const Product& product : notes_in(earlier)) {
    if (fs::exists(note_in(made, product))) continue;
    if (std::ranges::all_of(product.files, [](const fs::path& file) { return fs::exists(file); })) {
      refresh(note_in(earlier, product));
      std::ranges::move(reports_of_reuse(product, session), std::back_inserter(reports));
    } else {
      fs::remove(note_in(earlier, product));
    }
  }
  for (const Product& product : notes_in(made)) write_note(earlier, product);
  return reports;
}

}  // namespace irlog
