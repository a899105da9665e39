#include "cli/command_line.hpp"
#include "standard/catalogue.hpp"

int main(int argc, char** argv) {
    return cogspan::run_command_line(argc, argv, cogspan::standard_catalogue());
}
