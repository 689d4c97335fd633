// Counts, for the latest run, how many of the final nodes each author made.
#include <irlog/irlog.h>

#include <iostream>

int main() try {
  std::map<std::string, int> counts;
  irlog::each_function(irlog::open_run(), [&](const irlog::Function& function) {
    for (const irlog::Blame& line : irlog::blame(function, function.history().head()))
      ++counts[function.author(line.commit).name];
  });
  for (const auto& [author, count] : counts) std::cout << count << ' ' << author << '\n';
} catch (const irlog::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
