"""The keys of each role, declared with their kinds, so that the type checker sees one that is read the wrong way.

`generator/views/grammar.cc` has the same table, and a test compares the two.
"""

from typing import NewType

Role = NewType("Role", str)

# Of these three kinds, the first case that holds counts.
TextKey = NewType("TextKey", str)
NumberKey = NewType("NumberKey", str)
ValueKey = NewType("ValueKey", str)
# Every single number that holds counts, up to and including the first array or container.
NumbersKey = NewType("NumbersKey", str)
# Every case that holds counts, and containers are opened.
ItemsKey = NewType("ItemsKey", str)


class TensorRole:
    ROLE = Role("tensor")
    NAME = TextKey("tensor.name")
    TYPE = TextKey("tensor.type")
    SHAPE = NumbersKey("tensor.shape")
    DATA = ValueKey("tensor.data")
    BYTES = NumberKey("tensor.bytes")
    BYTE_ORDER = TextKey("tensor.byte_order")
    ENTRIES = ValueKey("tensor.entries")
    BOUNDS = ValueKey("tensor.bounds")
    ABSENT = TextKey("tensor.absent")
    LAYOUT = TextKey("tensor.layout")
    OFFSET = NumbersKey("tensor.offset")
    STRIDES = NumbersKey("tensor.strides")
    TAG = TextKey("tensor.tag")
    ORDER = NumbersKey("tensor.order")
    PADDING_BEFORE = NumbersKey("tensor.padding_before")
    PADDING_AFTER = NumbersKey("tensor.padding_after")
    BLOCK_DIMENSIONS = NumbersKey("tensor.block_dimensions")
    BLOCK_SIZES = NumbersKey("tensor.block_sizes")


class GraphRole:
    ROLE = Role("graph")
    NAME = TextKey("graph.name")
    OPERATIONS = ItemsKey("graph.operations")
    ORDER = ItemsKey("graph.order")
    ORDER_NAME = TextKey("graph.order_name")
    INPUTS = ItemsKey("graph.inputs")
    OUTPUTS = ItemsKey("graph.outputs")
    CONSTANTS = ItemsKey("graph.constants")
    CONSTANT_NAMES = ItemsKey("graph.constant_names")
    HIDES_CONSTANTS = NumberKey("graph.hides_constants")
    VALUES = ItemsKey("graph.values")
    GRAPHS = ItemsKey("graph.graphs")
    OPERATOR_SETS = ItemsKey("graph.operator_sets")


class OperationRole:
    ROLE = Role("operation")
    TYPE = TextKey("operation.type")
    NAME = TextKey("operation.name")
    DOMAIN = TextKey("operation.domain")
    NOTE = TextKey("operation.note")
    INPUTS = ItemsKey("operation.inputs")
    OUTPUTS = ItemsKey("operation.outputs")
    INTERMEDIATES = ItemsKey("operation.intermediates")
    TEMPORARIES = ItemsKey("operation.temporaries")
    REPLACES = ItemsKey("operation.replaces")
    ATTRIBUTES = ItemsKey("operation.attributes")
    GRAPHS = ItemsKey("operation.graphs")
    SIGNATURE = TextKey("operation.signature")
    SIGNATURES = TextKey("operation.signatures")
    VERSION = ItemsKey("operation.version")


class OperandRole:
    ROLE = Role("operand")
    NAME = TextKey("operand.name")
    TYPE = TextKey("operand.type")
    CONSTANT = ItemsKey("operand.constant")
    BYTES = ItemsKey("operand.bytes")


class AttributeRole:
    ROLE = Role("attribute")
    NAME = TextKey("attribute.name")
    GRAPHS = ItemsKey("attribute.graphs")
    TENSORS = ItemsKey("attribute.tensors")


class OperatorSetRole:
    ROLE = Role("operator_set")
    DOMAIN = TextKey("operator_set.domain")
    VERSION = ItemsKey("operator_set.version")


class TraceRole:
    ROLE = Role("trace")
    FUNCTIONS = TextKey("trace.functions")
    ON_RETURN = NumberKey("trace.on_return")
    RETURNS_OBJECT = NumberKey("trace.returns_object")
    OBJECT = NumberKey("trace.object")
    OPERATION = ItemsKey("trace.operation")
    NUMBER = NumberKey("trace.number")
    INPUTS = ItemsKey("trace.inputs")
    OUTPUTS = ItemsKey("trace.outputs")


class MemoryRole:
    ROLE = Role("memory")
    NAME = TextKey("memory.name")
    PARTS = ItemsKey("memory.parts")
    TENSORS = ItemsKey("memory.tensors")
    INPUTS = ItemsKey("memory.inputs")
    OUTPUTS = ItemsKey("memory.outputs")
    ARENA_BYTES = NumberKey("memory.arena_bytes")
    PERSISTENT_BYTES = NumberKey("memory.persistent_bytes")
    RESOURCES = ItemsKey("memory.resources")
    LIFETIMES = ItemsKey("memory.lifetimes")
    ORDER = ItemsKey("memory.order")


class LifetimeRole:
    ROLE = Role("lifetime")
    TENSOR = NumberKey("lifetime.tensor")
    FIRST = NumberKey("lifetime.first")
    LAST = NumberKey("lifetime.last")


class AllocationRole:
    ROLE = Role("allocation")
    NAME = TextKey("allocation.name")
    TYPE = TextKey("allocation.type")
    SHAPE = ItemsKey("allocation.shape")
    POOL = TextKey("allocation.pool")
    BYTES = NumberKey("allocation.bytes")
    ADDRESS = NumberKey("allocation.address")
    ARENA = NumberKey("allocation.arena")
    DYNAMIC = NumberKey("allocation.dynamic")


class StorageRole:
    ROLE = Role("storage")
    CAPACITY = NumberKey("storage.capacity")
    CONSTRUCTED = NumberKey("storage.constructed")


class MetadataRole:
    ROLE = Role("metadata")
    LITE = ValueKey("metadata.lite")
    FULL = ValueKey("metadata.full")


class UnknownFieldRole:
    ROLE = Role("unknown_field")
    NUMBER = NumberKey("unknown_field.number")
    TYPE = NumberKey("unknown_field.type")
    VALUE = ValueKey("unknown_field.value")


class ExtensionRole:
    ROLE = Role("extension")
    TYPE = NumberKey("extension.type")
    REPEATED = NumberKey("extension.repeated")
    PACKED = NumberKey("extension.packed")
    CLEARED = NumberKey("extension.cleared")


class DescriptorRole:
    ROLE = Role("descriptor")
    NAME = ValueKey("descriptor.name")
    FILE = ValueKey("descriptor.file")
    MEMBERS = ValueKey("descriptor.members")
    MESSAGES = ValueKey("descriptor.messages")
    POOL = NumberKey("descriptor.pool")
    MAP_ENTRY = NumberKey("descriptor.map_entry")
    EXTENDABLE = NumberKey("descriptor.extendable")
    NUMBER = NumberKey("descriptor.number")
    TYPE = NumberKey("descriptor.type")
    OF = ValueKey("descriptor.of")
    ONEOF = ValueKey("descriptor.oneof")
    JSON_NAME = ValueKey("descriptor.json_name")
    HAS_DEFAULT = NumberKey("descriptor.has_default")
    DEFAULT = ValueKey("descriptor.default")
    REPEATED = NumberKey("descriptor.repeated")
    PACKED = NumberKey("descriptor.packed")
    PRESENCE = NumberKey("descriptor.presence")
    CORD = NumberKey("descriptor.cord")
    DEBUG_REDACT = NumberKey("descriptor.debug_redact")
