#pragma once

#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "core/model/text.h"

namespace fairground {

using Xml = boost::property_tree::ptree;

// XML has no way to write a control character, so those are spelt out.
inline Xml& addElement(Xml& parent, const std::string& name,
                       std::initializer_list<std::pair<std::string, std::string>> attributes,
                       const std::string& text = "") {
  Xml& element = parent.add_child(name, Xml(text));
  for (const auto& [key, value] : attributes) element.put_child("<xmlattr>." + key, Xml(printable(value)));
  return element;
}

inline std::string toXml(const Xml& document) {
  std::ostringstream text;
  boost::property_tree::write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 1));
  return text.str();
}

}  // namespace fairground
