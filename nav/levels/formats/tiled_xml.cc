#include "nav/levels/formats/tiled_xml.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "flownav/limits.h"
#include "nav/levels/formats/format.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

// Takes `<tile gid="7"/>` or `<tile/>` off `text`, and returns its id. Empty for anything else.
std::string_view TakeTileElement(std::string_view& text) {
  constexpr std::string_view kStart = "<tile";
  constexpr std::string_view kId = " gid=\"";
  if (!text.starts_with(kStart)) return {};
  std::string_view rest = text.substr(kStart.size());
  std::string_view id = "0";
  if (rest.starts_with(kId)) {
    rest.remove_prefix(kId.size());
    id = rest.substr(0, rest.find_first_not_of("0123456789"));
    rest.remove_prefix(id.size());
    if (id.empty() || !rest.starts_with('"')) return {};
    rest.remove_prefix(1);
  }
  if (rest.starts_with(' ')) rest.remove_prefix(1);
  if (!rest.starts_with("/>")) return {};
  text = rest.substr(2);
  return id;
}

// An element for each tile would cost a hundred bytes in the parser's tree. So those that open a
// <data> or a <chunk> are first written over with their ids. All lines stay where they were.
void FlattenTileElements(std::string& text) {
  for (size_t at = 0; (at = text.find('<', at)) != std::string::npos;) {
    std::string_view rest = std::string_view(text).substr(++at);
    if (!rest.starts_with("data>") && !rest.starts_with("chunk ")) continue;
    at = text.find('>', at);
    if (at == std::string::npos) return;
    for (++at; (at = text.find_first_not_of(" \t\r\n", at)) != std::string::npos;) {
      rest = std::string_view(text).substr(at);
      const std::string_view id = TakeTileElement(rest);
      if (id.empty()) break;
      char* const end = text.data() + (text.size() - rest.size());
      std::fill(std::copy(id.begin(), id.end(), &text[at]), end, ' ');
      at = text.size() - rest.size();
    }
  }
}

class XmlConverter {
 public:
  using Json = nlohmann::json;

  XmlConverter(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  absl::StatusOr<JsonTree> Convert(pugi::xml_node root) {
    JsonTree tree;
    Element(tree.root(), root, 1)["type"] = root.name();
    if (!status_.ok()) return status_;
    return tree;
  }

 private:
  void Fail(pugi::xml_node where, absl::StatusCode code, const std::string& cause) {
    if (!status_.ok()) return;
    status_ =
        absl::Status(code, Format("%s:%d: %s", file_, LineAt(text_, where.offset_debug()), cause));
  }

  bool TooDeep(pugi::xml_node element, int depth) {
    if (depth <= kMaxNesting) return false;
    Fail(element, absl::StatusCode::kResourceExhausted,
         Format("the nesting is deeper than the limit of %d", kMaxNesting));
    return true;
  }

  std::string Checked(pugi::xml_node where, const char* text) {
    if (!IsUtf8(text)) {
      Fail(where, absl::StatusCode::kInvalidArgument,
           Format("%s is not UTF-8; save the file as UTF-8", Quote(text)));
    }
    return text;
  }

  // This and those like it write over `slot`, so that all that they make is in the tree.
  Json& Attributes(Json& slot, pugi::xml_node element) {
    Graft(slot, Json::object());
    for (const pugi::xml_attribute attribute : element.attributes()) {
      slot[attribute.name()] = Checked(element, attribute.value());
    }
    return slot;
  }

  // A new slot at the end of a list. An attribute may have taken the key.
  static Json& Append(Json& object, const std::string& key) {
    Json& list = object[key];
    if (!list.is_array()) Graft(list, Json::array());
    return list.emplace_back();
  }

  Json& Element(Json& slot, pugi::xml_node element, int depth) {
    Attributes(slot, element);
    if (TooDeep(element, depth)) return slot;
    for (const pugi::xml_node child : element.children()) {
      AddChild(slot, element.name(), child, depth + 1);
    }
    return slot;
  }

  void AddChild(Json& object, std::string_view parent, pugi::xml_node child, int depth) {
    const std::string name = child.name();
    if ((parent == "template" && (name == "tileset" || name == "object")) ||
        (parent == "tile" && name == "objectgroup") || name == "tileoffset" || name == "grid") {
      Element(object[name], child, depth);
    } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" ||
               name == "group") {
      Element(Append(object, "layers"), child, depth)["type"] =
          name == "layer" ? "tilelayer" : name;
    } else if (name == "tileset" || name == "tile" || name == "object" || name == "terrain" ||
               name == "wangset" || name == "wangtile") {
      Element(Append(object, name + 's'), child, depth);
    } else if (name == "wangcolor") {
      Element(Append(object, "colors"), child, depth);
    } else if (name == "terraintypes" || name == "wangsets") {
      const char* const key = name == "wangsets" ? "wangsets" : "terrains";
      JsonTree wrapper;
      object[key].swap(Element(wrapper.root(), child, depth)[key]);
    } else if (name == "properties") {
      PropertyValues(object[name], child, depth);
    } else if (name == "data" && parent == "layer") {
      object["encoding"] = child.attribute("encoding").value();
      object["compression"] = child.attribute("compression").value();
      AddTileData(object, child);
    } else if (name == "image") {
      if (const auto width = child.attribute("width")) object["imagewidth"] = width.value();
      if (const auto height = child.attribute("height")) object["imageheight"] = height.value();
    } else if (name == "polygon" || name == "polyline") {
      Points(object[name], child.attribute("points").value());
    } else if (name == "ellipse" || name == "capsule" || name == "point" || name == "text") {
      object[name] = true;
    }
  }

  void AddTileData(Json& layer, pugi::xml_node data) {
    layer["data"] = TileText(data);
    for (const pugi::xml_node child : data.children("chunk")) {
      Attributes(Append(layer, "chunks"), child)["data"] = TileText(child);
    }
  }

  static std::string TileText(pugi::xml_node data) {
    std::string text;
    for (const pugi::xml_node child : data.children()) {
      if (std::string_view(child.name()) == "tile") {
        text.append(" ").append(child.attribute("gid").as_string("0")).append(" ");
      } else {
        text.append(child.value());
      }
    }
    return text;
  }

  static void Points(Json& slot, std::string_view text) {
    Graft(slot, Json::array());
    for (std::string_view pair; !(pair = TakeWord(text)).empty();) {
      const size_t comma = std::min(pair.find(','), pair.size());
      Json& point = slot.emplace_back(Json::object());
      point["x"] = std::string(pair.substr(0, comma));
      point["y"] = std::string(pair.substr(std::min(comma + 1, pair.size())));
    }
  }

  void PropertyValues(Json& slot, pugi::xml_node properties, int depth) {
    Graft(slot, Json::object());
    for (const pugi::xml_node property : properties.children("property")) {
      PropertyValue(slot[Checked(property, property.attribute("name").value())], property,
                    depth + 1);
    }
  }

  void PropertyValue(Json& slot, pugi::xml_node property, int depth) {
    if (TooDeep(property, depth)) return;
    const std::string_view type = property.attribute("type").value();
    if (type == "class") return PropertyValues(slot, property.child("properties"), depth + 1);
    if (type == "list") {
      Graft(slot, Json::array());
      for (const pugi::xml_node item : property.children("item")) {
        PropertyValue(Attributes(slot.emplace_back(), item)["value"], item, depth + 1);
      }
      return;
    }
    const std::string text =
        Checked(property, property.attribute("value").as_string(property.child_value()));
    Json typed;
    if ((type == "bool" || type == "int" || type == "float" || type == "object") &&
        text.find_first_of("[{") == std::string::npos) {
      typed = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    }
    Graft(slot, typed.is_number() || typed.is_boolean() ? std::move(typed) : Json(text));
  }

  std::string_view text_;
  const std::string& file_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<JsonTree> ParseTiledXml(std::string text, const std::string& file) {
  FlattenTileElements(text);
  // Not in place, which would write over the line ends that errors count.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (parsed.status == pugi::status_out_of_memory) {
    return absl::ResourceExhaustedError(file + ": there is no memory to parse it");
  }
  if (!parsed) {
    return absl::InvalidArgumentError(Format("%s:%d: invalid XML: %s", file,
                                             LineAt(text, parsed.offset),
                                             absl::AsciiStrToLower(parsed.description())));
  }
  return XmlConverter(text, file).Convert(document.document_element());
}

}  // namespace flownav::formats
