// The assertion that most tests of common/ and the samples need: how a piece of work ends.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "common/errors.h"

// EXPECT_TRUE(exitsWith(kBadUsage, "part of the message", [&] { ... }));
template <typename Work>
testing::AssertionResult exitsWith(common::ExitCode code, const std::string& text, Work work) {
  const common::Outcome outcome = common::attempt([&] {
    work();
    return common::kPassed;
  });
  if (outcome.code == code && outcome.message.find(text) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it ended with code " << outcome.code << " and: " << outcome.message;
}
