#include "oracles/io/spelling.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <filesystem>

#include "oracles/io/input.hpp"
#include "oracles/io/memory_source.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::test {
namespace {

/// Finds a file as Windows does.
class CarelessSource final : public io::Source {
 public:
  explicit CarelessSource(const io::Files& files) : inner_(files) {}
  io::Entry stat(const std::string& path) const override { return inner_.stat(text::to_lower(path)); }
  std::vector<io::Entry> list(const std::string& folder) const override { return inner_.list(text::to_lower(folder)); }
  std::unique_ptr<io::Stream> open(const std::string& path) const override { return inner_.open(text::to_lower(path)); }

 private:
  io::MemorySource inner_;
};

TEST(FileNames, FoldingJoinsCasesAndUnicodeForms) {
  EXPECT_EQ(io::composed("Cafe\u0301"), "Caf\u00E9");
  EXPECT_EQ(io::folded("CAFE\u0301"), "caf\u00E9");
  EXPECT_NE(io::folded("cafe"), io::folded("caf\u00E9"));
  EXPECT_EQ(io::folded("Caf\xE9"), "Caf\xE9");
  EXPECT_EQ(io::folded(""), "");
}

TEST(FileNames, APathIsSpeltAsItsSourceHasIt) {
  const io::Files files{{"Clips/Caf\u00E9.bvh", ""}, {"Clips/A.bvh", ""}, {"Clips/a.bvh", ""}};
  const io::MemorySource source(files);
  const io::Spellings spellings(source);
  EXPECT_EQ(spellings.of("clips/cafe\u0301.BVH"), "Clips/Caf\u00E9.bvh");
  EXPECT_EQ(spellings.of("clips/a.bvh"), "Clips/a.bvh");
  EXPECT_EQ(spellings.of("clips/new/x.bvh"), "Clips/new/x.bvh");
  EXPECT_EQ(spellings.of("."), ".");
}

TEST(FileNames, AnExactSourceHasNoFileUnderAnotherSpelling) {
  const io::Files files{{"art/skin.png", "pixels"}};
  const CarelessSource careless(files);
  const io::ExactSource exact(careless);
  ASSERT_EQ(careless.stat("Art/skin.png").type, io::EntryType::file);
  EXPECT_EQ(exact.stat("Art/skin.png").type, io::EntryType::missing);
  EXPECT_THROW(exact.open("art/Skin.png"), io::ReadError);
  EXPECT_THROW(exact.list("ART"), io::ReadError);
  EXPECT_EQ(io::read_file(exact, "art/skin.png"), "pixels");
}

TEST(FileNames, PathsJoinAndRelateAsInTheStandardLibrary) {
  const auto tidy = [](const std::filesystem::path& whole) {
    std::string text = whole.lexically_normal().string();
    if (text.size() > 1 && text.back() == '/') text.pop_back();
    return text;
  };
  const auto paths = rc::gen::map(rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(
                                      rc::gen::element<std::string>("a", ".b", ".", ".."))),
                                  [](const std::vector<std::string>& names) { return text::join(names, "/"); });
  EXPECT_TRUE(rc::check([&] {
    const std::string start = *rc::gen::element<std::string>("", "/");
    const std::string folder = start + *rc::gen::resize(5, paths);
    const std::string name = *rc::gen::resize(5, paths);
    const std::string joined = path::join(folder, name);
    RC_ASSERT(joined == tidy(std::filesystem::path(folder) / name));
    RC_ASSERT(path::join(folder, path::relative(joined, folder)) == joined || tidy(folder).starts_with(".."));
  }));
}

}  // namespace
}  // namespace animaudit::test
