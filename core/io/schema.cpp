#include "core/io/scenario_writer.h"
#include "core/model/text.h"
#include "core/yaml/field_writer.h"

namespace fairground {
namespace {

Tree textList(std::string_view words) {
  Tree list;
  for (const std::string_view word : split(words, ' ')) list.push(Tree::ofText(word));
  return list;
}

Tree typed(std::string_view types) {
  Tree schema;
  schema.set("type", types.contains(' ') ? textList(types) : Tree::ofText(types));
  return schema;
}

Tree with(Tree schema, std::string_view key, Tree value) {
  schema.set(key, std::move(value));
  return schema;
}

template <class T>
Tree schemaOf(const FieldSpec& spec = {});

class SchemaWriter {
 public:
  template <class Member, class Owner>
  void operator()(std::string_view key, Member Owner::* /*member*/, const FieldSpec& spec = {}) {
    describe(key, schemaOf<Member>(spec), spec.about);
    if (spec.required) required_.push(Tree::ofText(key));
  }

  void custom(std::string_view key, std::string_view about) {
    if (key == "policy") return describe(key, typed("string object"), about);
    Tree entry = typed("object");
    entry.set("required", textList(key == "manifests" ? "kind" : "at policy"));
    describe(key, with(typed("array"), "items", std::move(entry)), about);
  }

  void describe(std::string_view key, Tree schema, std::string_view about) {
    if (!about.empty()) schema.set("description", Tree::ofText(about));
    properties_.set(key, std::move(schema));
  }

  void require(std::string_view key) { required_.push(Tree::ofText(key)); }

  Tree finish(Tree schema) {
    schema.set("type", Tree::ofText("object"));
    if (!required_.children.empty()) schema.set("required", std::move(required_));
    schema.set("additionalProperties", Tree::ofFlag(false));
    schema.set("properties", std::move(properties_));
    return schema;
  }

 private:
  Tree properties_;
  Tree required_;
};

template <class T>
Tree schemaOf(const FieldSpec& spec) {
  if constexpr (std::is_same_v<T, std::string>) {
    return spec.oneOf.empty() ? typed("string") : with({}, "enum", textList(spec.oneOf));
  } else if constexpr (std::is_same_v<T, bool>) {
    return typed("boolean");
  } else if constexpr (std::is_integral_v<T>) {
    return spec.least < 0 ? typed("integer") : with(typed("integer"), "minimum", Tree::ofInteger(spec.least));
  } else if constexpr (std::is_same_v<T, Time>) {
    return typed("string number");
  } else if constexpr (std::is_same_v<T, Timestamp>) {
    return typed("string");
  } else if constexpr (std::is_same_v<T, Resources>) {
    return with(typed("object string"), "additionalProperties", typed("string number"));
  } else if constexpr (std::is_same_v<T, Labels>) {
    return with(typed("object"), "additionalProperties", typed("string number boolean"));
  } else if constexpr (isOptional<T>) {
    return schemaOf<typename T::value_type>(spec);
  } else if constexpr (isVector<T>) {
    return with(typed(std::is_same_v<T, Names> ? "array string" : "array"), "items",
                schemaOf<typename T::value_type>());
  } else if constexpr (HasCompactForm<T>) {
    SchemaWriter writer;
    Compact<T>::fields(writer);
    return writer.finish({});
  } else {
    return typed("object");
  }
}

}  // namespace

Tree scenarioSchema() {
  Tree schema;
  schema.set("$schema", Tree::ofText("http://json-schema.org/draft-07/schema#"));
  schema.set("title", Tree::ofText("Fairground scenario"));
  SchemaWriter writer;
  writer.describe("$schema", typed("string"), "For editors.");
  writer.describe("fairground", with({}, "const", Tree::ofInteger(scenarioFormat)), "The version of this format.");
  writer.require("fairground");
  Compact<Scenario>::fields(writer);
  return writer.finish(std::move(schema));
}

}  // namespace fairground
