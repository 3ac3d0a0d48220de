#include "oracles/io/cbor.hpp"

#include <gtest/gtest.h>

#include "oracles/io/json.hpp"

namespace animaudit::test {
namespace {

TEST(Cbor, ReadsWhatTheLibraryWritesAndNoCutOfIt) {
  const Json json{{"numbers", {0, 23, 24, -300, 70'000, 1ULL << 40U, 0.5, 0.1, true, nullptr}},
                  {"text", std::string(300, '\x7F')},
                  {"empty", {Json::object(), Json::array()}}};
  std::string bytes;
  Json::to_cbor(json, bytes);
  EXPECT_EQ(io::parse_cbor(bytes), json);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(io::parse_cbor(bytes.substr(0, size)), std::runtime_error) << size;
}

TEST(Cbor, NestingCannotOverflowTheStack) {
  const auto nest = [](std::size_t depth, char head) { return std::string(depth, head) + '\x01'; };
  EXPECT_TRUE(io::parse_cbor(nest(200, '\x81')).is_array());
  EXPECT_THROW(io::parse_cbor(nest(201, '\x81')), std::runtime_error);
  for (const char head : {'\x81', '\x9F', '\x7F'})
    EXPECT_THROW(io::parse_cbor(nest(1'000'000, head)), std::runtime_error);
}

}  // namespace
}  // namespace animaudit::test
