"""Runs inside GDB: a natvis engine that follows Microsoft's description and leaves every expression to GDB.

Like Visual Studio, it checks an entry before it uses it. When asked to be lazy it checks nothing, and takes a condition
that fails for false, as WinDbg and VS Code do.
"""

import functools
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import gdb

MOST_STEPS = 100_000
MOST_DEPTH = 200
TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\d[\w.]*|(?:\.|->|::)\s*\w+|\$?\w+(?:::)?')
CAST = re.compile(r"(?<!\w)\(\w+::[^()]*\)")
SPECIFIER = re.compile(r"(.*),(?:\[(.*)\])?(x|d|en|sb|s8b|s8|s)", re.DOTALL)
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
EXPRESSION_TAGS = {"Item", "ExpandedItem", "Size", "ValuePointer", "ValueNode", "HeadPointer", "Exec"}
UNQUOTED = ("sb", "s8b")
INDIRECT = (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF)


def split_arguments(name):
    """A class name with its last template arguments taken out, and those."""
    depth, arguments, end = 0, [], len(name) - 1
    for index in reversed(range(len(name) if name.endswith(">") else 0)):
        depth += {">": 1, "<": -1}.get(name[index], 0)
        if depth == 0 or (depth == 1 and name[index] == ","):
            arguments.insert(0, name[index + 1 : end].strip())
            end = index
        if depth == 0:
            return name[:index], arguments
    return name, []


def captures(pattern, name):
    """What the wildcards stand for, or None. A last wildcard takes all the arguments that are left."""
    if pattern == "*":
        return [name]
    (template, wanted), (actual_template, arguments) = split_arguments(pattern), split_arguments(name)
    wanted += ["*"] * (len(arguments) - len(wanted)) * (wanted[-1:] == ["*"])
    if template.replace(" ", "") != actual_template.replace(" ", "") or len(wanted) != len(arguments):
        return None
    found = [captures(*pair) for pair in zip(wanted, arguments)]
    return None if None in found else [each for group in found for each in group]


def member_names(record):
    for field in record.strip_typedefs().fields():
        if field.is_base_class or not field.name:
            yield from member_names(field.type)
        else:
            yield field.name


@functools.lru_cache(maxsize=None)
def short_cast(cast):
    """The same cast through a variable, so that GDB searches for the type only once."""
    name = f"type{short_cast.cache_info().misses}"
    try:
        gdb.set_convenience_variable(name, gdb.parse_and_eval(f"{cast}0"))
    except gdb.error:
        return cast
    return f"(__typeof__(${name}))"


@functools.lru_cache(maxsize=None)
def conjuncts(condition):
    """The operands of an outermost `&&`. Conditions share them, and evaluating each once saves most of the time."""
    depth, cuts = 0, [-2]
    for token in re.finditer(r"[()\[\]?]|&&|\|\|", condition):
        depth += (token[0] in "([") - (token[0] in ")]")
        if depth == 0 and token[0] in ("?", "||"):
            return [condition]
        cuts += [token.start()] * (depth == 0 and token[0] == "&&")
    return [condition[start + 2 : end].strip() for start, end in zip(cuts, [*cuts[1:], None])]


class Scope:
    """Turns the names of an entry into GDB's: members hang off `$self`, and variables are convenience variables."""

    def __init__(self, record, arguments, variables):
        self.names = {name: f"$self->{name}" for name in member_names(record)}
        self.names.update({name: f"${name}" for name in variables}, this="$self")
        self.names.update({f"$T{number}": text + " " for number, text in enumerate(arguments, 1)})
        self.translate = functools.lru_cache(maxsize=None)(self._translate)

    def _translate(self, expression):
        named = TOKEN.sub(lambda token: self.names.get(token[0], token[0]), expression)
        named = " ".join(named.splitlines())
        return CAST.sub(lambda cast: short_cast(cast[0]), named)


class Frame:
    """One object under one entry."""

    def __init__(self, walker, scope, pointer):
        self.walker, self.scope, self.variables = walker, scope, {"self": pointer}
        self.truths, self.parsed = {}, {None}

    def enter(self):
        for name, value in self.variables.items():
            gdb.set_convenience_variable(name, value)

    def evaluate(self, expression):
        self.enter()
        try:
            return gdb.parse_and_eval(self.scope.translate(expression))
        except gdb.error as error:
            raise gdb.error(f"{error} in {expression}") from None

    def holds(self, node):
        return node not in self.walker.dropped and all(map(self.is_true, conjuncts(node.get("Condition", "1"))))

    def is_true(self, condition):
        if condition not in self.truths:
            try:
                self.truths[condition] = bool(self.evaluate(condition))
            except gdb.error:
                if not self.walker.is_lazy:
                    raise
                self.truths[condition] = False
        return self.truths[condition]

    def row(self, name, text, expand=True):
        expression, length, specifier = split_specifier(text)
        value = self.evaluate(expression)
        if length:
            return leaf(name, quote(read(value, int(self.evaluate(length)))))
        return self.walker.row(name, value, specifier, expand)

    def interpolate(self, text):
        return PLACEHOLDER.sub(lambda each: self.row("", each[1], False)["text"] if each[1] else each[0][0], text or "")

    def children(self, expansion):
        rows = []
        for node in filter(self.holds, expansion):
            rows += getattr(self, re.sub(r"(?<=.)([A-Z])", r"_\1", node.tag).lower())(node)
        # As in WinDbg, a plain item gives way to a Synthetic of its name.
        twins = {node.get("Name") for node in expansion.findall("Synthetic")}
        return [
            row
            for n, row in enumerate(rows)
            if row["name"] not in twins or n == 0 or rows[n - 1]["name"] != row["name"]
        ]

    def summary(self, owner):
        line = next(filter(self.holds, owner.findall("DisplayString")), None)
        return "" if line is None else self.interpolate(line.text)

    def synthetic(self, node):
        return [
            {
                **leaf(node.get("Name"), self.summary(node)),
                "children": self.children(node.find("Expand")) if node.find("Expand") is not None else [],
            }
        ]

    def first_text(self, node, tag):
        return next(filter(self.holds, node.findall(tag))).text

    def item(self, node):
        return [self.row(node.get("Name"), node.text)]

    def expanded_item(self, node):
        return self.row("", node.text)["children"]

    def indices(self, node):
        size = int(self.evaluate(self.first_text(node, "Size")))
        if not 0 <= size <= MOST_STEPS:
            raise gdb.error(f"a Size of {size}")
        return range(size)

    def array_items(self, node):
        start = self.evaluate(self.first_text(node, "ValuePointer"))
        return [self.walker.row(f"[{index}]", start[index]) for index in self.indices(node)]

    def index_list_items(self, node):
        for index in self.indices(node):
            self.variables["i"] = gdb.Value(index).cast(gdb.lookup_type("int"))
            yield self.row(f"[{index}]", self.first_text(node, "ValueNode"))

    def element(self, node, position):
        return self.row(self.interpolate(node.get("Name", f"[{position}]")), node.text)

    def tree_items(self, node):
        head, rows = self.evaluate(node.findtext("HeadPointer")), []
        scope = Scope(head.type.strip_typedefs().target(), [], [])
        scope.names.update({name: text for name, text in self.scope.names.items() if name.startswith("$T")})

        def visit(pointer):
            if int(pointer):
                frame = Frame(self.walker, scope, pointer.cast(head.type))
                visit(frame.evaluate(node.findtext("LeftPointer")))
                rows.append(frame.element(node.find("ValueNode"), len(rows)))
                visit(frame.evaluate(node.findtext("RightPointer")))

        visit(head)
        return rows

    def custom_list_items(self, node):
        rows = []
        self.execute(node, rows)
        return rows

    def declare(self, node):
        self.variables[node.get("Name")] = self.evaluate(node.get("InitialValue"))
        self.truths.clear()

    def execute(self, block, rows):
        is_taken = False
        for node in block:
            if node.tag == "Variable":
                self.declare(node)
            elif node.tag == "Loop":
                for _ in range(MOST_STEPS):
                    if not self.holds(node):
                        break
                    self.execute(node, rows)
                else:
                    raise gdb.error("a Loop that does not end")
            elif node.tag in ("If", "Else"):
                is_taken = self.holds(node) if node.tag == "If" else not is_taken
                self.execute(node if is_taken else (), rows)
            elif node.tag not in ("Item", "Exec"):
                raise NotImplementedError(node.tag)
            elif node.tag == "Item" and self.holds(node):
                rows.append(self.element(node, len(rows)))
            elif self.holds(node):
                self.evaluate(node.text)
                # Unlike GDB's variables, those of natvis keep their type.
                name = re.match(r"\w+", node.text)[0]
                self.variables[name] = gdb.convenience_variable(name).cast(self.variables[name].type)
                self.truths.clear()

    def parse(self, node):
        """Type-checks every expression, as Visual Studio does before it uses an entry, whether it is reached or not."""
        if node.tag == "Variable":
            self.declare(node)
        texts = conjuncts(node.get("Condition", "")) + [node.text] * (node.tag in EXPRESSION_TAGS)
        texts += PLACEHOLDER.findall((node.text or "") if node.tag == "DisplayString" else node.get("Name", ""))
        try:
            self.enter()
            for text in filter(None, texts):
                for expression in set(split_specifier(text)[:2]) - self.parsed:
                    try:
                        gdb.execute(f"whatis ({self.scope.translate(expression)})", to_string=True)
                    except gdb.error as error:
                        raise gdb.error(f"{error} in {expression}") from None
                    self.parsed.add(expression)
            for child in node:
                if node.tag != "TreeItems" or child.tag in ("Size", "HeadPointer"):
                    self.parse(child)
        except gdb.error as error:
            if node.get("Optional") != "true":
                raise
            self.walker.dropped.add(node)
            self.walker.losses.append(f"optional {node.tag} of {self.variables['self'].type} dropped: {error}")


def split_specifier(text):
    found = SPECIFIER.fullmatch(text)
    return found.groups() if found else (text, None, None)


def leaf(name, text):
    return {"name": name, "text": text, "children": []}


def read(pointer, size):
    return bytes(gdb.selected_inferior().read_memory(int(pointer), size)) if size else b""


def quote(content):
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in content) + '"'


class Walker:
    def __init__(self, files, is_lazy):
        root = [entry for file in files for entry in ElementTree.parse(file).getroot()]
        for node in (node for entry in root for node in entry.iter()):
            node.tag = node.tag.rpartition("}")[2]
        entries = [(each.get("Name"), entry) for entry in root for each in (entry, *entry.findall("AlternativeType"))]
        self.entries = sorted(entries, key=lambda pair: (pair[0].count("*"), pair[1].get("Priority") == "Low"))
        self.chosen, self.dropped, self.problems, self.depth = {}, set(), [], 0
        self.is_lazy, self.losses = is_lazy, []

    def choose(self, value):
        """The most specific entry that parses."""
        record, failures = value.type.strip_typedefs().unqualified(), []
        for pattern, entry in self.entries:
            arguments = captures(pattern, record.name or "")
            if arguments is not None:
                scope = Scope(record, arguments, [each.get("Name") for each in entry.iter("Variable")])
                frame = Frame(self, scope, value.address)
                frame.variables["i"] = gdb.parse_and_eval("0")
                try:
                    if not self.is_lazy:
                        frame.parse(entry)
                    self.losses += failures
                    return entry, scope
                except gdb.error as error:
                    failures.append(f"{pattern} discarded for {record}: {error}")
        self.problems += failures
        return None

    def row(self, name, value, specifier=None, expand=True):
        self.depth += 1
        try:
            if self.depth > MOST_DEPTH:
                raise gdb.error("nested too deeply")
            return self._row(name, value, specifier, expand)
        except gdb.error as error:
            self.problems.append(f"{name}: {error}")
            return leaf(name, f"<error: {error}>")
        finally:
            self.depth -= 1

    def _row(self, name, value, specifier, expand):
        kind = value.type.strip_typedefs()
        is_untyped = kind.code == gdb.TYPE_CODE_PTR and kind.target().code == gdb.TYPE_CODE_VOID
        if is_untyped or (kind.code == gdb.TYPE_CODE_PTR and (not int(value) or name == "[arena]")):
            return leaf(name, hex(int(value)))
        is_c_string = kind.code == gdb.TYPE_CODE_PTR and kind.target().sizeof == 1
        if specifier in UNQUOTED and (is_c_string or kind.code == gdb.TYPE_CODE_ARRAY):
            return leaf(name, value.string(errors="replace"))
        if kind.code in INDIRECT:
            return self._row(name, value.referenced_value(), specifier, expand)
        if specifier == "x":
            return leaf(name, value.format_string(format="x"))
        if kind.code == gdb.TYPE_CODE_ENUM:
            names = [each.name.rpartition("::")[2] for each in kind.fields() if each.enumval == int(value)]
            return leaf(name, names[0] if names else str(value.cast(gdb.lookup_type("int"))))
        if kind.code not in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
            return leaf(name, value.format_string(raw=True))
        if (kind.name or "").startswith("std::__cxx11::basic_string<"):  # A debugger brings its own view of these.
            content = read(value["_M_dataplus"]["_M_p"], int(value["_M_string_length"]))
            return leaf(name, content.decode(errors="replace") if specifier in UNQUOTED else quote(content))
        if value.dynamic_type.strip_typedefs().name != kind.name:
            value = value.address.cast(value.address.dynamic_type).dereference()
        return self.record_row(name, value, expand)

    def record_row(self, name, value, expand):
        kind = value.type.strip_typedefs()
        if kind.name not in self.chosen:
            self.chosen[kind.name] = self.choose(value)
        if self.chosen[kind.name] is None:
            bases = (self.record_row(name, value[each], expand) for each in kind.fields() if each.is_base_class)
            return next((row for row in bases if row["text"] != "{...}"), leaf(name, "{...}"))
        entry, scope = self.chosen[kind.name]
        frame = Frame(self, scope, value.address)
        row = leaf(name, frame.summary(entry))
        if expand and entry.find("Expand") is not None:
            row["children"] = frame.children(entry.find("Expand"))
        return row


def main():
    request = json.loads(Path("request.json").read_text())
    values = {expression: gdb.parse_and_eval(expression) for expression in request["expressions"]}
    gdb.newest_frame().select()  # Natvis cannot see the program's locals.
    walker = Walker(request["files"], request["is_lazy"])
    shown = [walker.row(*each) for each in values.items()]
    Path("reply.json").write_text(json.dumps({"shown": shown, "problems": walker.problems, "losses": walker.losses}))


main()
