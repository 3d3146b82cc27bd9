// Has WinDbg's engine open a minidump and run commands, and writes down all that the engine says.
//   engine_client DUMP SYMBOL_FOLDER COMMAND_FILE TRANSCRIPT_FILE
#define INITGUID
#include <dbgeng.h>

#include <cstdio>
#include <fstream>
#include <string>

namespace {

class Transcript final : public IDebugOutputCallbacks {
 public:
  explicit Transcript(const char* path) : file_(path, std::ios::binary) {}

  HRESULT QueryInterface(REFIID wanted, void** found) noexcept override {
    const bool is_offered = wanted == IID_IUnknown || wanted == IID_IDebugOutputCallbacks;
    *found = is_offered ? this : nullptr;
    return is_offered ? S_OK : E_NOINTERFACE;
  }
  ULONG AddRef() noexcept override { return 1; }
  ULONG Release() noexcept override { return 1; }
  HRESULT Output(ULONG /*mask*/, PCSTR text) noexcept override {
    file_ << text;
    return S_OK;
  }

 private:
  std::ofstream file_;
};

void require(HRESULT result, const char* step) {
  if (SUCCEEDED(result)) return;
  std::fprintf(stderr, "%s failed with %#lx\n", step, result);
  std::exit(1);
}

}  // namespace

int main(int argc, char** argv) {
  require(argc == 5 ? S_OK : E_INVALIDARG, "reading the arguments");
  IDebugClient* client = nullptr;
  IDebugControl* control = nullptr;
  IDebugSymbols* symbols = nullptr;
  require(DebugCreate(IID_IDebugClient, reinterpret_cast<void**>(&client)), "DebugCreate");
  require(client->QueryInterface(IID_IDebugControl, reinterpret_cast<void**>(&control)), "asking for IDebugControl");
  require(client->QueryInterface(IID_IDebugSymbols, reinterpret_cast<void**>(&symbols)), "asking for IDebugSymbols");
  // One local folder, so that the engine never asks a symbol server.
  require(symbols->SetSymbolPath(argv[2]), "SetSymbolPath");
  require(client->OpenDumpFile(argv[1]), "OpenDumpFile");
  require(control->WaitForEvent(0, INFINITE), "WaitForEvent");

  Transcript transcript(argv[4]);
  require(client->SetOutputCallbacks(&transcript), "SetOutputCallbacks");
  std::ifstream commands(argv[3]);
  // A command that fails says so in the transcript.
  for (std::string command; std::getline(commands, command);)
    control->Execute(DEBUG_OUTCTL_THIS_CLIENT, command.c_str(), DEBUG_EXECUTE_ECHO);
  client->SetOutputCallbacks(nullptr);
}
