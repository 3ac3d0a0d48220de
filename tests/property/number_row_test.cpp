#include "oracles/io/number_row.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cstdlib>

#include "tests/support/generators.hpp"

namespace animaudit::test {
namespace {

std::string any_run_of(const std::string& alphabet, std::size_t least, std::size_t most) {
  return *rc::gen::container<std::string>(*rc::gen::resize(100, rc::gen::inRange(least, most + 1)),
                                          rc::gen::elementOf(alphabet));
}

RC_GTEST_PROP(NumberRow, GivesTheBitsOfStrtodUpToTheFirstOtherWord, ()) {
  std::string line = any_run_of(" ", 0, 70);
  std::vector<std::uint64_t> due;
  for (int count = *rc::gen::inRange(0, 300); count > 0; --count) {
    const bool is_long = *rc::gen::inRange(0, 40) == 39;
    const std::string word =
        any_run_of("-", 0, 1) + any_run_of("0123456789", 1, is_long ? 140 : 8) +
        *rc::gen::element<std::string>(
            "", ".", "." + any_run_of("0123456789", 1, 10), ".5e-07",
            "." + any_run_of("0123456789", 0, 10) + "e-" + any_run_of("012", 1, 1) + any_run_of("0123456789", 1, 1),
            "e-15", "e+03");
    due.push_back(std::bit_cast<std::uint64_t>(std::strtod(word.c_str(), nullptr)));
    line += word + any_run_of(" \t\v\f\r", 1, 2);
  }
  const auto rest =
      *rc::gen::element<std::string>("", "1.2.3 4", "-", ". 1", "1,5", "--1", "1-", "12:4", "1/2", "e-05",
                                     "1\x01"
                                     "2",
                                     "1.2.3e-05 1e-05", "x 1 2 3 4 5 6 7 8 9 1e-05 x", "-e-05", ".e-05", "1e-0x",
                                     "\xff", "1.5:", "1.5e-07x", "1.234567890x", "...", "1-2.5", "1234567-1.5");
  line += rest;
  std::vector<double> values;
  RC_ASSERT(std::string(io::NumberRowReader().read(line, values)) == rest);
  RC_ASSERT(values.size() == due.size());
  for (std::size_t i = 0; i < due.size(); ++i) RC_ASSERT(std::bit_cast<std::uint64_t>(values[i]) == due[i]);
}

}  // namespace
}  // namespace animaudit::test
