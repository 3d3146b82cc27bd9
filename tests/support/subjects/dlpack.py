"""A stand-in for DLPack's header, for tests of how a shipped view is asked for."""

DLPACK_STAND_IN = """
struct DLTensor {
  void* data; struct { int device_type; } device; int ndim; struct { unsigned char code, bits; short lanes; } dtype;
  long* shape; long* strides; unsigned long byte_offset;
};
"""
