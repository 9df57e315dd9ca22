/* A stand-in for the driver's library, with the first of STAND_IN_GPUS and the version in STAND_IN_DRIVER. */
#include <stdlib.h>

enum { kMajorAttribute = 75, kInvalidDevice = 101 };

static double setting(const char* name) {
  const char* text = getenv(name);
  return text ? strtod(text, NULL) : 0;
}

int cuInit(unsigned flags) { return (int)flags; }

int cuDriverGetVersion(int* version) {
  *version = (int)setting("STAND_IN_DRIVER");
  return 0;
}

int cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return ordinal == 0 && setting("STAND_IN_GPUS") > 0 ? 0 : kInvalidDevice;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const int sm = (int)(setting("STAND_IN_GPUS") * 10.01); /* a little over 10, so that 8.6 is not cut to 85 */
  *value = attribute == kMajorAttribute ? sm / 10 : sm % 10;
  return device;
}
