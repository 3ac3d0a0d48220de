#include "oracles/gesture/svg_groups.hpp"

#include <pugixml.hpp>

#include "oracles/io/fields.hpp"

namespace animaudit::gesture {

std::vector<std::string> names_in_svg(const std::string& path, const std::string& bytes) {
  struct NameGatherer : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& element) override {
      for (const char* attribute : {"id", "data-name", "inkscape:label"})
        if (const pugi::xml_attribute name = element.attribute(attribute)) names.emplace_back(name.value());
      return true;
    }
    std::vector<std::string> names;
  };
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size()); !result)
    throw io::BadFile(path, std::string("the file is no valid XML: ") + result.description());
  NameGatherer gatherer;
  document.traverse(gatherer);
  return std::move(gatherer.names);
}

}  // namespace animaudit::gesture
