// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds a device in the output of `clinfo --json`.

#include "LLVMSPIRVDevice.h"
#include "LLVMSPIRVTranslator.h"

#include "Support/Diagnostics.h"

#include "llvm/Support/JSON.h"

using namespace spirv;
using SPIRV::DeviceInfo;

/// LLVM's parser recurses, and clinfo nests less than a quarter as deep.
constexpr unsigned MaxJsonDepth = 64;

static bool nestsTooDeep(StringRef Json) {
  unsigned Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size() && Depth <= MaxJsonDepth; ++I) {
    if (Json[I] == '"')
      InString = !InString;
    else if (InString)
      I += Json[I] == '\\';
    else if (Json[I] == '[' || Json[I] == '{')
      ++Depth;
    else if ((Json[I] == ']' || Json[I] == '}') && Depth)
      --Depth;
  }
  return Depth > MaxJsonDepth;
}

/// The objects in the list that \p Parent has as \p Key.
static SmallVector<const json::Object *> listObjects(const json::Object *Parent,
                                                     StringRef Key) {
  SmallVector<const json::Object *> Objects;
  if (const json::Array *List = Parent ? Parent->getArray(Key) : nullptr)
    for (const json::Value &Item : *List)
      if (const json::Object *Object = Item.getAsObject())
        Objects.push_back(Object);
  return Objects;
}

/// A query's result as DeviceInfo holds it. A set of bits has a "raw" member,
/// and a list of names with versions has a member for each name.
static std::optional<std::string> spellResult(const json::Value &Result) {
  if (std::optional<StringRef> Text = Result.getAsString())
    return Text->str();
  if (std::optional<bool> Truth = Result.getAsBoolean())
    return *Truth ? "1" : "0";
  const json::Object *Members = Result.getAsObject();
  if (auto Number =
          Members ? Members->getInteger("raw") : Result.getAsInteger())
    return std::to_string(*Number);
  if (!Members)
    return std::nullopt;
  std::string Names;
  for (const auto &Member : *Members)
    Names += Member.first.str() + " ";
  return Names;
}

Expected<DeviceInfo> SPIRV::parseClinfo(StringRef Json) {
  std::string Text = decodeText(Json);
  if (nestsTooDeep(Text))
    return makeError(ErrorKind::InvalidOption,
                     "the device's description nests more than " +
                         Twine(MaxJsonDepth) + " deep");
  Expected<json::Value> Root = json::parse(Text);
  if (!Root)
    return makeError(
        ErrorKind::InvalidOption,
        "the device's description is not what 'clinfo --json' prints: " +
            toString(Root.takeError()));
  SmallVector<const json::Object *> Devices;
  DeviceInfo Info;
  // The two lists are in the same order.
  auto Platforms = listObjects(Root->getAsObject(), "platforms");
  for (auto [Index, Platform] :
       enumerate(listObjects(Root->getAsObject(), "devices"))) {
    auto Online = listObjects(Platform, "online");
    Devices.append(Online);
    if (!Online.empty() && Index < Platforms.size())
      Info["CL_PLATFORM_NAME"] =
          Platforms[Index]->getString("CL_PLATFORM_NAME").value_or("").str();
  }
  if (Devices.size() != 1)
    return makeError(
        ErrorKind::InvalidOption,
        "the description has " + Twine(Devices.size()) +
            " devices, and needs one: choose it as in 'clinfo --json -d 0:0'");
  for (const auto &[Query, Result] : *Devices.front())
    if (std::optional<std::string> Spelled = spellResult(Result))
      Info[Query.str()] = std::move(*Spelled);
  return Info;
}
