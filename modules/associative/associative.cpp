#include "associative/associative.hpp"

#include "associative/bayesian.hpp"
#include "associative/hebbian.hpp"
#include "kernel/simulation.hpp"

namespace cogspan {
namespace {

std::unique_ptr<Module> create_rule(Simulation& simulation) {
    const std::string& rule = simulation.parameters().text(":association");
    if (rule == "hebbian") return std::make_unique<HebbianRule>(simulation);
    if (rule == "bayesian") return std::make_unique<BayesianRule>(simulation);
    return nullptr;
}

std::vector<ParameterDeclaration> learning_parameters() {
    std::vector<ParameterDeclaration> parameters;
    for (const ParameterDeclaration& parameter : HebbianRule::parameters())
        parameters.push_back(needs(":association=hebbian", parameter));
    parameters.push_back(
        needs(":association=bayesian",
              number_parameter(":al-prior-weight", "1", {1e-6, 1e12},
                               "How many production firings the prior strength counts for; ACT-R 4's :al")));
    return parameters;
}

} // namespace

const ModuleDeclaration& associative_module() {
    static const ModuleDeclaration declaration{
        .name = "associative",
        .parameters = learning_parameters(),
        .choices = {{":association", "hebbian"}, {":association", "bayesian"}},
        .create = create_rule,
        .adjustable = true,
    };
    return declaration;
}

} // namespace cogspan
