#include <algorithm>
#include <deque>
#include <future>
#include <random>
#include <set>

#include "history_builder.h"
#include "irlog/writers.h"
#include "random_history.h"
#include "store/fsck.h"
#include "store/layout.h"
#include "testing.h"

namespace irlog {
namespace {

struct Sample {
  Sample(std::uint32_t first_seed, std::uint32_t count, std::uint32_t first_line = 1) {
    for (std::uint32_t i = 0; i < count; ++i)
      recordings.push_back(&histories.emplace_back(first_seed + i, first_line).recording);
  }

  std::deque<RandomHistory> histories;
  std::vector<const Recording*> recordings;
};

void require_same(const Run& run, const RandomHistory& written) {
  const Function function(run, *run.find(written.recording.history.key), dialect_of("go"));
  REQUIRE(function.ids().back().commit == commit_ids(written.recording.history).back().commit);
  REQUIRE(plain(Tree(function.history(), function.history().head())) == written.expected.back());
  const Attachments& attachments = written.recording.attachments;
  REQUIRE(function.attachments().birthplaces == attachments.birthplaces);
  REQUIRE(std::ranges::equal(
      function.attachments().sites, attachments.sites,
      [](const Site& a, const Site& b) { return a.line == b.line && a.column == b.column; }));
}

TEST_CASE("random histories come back from a store as they went in") {
  const Sample sample(100, 60);
  TestStore test;
  CHECK(test.add_run(sample.recordings).functions == 60);
  const Run run = test.store.run();
  for (const RandomHistory& written : sample.histories) require_same(run, written);
  CHECK(run.source(*run.units().front(), "main.go") ==
        std::vector<std::string_view>{"one", "two", "\tthree"});
  CHECK(fsck(test.store).faults.empty());
}

TEST_CASE("the index leads from every commit to its function, and to few others") {
  const Sample sample(200, 200);
  TestStore test;
  test.add_run(sample.recordings);
  const Run run = test.store.run();
  std::size_t searches = 0;
  std::size_t candidates = 0;
  for (const Recording* recording : sample.recordings) {
    const std::vector<CommitIds> ids = commit_ids(recording->history);
    for (std::size_t commit = 0; commit < ids.size(); commit += 7) {
      const auto found =
          run.candidates(IdPrefix::parse(ids[commit].commit.hex().substr(0, commit % 2 == 0 ? 10 : 4)));
      REQUIRE(std::ranges::count(found, run.find(recording->history.key)) == 1);
      ++searches;
      candidates += found.size();
    }
  }
  CHECK(candidates < searches * 3 / 2);
}

TEST_CASE("what the store holds is not written again") {
  Sample sample(300, 40);
  TestStore test;
  test.add_run(sample.recordings);
  const std::uint64_t first = test.last_growth;
  SECTION("whatever the order of compiling") {
    std::ranges::reverse(sample.recordings);
    test.add_run(sample.recordings);
    CHECK(list_packs(test.store.folder()).size() == 1);
  }
  SECTION("when the functions only moved") {
    const Sample moved(300, 40, 500);
    test.add_run(moved.recordings);
    CHECK(test.last_growth < first / 20);
    require_same(test.store.run("run-2"), moved.histories[7]);
    require_same(test.store.run("run-1"), sample.histories[7]);
  }
  SECTION("when one function is new") {
    const Sample shifted(301, 40);
    test.add_run(shifted.recordings);
    CHECK(test.last_growth < first / 8);
    for (const RandomHistory& written : shifted.histories) require_same(test.store.run(), written);
  }
  CHECK(fsck(test.store).faults.empty());
}

TEST_CASE("a flipped bit gives the right answer or names the file") {
  const Sample sample(400, 3);
  TestStore test;
  test.add_run(sample.recordings);
  const fs::path& folder = test.store.folder();
  std::mt19937 random(1);
  for (const fs::path& file :
       {pack_path(folder, list_packs(folder).front()), list_runs(folder).front().path}) {
    const std::string sound = read_file(file);
    for (int trial = 0; trial < 150; ++trial) {
      std::string damaged = sound;
      const std::size_t at = trial < 40 ? sound.size() - 1 - trial : random() % sound.size();
      damaged[at] = static_cast<char>(damaged[at] ^ 1 << random() % 8);
      write_file(file, trial % 10 == 9 ? sound.substr(0, at) : damaged);
      const std::string error = error_of([&] { require_same(test.store.run(), sample.histories[1]); });
      REQUIRE((error.empty() || contains(error, file.native())));
      REQUIRE_FALSE(fsck(test.store).faults.empty());
    }
    write_file(file, sound);
  }
}

TEST_CASE("a new run does not lean on a damaged frame") {
  const Sample sample(500, 5);
  TestStore test;
  test.add_run(sample.recordings);
  const fs::path file = pack_path(test.store.folder(), list_packs(test.store.folder()).front());
  std::string bytes = read_file(file);
  bytes[bytes.size() / 3] ^= 1;
  write_file(file, bytes);
  test.add_run(sample.recordings);
  for (const RandomHistory& written : sample.histories) require_same(test.store.run("run-2"), written);
}

TEST_CASE("writers that finish at once all get their own run") {
  const Sample sample(600, 8);
  TestStore test;
  std::deque<std::future<RunInfo>> writers;
  for (const Recording* recording : sample.recordings) {
    writers.push_back(std::async(std::launch::async, [&test, recording] {
      TestStore own;
      own.store = test.store;
      return own.add_run({recording});
    }));
  }
  std::set<std::string> names;
  for (auto& writer : writers) names.insert(writer.get().name);
  CHECK(names.size() == 8);
  CHECK(test.store.run_names().size() == 8);
  CHECK(fsck(test.store).faults.empty());
}

TEST_CASE("a run's name is never taken twice, and cannot leave the store") {
  const Sample sample(700, 1);
  TestStore test;
  test.add_run(sample.recordings, {}, "../up");
  CHECK(test.store.run_names() == Lines{"../up"});
  CHECK(contains(error_of([&] { test.add_run(sample.recordings, {}, "../up"); }), "already"));
  CHECK(contains(error_of([&] { RunWriter::check_name(test.store, "a:b"); }), "cannot name a run"));
  CHECK(contains(error_of([&] { return test.store.run("../upp"); }), "did you mean '../up'"));
}

TEST_CASE("a folder is a store only if it says so in a format that this irlog knows") {
  const TestStore test;
  write_file(test.store.folder() / "format", "irlog store 2\n");
  CHECK(contains(error_of([&] { return Store::open(test.store.folder()); }), "format version 2"));
  CHECK(contains(error_of([&] { return Store::create(test.scratch.path()); }),
                 "neither an irlog store nor empty"));
}

}  // namespace
}  // namespace irlog
