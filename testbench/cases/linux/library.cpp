// The same for C++: streams, containers, exceptions and files.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <sstream>
#include <vector>

struct Shape {
  virtual ~Shape() { std::cout << "gone\n"; }
  virtual double area() const = 0;
};

struct Circle : Shape {
  double area() const override { return 3.14159 * 4; }
};

thread_local std::string greeting = "hello";

int main() {  // NOLINT(bugprone-exception-escape): that is tested too
  std::map<std::string, int> counts;
  for (std::string word; std::cin >> word;) ++counts[word];
  for (const auto& [word, count] : counts)
    std::cout << std::setw(8) << word << ' ' << count << '\n';

  try {
    const std::unique_ptr<Shape> shape = std::make_unique<Circle>();
    std::cout << greeting << ' ' << std::setprecision(4) << dynamic_cast<Circle&>(*shape).area()
              << '\n';
    std::cout << std::vector<int>(3).at(5);
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
  }

  std::filesystem::create_directories("one/two");
  std::ofstream("one/two/a.txt") << "3 1 2";
  std::ifstream file("one/two/a.txt");
  std::vector<int> numbers{std::istream_iterator<int>(file), {}};
  std::sort(numbers.begin(), numbers.end());
  std::cout << numbers.back() << ' ' << std::filesystem::file_size("one/two/a.txt") << ' '
            << std::filesystem::remove_all("one") << "\n"
            << std::flush;

  std::mutex mutex;
  const std::lock_guard lock(mutex);
  throw std::runtime_error("nobody catches this");
}
