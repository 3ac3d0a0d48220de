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

RC_GTEST_PROP(NumberRow, TakesRowsUpToTheFirstLineOfAnotherKind, ()) {
  const auto width = *rc::gen::inRange<std::size_t>(1, 90);
  std::vector<double> due{7};
  const auto row_of = [&](std::size_t words, bool is_due) {
    std::string row = any_run_of(" \t", 0, 2);
    for (std::size_t i = 0; i < words; ++i) {
      const auto word = *rc::gen::element<std::string>("0", "-12", "3.5", "-0.000125", "1.5e-07", "4.", "1e+03");
      if (is_due) due.push_back(std::strtod(word.c_str(), nullptr));
      row += word + any_run_of(" ", i + 1 < words ? 1 : 0, 2);
    }
    return row;
  };
  const auto count = *rc::gen::inRange<std::size_t>(0, 12);
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += row_of(width, true) + *rc::gen::element<std::string>("\n", "\r\n");
  const std::size_t bytes = text.size();
  const std::string row = row_of(width, false);
  text += *rc::gen::element<std::string>("\n", row + "\r", row + "\r\r\n", row + " x\n", row + " 1\n",
                                         "1.2.3 " + row + "\n", row_of(width - 1, false) + "\n",
                                         row_of(width - 1, false) + "\r1\n");
  text += row + "\n";
  std::vector<double> values{7};
  const auto rows = io::NumberRowReader().read_rows(text, width, values);
  RC_ASSERT(rows.count == count);
  RC_ASSERT(rows.bytes == bytes);
  RC_ASSERT(values == due);
}

}  // namespace
}  // namespace animaudit::test
