#pragma once

#include <map>
#include <string>
#include <string_view>

// Any word on screen that is a term explains itself when it is pointed at.
namespace fairground::ui::terms {

// Single words, in lower case.
using Glossary = std::map<std::string, std::string, std::less<>>;

void use(Glossary glossary);
const Glossary& glossary();

// For text that is drawn: this word is under the pointer.
void pointAt(std::string_view word);

// At the end of a frame. Returns whether a tooltip is still to come.
bool showTip();

}  // namespace fairground::ui::terms
