#include "oracles/formats/lottie/glossary.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "oracles/formats/lottie/schema.hpp"

namespace animaudit::lottie {

double default_of(const std::string& key, const Json& owner) {
  constexpr double whole = 100;
  const std::string type = word(owner, "ty");
  const bool is_transform = type.empty() || type == "tr";
  if ((key == "o" && type != "tm" && type != "rp") || (key == "s" && is_transform) || key == "so" || key == "eo")
    return whole;
  return key == "sr" || key == "d" || key == "en" || (key == "r" && (type == "fl" || type == "gf")) ? 1 : 0;
}

Meaning meaning_of(const std::string& key, const Json& owner) {
  static const std::map<std::string, Meaning> by_key{{"a", {"anchor", "px"}},
                                                     {"p", {"position", "px"}},
                                                     {"x", {"x", "px"}},
                                                     {"y", {"y", "px"}},
                                                     {"s", {"scale", "%"}},
                                                     {"r", {"rotation", "°"}},
                                                     {"rx", {"rotation about x", "°"}},
                                                     {"ry", {"rotation about y", "°"}},
                                                     {"rz", {"rotation", "°"}},
                                                     {"sk", {"skew", "°"}},
                                                     {"sa", {"skew axis", "°"}},
                                                     {"o", {"opacity", "%"}},
                                                     {"c", {"colour", ""}},
                                                     {"k", {"gradient", ""}},
                                                     {"w", {"stroke width", "px"}},
                                                     {"ks", {"path", "px"}},
                                                     {"pt", {"mask", "px"}},
                                                     {"tm", {"time remapping", ""}},
                                                     {"el s", {"size", "px"}},
                                                     {"rc s", {"size", "px"}},
                                                     {"rc r", {"corner radius", "px"}},
                                                     {"rd r", {"corner radius", "px"}},
                                                     {"tm s", {"trim start", "%"}},
                                                     {"tm e", {"trim end", "%"}},
                                                     {"tm o", {"trim offset", "°"}},
                                                     {"gf s", {"gradient start", "px"}},
                                                     {"gf e", {"gradient end", "px"}},
                                                     {"gs s", {"gradient start", "px"}},
                                                     {"gs e", {"gradient end", "px"}},
                                                     {"sr pt", {"count of points", ""}},
                                                     {"rp c", {"count of copies", ""}}};
  for (const std::string& wanted : {fmt::format("{} {}", word(owner, "ty"), key), key})
    if (by_key.contains(wanted)) return by_key.at(wanted);
  return {fmt::format("`{}`", key), ""};
}

std::string name_of_key(const std::string& key) {
  static const std::map<std::string, std::string> names{{"ty", "type"},
                                                        {"ip", "first frame"},
                                                        {"op", "end frame"},
                                                        {"st", "start time"},
                                                        {"sr", "time stretch"},
                                                        {"tt", "matte"},
                                                        {"bm", "blend mode"},
                                                        {"hd", "hiding"},
                                                        {"t", "text"},
                                                        {"f", "font"},
                                                        {"sc", "colour"},
                                                        {"ef", "effects"},
                                                        {"masksProperties", "masks"},
                                                        {"shapes", "shapes"},
                                                        {"it", "shapes"},
                                                        {"x", "expression"}};
  return names.contains(key) ? names.at(key) : fmt::format("`{}`", key);
}

}  // namespace animaudit::lottie
