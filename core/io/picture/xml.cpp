#include "core/io/picture/xml.h"

#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "core/model/text.h"

namespace fairground {

Xml& addElement(Xml& parent, const std::string& name,
                std::initializer_list<std::pair<std::string, std::string>> attributes, const std::string& text) {
  Xml& element = parent.add_child(name, Xml(text));
  for (const auto& [key, value] : attributes) setAttribute(element, key, value);
  return element;
}

void setAttribute(Xml& element, const std::string& key, std::string_view value) {
  element.put_child("<xmlattr>." + key, Xml(printable(value)));
}

std::string toXml(const Xml& document) {
  std::ostringstream text;
  boost::property_tree::write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 1));
  return text.str();
}

}  // namespace fairground
