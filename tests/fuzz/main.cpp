// animaudit-fuzz TARGET FOLDER [libFuzzer's flags] writes the target's seeds into FOLDER and fuzzes from there.
// With a file in place of the folder, it runs that one input.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <random>

#include "oracles/io/output.hpp"
#include "oracles/io/text.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

namespace fuzz = animaudit::fuzz;

std::optional<fuzz::Target> target;

/// Most of our inputs are text, where a changed byte ends in a syntax error and a changed value goes much deeper.
std::optional<std::string> with_another_value(std::string text, std::minstd_rand& random) {
  constexpr auto values = std::to_array<std::string_view>({"0",
                                                           "1",
                                                           "2",
                                                           "3",
                                                           "-1",
                                                           "0.5",
                                                           "255",
                                                           "65536",
                                                           "99999999",
                                                           "4294967295",
                                                           "18446744073709551615",
                                                           "1e-9",
                                                           "1e-300",
                                                           "1e9",
                                                           "-1e19",
                                                           "1e38",
                                                           "1e300",
                                                           "null",
                                                           "[]",
                                                           "{}",
                                                           "\"\"",
                                                           "true"});
  const std::size_t start = text.find_first_of("-0123456789", 1 + random() % text.size());
  if (start == std::string::npos) return std::nullopt;
  const std::size_t end = text.find_first_not_of("-+.e0123456789", start);
  return text.replace(start, end - start, values[random() % values.size()]);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::vector<std::string> names = fuzz::target_names();
  if (*argc < 3 || std::find(names.begin(), names.end(), (*argv)[1]) == names.end()) {
    fmt::print("{}\n", animaudit::text::join(names, " "));
    std::exit(*argc == 1 ? 0 : 2);
  }
  target = fuzz::make_target((*argv)[1]);
  const std::string folder = (*argv)[2];
  if (!std::filesystem::is_regular_file(folder))
    for (const std::string& seed : target->seeds())
      animaudit::io::write_atomically(folder + "/seed-" + seed.front(), seed);
  (*argv)[1] = (*argv)[0];
  ++*argv;
  --*argc;
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  const bool is_text = size > 1 && std::find(data, data + size, 0) == data + size;
  const auto changed = is_text && random() % 2 == 0 ? with_another_value({data, data + size}, random) : std::nullopt;
  if (!changed || changed->size() > most) return LLVMFuzzerMutate(data, size, most);
  std::copy(changed->begin(), changed->end(), data);
  return changed->size();
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  target->take({reinterpret_cast<const char*>(data), size});
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
