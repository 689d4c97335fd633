#include "why_pass.h"

#include <algorithm>

#include "model/text.h"
#include "render/remarks.h"

namespace irlog {
namespace {

bool within(const SourceRange& place, const SourceRange& range) {
  return place.file == range.file && place.first_line >= range.first_line &&
         place.first_line <= range.last_line && (range.column == 0 || place.column == range.column);
}

}  // namespace

int why_pass(Query& query, const std::string& pass, const std::string& about,
             std::optional<std::uint32_t> limit) {
  auto lines = SourceRange::parse(about);
  std::optional<ValueFinder> finder;
  if (!lines && !about.empty()) finder.emplace(query.value(about));
  const Target target = lines ? query.scope.target(*lines) : query.scope.target();
  std::size_t left = limit.value_or(UINT32_MAX);
  std::size_t successes = 0;
  bool any = false;
  query.scope.for_each(target, {}, [&](const Function& function, auto) {
    const std::vector<ValueId> only = finder ? finder->all_meant(function) : std::vector<ValueId>();
    std::vector<MadeRemark> remarks = remarks_of(function, pass);
    std::erase_if(remarks, [&](const MadeRemark& remark) {
      return lines ? !within(remark.place(), *lines) : finder && std::ranges::count(only, remark.value) == 0;
    });
    if (about.empty())
      successes += std::erase_if(remarks, [](const MadeRemark& remark) { return remark.kind == "passed"; });
    any = any || !remarks.empty();
    remarks.resize(std::min(remarks.size(), left));
    left -= remarks.size();
    print_remarks(query.out, function, remarks);
  });
  if (finder) finder->require_found();
  if (any) return 0;
  const Run& run = *target.run;
  const auto watched = [&](const Unit* unit) { return has_remarks_of(run, *unit, pass); };
  if (successes == 0 && std::ranges::none_of(run.units(), watched)) {
    throw Error(run.info().name + " has no rule '" + pass + "', and no remarks of such a pass",
                "to keep a pass's remarks: irlog record --why " + shell_word(pass) + " -- " +
                    shell_command(run.info().command));
  }
  tell("note", successes > 0
                   ? pass + " missed nothing that it remarks on, and reported " + counted(successes, "change")
                   : "no pass called " + pass + " made a remark" + (about.empty() ? "" : " about " + about));
  return 0;
}

}  // namespace irlog
