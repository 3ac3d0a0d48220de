#include <gmock/gmock.h>

#include "oracles/io/coding.hpp"
#include "oracles/io/compression.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/lines.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/io/varint.hpp"
#include "tests/support/process.hpp"

namespace animaudit::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> lines_of(std::string_view bytes) {
  io::MemoryStream stream(bytes);
  io::LineReader reader(stream);
  std::vector<std::string> lines;
  while (const auto line = reader.next()) lines.emplace_back(*line);
  return lines;
}

TEST(Path, JoinsAndRelatesWithoutTheDisk) {
  EXPECT_EQ(path::join("a/b", "../c/./d"), "a/c/d");
  EXPECT_EQ(path::join("a", "../.."), "..");
  EXPECT_EQ(path::relative("/a/b/c", "/a/d"), "../b/c");
  EXPECT_FALSE(path::is_within("clips2/a", "clips"));
}

TEST(Path, PatternsWorkAsInGitignore) {
  EXPECT_TRUE(pattern::covers("*.bvh", "a/b/C.BVH"));
  EXPECT_TRUE(pattern::covers("a/**/old", "a/old/x.bvh"));
  EXPECT_FALSE(pattern::covers("a/*.bvh", "a/b/c.bvh"));
  EXPECT_FALSE(pattern::covers("old", "older/x.bvh"));
  EXPECT_EQ(pattern::fill("out/**/*_v2.bvh", *pattern::match("raw/**/*.bvh", "raw/a/b/c.bvh")), "out/a/b/c_v2.bvh");
}

TEST(Path, PatternsIgnoreTheCaseOfAnyLetter) {
  EXPECT_TRUE(pattern::covers("**/é.bvh", "clips/É.bvh"));
  EXPECT_TRUE(pattern::covers("?.bvh", "é.bvh"));
  EXPECT_FALSE(pattern::covers("e.bvh", "é.bvh"));
}

TEST(Path, OnlyStarsAndQuestionMarksAreWildcards) {
  EXPECT_TRUE(pattern::covers("take (1) [a]+.bvh", "take (1) [a]+.bvh"));
  EXPECT_FALSE(pattern::covers("a.bvh", "aXbvh"));
  EXPECT_TRUE(pattern::name_matches("Armature|*", "Armature|walk/fast"));
  EXPECT_FALSE(pattern::name_matches("Armature|walk", "walk"));
}

TEST(Path, AWildcardTakesBytesThatAreNoUtf8) {
  EXPECT_THAT(*pattern::match("raw/*.bvh", "raw/caf\xE9.bvh"), ElementsAre("caf\xE9"));
  EXPECT_THAT(*pattern::match("**/*_*.bvh", "a/b_c_d.bvh"), ElementsAre("a/", "b", "c_d"));
}

TEST(Unicode, Utf16IsToldByItsMarkAlone) {
  using namespace std::string_literals;
  EXPECT_EQ(unicode::decode_text("\xFF\xFE\xE9\0\x3D\xD8\x00\xDE"s), "é\U0001F600");
  EXPECT_EQ(unicode::decode_text("\xFE\xFF\0\xE9"s), "é");
  EXPECT_THAT([] { lines_of("H\0I\0"s); },
              testing::ThrowsMessage<io::ReadError>(testing::HasSubstr("UTF-16 without a byte-order mark")));
}

TEST(Coding, Base64MayLackPaddingAndHaveLineBreaks) {
  EXPECT_EQ(io::base64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(io::from_base64("Zm9vYmE="), "fooba");
  EXPECT_EQ(io::from_base64("Zm9v\r\nYg"), "foob");
  EXPECT_EQ(io::from_base64(""), "");
  EXPECT_EQ(io::from_base64("Zm9v*mE="), std::nullopt);
  EXPECT_EQ(io::from_base64("Zm9v----"), std::nullopt);
}

TEST(Coding, APathKeepsItsSlashesInAUri) {
  EXPECT_EQ(io::percent_encoded_path("../a b/é#1~.bvh"), "../a%20b/%C3%A9%231~.bvh");
  EXPECT_EQ(io::percent_decoded("a%20b+100%.bin"), "a b+100%.bin");
}

TEST(Lines, EveryEndingEndsOneLine) { EXPECT_THAT(lines_of("a\r\nb\rc\n\nd"), ElementsAre("a", "b", "c", "", "d")); }

TEST(Lines, NoEndingIsSplitByTheBuffer) {
  for (const std::string_view start : {"", "x", "xy"}) {
    std::string text(start);
    for (int i = 0; i < 200'000; ++i) text += "a\r\n";
    EXPECT_EQ(lines_of(text).size(), 200'000U);
  }
}

TEST(Lines, ALineMayBeLongerThanTheBuffer) {
  const std::string wide(3'000'000, 'x');
  EXPECT_TRUE(lines_of("a\n" + wide + "\nb") == (std::vector<std::string>{"a", wide, "b"}));
}

TEST(Unicode, BytesThatAreNoTextBecomeVisible) {
  EXPECT_EQ(unicode::printable("é\xff\x01\t"), "é\\xff\\x01\t");
  EXPECT_EQ(unicode::to_plain_utf8(std::string("\xFF\xFE\x3D\xD8\x00\xDE", 6)), "😀");
}

TEST(JsonParsing, ARepeatedKeyKeepsItsFirstPlaceAndItsLastValue) {
  for (const int others : {1, 100}) {
    std::string text = R"({"a": [1, {"b": null}])";
    for (int key = 0; key < others; ++key) text += ", \"" + std::to_string(key) + R"(": {"a": -1.5, "c": []})";
    text += R"(, "a": "last"})";
    const Json parsed = io::parse_json(text);
    EXPECT_EQ(parsed.dump(), Json::parse(text).dump());
    EXPECT_EQ(parsed.front(), "last");
  }
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  const std::vector<std::string> names{"exclude", "paths"};
  EXPECT_EQ(text::nearest("exlude", names), "exclude");
  EXPECT_EQ(text::nearest("colour", names), std::nullopt);
}

TEST(Digest, MatchesThePublishedVector) {
  EXPECT_EQ(io::sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Compression, StopsAtTheLimit) {
  const std::string frame = io::compress(std::string(1000, 'a'));
  EXPECT_EQ(io::decompress(frame, 1000), std::string(1000, 'a'));
  EXPECT_THROW(io::decompress(frame, 999), io::ReadError);
}

TEST(Varint, RefusesANumberThatIsCutShort) {
  std::string_view whole = "\xAC\x02";
  std::string_view cut = "\xAC";
  EXPECT_EQ(io::take_varint(whole), 300U);
  EXPECT_EQ(io::take_varint(cut), std::nullopt);
}

TEST(ListingCache, KnowsTheStampOfWhatItListed) {
  const Scratch scratch;
  for (const char* name : {"a", "c", "inner/d"}) scratch.write(name, name);
  const io::DiskSource disk;
  const io::ListingCache listings(disk);
  const std::string start = scratch.root() + '/';
  EXPECT_FALSE(listings.listed_stamp(start + "c"));
  listings.list(scratch.root());
  const io::Stamp listed = listings.listed_stamp(start + "c").value_or(io::Stamp{});
  EXPECT_EQ(listed.size, 1U);
  EXPECT_EQ(listed.inode, platform::stamp_of(start + "c").inode);
  EXPECT_EQ(listed.changed, platform::stamp_of(start + "c").changed);
  for (const char* name : {"b", "inner", "inner/d", "z"}) EXPECT_FALSE(listings.listed_stamp(start + name)) << name;
}

TEST(RecordingSource, CountsWhatIsSharedAsItsOwn) {
  const io::DiskSource disk;
  const io::RecordingSource source(disk);
  const io::Observations earlier{{"a", {.content = true}}, {"b", {.entry = true}}};
  source.stat("a");
  source.share(earlier);
  EXPECT_THAT(source.paths(), ElementsAre("a"));
  const io::Observations& all = source.observed();
  ASSERT_EQ(all.size(), 2U);
  EXPECT_TRUE(all.at("a").content && all.at("a").entry && !all.at("b").content);
}

}  // namespace
}  // namespace animaudit::test
