#include "twin.hpp"

#include "input/curve_table.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace {

using namespace std::string_literals;

dice::Distribution curveOf(const std::string& bytes) {
    std::istringstream in(bytes);
    return dice::readCurve(in);
}

std::string complaintAbout(const std::string& bytes) {
    try {
        curveOf(bytes);
    } catch (const dice::Error& error) {
        return error.what();
    }
    return "";
}

std::string asUtf16(const std::string& text, bool isBigEndian) {
    std::string bytes = isBigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char character : text) {
        bytes += isBigEndian ? std::string{'\0', character} : std::string{character, '\0'};
    }
    return bytes;
}

TEST(ReadCurve, TakesWhatSpreadsheetsSave) {
    const std::vector<std::string> files{
        "-1,1\n2,3\n3,4",
        "value,weight\n-1,1\n2,3\n3,4\n",
        "\xEF\xBB\xBFvalue,weight\r\n3,4\r\n-1,1\r\n2,3\r\n7,0\r\n",
        "Sword damage, 2nd draft\nRolls,8\n\nvalue,count\n,\n-1,1\n\n2,3\n3,4\nTotal,8\nMade on Monday\n",
        "Wert;Anteil\n-1;12,5 %\n2;37,5 %\n3;50 %\n;100 %\n",
        "sep=;\n-1;0,125\n2;0,375\n3;0,5\n",
        "-1\t1\n2\t3\n3\t4\n",
        "-1   1\n 2   3\n 3   4\n",
        "| value | weight |\n|---|---|\n| -1 | 1 |\n| 2 | 3 |\n| 3 | 4 |\n",
        "\"value\",\"weight\"\n\"-1\",\"0,125\"\n\"2\",\"0,375\"\n\"3\",\"0,5\"\n",
        "weight,value\n1,-1\n3,2\n4,3\n",
        ",value,weight\n0,-1,1\n1,2,3\n2,3,4\n",
        ",,\n,Roll,Chance,Note\n,−1,1/8,\"a miss,\nor \"\"worse\"\"\"\n,+2,3/8,\n,3.0,1/2,best\n",
        "roll,count,percent,cumulative\n-1,1,12.5%,12.5%\n2,3,37.5%,50%\n3,4,50%,100%\n",
        "(1),1.25e-1\n2,3.75E-1\n3,5e-1\n",
        "-1,\"1,000\"\n2,\"3,000\"\n3,\"4,000\"\n",
        "-1;500 000\n2;1 500 000\n3;2 000 000\n",
        "-1;500.000\n2;1.500.000\n3;2.000.000\n",
        "# my curve\n-1,1\n# was 2,9\n2,3\n3,4\n",
        "\"output 1\",2.125,1.27,-1,3\n#,%\n-1,12.5\n2,37.5\n3,50\n\n",
        "value,d6 (at least)\n-1,1\n2,0.875\n3,0.5\n",
        "value,d6 (at most)\n-1,0.125\n2,0.5\n3,1\n",
        "Roll,≥\n-1,100%\n2,87.5%\n3,50%\n",
        "Encounter size,Rolls\n-1,1\n2,3\n3,4\n",
        "Country,Rolls\n-1,1\n2,3\n3,4\n",
        "RollCount,Face\n1,-1\n3,2\n4,3\n",
        "value,at least one\n-1,0.125\n2,0.375\n3,0.5\n",
        "value,at least one (at most)\n-1,0.125\n2,0.5\n3,1\n",
        "value,at_most\n-1,12.5\n2,50\n3,100\n4,99.99999999999\n",
        asUtf16("value\tweight\r\n-1\t1\r\n2\t3\r\n3\t4\r\n", false),
        asUtf16("-1,1\n2,3\n3,4\n", true)};
    for (const std::string& file : files) {
        ASSERT_EQ(complaintAbout(file), "") << file;
        EXPECT_EQ(curveOf(file), twin::oddsOf("d{-1:1,2:3,3:4}")) << file;
    }
}

TEST(ReadCurve, ACountOfThingsMayBeTheValue) {
    EXPECT_EQ(curveOf("Monster count,Rolls\n1,5\n2,9\n3,2\n"), twin::oddsOf("d{1:5,2:9,3:2}"));
}

TEST(ReadCurve, KeepsEveryDigit) {
    const dice::Distribution curve = curveOf("\"1,000\",1e-400\n2000,123456789012345678901234567890e-400\n");
    EXPECT_EQ(curve.getWeight(1000), 1);
    EXPECT_EQ(curve.getWeight(2000), mpz_class("123456789012345678901234567890"));
}

TEST(ReadCurve, NamesTheRowAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "no row has both"},
        {"value,weight\n", "no row has both"},
        {"1\n2\n3\n", "no row has both"},
        {"1,0\n2,0\n", "every weight is 0"},
        {"1,5\n\n2,-1\n", "row 3: the weight `-1` is negative"},
        {"1,5\n2,lots\n3,1\n", "row 2: the weight `lots` is not a number"},
        {"1,lots\n2,5\n3,1\n", "row 1: the weight `lots`"},
        {"1,5\n2,5\n3,#REF!\n", "row 3: the weight `#REF!`"},
        {"value,weight\none,5\n2,5\n3,1\n", "row 2: the value `one`"},
        {"Damage,Chance\nmiss,40%\n4,30%\n5,30%\n", "row 2: the value `miss`"},
        {"miss,40%\n4,30%\n5,30%\n", "row 1: the value `miss`"},
        {"Damage,Count\nmiss,4\nn/a,2\n4,3\n5,3\n", "row 2: the value `miss`"},
        {"Roll,1,2,3\nChance,20,30,50\n", "row 1: the table runs across"},
        {"roll,min,max,mean,sd\n2d4,2,8,5,1.58\n", "row 1: this is a summary"},
        {"1,100%\n2,75%\n3,25%\n", "row 1: 100% for one value"},
        {"1-2,5\n3,5\n4,1\n", "row 1: the value `1-2`"},
        {"1,5\n2,5\n3+,1\n", "row 3: the value `3+`"},
        {"1,5\n2,\n3,1\n", "row 2: the weight is missing"},
        {"1,5\n2.5,1\n", "row 2: the value `2.5` is not a whole number"},
        {"1,5\n99999999999999999999,1\n", "row 2: the value `99999999999999999999` is too far"},
        {"1,5\n2,1\n1,3\n", "row 3: the value `1` is in row 1 too"},
        {"1,50%\n2,0.5\n", "row 2: the weight `0.5` has no %"},
        {"1;500\n2;1.250\n", "row 2: the weight `1.250` may be a decimal"},
        {"value,weight\n1,12,5\n2,50\n3,25\n4,25\n", "row 2: there are more numbers than columns"},
        {"value,d4,2d2\n1,0.25,0\n2,0.25,0.25\n3,0.25,0.5\n", "columns 2 (d4) and 3 (2d2)"},
        {"value,Hit chance,Sword\n0,0.5,0.25\n1,0.5,0.75\n", "columns 2 (Hit chance) and 3 (Sword)"},
        {"a,1,1\n#,%\n1,100\n\nb,1,1\n#,%\n1,100\n", "row 6: a second table"},
        {"#,%\n1,100\n2,50\n", "row 2: 100% for one value looks like a running total"},
        {"#,%\n1,50\n2,100.00000000004599\n", "row 3: 100% for one value"},
        {"roll,%\n1,50%\n2,100%\n", "row 3: 100% for one value"},
        {"roll,percent\n1,99.99\n2,50\n", "row 2: 100% for one value"},
        {"value,at least\n1,1\n2,3\n", "row 2: under this heading the weights must fall"},
        {"1,5\n\"2,1\n", "row 2: a quote is never closed"},
        {"PK\x03\x04\0\0"s, "save the sheet as CSV"}};
    for (const auto& [file, cause] : cases) {
        EXPECT_THAT(complaintAbout(file), testing::HasSubstr(cause)) << file;
    }
}

TEST(ReadCurve, TheLimitOfBytesIsExact) {
    std::string file = "1,1\n";
    file.resize(dice::detail::input::maxCurveBytes, ' ');
    EXPECT_EQ(complaintAbout(file), "");
    EXPECT_THROW(curveOf(file + " "), dice::LimitError);
}

TEST(ReadCurve, LimitsTheDigitsOfWeights) {
    const auto fileWith = [](int exponent) {
        std::string file = "0,1e-" + std::to_string(exponent) + "\n";
        for (int value = 1; value < 10'000; ++value) {
            file += std::to_string(value) + ",0\n";
        }
        return file;
    };
    EXPECT_EQ(complaintAbout(fileWith(9'998)), "");
    EXPECT_THAT(complaintAbout(fileWith(10'000)), testing::HasSubstr("maxCurveDigits"));
}

} // namespace
