// cogspan-numerosity: all of cogspan's commands, for models that may also use the numerosity module.
#include "cli/command_line.hpp"
#include "numerosity.hpp"
#include "standard/catalogue.hpp"

int main(int argc, char** argv) {
    cogspan::Catalogue catalogue = cogspan::standard_catalogue();
    catalogue.push_back(&numerosity_module());
    return cogspan::run_command_line(argc, argv, catalogue);
}
