// A stand-in for Windows' XmlLite.dll, with which WinDbg's engine reads natvis files. Wine 8's misreads them.
#include <windows.h>
#include <xmllite.h>

#include <pugixml.hpp>
#include <string>
#include <utility>
#include <vector>

namespace {

struct Event {
  XmlNodeType type;
  pugi::xml_node node;
  UINT depth;
};

void add_events(pugi::xml_node parent, UINT depth, std::vector<Event>& events) {
  for (const pugi::xml_node node : parent) {
    const bool is_element = node.type() == pugi::node_element;
    events.push_back({is_element ? XmlNodeType_Element : XmlNodeType_Text, node, depth});
    add_events(node, depth + 1, events);
    if (!node.first_child().empty()) events.push_back({XmlNodeType_EndElement, node, depth});
  }
}

HRESULT give(const wchar_t* text, LPCWSTR* start, UINT* length) {
  *start = text;
  if (length != nullptr) *length = std::wcslen(text);
  return S_OK;
}

HRESULT give(UINT number, UINT* place) {
  *place = number;
  return S_OK;
}

class Reader final : public IXmlReader {
 public:
  HRESULT QueryInterface(REFIID /*wanted*/, void** /*found*/) override { return E_NOINTERFACE; }
  ULONG AddRef() override { return ++references_; }
  ULONG Release() override {
    const ULONG left = --references_;
    if (left == 0) delete this;
    return left;
  }

  HRESULT SetInput(IUnknown* input) override {
    ISequentialStream* stream = nullptr;
    if (input == nullptr || FAILED(input->QueryInterface(IID_PPV_ARGS(&stream)))) return E_INVALIDARG;
    std::string bytes;
    char chunk[4096];
    for (ULONG count = 0; SUCCEEDED(stream->Read(chunk, sizeof chunk, &count)) && count > 0;)
      bytes.append(chunk, count);
    stream->Release();
    if (!document_.load_buffer(bytes.data(), bytes.size())) return E_FAIL;
    add_events(document_, 0, events_);
    return S_OK;
  }

  HRESULT Read(XmlNodeType* type) override {
    attribute_ = pugi::xml_attribute();
    current_ = next_ < events_.size() ? events_[next_] : Event{};
    ++next_;
    if (type != nullptr) *type = current_.type;
    return IsEOF() ? S_FALSE : S_OK;
  }
  HRESULT GetNodeType(XmlNodeType* type) override {
    *type = attribute_.empty() ? current_.type : XmlNodeType_Attribute;
    return S_OK;
  }
  BOOL IsEOF() override { return next_ > events_.size(); }
  BOOL IsEmptyElement() override { return current_.type == XmlNodeType_Element && current_.node.first_child().empty(); }
  BOOL IsDefault() override { return FALSE; }

  HRESULT MoveToFirstAttribute() override { return move_to(current_.node.first_attribute()); }
  HRESULT MoveToNextAttribute() override {
    return attribute_.empty() ? MoveToFirstAttribute() : move_to(attribute_.next_attribute());
  }
  HRESULT MoveToAttributeByName(LPCWSTR name, LPCWSTR /*uri*/) override {
    return move_to(current_.node.attribute(name));
  }
  HRESULT MoveToElement() override { return std::exchange(attribute_, pugi::xml_attribute()).empty() ? S_FALSE : S_OK; }

  HRESULT GetLocalName(LPCWSTR* text, UINT* length) override {
    return give(attribute_.empty() ? current_.node.name() : attribute_.name(), text, length);
  }
  HRESULT GetQualifiedName(LPCWSTR* text, UINT* length) override { return GetLocalName(text, length); }
  HRESULT GetValue(LPCWSTR* text, UINT* length) override {
    return give(attribute_.empty() ? current_.node.value() : attribute_.value(), text, length);
  }
  HRESULT GetNamespaceUri(LPCWSTR* text, UINT* length) override {
    return give(attribute_.empty() ? document_.document_element().attribute(L"xmlns").value() : L"", text, length);
  }
  HRESULT GetPrefix(LPCWSTR* text, UINT* length) override { return give(L"", text, length); }
  HRESULT GetBaseUri(LPCWSTR* text, UINT* length) override { return give(L"", text, length); }
  HRESULT GetDepth(UINT* depth) override { return give(current_.depth + (attribute_.empty() ? 0 : 1), depth); }
  HRESULT GetLineNumber(UINT* line) override { return give(1, line); }
  HRESULT GetLinePosition(UINT* column) override { return give(current_.node.offset_debug(), column); }
  HRESULT GetAttributeCount(UINT* count) override {
    return give(std::distance(current_.node.attributes_begin(), current_.node.attributes_end()), count);
  }

  HRESULT SetProperty(UINT /*property*/, LONG_PTR /*value*/) override { return S_OK; }
  HRESULT GetProperty(UINT /*property*/, LONG_PTR* /*value*/) override { return E_NOTIMPL; }
  HRESULT ReadValueChunk(WCHAR* /*buffer*/, UINT /*size*/, UINT* /*count*/) override { return E_NOTIMPL; }

 private:
  HRESULT move_to(pugi::xml_attribute attribute) {
    if (attribute.empty()) return S_FALSE;
    attribute_ = attribute;
    return S_OK;
  }

  ULONG references_ = 1;
  pugi::xml_document document_;
  std::vector<Event> events_;
  std::size_t next_ = 0;
  Event current_{};
  pugi::xml_attribute attribute_;
};

}  // namespace

extern "C" HRESULT CreateXmlReader(REFIID /*wanted*/, void** reader, IMalloc* /*allocator*/) {
  *reader = new Reader;
  return S_OK;
}

// The stream itself serves as the input, since pugixml tells the encoding.
extern "C" HRESULT CreateXmlReaderInputWithEncodingName(IUnknown* stream, IMalloc* /*allocator*/, LPCWSTR /*name*/,
                                                        BOOL /*is_hint*/, LPCWSTR /*uri*/, IXmlReaderInput** input) {
  stream->AddRef();
  *input = stream;
  return S_OK;
}

// The engine imports these two, and does not need them for natvis.
extern "C" HRESULT CreateXmlWriter(REFIID /*wanted*/, void** /*writer*/, IMalloc* /*allocator*/) { return E_NOTIMPL; }
extern "C" HRESULT CreateXmlWriterOutputWithEncodingName(IUnknown* /*stream*/, IMalloc* /*allocator*/, LPCWSTR /*name*/,
                                                         IXmlWriterOutput** /*output*/) {
  return E_NOTIMPL;
}
