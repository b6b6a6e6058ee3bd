#pragma once

#include <boost/property_tree/ptree.hpp>

namespace fairground {

using Xml = boost::property_tree::ptree;

// XML has no way to write a control character, so those of attributes are spelt out.
Xml& addElement(Xml& parent, const std::string& name,
                std::initializer_list<std::pair<std::string, std::string>> attributes, const std::string& text = "");
void setAttribute(Xml& element, const std::string& key, std::string_view value);
std::string toXml(const Xml& document);

}  // namespace fairground
