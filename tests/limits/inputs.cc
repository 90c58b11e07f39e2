#include "tests/limits/inputs.h"

#include <zlib.h>

#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "flownav/flownav.h"
#include "nav/state/envelope.h"
#include "nav/state/writer.h"

namespace flownav::test {
namespace {

using enum InputKind;

// A list of a million items is parsed before it can be counted, but no item is acted on.
constexpr Cap kMillionItems = {192, 30};

std::string Repeated(std::string_view text, size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string ListOf(const std::string& item, size_t count) {
  return "[" + Repeated(item + ",", count - 1) + item + "]";
}

std::string NestedLists(size_t depth) { return Repeated("[", depth) + Repeated("]", depth); }

std::string Tmx(int side, const std::string& body, const char* infinite = "0") {
  return absl::StrCat("<map tilewidth='8' tileheight='8' width='", side, "' height='", side,
                      "' infinite='", infinite, "'>", body, "</map>");
}

std::string Tmj(int side, const std::string& layers) {
  return absl::StrCat(R"({"type":"map","tilewidth":8,"tileheight":8,"width":)", side,
                      R"(,"height":)", side, R"(,"layers":)", layers, "}");
}

std::string Ldtk(int side, const std::string& layers) {
  return absl::StrCat(R"({"defaultGridSize":1,"levels":[{"pxWid":)", side, R"(,"pxHei":)", side,
                      R"(,"layerInstances":)", layers, "}]}");
}

// A zstd frame, in base64, of blocks that each repeat one zero for 128 KiB.
std::string PackedZeros(size_t bytes) {
  const std::string header("\x28\xb5\x2f\xfd\x00\x38", 6);
  const std::string block("\x02\x00\x10\x00", 4);
  const std::string last_block("\x03\x00\x10\x00", 4);
  return absl::Base64Escape(header + Repeated(block, (bytes >> 17) - 1) + last_block);
}

std::string TmxLayerOfZeros(size_t bytes) {
  return "<layer><data encoding='base64' compression='zstd'>" + PackedZeros(bytes) +
         "</data></layer>";
}

std::string TmjLayerOfZeros(size_t bytes) {
  return R"({"encoding":"base64","compression":"zstd","data":")" + PackedZeros(bytes) + "\"}";
}

std::string BigEndian(uint32_t value) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<char>(value >> shift));
  return bytes;
}

std::string PngChunk(const std::string& chunk) {
  return BigEndian(chunk.size() - 4) + chunk +
         BigEndian(crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()));
}

// Interlaced, with four channels. It stops where the pixels would start.
std::string Png(int side, char bits) {
  return "\x89PNG\r\n\x1a\n" +
         PngChunk("IHDR" + BigEndian(side) + BigEndian(side) + std::string{bits, 6, 0, 0, 1}) +
         PngChunk("IDAT");
}

std::string SceneOf(int obstacles) {
  std::string text;
  for (int i = 0; i < obstacles; ++i) {
    absl::StrAppend(&text, i == 0 ? "{\"" : ",\"", i,
                    R"(":{"components":{"MeshPrimitive":{},"Obstacle":{}}})");
  }
  return text + "}";
}

// The save of an empty world, but for one section.
std::string SaveWith(std::string_view tag, const std::function<void(internal::Writer&)>& write) {
  const std::string save = NavigationManager::Create({.width = 8, .height = 8})->Save();
  internal::Envelope envelope = internal::Unseal(save).value();
  internal::Writer out;
  write(out);
  for (internal::SaveSection& section : envelope.sections) {
    if (section.tag == tag) section.bytes = out.bytes();
  }
  return internal::Seal(envelope);
}

std::string SaveOfSide(int side) {
  return SaveWith("GRID", [&](internal::Writer& out) { out.Put(GridGeometry{side, side}); });
}

std::string SaveOfObstacles(int count) {
  return SaveWith("OBST", [&](internal::Writer& out) { out.Count(count); });
}

std::string SaveOfAgents(int count) {
  return SaveWith("CRWD", [&](internal::Writer& out) {
    internal::CrowdState crowd;
    crowd.agents.resize(count);
    out.Put(crowd);
  });
}

std::string FirstSaveOfAgents(int count) {
  const std::string save = SaveWith("CRWD", [&](internal::Writer& out) {
    out.Count(7);          // The members of the section's one record,
    out.Put(uint64_t{0});  // and the tick.
    out.Count(count);
  });
  return internal::Seal({1, internal::Unseal(save)->sections});
}

std::string SaveOfDuties(int count) {
  return SaveWith("CRWD", [&](internal::Writer& out) {
    out.Put(internal::CrowdState{});
    out.Put(internal::OrderState{std::vector<internal::Duty>(count), {}, {}});
  });
}

std::string SaveOfNestedShape(int depth) {
  Shape shape = Circle{1};
  while (depth-- > 0) shape = Compound{{{shape}}};
  return SaveWith("OBST", [&](internal::Writer& out) {
    out.Count(1);
    out.Put(uint32_t{0});  // The slot's generation,
    out.Put(true);         // and that it is in use.
    out.Put(Obstacle{.shape = shape});
  });
}

std::vector<Oversized> PastTheSide() {
  constexpr int kSide = kMaxGridSide + 1;
  const std::string error = "16384";
  return {{"MovingAi", kMap, [] { return "type octile\nheight 16385\nwidth 16385\nmap\n"; }, error},
          {"Tmx", kMap, [] { return Tmx(kSide, ""); }, error},
          {"InfiniteTmx", kMap,
           [] {
             return Tmx(1,
                        "<layer><data encoding='csv'><chunk width='1' height='1'>1</chunk>"
                        "<chunk x='16384' y='16384' width='1' height='1'>1</chunk></data></layer>",
                        "1");
           },
           error},
          {"Tmj", kMap, [] { return Tmj(kSide, "[]"); }, error},
          {"Ldtk", kMap, [] { return Ldtk(kSide, "[]"); }, error},
          {"WideCsv", kMap, [] { return Repeated("0,", 1'000'000); }, error},
          {"TallCsv", kMap, [] { return Repeated("0,1\n", 1'000'000); }, error},
          {"Png", kMap, [] { return Png(kSide, 8); }, error},
          {"Save", kSave, [] { return SaveOfSide(kSide); }, error},
          {"Command", kCommand, [] { return R"({"op":"create","width":16385,"height":16385})"; },
           error}};
}

std::vector<Oversized> PastTheProfiles() {
  const std::string error = "255";
  return {{"Block", kCommand, [] { return R"({"op":"block","cell":[0,0],"profile":256})"; }, error},
          {"MapRules", kCommand,
           [] { return R"({"op":"load_map","path":"a.csv","profiles":{"256":{}}})"; }, error}};
}

std::vector<Oversized> PastTheObstacles() {
  constexpr int kCount = kMaxObstacles + 1;
  const std::string error = "more obstacles than the limit of 1000000";
  return {
      {"Tmx", kMap,
       [] { return Tmx(8, "<objectgroup>" + Repeated("<object/>", kCount) + "</objectgroup>"); },
       error, kMillionItems},
      {"Tmj", kMap,
       [] { return Tmj(8, R"([{"type":"objectgroup","objects":)" + ListOf("{}", kCount) + "}]"); },
       error, kMillionItems},
      {"Ldtk", kMap,
       [] {
         return Ldtk(8, R"([{"__gridSize":1,"entityInstances":)" + ListOf("{}", kCount) + "}]");
       },
       error, kMillionItems},
      // Only reading an entity shows whether it is an obstacle.
      {"Scene", kScene, [] { return SceneOf(kCount); }, error, {640, 120}},
      {"Save", kSave, [] { return SaveOfObstacles(kCount); }, "at most 1000000"}};
}

std::vector<Oversized> PastTheAgents() {
  constexpr int kCount = kMaxAgents + 1;
  return {
      {"Save", kSave, [] { return SaveOfAgents(kCount); }, "at most 1000000", kMillionItems},
      {"FirstSave", kSave, [] { return FirstSaveOfAgents(kCount); }, "at most 1000000"},
      {"SavedDuties", kSave, [] { return SaveOfDuties(kCount); }, "at most 1000000", kMillionItems},
      {"Command", kCommand,
       [] {
         return R"({"op":"add_agents","radius":1,"speed":1,"positions":)" +
                ListOf("[1,1]", kCount) + "}";
       },
       "limit of 1000000 agents", kMillionItems}};
}

std::vector<Oversized> PastTheBytes() {
  const std::string error = "limit of 1 GiB";
  return {{"Map", kMap, nullptr, error},
          {"Scene", kScene, nullptr, error},
          {"Save", kSave, nullptr, error},
          {"Tmx", kMap,
           [] { return Tmx(kMaxGridSide, Repeated(TmxLayerOfZeros(kMaxFileBytes), 2)); }, error},
          {"Tmj", kMap, [] { return Tmj(kMaxGridSide, ListOf(TmjLayerOfZeros(kMaxFileBytes), 2)); },
           error},
          {"LayerThatClaimsLess", kMap, [] { return Tmx(8, TmxLayerOfZeros(64 * kMaxFileBytes)); },
           "but the map is 8x8"},
          {"Png", kMap, [] { return Png(kMaxGridSide, 16); }, error},
          // The part within the limit is held, in a string that grows by doubling.
          {"Command",
           kCommand,
           [] { return "{}" + std::string(kMaxCommandBytes - 1, ' '); },
           "limit of 64 MiB",
           {200, 2}}};
}

std::vector<Oversized> PastTheNesting() {
  constexpr int kDeep = 100'000;  // Enough to overflow the stack of a reader that recursed.
  const std::string error = "limit of 64";
  return {{"Tmx", kMap,
           [] { return Tmx(8, Repeated("<group>", kDeep) + Repeated("</group>", kDeep)); }, error},
          {"Tmj", kMap, [] { return Tmj(8, NestedLists(kDeep)); }, error},
          {"Ldtk", kMap, [] { return Ldtk(8, NestedLists(kDeep)); }, error},
          {"Scene", kScene, [] { return "{\"a\":" + NestedLists(kMaxNesting) + "}"; }, error},
          {"Save", kSave, [] { return SaveOfNestedShape(kMaxNesting + 1); }, error},
          {"Command", kCommand, [] { return NestedLists(kDeep); }, error}};
}

}  // namespace

std::vector<Oversized> OversizedInputs() {
  std::vector<Oversized> all;
  for (auto [limit, inputs] : {std::pair("Side", PastTheSide()),
                               {"Profiles", PastTheProfiles()},
                               {"Obstacles", PastTheObstacles()},
                               {"Agents", PastTheAgents()},
                               {"Bytes", PastTheBytes()},
                               {"Nesting", PastTheNesting()}}) {
    for (Oversized& input : inputs) {
      input.name = absl::StrCat(limit, "Of", input.name);
      all.push_back(std::move(input));
    }
  }
  return all;
}

}  // namespace flownav::test
