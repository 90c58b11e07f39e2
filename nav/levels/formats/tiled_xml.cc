// Expat reports the elements one by one, and each joins its parent's JSON as it ends. A parser that
// kept a tree would take a hundred bytes for each tile that is written as an element.
#include "nav/levels/formats/tiled_xml.h"

#include <expat.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

using Json = nlohmann::json;

// NOLINTNEXTLINE(bugprone-exception-escape): moving a json throws nothing.
struct XmlElement {
  std::string name = {};
  Json json = {};  // Its attributes, and the children that have ended.
  std::string text = {};

  std::string Attribute(const char* key) const {
    const auto found = json.find(key);
    return found != json.end() && found->is_string() ? found->get<std::string>() : "";
  }

  Json Take(const char* key, Json fallback) {
    if (json.contains(key)) fallback = std::move(json[key]);
    json.erase(key);
    return fallback;
  }

  void Append(const std::string& key, Json item) {
    Json& list = json[key];
    if (!list.is_array()) list = Json::array();  // An attribute may have taken the key.
    list.push_back(std::move(item));
  }
};

Json XmlPoints(std::string_view text) {
  Json points = Json::array();
  for (std::string_view pair; !(pair = TakeWord(text)).empty();) {
    const size_t comma = std::min(pair.find(','), pair.size());
    points.push_back(
        {{"x", pair.substr(0, comma)}, {"y", pair.substr(std::min(comma + 1, pair.size()))}});
  }
  return points;
}

// The value of a property, or of an item of a list.
Json TakeXmlValue(XmlElement& property) {
  const std::string type = property.Attribute("type");
  if (type == "class") return property.Take("properties", Json::object());
  if (type == "list") return property.Take("items", Json::array());
  std::string text = property.json.contains("value") ? property.Attribute("value") : property.text;
  if ((type == "bool" || type == "int" || type == "float" || type == "object") &&
      text.find_first_of("[{") == std::string::npos) {
    Json typed = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (typed.is_number() || typed.is_boolean()) return typed;
  }
  return text;
}

void AddXmlChild(XmlElement& parent, XmlElement child) {
  const std::string& name = child.name;
  if (Trim(child.text).empty()) child.text.clear();
  if ((parent.name == "template" && (name == "tileset" || name == "object")) ||
      (parent.name == "tile" && name == "objectgroup") || name == "tileoffset" || name == "grid" ||
      name == "properties") {
    parent.json[name] = std::move(child.json);
  } else if (parent.name == "properties") {
    if (name == "property") parent.json[child.Attribute("name")] = TakeXmlValue(child);
  } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
    child.json["type"] = name == "layer" ? "tilelayer" : name;
    parent.Append("layers", std::move(child.json));
  } else if (name == "tileset" || name == "tile" || name == "object" || name == "terrain" ||
             name == "wangset" || name == "wangtile" || name == "chunk" || name == "item") {
    if (name == "chunk") child.json["data"] = std::move(child.text);
    if (name == "item") child.json["value"] = TakeXmlValue(child);
    parent.Append(name + 's', std::move(child.json));
  } else if (name == "wangcolor") {
    parent.Append("colors", std::move(child.json));
  } else if (name == "wangcornercolor" || name == "wangedgecolor") {
    parent.Append(name.substr(4) + 's', std::move(child.json));
  } else if (name == "terraintypes" || name == "wangsets") {
    const char* const key = name == "wangsets" ? "wangsets" : "terrains";
    parent.json[key] = child.Take(key, nullptr);
  } else if (name == "data" && parent.name == "layer") {
    for (const char* key : {"encoding", "compression", "chunks"}) {
      parent.json[key] = child.Take(key, nullptr);
    }
    parent.json["data"] = std::move(child.text);
  } else if (name == "image") {
    parent.json["imagewidth"] = child.Take("width", nullptr);
    parent.json["imageheight"] = child.Take("height", nullptr);
  } else if (name == "polygon" || name == "polyline") {
    parent.json[name] = XmlPoints(child.Attribute("points"));
  } else if (name == "ellipse" || name == "capsule" || name == "point" || name == "text") {
    parent.json[name] = true;
  }
}

// Expat's handlers.
struct XmlReader {
  XML_Parser parser;
  std::vector<XmlElement> open = {};  // The root stays here after its end.

  // `attributes` is names and values by turns, and then null.
  static void Start(void* self, const char* name, const char** attributes) {
    auto& [parser, open] = *static_cast<XmlReader*>(self);
    if (open.size() >= kMaxNesting) XML_StopParser(parser, /*resumable=*/XML_FALSE);
    if (!open.empty() && (open.back().name == "data" || open.back().name == "chunk") &&
        std::string_view(name) == "tile") {
      while (*attributes != nullptr && std::string_view(*attributes) != "gid") attributes += 2;
      open.back().text.append(*attributes != nullptr ? attributes[1] : "0").push_back(',');
      open.emplace_back();  // With no name, since it has nothing more to add.
      // Only white space lies between tiles, and there are millions of them.
      XML_SetCharacterDataHandler(parser, nullptr);
      return;
    }
    XML_SetCharacterDataHandler(parser, Text);
    Json& json = open.emplace_back(XmlElement{name, Json::object()}).json;
    for (; *attributes != nullptr; attributes += 2) json[attributes[0]] = attributes[1];
  }

  static void Text(void* self, const char* text, int size) {
    static_cast<XmlReader*>(self)->open.back().text.append(text, size);
  }

  static void End(void* self, const char* /*name*/) {
    std::vector<XmlElement>& open = static_cast<XmlReader*>(self)->open;
    if (open.size() == 1) return;
    if (!open.back().name.empty()) AddXmlChild(open[open.size() - 2], std::move(open.back()));
    open.pop_back();
  }
};

}  // namespace

absl::StatusOr<nlohmann::json> ParseTiledXml(std::string_view text, std::string_view file) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreate(nullptr), XML_ParserFree);
  XmlReader reader = {parser.get()};
  XML_SetUserData(parser.get(), &reader);
  XML_SetElementHandler(parser.get(), XmlReader::Start, XmlReader::End);
  const std::string_view xml = Content(text);
  if (XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), /*isFinal=*/XML_TRUE) ==
      XML_STATUS_OK) {
    XmlElement& root = reader.open.front();
    root.json["type"] = root.name;
    return std::move(root.json);
  }

  const XML_Error error = XML_GetErrorCode(parser.get());
  const std::string place = absl::StrFormat(
      "%s:%d: ", file,
      LineAt(text, xml.data() - text.data()) - 1 + XML_GetCurrentLineNumber(parser.get()));
  if (error == XML_ERROR_ABORTED) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("%sthe nesting is deeper than the limit of %d", place, kMaxNesting));
  }
  if (error == XML_ERROR_NO_MEMORY) return absl::ResourceExhaustedError(place + "out of memory");
  const bool misencoded = error == XML_ERROR_UNKNOWN_ENCODING ||
                          error == XML_ERROR_INCORRECT_ENCODING ||
                          (error == XML_ERROR_INVALID_TOKEN && !IsUtf8(xml));
  return absl::InvalidArgumentError(
      absl::StrFormat("%sinvalid XML: %s%s", place,
                      error == XML_ERROR_NO_ELEMENTS ? "it ends too soon" : XML_ErrorString(error),
                      misencoded ? "; save the file as UTF-8, and declare no other encoding" : ""));
}

}  // namespace flownav::formats
