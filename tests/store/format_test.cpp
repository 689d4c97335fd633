// tests/data/store-1 was written in format 1, from `RandomHistory` with seeds 1 to 3. It is never
// written again: every later irlog must open it and find the same ids.

#include "irlog/function.h"
#include "store/fsck.h"
#include "testing.h"

namespace irlog {
namespace {

TEST_CASE("a store of format 1 opens, whole") {
  const Store store = Store::open(IRLOG_TEST_DATA "/store-1");
  const FsckReport report = fsck(store);
  CHECK(report.faults.empty());
  CHECK(report.histories == 3);
  const Run run = store.run("run-1");
  const Function function(run, *run.select("f2").front(), dialect_of("go"));
  CHECK(function.ids().back().commit.hex() == "dfa85f5d456eefc09af03d18c85e6ac7");
  CHECK(function.position(ValueId{5}, 0).text() == "main.go:2");
}

}  // namespace
}  // namespace irlog
