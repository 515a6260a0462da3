#include <dice/report.hpp>

#include <iostream>

int main() {
    dice::report::Report report;
    report.add({"d6"}, dice::distribution(dice::parse("d6")));
    report.writeText(std::cout);
}
