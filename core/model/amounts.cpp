#include "core/model/amounts.h"

namespace fairground {

void Amounts::DeleteRare::operator()(std::vector<double>* rare) const { delete rare; }

double Amounts::rare(ResourceId resource) const {
  return rare_ && resource - inlineCount < rare_->size() ? (*rare_)[resource - inlineCount] : 0;
}

double& Amounts::rareAt(ResourceId resource) {
  if (!rare_) rare_.reset(new std::vector<double>);
  if (resource - inlineCount >= rare_->size()) rare_->resize(resource - inlineCount + 1);
  return (*rare_)[resource - inlineCount];
}

void Amounts::copyRare(const Amounts& other) { rare_.reset(other.rare_ ? new std::vector(*other.rare_) : nullptr); }

void Amounts::addRare(const Amounts& other, double sign) {
  for (auto i = static_cast<ResourceId>(other.rare_->size()); i-- > 0;)
    rareAt(inlineCount + i) += sign * (*other.rare_)[i];
}

}  // namespace fairground
