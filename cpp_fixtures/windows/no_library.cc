// A stand-in for what Clang's code needs of Microsoft's run-time library: two symbols that nothing uses.
#ifdef _MSC_VER
void* type_info_vtable asm("??_7type_info@@6B@");
extern "C" int _fltused = 0;
#endif
