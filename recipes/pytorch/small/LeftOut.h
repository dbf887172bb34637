// What a part says that was left out of this PyTorch.
#pragma once
#include <c10/util/Exception.h>

#include <string>

namespace c10 {

inline std::string left_out_text(const std::string& part, const std::string& option) {
  return part + " was left out of this PyTorch, which armbuild cut down to run its --model. To get it back, build again with " +
      option;
}

inline std::string left_out_operator_text(const std::string& name) {
  return "Could not run 'aten::" + name + "': " + left_out_text("it", "--set OPERATORS=" + name + ", or with --disable selective");
}

[[noreturn]] C10_NOINLINE inline void left_out(const char* part) {
  C10_THROW_ERROR(NotImplementedError, left_out_text(part, "--disable small"));
}

[[noreturn]] C10_NOINLINE inline void left_out_operator(const std::string& name) {
  C10_THROW_ERROR(NotImplementedError, left_out_operator_text(name));
}

[[noreturn]] C10_NOINLINE inline void left_out_type(const char* kernel, const std::string& type) {
  C10_THROW_ERROR(NotImplementedError, left_out_text(kernel + (" for " + type), "--set DTYPES=" + type));
}

// Stands in for a function that Python can call.
template <typename Arguments, typename Keywords>
struct LeftOutBinding {
  const char* name;
  void operator()(const Arguments&, const Keywords&) const {
    left_out(name);
  }
};

} // namespace c10
