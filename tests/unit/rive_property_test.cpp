#include <gtest/gtest.h>

#include "oracles/formats/rive/reader.hpp"
#include "oracles/formats/rive/writer.hpp"

namespace animaudit::test {
namespace {

/// Objects with ever more properties, so that their lists end anywhere in a block of the store, and outgrow one.
rive::File file_of_growing_objects() {
  rive::File file;
  for (int count = 1; count < 4000; count += 1 + count / 3) {
    std::vector<rive::Property> properties{{rive::Key::Component_name, "node " + std::to_string(count)}};
    for (int each = 0; each < count; ++each) properties.emplace_back(rive::Key::Node_x, each);
    file.objects.emplace_back(rive::Type::Node).properties = rive::PropertyList(properties);
  }
  return file;
}

TEST(RiveProperties, AreReadWholeHoweverManyAnObjectHas) {
  const rive::File written = file_of_growing_objects();
  const rive::File file = rive::read(rive::write(written), {}).file;
  ASSERT_EQ(file.objects.size(), written.objects.size());
  for (std::size_t i = 0; i < file.objects.size(); ++i)
    EXPECT_TRUE(file.objects[i].properties == written.objects[i].properties) << i;
}

TEST(RiveProperties, OfACopyOutliveTheFileAndChangeAlone) {
  std::optional<rive::File> file = rive::read(rive::write(file_of_growing_objects()), {}).file;
  rive::Object copy = file->objects.at(1);
  copy.set({rive::Key::Node_x, 7});
  EXPECT_EQ(file->objects[1].number(rive::Key::Node_x), 1);
  file.reset();
  EXPECT_EQ(copy.name(), "node 2");
  EXPECT_EQ(copy.number(rive::Key::Node_x), 7);
}

}  // namespace
}  // namespace animaudit::test
