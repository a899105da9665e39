#include "lab/search/sobol.hpp"

#include <boost/random/sobol.hpp>

namespace cogspan {

std::vector<double> sobol_point(std::size_t dimensions, std::uint64_t index) {
    boost::random::sobol engine(dimensions);
    engine.seed(index);
    std::vector<double> coordinates(engine.dimension());
    for (double& coordinate : coordinates) coordinate = static_cast<double>(engine()) * 0x1p-64;
    return coordinates;
}

} // namespace cogspan
